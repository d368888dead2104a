"""What the card shows."""

from dataclasses import dataclass

from django.db.models import Q

from curation.models import Comment, Concept, Edge, Evidence, Label, Note, State
from curation.queries.evidence import current_evidence, earlier_support, evidence_of
from curation.queries.layers import Layer, described_edges
from curation.queries.lookalikes import twins_of
from curation.queries.queues import Tally
from curation.queries.suggestions import suggestions
from pipeline.proposal import Basis

_MOST_QUOTATIONS = 20
# Why a parent is a candidate: in a few words for a rival, and as a sentence for an edge that no quotation supports.
REASONS: dict[str, tuple[str, str]] = {
    Basis.DEFINITION: ("definition", ""),
    Basis.GLOSSARY: ("glossary", ""),
    Basis.PATTERN: ("example", ""),
    Basis.OFF_DOMAIN: ("definition, perhaps off the subject", ""),
    Basis.HEAD_WORD: ("from the wording", "It is inferred from the wording of the term."),
    Basis.HINT: ("hinted at", "It is inferred from a definition or a list that mentions both."),
    Basis.SHARED_WORDS: ("similar wording", "It is inferred from wording that the two terms share."),
    Basis.ANCESTOR: ("one level up", "It is inferred from where a closer broader term belongs."),
    Basis.LIKE_TERMS: ("similar terms are there", "It is inferred from similar terms that the documents put there."),
    Basis.COOCCURRENCE: ("mentioned with it", "It is inferred from how often the documents mention them together."),
    Basis.MEANING: ("by meaning", "It is a guess, from the meaning of the terms and how general each is."),
    Basis.DISTANCE: ("by distance", "It is the place that best fits the learned distances to other terms."),
    Basis.POPULAR: ("has many narrower", ""),
    Basis.DECIDED: ("similar terms were put there", ""),
}


@dataclass(frozen=True)
class Rival:
    concept_id: int
    label: str
    reason: str
    quotation: Evidence | None


@dataclass(frozen=True)
class Card:
    """An edge or, for a concept with no broader one, the concept alone."""

    concept: Concept
    is_top: bool
    below: int
    edge: Edge | None
    other_edges: list[Edge]
    support: list[Evidence]
    context: Evidence | None
    rivals: list[Rival]
    synonyms: list[str]
    definitions: list[Note]
    twins: list[Concept]
    comments: list[Comment]

    @property
    def reason(self) -> str:
        basis = self.edge.basis if self.edge else ""
        return REASONS.get(basis, ("", ""))[1] or "The latest run did not find one."


def card(layer: Layer, tally: Tally, concept: Concept, edge: Edge | None = None) -> Card:
    """With no edge given, the concept's first unreviewed edge is shown, or else an accepted one."""
    edges = sorted(
        described_edges().filter(child=concept, relation=layer.relation).exclude(state=State.DORMANT),
        key=lambda each: (each.state != State.PROPOSED, not each.is_live, each.position),
    )
    edge = edge or next((each for each in edges if each.is_live), None)
    by_parent: dict[int | None, list[Evidence]] = {}
    for each in evidence_of([concept.pk], current_evidence(layer)):
        by_parent.setdefault(each.parent_id and (each.broader or 0), []).append(each)
    support = by_parent.get(edge.parent_id, []) if edge else []
    if edge and not support:
        support = earlier_support(layer, [edge]).get(edge.pk, [])
    offered = [] if concept.retired else suggestions(layer, concept, {each.parent_id for each in edges}, tally.settled)
    thread = Comment.objects.filter(Q(concept=concept) | Q(concept__in=concept.replaces.all()))
    return Card(
        concept,
        getattr(concept, layer.columns.top),
        getattr(concept, layer.columns.below),
        edge,
        other_edges=[each for each in edges if each != edge],
        support=sorted(support, key=lambda each: (each.basis == Basis.OFF_DOMAIN, bool(each.run_id)))[
            :_MOST_QUOTATIONS
        ],
        context=next(iter(by_parent.get(None, [])), None),
        rivals=[Rival(pk, label, REASONS[basis][0], by_parent.get(pk, [None])[0]) for pk, label, basis in offered],
        synonyms=sorted(concept.labels.exclude(kind=Label.Kind.HIDDEN).values_list("text", flat=True)),
        definitions=list(concept.notes.filter(kind=Note.Kind.DEFINITION).order_by("pk")),
        twins=twins_of(concept),
        comments=list(thread.select_related("edge__parent").order_by("pk")),
    )


def best_quotations(layer: Layer, edges: list[Edge]) -> list[Evidence | None]:
    """For each edge, a sentence that supports it or else one that shows its child."""
    found: dict[tuple[int, int | None], Evidence] = {}
    for each in evidence_of([edge.child_id for edge in edges], current_evidence(layer).exclude(basis=Basis.OFF_DOMAIN)):
        found.setdefault((each.narrower, each.parent_id and each.broader), each)
    return [found.get((edge.child_id, edge.parent_id)) or found.get((edge.child_id, None)) for edge in edges]
