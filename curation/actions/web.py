from curation.models import Harvest


def harvest(job: Harvest) -> None:
    raise NotImplementedError
