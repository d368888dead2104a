import pytest

from curation.actions import descriptions, many, team
from curation.actions.concepts import add_concept, rename, set_top
from curation.actions.corpus import add_pasted_text
from curation.actions.excerpts import add_selected_concept, cite
from curation.actions.history import Conflict
from curation.actions.merging import merge, tell_apart
from curation.actions.retiring import Heirs, restore, retire
from curation.actions.splitting import split
from curation.actions.taxonomy import accept, attach, change_relation, insert_between, reject, reverse
from curation.actions.undo import undo
from curation.models import Retirement, State
from curation.queries.evidence import all_evidence_of
from curation.queries.excerpts import Excerpt
from curation.queries.layers import Layer
from curation.queries.queues import Queue
from curation.queries.search import search
from curation.queries.vocabulary import Scope, draft
from pipeline import limits
from pipeline.errors import UserError
from tests import animals
from tests.curation.shortcuts import card, concept, decide, edge, edit, live, move, run_now, seen


def parents(project, label):
    return {parent for child, parent in live(project) if child == label}


def test_a_renamed_concept_keeps_its_iri_and_its_name_through_the_next_run(project, editor):
    before = concept(project, "guinea pig")
    edit(rename, project, "guinea pig", "Cavy", actor=editor)
    add_pasted_text(project, "more", "The cavy is a rodent that whistles.", actor=editor)
    run_now(project)
    assert concept(project, "Cavy").iri == before.iri
    assert search(Layer(project), "guinea") == [before]
    assert len(card(project, before).support) == 2


def test_a_stale_edit_shows_the_colleagues_change(project, owner, editor):
    stale = concept(project, "otter")
    descriptions.add_label(stale, "preferred", "Fischotter", "DE", actor=editor)
    with pytest.raises(Conflict, match=r"editor gave “otter” the preferred label “Fischotter” \(de\)"):
        rename(stale, "river otter", version=stale.version, actor=owner)


@pytest.mark.parametrize(
    ("kind", "text", "language", "cause"),
    [
        ("alternative", "otter", "en", "has the label"),
        ("preferred", "lutra", "en", "has a preferred label"),
        ("preferred", "Otter", "de", "has a preferred label"),
        ("hidden", "Fischotter", "de", "has the label"),
        ("alternative", "loutre", "French", "not a language code"),
        ("alternative", " ", "fr", "A label needs"),
    ],
)
def test_a_label_that_would_break_skos_is_refused(project, editor, kind, text, language, cause):
    descriptions.add_label(concept(project, "otter"), "preferred", "Fischotter", "de", actor=editor)
    with pytest.raises(UserError, match=cause):
        descriptions.add_label(concept(project, "otter"), kind, text, language, actor=editor)


def test_merging_a_child_into_its_parent_leaves_one_concept_with_both_labels_for_good(project, editor):
    kept = concept(project, "mustelid")
    merge(concept(project, "ferret"), kept, actor=editor)
    for _ in range(2):
        assert live(project) == animals.EDGES - {("ferret", "mustelid")}
        assert (concept(project, "mustelid").iri, card(project, kept).synonyms) == (kept.iri, ["ferret"])
        assert "ferret" not in {each.label for each in draft(project, Scope.LIVE).concepts}
        run_now(project)


def test_a_merge_carries_edges_decisions_and_evidence_over_and_can_be_undone(project, editor):
    decide(accept, project, "guinea pig", "rodent", editor)
    merge(concept(project, "rodent"), concept(project, "mustelid"), actor=editor)
    moved = edge(project, "guinea pig", "mustelid")
    assert (moved.state, len(card(project, moved.child).support)) == (State.ACCEPTED, 1)
    undo(project, actor=editor)
    assert live(project) == animals.EDGES
    assert len(card(project, moved.child).support) == 1


def test_merging_across_a_level_holds_the_proposal_that_would_loop(project, editor):
    merge(concept(project, "ferret"), concept(project, "mammal"), actor=editor)
    run_now(project)
    assert {edge(project, "mammal", "mustelid").state, edge(project, "mustelid", "mammal").state} == {
        "held",
        "proposed",
    }


