import pytest

from curation.actions.projects import create_project, describe_project
from curation.actions.runs import start_run
from curation.formats.registry import FORMATS
from curation.models import RunKind
from curation.queries.vocabulary import Scope, draft
from pipeline.errors import UserError
from pipeline.proposal import Settings
from tests.curation.shortcuts import import_now


def test_a_project_in_another_language_tags_its_labels_so_and_does_not_learn(owner):
    project = create_project("Tiere", language="DE", actor=owner)
    import_now(project, "tiere.tsv", "child\tparent\nHund\tTier\n", owner)
    assert b'"Hund"@de' in FORMATS["ttl"].write(draft(project, Scope.LIVE))
    with pytest.raises(UserError, match="main language can't change"):
        describe_project(project, "Tiere", description="", base_iri="", licence="", language="en", actor=owner)
    with pytest.raises(UserError, match="only English"):
        start_run(project, RunKind.TAXONOMY, Settings(), actor=owner)
