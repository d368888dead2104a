"""The pairs of concepts that the corpus relates by a pivot or one of its accepted templates.

Statements name terms, and are brought to concepts when they are read, so they follow later runs, merges and imports.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from uuid import UUID

from django.db.models import Q

from curation.models import JobState, Pivot, Related, Relation, Sense, Verb
from curation.models.entailment import Finding, RejectedPair, Standing, Statement
from curation.queries.entailment import quoted
from curation.queries.hierarchy import Upwards, labels_of
from pipeline.terms.vague import VAGUE_MODIFIERS


@dataclass(frozen=True)
class Pair:
    """Concepts, and a statement from each sentence that relates them, by id."""

    x: int
    y: int
    statements: Sequence[int]

    @property
    def ends(self) -> tuple[int, int]:
        return min(self.x, self.y), max(self.x, self.y)


@dataclass(frozen=True)
class ShownPair:
    x: int
    y: int
    x_label: str
    y_label: str
    sentences: int
    examples: list[Statement]


def pairs_by_state(pivot: Pivot) -> dict[str, list[Pair]]:
    """Those with most sentences first. A pair is accepted while its concepts are related, however they came to be."""
    project = pivot.project
    counted = Finding.objects.filter(Q(rank=0) | Q(template__state=Standing.ACCEPTED), pivot=pivot)
    ids = tuple(counted.filter(pivot__state=JobState.FINISHED).order_by("rank").values_list("pk", flat=True))
    # Neither of these kinds of change moves an edge or withdraws a document.
    others = project.change_sets.exclude(verb__in=[Verb.EDIT, Verb.TEMPLATE]).order_by("pk")
    latest = others.values_list("pk", flat=True).last()
    states: dict[tuple[int, int], str] = {}
    for model, state in ((RejectedPair, Standing.REJECTED), (Related, Standing.ACCEPTED)):
        states |= dict.fromkeys(model.objects.filter(first__project=project).values_list("first", "second"), state)
    found: dict[str, list[Pair]] = {state: [] for state in Standing.values}
    for pair in _pairs(project.pk, ids, project.labels_stamp, latest):
        found[states.get(pair.ends, Standing.PROPOSED)].append(pair)
    return found


def shown_pairs(pairs: Sequence[Pair], examples: int = 2) -> list[ShownPair]:
    labels = labels_of({end for pair in pairs for end in pair.ends})
    rows = quoted().in_bulk([pk for pair in pairs for pk in pair.statements[:examples]])
    return [
        ShownPair(
            each.x,
            each.y,
            labels[each.x],
            labels[each.y],
            len(each.statements),
            [rows[pk] for pk in each.statements[:examples] if pk in rows],
        )
        for each in pairs
    ]


@lru_cache(maxsize=16)
def _pairs(project_id: int, finding_ids: tuple[int, ...], stamp: UUID, latest_change: int | None) -> list[Pair]:
    """A concept can't be related to one above it, so such pairs are left out."""
    senses = _senses(project_id, stamp)

    def concepts(key: str) -> Sequence[int]:
        first, _, rest = key.partition(" ")
        return senses.get(key) or (concepts(rest) if first in VAGUE_MODIFIERS else ())

    rows = Statement.objects.filter(finding__in=finding_ids, document__withdrawn=False).order_by("position", "pk")
    found: dict[tuple[int, int], dict[str, int]] = defaultdict(dict)
    for pk, x, y, quotation in rows.values_list("pk", "x", "y", "quotation"):
        for pair in product(concepts(x), concepts(y)):
            found[pair].setdefault(quotation, pk)
    ends = {end for pair in found for end in pair}
    upwards = Upwards(ends, Relation.IS_A)
    above = {end: upwards.paths(end) for end in ends}
    pairs = [Pair(x, y, list(ids.values())) for (x, y), ids in found.items() if x not in above[y] and y not in above[x]]
    return sorted(pairs, key=lambda pair: (-len(pair.statements), pair.x, pair.y))


@lru_cache(maxsize=4)
def _senses(project_id: int, stamp: UUID) -> dict[str, list[int]]:
    senses = defaultdict(list)
    rows = Sense.objects.filter(term__project=project_id, concept__visible=True)
    for key, concept in rows.values_list("term__key", "concept"):
        senses[key].append(concept)
    return dict(senses)
