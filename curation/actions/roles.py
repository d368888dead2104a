from curation.models import RoleAnalysis


def analyse_roles(job: RoleAnalysis) -> None:
    raise NotImplementedError
