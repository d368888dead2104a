from curation.formats.snapshots import thaw
from curation.formats.vocabulary import Vocabulary
from curation.models import Project, Release
from pipeline.errors import UserError


def vocabulary_of(release: Release) -> Vocabulary:
    return thaw(bytes(release.snapshot))


def release_named(project: Project, name: str) -> Release:
    if release := project.releases.filter(name=name.strip()).first():
        return release
    names = ", ".join(project.releases.order_by("pk").values_list("name", flat=True)) or "none"
    raise UserError(f"“{project.title}” has no release named “{name}”. Its releases are: {names}.")
