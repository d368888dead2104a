"""The taxonomy's shape, and how far the review has come, for the overview."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from curation.models import LIVE, Assignment, State
from curation.queries.hierarchy import labels_of
from curation.queries.layers import Layer
from pipeline.evaluation.sampling import CONFIDENCE_BANDS, confidence_band

_BRANCHES_SHOWN, _DEEPEST_SHOWN = 8, 12


@dataclass(frozen=True)
class Bar:
    """`done` of `total` are accepted. `key` says which queue it leads to."""

    name: str
    total: int
    done: int
    key: object = ""


def shape(layer: Layer) -> dict[str, list[Bar]]:
    edges = list(layer.edges.filter(state__in=LIVE).values_list("child", "parent", "state", "confidence"))
    below = defaultdict(list)
    for edge in edges:
        below[edge[1]].append(edge)

    def bar(name: str, counted: list[tuple], key: object = "") -> Bar:
        return Bar(name, len(counted), sum(edge[2] == State.ACCEPTED for edge in counted), key)

    def levels(starts: set[int], stops: frozenset[int] = frozenset()) -> list[list[tuple]]:
        found, seen = [], set(starts)
        while level := [edge for parent in starts for edge in below.get(parent, ())]:
            found.append(level)
            starts = {edge[0] for edge in level} - seen - stops
            seen |= starts
        return found

    by_depth = levels(below.keys() - {edge[0] for edge in edges})
    if deepest := by_depth[_DEEPEST_SHOWN - 1 :]:
        by_depth[_DEEPEST_SHOWN - 1 :] = [[edge for level in deepest for edge in level]]
    widest = [
        parent
        for parent, _ in Counter({parent: len(own) for parent, own in below.items()}).most_common(_BRANCHES_SHOWN)
    ]
    labels, bands = labels_of(widest), defaultdict(list)
    for edge in edges:
        bands[edge[3] is not None and confidence_band(edge[3])].append(edge)
    assigned = defaultdict(set)
    rows = Assignment.objects.filter(member__project=layer.project).values_list(
        "member__user__username", "member", "concept"
    )
    for name, member, concept in sorted(rows):
        assigned[name, member].add(concept)
    stops = frozenset().union(*assigned.values())
    return {
        "depths": [bar(f"Level {n}{'+' * (n == _DEEPEST_SHOWN)}", level) for n, level in enumerate(by_depth, start=1)],
        "widest": [bar(labels[parent], below[parent], parent) for parent in widest],
        "confidence": [bar(band.capitalize(), bands[band], band) for band in CONFIDENCE_BANDS if bands[band]],
        "assigned": [
            bar(name, [edge for level in levels(own, stops) for edge in level], member)
            for (name, member), own in assigned.items()
        ],
    }
