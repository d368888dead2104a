from pathlib import Path

from curation.actions.corpus import add_documents
from curation.actions.projects import create_project
from curation.actions.runs import start_run
from curation.actions.terms import set_roots
from curation.models import Run, RunKind, User
from pipeline.corpus.readers.archives import files_at
from pipeline.corpus.reading import read_documents
from pipeline.proposal import Settings

SAMPLE_FOLDER = Path(__file__).parent.parent / "sample"


def start_sample(*, actor: User) -> Run:
    """A project like any other, with the documents that we ship, and its first run."""
    description = "A sample, learned from a few short texts that were written for it. Change whatever you like."
    project = create_project("Musical instruments", description=description, is_sample=True, actor=actor)
    add_documents(project, read_documents(files_at(SAMPLE_FOLDER), {}), actor=actor)
    set_roots(project, ["musical instrument"], actor=actor)
    return start_run(project, RunKind.TAXONOMY, Settings(term_count=20), actor=actor)
