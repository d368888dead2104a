from curation.models import Pivot


def learn_templates(job: Pivot) -> None:
    raise NotImplementedError
