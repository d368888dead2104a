"""Evidence belongs to terms. These queries bring it to the concepts that the terms stand for."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.db.models import BigIntegerField, Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from curation.models import DECIDED, Allotment, Concept, Edge, Evidence, JobState, Run, RunKind, Sense
from curation.queries.layers import Layer
from curation.queries.runs import supporting


@dataclass(frozen=True)
class Shifts:
    """Ids of edges for which a run found a new sentence, found none any more, or found one after none."""

    gained: list[int] = field(default_factory=list)
    lost: list[int] = field(default_factory=list)
    regained: list[int] = field(default_factory=list)


def with_documents(evidence: QuerySet[Evidence]) -> QuerySet:
    return evidence.annotate(
        document_name=F("document__name"), withdrawn=F("document__withdrawn"), credit=F("document__page__credit")
    ).order_by("pk")


def of_runs(*run_ids: int | None) -> QuerySet[Evidence]:
    """Run 0 is people's. Written so that no index serves it, or the planner would read the whole run for one term."""
    return Evidence.objects.alias(run_or_0=Coalesce("run", 0, output_field=BigIntegerField())).filter(
        run_or_0__in=run_ids
    )


def current_evidence(layer: Layer) -> QuerySet[Evidence]:
    """That of the run on show, and people's. Callers narrow it to the project's terms."""
    return of_runs(layer.run_id, 0).filter(Q(relation=layer.relation) | Q(parent=None))


def earlier_evidence(layer: Layer) -> QuerySet[Evidence]:
    """What published runs before the latest found. A decided edge keeps the sentences behind it."""
    runs = layer.project.runs.filter(state=JobState.FINISHED, relation=layer.relation).exclude(pk=layer.run_id)
    return supporting(of_runs(*runs.values_list("pk", flat=True)))


def by_concept(evidence: QuerySet) -> QuerySet:
    """A row for each pair of concepts, `narrower` and `broader`, that a sentence speaks of."""
    elsewhere = Allotment.objects.filter(term=OuterRef("child"), document=OuterRef("document"), start=OuterRef("start"))
    rows = evidence.annotate(narrower=F("child__concepts"), broader=F("parent__concepts"))
    return rows.exclude(Exists(elsewhere.exclude(concept=OuterRef("narrower"))))


def evidence_of(concepts: list[int], evidence: QuerySet[Evidence]) -> QuerySet:
    terms = Sense.objects.filter(concept__in=concepts).values("term")
    return by_concept(with_documents(evidence.filter(child__in=terms))).filter(narrower__in=concepts)


def all_evidence_of(concept: Concept) -> list[Evidence]:
    """What a split divides: each sentence on show in either hierarchy, once."""
    project = concept.project
    on_show = of_runs(project.run_id, project.part_run_id, 0)
    return list(
        {(each.child_id, each.document_id, each.start): each for each in evidence_of([concept.pk], on_show)}.values()
    )


def evidence_shifts(run: Run) -> Shifts:
    """Against the run on show. It does not depend on decisions, so it needs no lock."""
    layer = Layer(Run.objects.select_related("project").get(pk=run.pk).project, run.relation)
    if not layer.run_id or run.kind != RunKind.TAXONOMY:
        return Shifts()
    ever, before, now = (
        _places(each.filter(child__project=layer.project))
        for each in (earlier_evidence(layer), current_evidence(layer), run.evidence.all())
    )
    by_people = _places(Evidence.objects.filter(run=None, relation=run.relation, document__withdrawn=False))
    shifts = Shifts()
    for edge, *pair in layer.edges.values_list("pk", "child", "parent"):
        ends = tuple(pair)
        if now[ends] - before[ends] - ever[ends]:
            shifts.gained.append(edge)
        if before[ends] and not now[ends] and not by_people[ends]:
            shifts.lost.append(edge)
        if now[ends] and not before[ends]:
            shifts.regained.append(edge)
    return shifts


def _places(evidence: QuerySet[Evidence]) -> dict[tuple[int, ...], set[tuple[int, int]]]:
    places = defaultdict(set)
    for row in by_concept(supporting(evidence)).values_list("narrower", "broader", "document", "start"):
        places[row[:2]].add(row[2:])
    return places


def by_pair(edges: list[Edge], evidence: QuerySet[Evidence]) -> dict[tuple[int, int], list[Evidence]]:
    found = defaultdict(list)
    for each in evidence_of([edge.child_id for edge in edges], evidence.exclude(parent=None)) if edges else ():
        found[each.narrower, each.broader].append(each)
    return found


def earlier_support(layer: Layer, edges: list[Edge]) -> dict[int, list[Evidence]]:
    """A decided edge that the run on show does not support keeps the sentences of the last run that did."""
    decided = [edge for edge in edges if edge.state in DECIDED]
    earlier = by_pair(decided, earlier_evidence(layer))
    found = {edge.pk: earlier[edge.child_id, edge.parent_id] for edge in decided}
    return {pk: [each for each in own if each.run_id == own[-1].run_id] for pk, own in found.items()}
