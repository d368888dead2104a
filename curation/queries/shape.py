"""The taxonomy's shape, and how far the review has come, for the overview."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import chain

from django.db.models import Count, Q

from curation.models import LIVE, Assignment, State
from curation.queries.hierarchy import labels_of
from curation.queries.layers import Layer, live_edges
from pipeline.evaluation.sampling import CONFIDENCE_BANDS

_BRANCHES_SHOWN, _DEEPEST_SHOWN = 8, 12


@dataclass(frozen=True)
class Bar:
    """`done` of `total` are accepted. `key` says which queue it leads to."""

    name: str
    total: int
    done: int
    key: object = ""


class _Skeleton:
    """The concepts that have narrower ones. They carry the counts of their edges, so no leaf is read."""

    def __init__(self, layer: Layer) -> None:
        inner = layer.concepts.filter(below__gt=0)
        self.totals: dict[int, int] = {}
        self.accepted: dict[int, int] = {}
        self.tops: set[int] = set()
        for concept, above, below, uses in inner.values_list("pk", "above", "below", "uses"):
            self.totals[concept], self.accepted[concept] = below, uses
            if not above:
                self.tops.add(concept)
        self._children = defaultdict(list)
        edges = live_edges(layer.relation).filter(child__in=inner.values("pk"))
        for child, parent in edges.values_list("child", "parent"):
            self._children[parent].append(child)

    def levels(self, starts: set[int], stops: frozenset[int] = frozenset()) -> list[set[int]]:
        """Each concept is in the first level that reaches it."""
        found, seen = [], set(starts)
        while level := starts & self.totals.keys():
            found.append(level)
            starts = {child for parent in level for child in self._children.get(parent, ())} - seen - stops
            seen |= starts
        return found

    def bar(self, name: str, parents: Collection[int], key: object = "") -> Bar:
        return Bar(name, sum(self.totals[each] for each in parents), sum(self.accepted[each] for each in parents), key)


def shape(layer: Layer) -> dict[str, list[Bar]]:
    skeleton = _Skeleton(layer)
    widest = heapq.nlargest(_BRANCHES_SHOWN, skeleton.totals, key=lambda each: (skeleton.totals[each], -each))
    labels = labels_of(widest)
    return {
        "depths": _by_depth(skeleton),
        "widest": [skeleton.bar(labels[parent], [parent], parent) for parent in widest],
        "confidence": _by_confidence(layer),
        "assigned": _by_reviewer(layer, skeleton),
    }


def _by_depth(skeleton: _Skeleton) -> list[Bar]:
    levels = skeleton.levels(skeleton.tops)
    if deepest := levels[_DEEPEST_SHOWN - 1 :]:
        levels[_DEEPEST_SHOWN - 1 :] = [_joined(deepest)]
    return [skeleton.bar(f"Level {n}{'+' * (n == _DEEPEST_SHOWN)}", level) for n, level in enumerate(levels, start=1)]


def _by_confidence(layer: Layer) -> list[Bar]:
    bands = {
        band: Count("pk", filter=Q(confidence__gte=start, confidence__lt=end))
        for band, (start, end) in CONFIDENCE_BANDS.items()
    }
    counts = {state: layer.edges.filter(state=state).aggregate(**bands) for state in LIVE}
    return [
        Bar(band.capitalize(), total, counts[State.ACCEPTED][band], band)
        for band in bands
        if (total := sum(each[band] for each in counts.values()))
    ]


def _by_reviewer(layer: Layer, skeleton: _Skeleton) -> list[Bar]:
    assigned = defaultdict(set)
    rows = Assignment.objects.filter(member__project=layer.project)
    for name, member, concept in sorted(rows.values_list("member__user__username", "member", "concept")):
        assigned[name, member].add(concept)
    stops = frozenset().union(*assigned.values())
    return [
        skeleton.bar(name, _joined(skeleton.levels(own, stops)), member) for (name, member), own in assigned.items()
    ]


def _joined(levels: Iterable[set[int]]) -> set[int]:
    return set(chain.from_iterable(levels))
