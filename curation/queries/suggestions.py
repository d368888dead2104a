"""A concept's likeliest broader concepts, given the run and all that has been accepted since."""

from collections import defaultdict
from collections.abc import Set

from django.db.models import OuterRef, Q, Subquery

from curation.models import Candidate, Concept, Edge, Leads, Sense, State
from curation.queries.hierarchy import Upwards
from curation.queries.layers import Layer
from pipeline.ontolearn.recovery import head_words
from pipeline.proposal import Basis
from pipeline.ranking.feedback import POPULAR, Situation, reranked
from pipeline.terms.keys import term_key

SHOWN = 5
_SPARE = 7
# The merits of the head word and the top concepts, for a concept that no run has ranked.
_HEAD_WORD, _TOP = 0.4, 0.05
_TELLING_VOTE = 0.1


def suggestions(layer: Layer, concept: Concept, taken: Set[int], progress: float) -> list[tuple[int, str, str]]:
    """Each one's id, label and basis. None is in `taken`, or below the concept."""
    merits, alike, bases = _from_run(layer, concept)
    if not merits:
        merits, bases = _from_wording(layer, concept)
    popular = list(layer.concepts.filter(uses__gt=0).order_by("-uses").values_list("pk", flat=True)[:POPULAR])
    parents = defaultdict(list)
    # Asked for by child alone, or the planner would go through the project's accepted edges.
    rows = Edge.objects.filter(child__in={*merits, *alike, *popular}).values_list(
        "child", "parent", "relation", "state"
    )
    for child, parent, relation, state in rows:
        if state == State.ACCEPTED and relation == layer.relation:
            parents[child].append(parent)
    pool = {*merits, *popular, *(parent for term in alike for parent in parents.get(term, ()))}
    its_terms = Sense.objects.filter(concept=OuterRef(OuterRef("pk"))).values("term")
    its_leads = Leads.objects.filter(run=layer.run_id, term__in=its_terms).order_by("-expected")
    known = layer.placing(Concept.objects.filter(pk__in=pool)).values_list(
        "pk", "label", "uses", "retired", Subquery(its_leads.values("expected")[:1])
    )
    labels, uses, expected = {}, {}, {}
    for pk, label, used, retired, children in sorted(known):
        expected[pk] = children or 0
        if not retired and pk != concept.pk and pk not in taken:
            labels[pk], uses[pk] = label, used
    situation = Situation(merits, alike, expected, parents, uses, progress)
    best = [each for each in reranked(situation) if each in labels][: SHOWN + _SPARE]
    upwards = Upwards(best if getattr(concept, layer.columns.below) else [], layer.relation)
    votes = situation.votes()

    def basis(parent: int) -> str:
        unlisted = Basis.MEANING if parent in merits else Basis.POPULAR
        return Basis.DECIDED if votes.get(parent, 0) > _TELLING_VOTE else bases.get(parent, unlisted)

    return [(each, labels[each], basis(each)) for each in best if concept.pk not in upwards.paths(each)][:SHOWN]


def _from_run(layer: Layer, concept: Concept) -> tuple[dict[int, float], dict[int, float], dict[int, str]]:
    terms = Sense.objects.filter(concept=concept).values("term")
    rows = Candidate.objects.filter(run=layer.run_id, child__in=terms).order_by("position")
    candidates = list(rows.values_list("parent", "confidence", "basis"))
    leads = list(Leads.objects.filter(run=layer.run_id, term__in=terms).values_list("merits", "alike"))
    # Only `combined` leaves leads. The other methods' candidates keep their order.
    merits = [each for own, _ in leads for each in own] or [(row[0], 0.5 / n**2) for n, row in enumerate(candidates, 1)]
    alike = [each for _, own in leads for each in own]
    senses: dict[int, list[int]] = defaultdict(list)
    wanted = {each[0] for each in (*merits, *alike, *candidates)}
    for term, sense in Sense.objects.filter(term__in=wanted).values_list("term", "concept"):
        senses[term] += [sense] if sense != concept.pk else []

    def by_concept(values: list) -> dict[int, float]:
        return {sense: value for term, value in sorted(values, key=lambda each: each[1]) for sense in senses[term]}

    bases = {sense: basis for term, _, basis in reversed(candidates) for sense in senses[term]}
    return by_concept(merits), by_concept(alike), bases


def _from_wording(layer: Layer, concept: Concept) -> tuple[dict[int, float], dict[int, str]]:
    terms = layer.project.terms.filter(key__in=list(head_words(term_key(concept.label))))
    heads = Concept.objects.filter(Q(terms__in=terms), visible=True).values_list("pk", flat=True)
    tops = layer.concepts.filter(visible=True, above=0, top__in=[True]).values_list("pk", flat=True)[:SHOWN]
    bases: dict[int, str] = dict.fromkeys(heads, Basis.HEAD_WORD)
    return dict.fromkeys(tops, _TOP) | dict.fromkeys(bases, _HEAD_WORD), dict.fromkeys(tops, Basis.POPULAR) | bases