def test_a_split_homonym_has_two_iris_each_with_its_own_parent_and_sentence(project, editor):
    add_pasted_text(project, "more", "The bat is a mammal that flies.", actor=editor)
    run_now(project)
    old = concept(project, "bat")
    sentences = [each.pk for each in all_evidence_of(old) if "flies" in each.quotation]
    edges = [edge(project, "bat", "mammal").pk]
    new = split(old, "bat", edges=edges, evidence=sentences, version=old.version, actor=editor).concept
    for _ in range(2):
        shown = [card(project, each) for each in (old, new)]
        assert [(each.edge.parent.label, len(each.support)) for each in shown] == [("bird", 1), ("mammal", 1)]
        assert not any("flies" in each.quotation for each in all_evidence_of(old))
        run_now(project)
    assert old.iri != new.iri


def test_a_second_concept_of_the_same_name_needs_to_be_meant(project, editor):
    with pytest.raises(UserError, match="has that name already"):
        add_concept(project, "Bats", actor=editor)
    add_concept(project, "bat", parent=concept(project, "mammal"), homonym=True, actor=editor)
    assert parents(project, "bat") == {"bird", "mammal"}
    assert len(set(project.concepts.filter(label="bat").values_list("iri"))) == 2


@pytest.mark.parametrize(
    ("where", "expected"), [(Heirs.UP, {"mammal"}), (Heirs.UNPLACED, set()), ("rodent", {"rodent"})]
)
def test_the_children_of_a_rejected_concept_go_where_they_are_sent(project, editor, where, expected):
    where = where if isinstance(where, Heirs) else concept(project, where)
    edit(retire, project, "mustelid", Retirement.REJECTED, children_to=where, actor=editor)
    run_now(project)
    assert parents(project, "otter") == expected
    assert concept(project, "otter").visible
    assert not concept(project, "mustelid").visible


def test_a_deprecated_concept_is_exported_with_its_replacement_until_it_is_restored(project, editor):
    edit(retire, project, "pig", Retirement.DEPRECATED, replacement=concept(project, "rodent"), actor=editor)

    def deprecation():
        return next(each.deprecation for each in draft(project, Scope.LIVE).concepts if each.label == "pig")

    assert deprecation().replacement == concept(project, "rodent").iri
    restore(concept(project, "pig"), actor=editor)
    assert deprecation() is None
    assert concept(project, "pig") in Queue(Layer(project)).unplaced()


def test_an_edge_can_be_reversed_made_a_part_or_have_a_concept_put_into_it(project, editor):
    decide(reverse, project, "moth", "insect", editor)
    decide(change_relation, project, "bat", "bird", editor)
    decide(insert_between, project, "pig", "mammal", editor, middle="ungulate")
    attach(concept(project, "otter"), "swimmer", further=True, actor=editor)
    added = {("insect", "moth"), ("pig", "ungulate"), ("ungulate", "mammal"), ("otter", "swimmer")}
    assert live(project) == animals.EDGES - {("moth", "insect"), ("pig", "mammal")} | added
    assert list(project.edges.filter(child__label="bat").order_by("pk").values_list("relation", "state")) == [
        ("is-a", "rejected"),
        ("part-of", "accepted"),
    ]


def test_no_link_move_or_run_puts_a_concept_below_one_that_it_is_related_to(project, editor):
    with pytest.raises(UserError, match="both below"):
        descriptions.relate(concept(project, "animal"), concept(project, "otter"), actor=editor)
    descriptions.relate(concept(project, "moth"), concept(project, "animal"), actor=editor)
    with pytest.raises(UserError, match="“moth” can't be both below “animal”"):
        attach(concept(project, "insect"), concept(project, "bird"), actor=editor)
    add_pasted_text(project, "more", "An insect is an animal with six legs.", actor=editor)
    run_now(project)
    assert not {("moth", "insect"), ("insect", "animal")} <= live(project)


def test_a_synonym_that_another_concept_has_offers_them_for_merging_until_told_apart(project, editor):
    descriptions.add_label(concept(project, "pig"), "alternative", "Wombats", "en", actor=editor)
    assert card(project, concept(project, "wombat")).twins == [concept(project, "pig")]
    tell_apart(project.lookalikes.get(), actor=editor)
    run_now(project)
    assert card(project, concept(project, "wombat")).twins == []


