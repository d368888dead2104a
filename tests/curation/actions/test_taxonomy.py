import threading
from contextlib import suppress

import networkx as nx
import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection, transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from curation.actions.history import AlreadyDone, Conflict
from curation.actions.integrity import WouldLoop
from curation.actions.taxonomy import accept, attach, reattach, reject
from curation.actions.undo import undo
from curation.models import State, User
from pipeline.errors import UserError
from tests import animals
from tests.curation.shortcuts import card, concept, decide, edge, live, move


def test_a_decision_records_who_and_when(project, editor):
    record = decide(accept, project, "ferret", "mustelid", editor)
    decided = edge(project, "ferret", "mustelid")
    assert (decided.state, decided.decision.actor, decided.decision.at) == (State.ACCEPTED, editor, record.at)


@pytest.mark.parametrize("name", ["viewer", "annotator", "stranger"])
def test_only_editors_and_owners_decide(project, name):
    with pytest.raises(PermissionDenied):
        decide(reject, project, "bat", "bird", User.objects.get_or_create(username=name)[0])
    assert live(project) == animals.EDGES


def test_a_retry_counts_once(project, editor):
    seen = edge(project, "bat", "bird")
    first = reject(seen, version=seen.version, actor=editor, request_id="r1")
    with pytest.raises(AlreadyDone) as retry:
        reject(seen, version=seen.version, actor=editor, request_id="r1")
    assert retry.value.record == first == project.change_sets.latest("pk")


def test_a_stale_decision_conflicts_and_names_the_faster_colleague(project, owner, editor):
    seen = edge(project, "bat", "bird")
    decide(reject, project, "bat", "bird", editor)
    with pytest.raises(Conflict, match="editor rejected “bat”"):
        accept(seen, version=seen.version, actor=owner)


def test_reattaching_leaves_the_quotation_with_the_rejected_edge(project, editor):
    move(project, "bat", "bird", "mammal", editor)
    old, new = edge(project, "bat", "bird"), edge(project, "bat", "mammal")
    assert (old.state, new.state) == (State.REJECTED, State.ACCEPTED)
    assert (len(card(project, old.child, old).support), card(project, new.child, new).support) == (1, [])


def test_moving_under_a_more_specific_parent_supersedes_the_old_edge(project, editor):
    move(project, "pig", "mammal", "rodent", editor)
    assert edge(project, "pig", "mammal").state == State.SUPERSEDED


def test_reattaching_under_a_descendant_is_refused_with_the_path(project, editor):
    with pytest.raises(WouldLoop, match="mammal → ferret → mustelid → mammal"):
        move(project, "mammal", "animal", "ferret", editor)
    assert live(project) == animals.EDGES


def test_a_loop_through_a_proposal_can_be_avoided_by_holding_it_and_that_can_be_undone(project, editor):
    decide(accept, project, "ferret", "mustelid", editor)
    move(project, "mammal", "animal", "ferret", editor, hold=True)
    assert edge(project, "mustelid", "mammal").state == State.HELD
    undo(project, actor=editor)
    assert live(project) == animals.EDGES


def test_accepted_edges_are_never_held(project, editor):
    decide(accept, project, "mustelid", "mammal", editor)
    with pytest.raises(WouldLoop) as refusal:
        move(project, "mammal", "animal", "mustelid", editor, hold=True)
    assert refusal.value.to_hold == []


def test_undo_takes_back_ones_own_decisions_latest_first(project, owner, editor):
    decide(accept, project, "otter", "mustelid", editor)
    move(project, "bat", "bird", "mammal", editor)
    decide(reject, project, "moth", "insect", owner)
    undo(project, actor=editor)
    assert live(project) == animals.EDGES - {("moth", "insect")}
    assert edge(project, "otter", "mustelid").state == State.ACCEPTED
    undo(project, actor=editor)
    assert edge(project, "otter", "mustelid").state == State.PROPOSED
    with pytest.raises(UserError, match="no decision to undo"):
        undo(project, actor=editor)


def test_undo_names_the_later_change_that_depends_on_it(project, owner, editor):
    decide(accept, project, "bat", "bird", editor)
    decide(reject, project, "bat", "bird", owner)
    with pytest.raises(UserError, match="owner rejected “bat”"):
        undo(project, actor=editor)


def test_undo_never_closes_a_loop(project, owner, editor):
    decide(reject, project, "owl", "bird", editor)
    move(project, "bird", "animal", "owl", owner)
    with pytest.raises(UserError, match="loop"):
        undo(project, actor=editor)


STEPS = st.lists(st.tuples(st.sampled_from("armmh"), st.integers(0, 99), st.integers(0, 99)), max_size=12)


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(STEPS)
def test_no_decisions_make_a_cycle_or_a_wrong_count_and_undoing_all_restores_the_start(project, editor, steps):
    with transaction.atomic():
        done = 0
        concepts = list(project.concepts.order_by("label"))
        for verb, which, where in steps:
            edges = list(project.edges.exclude(state=State.DORMANT).order_by("pk"))
            chosen, parent = edges[which % len(edges)], concepts[where % len(concepts)]
            with suppress(UserError):
                if verb in "ar":
                    (accept if verb == "a" else reject)(chosen, version=chosen.version, actor=editor)
                else:
                    reattach(chosen, parent, version=chosen.version, actor=editor, hold=verb == "h")
                done += 1
            graph = nx.DiGraph(list(live(project)))
            assert nx.is_directed_acyclic_graph(graph)
            for each in project.concepts.filter(label__in=list(graph)):
                assert (each.broader_count, each.narrower_count) == (
                    len(graph[each.label]),
                    len(graph.pred[each.label]),
                )
        for _ in range(done):
            undo(project, actor=editor)
        assert live(project) == animals.EDGES
        assert set(project.edges.values_list("state", flat=True)) <= {State.PROPOSED, State.DORMANT}
        transaction.set_rollback(True)


@pytest.mark.django_db(transaction=True)
def test_two_opposite_placements_at_once_make_no_cycle(project, editor):
    pair = concept(project, "wombat"), concept(project, "insect")
    together, refusals = threading.Barrier(2), []

    def place(child, parent):
        together.wait()
        try:
            attach(child, parent, actor=editor)
        except WouldLoop as refusal:
            refusals.append(refusal)
        finally:
            connection.close()

    threads = [threading.Thread(target=place, args=order) for order in (pair, pair[::-1])]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(refusals) == len(live(project) - animals.EDGES) == 1


def test_undo_can_step_over_a_decision_that_a_colleague_has_built_on(project, owner, editor):
    decide(accept, project, "otter", "mustelid", editor)
    blocked = decide(accept, project, "bat", "bird", editor)
    decide(reject, project, "bat", "bird", owner)
    undo(project, actor=editor, before=blocked.pk)
    assert edge(project, "otter", "mustelid").state == State.PROPOSED


def test_a_superseded_edge_returns_to_the_queue_when_its_path_is_cut(project, editor):
    move(project, "pig", "mammal", "rodent", editor)
    decide(reject, project, "rodent", "mammal", editor)
    assert edge(project, "pig", "mammal").state == State.PROPOSED
    undo(project, actor=editor)
    assert edge(project, "pig", "mammal").state == State.SUPERSEDED
