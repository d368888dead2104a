"""The review queue, and what the card shows."""

from dataclasses import dataclass

from django.db.models import Case, Count, F, Q, QuerySet, When
from django.db.models.functions import Length

from curation.models import DECIDED, Candidate, Concept, Edge, Evidence, JobState, Label, State, Term
from curation.queries.layers import Layer
from curation.queries.runs import supporting
from pipeline.proposal import Basis
from pipeline.terms.keys import fold, singular

_MOST_QUOTATIONS = 20
_MOST_RIVALS = 5
_MOST_MATCHES = 8
# Why a parent is a candidate: in a few words for a rival, and as a sentence for an edge that no quotation supports.
_REASONS: dict[str, tuple[str, str]] = {
    Basis.OFF_DOMAIN: ("definition, perhaps off the subject", ""),
    Basis.HEAD_WORD: ("from the wording", "It is inferred from the wording of the term."),
    Basis.HINT: ("hinted at", "It is inferred from a definition or a list that mentions both."),
    Basis.SHARED_WORDS: ("similar wording", "It is inferred from wording that the two terms share."),
    Basis.ANCESTOR: ("one level up", "It is inferred from where a closer broader term belongs."),
    Basis.LIKE_TERMS: ("similar terms are there", "It is inferred from similar terms that the documents put there."),
    Basis.COOCCURRENCE: ("mentioned with it", "It is inferred from how often the documents mention them together."),
    Basis.MEANING: ("by meaning", "It is a guess, from the meaning of the terms and how general each is."),
    Basis.ECHO: ("its words are nearby", "It is inferred from words of the broader term in the text about this one."),
    Basis.DISTANCE: ("by distance", "It is the place that best fits the learned distances to other terms."),
    Basis.POPULAR: ("has many narrower", ""),
}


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


@dataclass(frozen=True)
class Rival:
    concept_id: int
    label: str
    basis: str
    quotation: Evidence | None

    @property
    def reason(self) -> str:
        return _REASONS.get(self.basis, (self.basis,))[0]


@dataclass(frozen=True)
class Card:
    """An edge or, for a concept with no broader one, the concept alone."""

    concept: Concept
    is_top: bool
    edge: Edge | None
    other_edges: list[Edge]
    basis: str
    support: list[Evidence]
    context: Evidence | None
    rivals: list[Rival]
    synonyms: list[str]

    @property
    def reason(self) -> str:
        return _REASONS.get(self.basis, ("", ""))[1] or "The latest run did not propose it."


def tally(layer: Layer) -> Tally:
    counts = dict(layer.edges.values_list("state").annotate(Count("pk")))
    return Tally(*(counts.get(state, 0) for state in (State.PROPOSED, *DECIDED)))


def described_edges() -> QuerySet[Edge]:
    """Edges with all that a card or a message says of them: both concepts, and the latest decision."""
    return Edge.objects.select_related("child", "parent", "decision")


def next_proposed(layer: Layer, after: Edge | None = None, backwards: bool = False) -> Edge | None:
    """The next unreviewed edge, going round to the other end of the queue."""
    queue = described_edges().filter(project=layer.project, relation=layer.relation, state=State.PROPOSED)
    queue = queue.order_by("-position" if backwards else "position")
    if after is None:
        return queue.first()
    beyond = queue.filter(position__lt=after.position) if backwards else queue.filter(position__gt=after.position)
    return beyond.first() or queue.first()


def next_unplaced(layer: Layer, after: Concept | None = None, backwards: bool = False) -> Concept | None:
    """The next concept, by label, that has no broader one and is not a top concept."""
    queue = layer.concepts.filter(visible=True, above=0, top=False)
    queue = queue.order_by("-folded" if backwards else "folded")
    if after is None:
        return queue.first()
    return (queue.filter(folded__lt=after.folded) if backwards else queue.filter(folded__gt=after.folded)).first()


def card(layer: Layer, concept: Concept, edge: Edge | None = None) -> Card:
    """With no edge given, the concept's first unreviewed edge is shown, or else an accepted one."""
    edges = sorted(
        described_edges().filter(child=concept, relation=layer.relation).exclude(state=State.DORMANT),
        key=lambda each: (each.state != State.PROPOSED, not each.is_live, each.position),
    )
    edge = edge or next((each for each in edges if each.is_live), None)
    terms = Term.concepts.through.objects.filter(concept=concept).values("term")
    of_concept = Q(run=layer.run_id, child__in=terms)
    by_parent: dict[int | None, list[Evidence]] = {}
    for each in evidence_with_names().filter(of_concept).annotate(concept=F("parent__concepts")):
        by_parent.setdefault(each.concept, []).append(each)
    candidates = (
        Candidate.objects.filter(of_concept)
        .order_by("position")
        .values_list("parent__concepts", "parent__concepts__label", "basis")
    )
    taken = {concept.pk, *(each.parent_id for each in edges)}
    rivals = [
        Rival(pk, label, basis, by_parent.get(pk, [None])[0]) for pk, label, basis in candidates if pk not in taken
    ]
    support = by_parent.get(edge.parent_id, []) if edge else []
    if edge and not support and edge.state in DECIDED:
        earlier = list(earlier_evidence(layer).filter(child__in=terms, parent__concepts=edge.parent_id))
        support = [each for each in earlier if each.run_id == earlier[-1].run_id]
    return Card(
        concept,
        getattr(concept, layer.columns.top),
        edge,
        other_edges=[each for each in edges if each != edge],
        basis=next((basis for pk, _, basis in candidates if edge and pk == edge.parent_id), ""),
        support=sorted(support, key=lambda each: each.basis == Basis.OFF_DOMAIN)[:_MOST_QUOTATIONS],
        context=next(iter(by_parent.get(None, [])), None),
        rivals=rivals[:_MOST_RIVALS],
        synonyms=sorted(concept.labels.exclude(kind=Label.Kind.HIDDEN).values_list("text", flat=True)),
    )


def evidence_with_names() -> QuerySet[Evidence]:
    names = {"document_name": F("document__name"), "withdrawn": F("document__withdrawn")}
    return Evidence.objects.annotate(**names).order_by("pk")


def earlier_evidence(layer: Layer) -> QuerySet[Evidence]:
    """What published runs before the latest found, oldest first. A decided edge keeps the sentences behind it."""
    runs = (
        layer.project.runs.filter(state=JobState.FINISHED, relation=layer.relation)
        .exclude(pk=layer.run_id)
        .values_list("pk", flat=True)
    )
    return supporting(evidence_with_names().filter(run__in=list(runs)))


def search(layer: Layer, text: str) -> list[Concept]:
    """Concepts with these words in a label, whatever the case or accents: exact matches, then beginnings, then any."""
    wanted = " ".join(fold(text).split())
    if not wanted:
        return []
    exact = {wanted, singular(wanted)}
    by_synonym = Label.objects.filter(folded__contains=wanted).values("concept")
    matches = layer.concepts.filter(
        Q(folded__contains=wanted) | Q(folded__in=exact) | Q(pk__in=by_synonym), visible=True
    )
    closeness = Case(When(folded__in=exact, then=0), When(folded__startswith=wanted, then=1), default=2)
    return list(matches.order_by(closeness, "-below", Length("folded"), "folded")[:_MOST_MATCHES])
