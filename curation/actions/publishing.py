"""Showing a recorded run, all at once. A run never overrides a person."""

import networkx as nx
from django.db.models import Case, Exists, F, OuterRef, Q, Subquery, Value, When

from curation.actions.bulk import batches
from curation.actions.history import change_set
from curation.actions.jobs import Stopped, end, while_running
from curation.models import (
    DECIDED,
    LIVE,
    Candidate,
    Concept,
    Edge,
    EdgeOrigin,
    JobState,
    Label,
    Project,
    Run,
    RunKind,
    RunTerm,
    State,
    Verb,
)
from curation.permissions import OPERATOR
from curation.queries.layers import Layer, edge_counts, live_edges
from pipeline.proposal import Origin
from pipeline.terms.keys import fold


def publish(run: Run) -> None:
    with change_set(run.project, OPERATOR, Verb.PUBLISH) as changes:
        if not end(while_running(run), JobState.FINISHED):
            raise Stopped
        changes.record.actor_name = run.actor_name
        changes.update(changes.project, term_run_id=run.pk)
        if run.kind == RunKind.TAXONOMY:
            layer = Layer(changes.project, run.relation)
            changes.update(changes.project, **{layer.columns.run: run.pk})
            _replace_proposals(layer, run)
            _hold_loops(layer)
            _show_concepts(layer)
            _add_labels(changes.project, run)
        changes.describe(f"finished run {run.number}")


def _replace_proposals(layer: Layer, run: Run) -> None:
    """Decided edges stay as they are, and a concept that a person has placed is offered no new parent."""
    chosen = Candidate.objects.filter(run=run, edge=OuterRef("pk"))
    unreviewed = layer.edges.filter(state__in=[State.PROPOSED, State.HELD])
    unreviewed.exclude(Exists(chosen)).update(state=State.DORMANT, decision=None, version=F("version") + 1)
    placed = Edge.objects.filter(child=OuterRef("child"), relation=layer.relation, state=State.ACCEPTED)
    layer.edges.filter(Exists(chosen)).filter(~Q(state=State.DORMANT) | ~Exists(placed)).update(
        confidence=Subquery(chosen.values("confidence")[:1]),
        position=Subquery(chosen.values("position")[:1]),
        state=Case(When(state=State.DORMANT, then=Value(State.PROPOSED)), default=F("state")),
        origin=Case(When(state=State.DORMANT, then=Value(EdgeOrigin.LEARNED)), default=F("origin")),
    )


def _hold_loops(layer: Layer) -> None:
    """The run's edges make no loop, nor do the accepted ones, but together they may."""
    edges = layer.edges.filter(state__in=LIVE)
    if not edges.filter(state=State.ACCEPTED).exists():
        return
    # Only an edge whose child has children can lie on a loop.
    inner = edges.filter(Exists(live_edges(layer.relation).filter(parent=OuterRef("child"))))
    graph = nx.DiGraph((edge.child_id, edge.parent_id, {"edge": edge}) for edge in inner.order_by("pk"))
    for members in nx.strongly_connected_components(graph):
        tangle = graph.subgraph(members).copy() if len(members) > 1 else None
        while tangle and not nx.is_directed_acyclic_graph(tangle):
            loop = [tangle.edges[pair]["edge"] for pair in nx.find_cycle(tangle)]
            weakest = min((edge for edge in loop if edge.state == State.PROPOSED), key=lambda e: e.confidence or 0)
            Edge.objects.filter(pk=weakest.pk).update(state=State.HELD, version=F("version") + 1)
            tangle.remove_edge(weakest.child_id, weakest.parent_id)


def _show_concepts(layer: Layer) -> None:
    """On show are the concepts of each relation's run, and any that a person has decided on."""
    project, top = layer.project, layer.columns.top
    in_run = RunTerm.objects.filter(run__in=[project.run_id, project.part_run_id], in_taxonomy=True)
    decided = project.edges.filter(state__in=DECIDED)
    wanted = (
        Q(pk__in=in_run.values("term__concepts"))
        | Q(pk__in=decided.values("child"))
        | Q(pk__in=decided.values("parent"))
    )
    project.concepts.filter(visible=True).exclude(wanted).update(visible=False)
    project.concepts.filter(wanted, visible=False).update(visible=True)
    project.concepts.filter(**{top: True}).update(**{top: False})
    project.concepts.filter(pk__in=in_run.filter(run=layer.run_id, is_top=True).values("term__concepts")).update(
        **{top: True}
    )
    project.concepts.update(**edge_counts(layer.relation))


def _add_labels(project: Project, run: Run) -> None:
    """Concepts take the user's spelling of a term, and its variants as alternative labels."""
    terms = RunTerm.objects.filter(run=run, in_taxonomy=True).annotate(
        concept=F("term__concepts"), preferred=F("term__concepts__label")
    )
    respelled = terms.filter(origin__in=[Origin.GIVEN, Origin.ROOT]).exclude(preferred=F("label"))
    for concept, label in list(respelled.values_list("concept", "label")):
        Concept.objects.filter(pk=concept).update(label=label, folded=fold(label))
        Label.objects.filter(concept=concept, language=project.language, text=label).delete()
    labels = (
        Label(concept_id=concept, language=project.language, text=text, folded=fold(text))
        for concept, preferred, variants in terms.exclude(variants=[]).values_list("concept", "preferred", "variants")
        for text in variants
        if text != preferred
    )
    for batch in batches(labels):
        Label.objects.bulk_create(batch, ignore_conflicts=True)
