import pytest

from curation.actions import joining
from curation.actions.concepts import add_concept, rename
from curation.actions.corpus import add_pasted_text
from curation.actions.projects import create_project
from curation.actions.runs import execute_run, start_run
from curation.actions.taxonomy import accept, reject
from curation.actions.undo import undo
from curation.formats.registry import FORMATS
from curation.models import RunKind
from curation.queries.layers import Layer
from curation.queries.quality import checks
from curation.queries.queues import tally
from curation.queries.vocabulary import Scope, draft
from pipeline.errors import UserError
from pipeline.proposal import Settings
from tests import animals
from tests.curation.formats.samples import PREFIXES, RICH, read
from tests.curation.shortcuts import card, concept, decide, edge, edit, import_now, live, run_now


@pytest.fixture
def empty(owner):
    return create_project("Old", base_iri="https://example.org/v/", actor=owner)


def turtle(project):
    return FORMATS["ttl"].write(draft(project, Scope.LIVE)).decode()


def test_an_import_exports_as_the_file_converts_and_can_be_undone_and_made_again(empty, owner):
    expected = FORMATS["ttl"].write(read("old.ttl", RICH)[0]).decode()
    for _ in range(2):
        imported = import_now(empty, "old.ttl", RICH, owner)
        assert turtle(empty) == expected
        assert dict(imported.preview["counts"]).items() >= {
            ("Concepts", 4),
            ("Is-a edges", 2),
            ("Deprecated concepts", 1),
        }
        undo(empty, actor=owner)
        assert (draft(empty, Scope.LIVE).concepts, tally(Layer(empty)).total) == ([], 0)


def test_import_add_rename_export_import_gives_the_same_iris_and_counts(empty, owner):
    import_now(empty, "old.ttl", RICH, owner)
    add_concept(empty, "cat", parent=concept(empty, "animal"), actor=owner)
    for label in ("cat", "dog"):
        edit(rename, empty, label, f"tame {label}", actor=owner)
    exported = turtle(empty)
    other = create_project("Old", base_iri=empty.base_iri, actor=owner)
    for project in (empty, other):
        import_now(project, "again.ttl", exported, owner)
        assert turtle(project) == exported


def test_a_failure_at_the_last_step_shows_nothing(project, owner, monkeypatch):
    before = turtle(project)
    monkeypatch.setattr(joining, "recount", lambda *_: 1 / 0)
    assert import_now(project, "old.ttl", RICH, owner).state == "failed"
    assert turtle(project) == before


def test_a_learned_concept_takes_the_files_iri_and_no_decision_is_overridden(project, owner):
    decide(reject, project, "bat", "bird", owner)
    decide(accept, project, "owl", "bird", owner)
    before = turtle(project)
    text = "id,label,parent id\nurn:1,Bat,urn:2\nurn:2,bird,urn:3\nurn:3,owl,\nurn:4,otter,urn:5\nurn:5,mustelid,\n"
    imported = import_now(project, "old.csv", text, owner)
    states = [edge(project, *pair).state for pair in (("bat", "bird"), ("bird", "owl"), ("otter", "mustelid"))]
    assert (states, concept(project, "bat").iri) == (["rejected", "held", "accepted"], "urn:1")
    assert any("rejected here" in each[0] for each in imported.preview["remarks"])
    undo(project, actor=owner)
    assert turtle(project) == before
    assert tally(Layer(project)).accepted == 1


def test_an_import_that_has_been_built_on_is_not_undone(empty, owner):
    imported = import_now(empty, "old.ttl", RICH, owner)
    add_concept(empty, "cat", parent=concept(empty, "animal"), actor=owner)
    with pytest.raises(UserError, match="owner added “cat”"):
        undo(empty, actor=owner, which=imported.record_id)


def test_a_backbone_gains_evidence_and_new_terms_beneath_it(empty, owner):
    import_now(empty, "old.txt", "animal\n\tmammal\n\t\tmustelid\n\tfish\n", owner)
    add_pasted_text(empty, "animals.txt", animals.TEXT, actor=owner)
    execute_run(start_run(empty, RunKind.TAXONOMY, Settings(), actor=owner))
    assert live(empty) >= {("fish", "animal"), ("mustelid", "mammal"), ("otter", "mustelid")}
    shown = card(empty, concept(empty, "mustelid"))
    assert (shown.edge.state, shown.edge.origin, len(shown.support)) == ("accepted", "imported", 1)


def test_a_reference_gives_evidence_in_its_name_and_no_concepts(unlearned, owner):
    import_now(unlearned, "zoo.csv", "child,parent\nwombat,mammal\nquokka,mammal\n", owner, as_reference=True)
    unlearned.only_given_terms = False
    unlearned.save()
    run_now(unlearned)
    assert [each.document_name for each in card(unlearned, concept(unlearned, "wombat")).support] == ["zoo.csv"]
    assert not unlearned.concepts.filter(label="quokka", visible=True).exists()


def test_each_quality_check_finds_its_flaw(empty, owner):
    flawed = """:a skos:prefLabel "a"@en ; skos:broader :b ; skos:definition "A."@en . :b skos:prefLabel "b" ; skos:broader :c .
    :c skos:prefLabel "c"@en ; skos:broader :a . :d skos:prefLabel "A"@en ; skos:broader :a , :b ; skos:related :c .
    :e a skos:Concept ."""
    import_now(empty, "old.ttl", PREFIXES + flawed, owner)
    add_concept(empty, "g", actor=owner)
    add_concept(empty, "f", parent=concept(empty, "g"), actor=owner)
    assert {each.key: [found.text for found in each.findings] for each in checks(empty)} == {
        "held": ["“c” under “a”"],
        "cut-off": ["“g”"],
        "orphans": ["“e”"],
        "redundant": ["“A” under “b”"],
        "clashing": ["“A”: “a” (en)"],
        "unlabelled": ["“e”"],
        "untagged": ["“b”"],
        "related": ["“A” and “c”"],
        "undefined": ["“A”", "“b”", "“c”", "“f”", "“g”"],
    }
