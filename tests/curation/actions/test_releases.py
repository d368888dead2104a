import difflib

import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import call_command

from curation.actions.concepts import add_concept, rename
from curation.actions.merging import merge
from curation.actions.releases import publish_release
from curation.actions.taxonomy import accept, reject
from curation.actions.undo import undo
from curation.actions.workbooks import apply_answers, digest, preview_answers
from curation.formats.branch_workbook import HEADER, read_answers, write_branch
from curation.formats.differences import differences
from curation.formats.registry import FORMATS
from curation.queries.layers import Layer
from curation.queries.releases import vocabulary_of
from curation.queries.vocabulary import Scope, draft
from curation.queries.workbooks import branch_rows
from pipeline.corpus.readers.archives import File
from pipeline.errors import UserError
from tests import animals
from tests.curation.formats.samples import edges, read
from tests.curation.shortcuts import concept, decide, edit, live, move, run_now

ACCEPTED = {
    ("mammal", "animal"),
    ("mustelid", "mammal"),
    ("otter", "mustelid"),
    ("ferret", "mustelid"),
    ("pig", "mammal"),
}


@pytest.fixture
def first(project, owner):
    for pair in sorted(ACCEPTED):
        decide(accept, project, *pair, owner)
    return publish_release(project, "1.0", "The first.", actor=owner)


def test_a_release_has_accepted_content_and_the_same_bytes_whatever_comes_later(project, owner, first, tmp_path):
    def files():
        for extension in FORMATS:
            call_command("export", "Animals", release="1.0", output=tmp_path / f"a.{extension}")
        return {each.name: each.read_bytes() for each in tmp_path.iterdir()}

    before = files()
    assert edges(read("a.xlsx", before["a.xlsx"])[0]) == ACCEPTED
    edit(rename, project, "otter", "river otter", actor=owner)
    run_now(project)
    assert files() == before
    with pytest.raises(UserError, match="never changes"):
        publish_release(project, "1.0", actor=owner)


def test_only_an_owner_publishes_and_never_nothing(project, owner, editor):
    with pytest.raises(PermissionDenied):
        publish_release(project, "1.0", actor=editor)
    with pytest.raises(UserError, match="nothing to release"):
        publish_release(project, "1.0", actor=owner)


def test_differences_are_readable_and_a_released_concept_is_deprecated_not_deleted(project, owner, first):
    merge(concept(project, "ferret"), concept(project, "otter"), actor=owner)
    edit(rename, project, "otter", "Otter", actor=owner)
    move(project, "pig", "mammal", "rodent", owner)
    found = differences(vocabulary_of(first), vocabulary_of(publish_release(project, "2.0", actor=owner)))
    assert (
        found.items()
        >= {
            "Concepts added": ["“rodent”"],
            "Concepts deprecated": ["“ferret”, replaced by “Otter”"],
            "Concepts renamed": ["“otter” is now “Otter”"],
            "Concepts moved": ["“pig” was under “mammal”, and is under “rodent”"],
        }.items()
    )
    assert "Concepts removed" not in found


def test_one_more_concept_changes_the_export_by_its_own_lines_only(project, owner, first):
    def lines():
        return FORMATS["ttl"].write(draft(project, Scope.ACCEPTED)).decode().splitlines()

    before = lines()
    added = add_concept(project, "stoat", parent=concept(project, "mustelid"), actor=owner).concept
    changes = [line for line in difflib.ndiff(before, lines()) if line[0] in "+-" and line[1:].strip(" .")]
    assert ({line[0] for line in changes}, len(changes)) == ({"+"}, 6)
    assert sum(added.iri in line for line in changes) == 2


def test_quotations_can_be_left_out_of_every_format(first):
    for extension in ("ttl", "owl", "tsv"):
        whole, bare = (
            FORMATS[extension].write(e) for e in (vocabulary_of(first), vocabulary_of(first).without_quotations())
        )
        assert (b"that swims" in whole, b"that swims" in bare) == (True, False)


def test_a_workbook_comes_back_with_a_preview_and_overwrites_no_later_decision(project, owner, editor):
    rows = {
        row[0]: dict(zip(HEADER, row, strict=True)) for row in branch_rows(Layer(project), concept(project, "mammal"))
    }
    assert list(rows) == ["mustelid", "ferret", "otter", "pig", "rodent", "guinea pig"]
    rows["otter"] |= {"Verdict": "Yes", "New label": "=otter", "Comment": "Swims."}
    rows["ferret"] |= {"Verdict": "accept"}
    rows["pig"] |= {"New broader": "ungulate", "New definition": "A hoofed mammal."}
    rows["rodent"] |= {"New broader": "guinea pig"}
    rows["new"] = dict.fromkeys(HEADER, "") | {"Concept": "stoat", "Broader": "Mustelids"}
    decide(reject, project, "ferret", "mustelid", owner)
    before = live(project)
    answers = read_answers(File("back.xlsx", write_branch(list(each.values()) for each in rows.values())))
    outcomes = preview_answers(project, answers, actor=editor)
    assert live(project) == before
    assert [each.text[:40] for each in outcomes if not each.is_done] == [
        "Since it was sent, owner rejected “ferre",
        "That would make a loop: rodent → guinea ",
    ]
    assert "Move “pig” from “mammal” to “ungulate” (a new concept)" in [each.text for each in outcomes]
    apply_answers(project, answers, "back.xlsx", previewed=digest(outcomes), actor=editor)
    assert live(project) - before == {("=otter", "mustelid"), ("pig", "ungulate"), ("stoat", "mustelid")}
    undo(project, actor=editor)
    assert live(project) == animals.EDGES - {("ferret", "mustelid")}
