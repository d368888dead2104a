"""Showing a recorded run, all at once. A run never overrides a person."""

from django.db.models import Exists, F, OuterRef, Q, Subquery

from curation.actions.bulk import batches, refresh_statistics
from curation.actions.counts import recount
from curation.actions.history import change_set
from curation.actions.holding import hold_clashes, hold_loops
from curation.actions.integrity import requeue_superseded
from curation.actions.jobs import Stopped, end, while_running
from curation.models import (
    DECIDED,
    LIVE,
    UNDOABLE,
    Candidate,
    Concept,
    Edge,
    EdgeOrigin,
    Evidence,
    JobState,
    Label,
    Leads,
    News,
    Project,
    Run,
    RunKind,
    RunTerm,
    Sense,
    State,
    Term,
    Verb,
)
from curation.permissions import OPERATOR
from curation.queries.evidence import Shifts, evidence_shifts
from curation.queries.layers import Layer
from pipeline.proposal import Basis, Origin
from pipeline.terms.keys import fold


def publish(run: Run) -> None:
    refresh_statistics(Term, Sense, Concept, Edge, RunTerm, Candidate, Evidence, Leads)
    shifts = evidence_shifts(run)
    with change_set(run.project, OPERATOR, Verb.PUBLISH) as changes:
        if not end(while_running(run), JobState.FINISHED):
            raise Stopped
        changes.record.actor_name = run.actor_name
        changes.update(changes.project, term_run_id=run.pk)
        if run.kind == RunKind.TAXONOMY:
            layer = Layer(changes.project, run.relation)
            _replace_proposals(layer, run)
            _flag_shifts(layer, shifts)
            changes.update(changes.project, **{layer.columns.run: run.pk})
            # A run's edges make no loop among terms, but may among merged concepts, or with people's edges.
            if changes.project.change_sets.filter(verb__in=UNDOABLE).exists():
                hold_loops(layer)
                hold_clashes(changes.project)
            _add_labels(changes.project, run)
            _show_concepts(layer)
            recount(layer)
            requeue_superseded(changes, layer.relation)
            changes.relabelled()
        changes.describe(f"finished run {run.number}")
    refresh_statistics(Concept, Edge, Label)


def _replace_proposals(layer: Layer, run: Run) -> None:
    """Decided edges stay as they are, and a concept that a person has placed is offered no new parent."""
    chosen = Candidate.objects.filter(run=run, edge=OuterRef("pk")).exclude(basis=Basis.DECIDED)
    unreviewed = layer.edges.filter(state__in=[State.PROPOSED, State.HELD], origin=EdgeOrigin.LEARNED)
    unreviewed.exclude(Exists(chosen)).update(state=State.DORMANT, news="", decision=None, version=F("version") + 1)
    placed = Edge.objects.filter(child=OuterRef("child"), relation=layer.relation, state=State.ACCEPTED)
    retired = layer.project.concepts.filter(retired__gt="")
    # The run may have placed a synonym of a top concept, not knowing that the two are one.
    roots = Sense.objects.filter(term__project=layer.project, term__is_root=True, concept__curated=True)
    fresh = layer.edges.filter(Exists(chosen), ~Exists(placed), state=State.DORMANT)
    fresh.exclude(Q(child__in=retired) | Q(parent__in=retired) | Q(child__in=roots.values("concept"))).update(
        state=State.PROPOSED,
        origin=EdgeOrigin.LEARNED,
        news=News.NEW if layer.run_id else "",
        fault="",
        decision=None,
        child_folded=Subquery(Concept.objects.filter(pk=OuterRef("child")).values("folded")),
    )
    layer.edges.filter(Exists(chosen), state__in=[State.PROPOSED, State.HELD]).update(
        **{name: Subquery(chosen.values(name)[:1]) for name in ("confidence", "basis", "position", "rank")}
    )


def _flag_shifts(layer: Layer, shifts: Shifts) -> None:
    for edges, state, news in (
        (shifts.gained, State.REJECTED, News.EVIDENCE),
        (shifts.lost, State.ACCEPTED, News.UNSUPPORTED),
    ):
        for batch in batches(edges):
            Edge.objects.filter(pk__in=batch, state=state).update(news=news)
    for batch in batches(shifts.regained):
        Edge.objects.filter(pk__in=batch, news=News.UNSUPPORTED).update(news="")


def _show_concepts(layer: Layer) -> None:
    """On show are the concepts of each relation's run, and any that a person has worked on."""
    project, top = layer.project, layer.columns.top
    in_run = RunTerm.objects.filter(run__in=[project.run_id, project.part_run_id], in_taxonomy=True)
    used = project.edges.filter(state__in=[*DECIDED, *LIVE, State.HELD])
    wanted = Q(curated=True) | Q(pk__in=in_run.values("term__concepts"))
    wanted |= Q(pk__in=used.values("child")) | Q(pk__in=used.values("parent"))
    project.concepts.filter(visible=True).exclude(wanted).update(visible=False)
    project.concepts.filter(wanted, visible=False, retired="").update(visible=True)
    project.concepts.filter(curated=False, **{top: True}).update(**{top: False})
    tops = in_run.filter(run=layer.run_id, is_top=True).values("term__concepts")
    project.concepts.filter(pk__in=tops).update(**{top: True})


def _add_labels(project: Project, run: Run) -> None:
    """Concepts that nobody has edited take the user's spelling of a term, and its variants as alternative labels."""
    terms = RunTerm.objects.filter(run=run, in_taxonomy=True, term__concepts__curated=False).annotate(
        concept=F("term__concepts"), preferred=F("term__concepts__label")
    )
    respelled = terms.filter(origin__in=[Origin.GIVEN, Origin.ROOT]).exclude(preferred=F("label"))
    for concept, label in list(respelled.values_list("concept", "label")):
        Concept.objects.filter(pk=concept).update(label=label, folded=fold(label))
        Edge.objects.filter(child=concept).update(child_folded=fold(label))
        Label.objects.filter(concept=concept, language=project.language, text=label).delete()
    labels = (
        Label(concept_id=concept, language=project.language, text=text, folded=fold(text))
        for concept, preferred, variants in terms.exclude(variants=[]).values_list("concept", "preferred", "variants")
        for text in variants
        if text != preferred
    )
    for batch in batches(labels):
        Label.objects.bulk_create(batch, ignore_conflicts=True)