def test_a_concept_that_a_person_added_or_made_a_top_stays_so(project, editor):
    add_concept(project, "plant", actor=editor)
    set_top(concept(project, "plant"), "is-a", True, actor=editor)
    run_now(project)
    assert (concept(project, "plant").visible, concept(project, "plant").is_top) == (True, True)


def test_many_edges_are_one_change_with_one_undo_and_none_if_any_is_stale(project, owner, editor):
    edges = list(Queue(Layer(project)).edges())
    stale = seen(edges)
    many.decide_all(project, seen(edges[:5]), seen(edges[5:]), actor=editor)
    assert len(live(project)) == 5
    undo(project, actor=editor)
    assert live(project) == animals.EDGES
    with pytest.raises(Conflict):
        many.move_all(project, stale, concept(project, "wombat"), actor=owner)


def test_too_many_edges_at_once_are_refused(project, editor, monkeypatch):
    monkeypatch.setattr(limits, "EDGES_AT_ONCE", 3)
    with pytest.raises(UserError, match="At most 3 edges"):
        many.decide_all(project, seen(project.edges.all()), {}, actor=editor)


def test_one_old_change_is_reverted_and_later_ones_stay(project, owner, editor):
    old = edit(rename, project, "pig", "swine", actor=editor)
    move(project, "swine", "mammal", "rodent", owner)
    descriptions.add_note(concept(project, "swine"), "scopeNote", "Wild ones too.", "en", actor=owner)
    undo(project, actor=owner, which=old.pk)
    assert (parents(project, "pig"), concept(project, "pig").notes.count()) == ({"rodent"}, 1)
    with pytest.raises(UserError, match="undone it already"):
        undo(project, actor=owner, which=old.pk)


def test_a_revert_that_would_lose_later_work_gives_the_reason(project, owner, editor):
    added = add_concept(project, "marsupial", actor=editor)
    attach(concept(project, "wombat"), concept(project, "marsupial"), actor=owner)
    with pytest.raises(UserError, match="owner placed “wombat” under “marsupial”"):
        undo(project, actor=editor, which=added.pk)
    rejected = decide(reject, project, "bat", "bird", editor)
    merge(concept(project, "bat"), concept(project, "moth"), actor=owner)
    with pytest.raises(UserError, match="owner merged “bat” into “moth”"):
        undo(project, actor=editor, which=rejected.pk)
    with pytest.raises(UserError, match="frozen record"):
        undo(project, actor=editor, which=project.change_sets.get(verb="publish").pk)


def test_a_branch_is_a_members_queue_down_to_where_another_begins(project, owner, editor):
    members = {each.user: each.pk for each in project.memberships.all()}
    team.assign(concept(project, "mammal"), members[editor], actor=owner)
    team.assign(concept(project, "mustelid"), members[owner], actor=owner)
    queue = Queue(Layer(project), assignee=members[editor])
    assert {each.child.label for each in queue.edges()} == {"mustelid", "rodent", "guinea pig", "pig"}
    with pytest.raises(UserError, match="editors or owners"):
        team.assign(concept(project, "bird"), project.memberships.get(role="viewer").pk, actor=owner)


def test_selected_words_become_a_concept_and_evidence_that_outlives_a_run(project, editor):
    def excerpt(words):
        return Excerpt(project.documents.get(), animals.TEXT.index(words), animals.TEXT.index(words) + len(words))

    add_selected_concept(excerpt("rabbits"), "rabbit", actor=editor)
    assert card(project, concept(project, "rabbit")).context.quotation.startswith("The ferret is a domesticated")
    cite(excerpt("The wombat digs"), concept(project, "wombat"), concept(project, "mammal"), actor=editor)
    run_now(project)
    assert [each.quotation for each in card(project, concept(project, "wombat")).support] == ["The wombat digs"]
    assert [each.text for e in draft(project, Scope.ACCEPTED).edges for each in e.evidence] == ["The wombat digs"]
