from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from curation.actions.corpus import add_pasted_text, set_withdrawn
from curation.api.verbs import VERBS
from tests import animals
from tests.curation.api.shortcuts import Caller
from tests.curation.shortcuts import concept, edge, live, run_now


def seen(project, child="ferret", parent="mustelid"):
    found = edge(project, child, parent)
    return {"edge": found.pk, "version": found.version}


def test_evidence_points_into_its_document(api, project):
    [evidence] = api.get(f"edges/{seen(project)['edge']}/").json()["evidence"]
    text = api.get(f"documents/{evidence['document']}/").json()["text"]
    assert text[evidence["start"] : evidence["end"]] == evidence["quotation"]
    assert text[evidence["term_start"] : evidence["term_end"]] == "ferret"


def test_a_moved_edge_borrows_no_evidence_and_a_decided_one_keeps_its_own(api, project, owner):
    ferret, otter = concept(project, "ferret"), concept(project, "otter")
    api.decide("reattach", **seen(project), parent=concept(project, "bird").pk)
    api.decide("accept", **seen(project, "otter"))
    set_withdrawn(project.documents.get(), True, actor=owner)
    add_pasted_text(project, "more", "A mammal is an animal with fur.", actor=owner)
    run_now(project)
    assert [each["evidence"] for each in api.rows("edges/", child=ferret.pk, state="live")] == [[]]
    assert [each["withdrawn"] for each in api.rows("edges/", child=otter.pk)[0]["evidence"]] == [True]


def test_deciding_on_a_page_does_not_shift_the_next(api, project):
    address, pairs = "edges/?state=proposed&limit=5", []
    while address:
        page = api.get(address).json()
        assert page["count"] == len(animals.EDGES) - len(pairs)
        for each in page["results"]:
            api.decide("accept", edge=each["id"], version=each["version"])
            pairs.append((each["child_label"], each["parent_label"]))
        address = page["next"]
    assert sorted(pairs) == sorted(animals.EDGES)


def test_no_list_makes_a_query_for_each_row(api, project, study):
    def queries(address, limit):
        with CaptureQueriesContext(connection) as made:
            assert len(api.rows(address, limit=limit)) == limit
        return len(made)

    api.decide("decide-many", accepted=[seen(project, *pair) for pair in animals.EDGES - {("barn owl", "owl")}])
    for address in (
        "concepts/",
        "edges/",
        "terms/",
        "decisions/",
        *(f"studies/{study.pk}/{each}/" for each in ("cards", "judgments")),
    ):
        assert queries(address, 2) == queries(address, 8), address


def test_concepts_are_found_by_any_label_and_by_place(api, project):
    def labels(**filters):
        return {each["label"] for each in api.rows("concepts/", **filters)}

    ferret, bat = concept(project, "ferret"), concept(project, "bat")
    api.decide("label", concept=ferret.pk, kind="preferred", text="Hurón", language="es")
    api.decide("deprecate", concept=bat.pk, version=bat.version)
    assert labels(q="HURON") == labels(iri=ferret.iri) == {"ferret"}
    assert labels(retired="deprecated") == {"bat"} and "bat" not in labels()
    assert "animal" in labels(is_top=True) and "wombat" in labels(unplaced=True) - labels(unplaced=False)


def test_a_retry_counts_once_and_a_stale_decision_conflicts(api, project):
    editor, before = Caller(project, "editor"), seen(project)
    first, again = (editor.decide("accept", **before, request_id="one") for _ in range(2))
    assert (first.status_code, first.json()) == (again.status_code, again.json())
    assert api.rows("decisions/", kind="accept", actor_name="editor") == [first.json()]
    stale = api.decide("reject", **before)
    assert (stale.status_code, "editor accepted" in stale.json()["detail"]) == (409, True)


def test_a_version_that_a_concept_never_had_conflicts(api, project):
    assert api.decide("rename", concept=concept(project, "bat").pk, version=7, label="vampire").status_code == 409


def test_a_loop_is_refused_with_its_path(api, project):
    refusal = api.decide("reattach", **seen(project, "mustelid", "mammal"), parent=concept(project, "ferret").pk)
    assert (refusal.status_code, "loop" in refusal.json()["detail"], live(project)) == (400, True, animals.EDGES)


def test_every_verb_reaches_its_action(api, project):
    bat, bird, pig = (concept(project, label) for label in ("bat", "bird", "pig"))
    api.decide("deprecate", concept=pig.pk, version=pig.version)
    api.decide("note", concept=bat.pk, kind="example", text="A pipistrelle.", language="en")
    shown = api.get(f"concepts/{bat.pk}/").json()
    on_edge, on_concept, rodent = (
        seen(project),
        {"concept": bat.pk, "version": shown["version"]},
        concept(project, "rodent").pk,
    )
    sent = {
        "accept": on_edge,
        "reject": on_edge | {"fault": "synonym"},
        "reattach": on_edge | {"parent": bird.pk},
        "reverse": on_edge,
        "change-relation": on_edge,
        "insert": on_edge | {"middle": concept(project, "otter").pk},
        "attach": {"child": bat.pk, "parent": rodent, "further": True},
        "decide-many": {"rejected": [on_edge]},
        "move-many": {"edges": [on_edge], "parent": bird.pk},
        "undo": {},
        "add": {"label": "wren", "parent": bird.pk},
        "rename": on_concept | {"label": "chiropteran"},
        "top": {"concept": concept(project, "wombat").pk, "is_top": True},
        "label": {"concept": bat.pk, "kind": "alternative", "text": "flittermouse", "language": "en"},
        "note": {"concept": bat.pk, "kind": "definition", "text": "It flies.", "language": "en"},
        "map": {"concept": bat.pk, "kind": "exactMatch", "iri": "https://example.org/bat"},
        "relate": {"concept": bat.pk, "other": rodent},
        "remove": on_concept | {"what": "note", "id": shown["notes"][0]["id"]},
        "merge": on_concept | {"into": rodent},
        "split": on_concept | {"label": "cricket bat", "edges": [edge(project, "bat", "bird").pk]},
        "deprecate": on_concept | {"replacement": bird.pk},
        "discard": on_concept,
        "restore": {"concept": pig.pk},
        "comment": {"concept": bat.pk, "text": "Surely not a bird."},
    }
    for verb in VERBS:
        with transaction.atomic():
            response = api.decide(verb.name, **sent[verb.name])
            assert response.status_code == 201, (verb.name, response.json())
            transaction.set_rollback(True)
