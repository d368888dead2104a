"""What there is to review, and in which order."""

from dataclasses import dataclass
from typing import Any

from django.db.models import F, Q, QuerySet
from django.db.models.expressions import RawSQL

from curation.models import DECIDED, Concept, Edge, State
from curation.queries.hierarchy import assigned_to, branches
from curation.queries.layers import Layer, described_edges
from pipeline.evaluation.sampling import CONFIDENCE_BANDS
from pipeline.proposal import QUOTED, Basis

STATUSES = {
    State.PROPOSED.value: "To review",
    "changed": "Changed by learning again",
    "unplaced": "Unplaced concepts",
    State.HELD.value: "Held",
    State.ACCEPTED.value: "Accepted",
    State.REJECTED.value: "Rejected",
    State.SUPERSEDED.value: "Superseded",
}
_BY_WORDING = (Basis.HEAD_WORD, Basis.SHARED_WORDS)
IS_INFERRED = ~Q(basis__in=[*QUOTED, *_BY_WORDING, ""])
EVIDENCE_KINDS = {
    "definition": ("A definition", Q(basis__in=[Basis.DEFINITION, Basis.GLOSSARY])),
    "example": ("An example", Q(basis=Basis.PATTERN)),
    "wording": ("The wording", Q(basis__in=_BY_WORDING)),
    "inferred": ("Inference alone", IS_INFERRED),
}
ORDERS = {"rank": "Most urgent first", "position": "Branch by branch"}


@dataclass(frozen=True)
class Tally:
    proposed: int
    accepted: int
    rejected: int
    superseded: int

    @property
    def reviewed(self) -> int:
        return self.accepted + self.rejected + self.superseded

    @property
    def total(self) -> int:
        return self.reviewed + self.proposed

    @property
    def settled(self) -> float:
        return self.accepted / max(self.accepted + self.proposed, 1)


def tally(layer: Layer) -> Tally:
    counts = dict(layer.project.edge_counts.filter(relation=layer.relation).values_list("state", "number"))
    return Tally(*(counts.get(state, 0) for state in (State.PROPOSED, *DECIDED)))


@dataclass(frozen=True)
class Queue:
    """`branch` is a concept's id, and `assignee` a member's."""

    layer: Layer
    status: str = State.PROPOSED
    confidence: str = ""
    evidence: str = ""
    branch: int = 0
    assignee: int = 0
    order: str = "rank"

    def edges(self) -> QuerySet[Edge]:
        status = Q(news__gt="") if self.status == "changed" else Q(state=self.status)
        edges = described_edges().filter(status, project=self.layer.project, relation=self.layer.relation)
        if self.confidence:
            least, most = CONFIDENCE_BANDS[self.confidence]
            edges = edges.filter(confidence__gte=least, confidence__lt=most)
        if self.evidence:
            edges = edges.filter(EVIDENCE_KINDS[self.evidence][1])
        for scope in self._scopes():
            edges = edges.filter(parent__in=scope)
        return edges.order_by(self.order, "pk")

    def edge_after(self, edge: Edge | None, backwards: bool = False) -> Edge | None:
        """Going round to the other end of the queue."""
        edges = self.edges().reverse() if backwards else self.edges()
        if edge is None:
            return edges.first()
        return _beyond(edges, self.order, edge, backwards) or edges.first()

    def unplaced(self) -> QuerySet[Concept]:
        """The concepts that have no broader one and are not top concepts."""
        return self.layer.concepts.filter(visible=True, above=0, top=False).order_by("folded", "pk")

    def unplaced_after(self, concept: Concept | None, backwards: bool = False) -> Concept | None:
        concepts = self.unplaced().reverse() if backwards else self.unplaced()
        return (concept and _beyond(concepts, "folded", concept, backwards)) or concepts.first()

    def _scopes(self) -> list[RawSQL]:
        relation = self.layer.relation
        scopes = [branches([self.branch], relation)] if self.branch else []
        return scopes + ([assigned_to(self.assignee, relation)] if self.assignee else [])


def sibling_parent(layer: Layer, wanted: int, skip: bool) -> int | None:
    """The wanted concept while it has proposed children, and then the one that has most, or with `skip` next most."""
    parents = layer.concepts.annotate(waiting=F("below") - F("uses")).filter(waiting__gt=0).order_by("-waiting", "pk")
    waiting, ids = (
        parents.filter(pk=wanted).values_list("waiting", flat=True).first(),
        parents.values_list("pk", flat=True),
    )
    if waiting and not skip:
        return wanted
    return (waiting and ids.filter(Q(waiting__lt=waiting) | Q(waiting=waiting, pk__gt=wanted)).first()) or ids.first()


def _beyond(rows: QuerySet, column: str, row: Edge | Concept, backwards: bool) -> Any:
    value, past = getattr(row, column), "lt" if backwards else "gt"
    ties_before = Q(**{column: value}) & ~Q(**{f"pk__{past}": row.pk})
    return rows.filter(**{f"{column}__{past}e": value}).exclude(ties_before).first()
