"""Incremental insertion under the minimum-evolution and abstractness objectives (section 4.2).

The paper inserts terms in random order, at any node. Its distance is symmetric, so the earlier term would always
become the parent. Here general terms go first, and directed evidence is never contradicted.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import networkx as nx
import numpy as np

# λ, the weight of minimum evolution. The paper does not give it.
EVOLUTION = 0.9
_NEAREST = 20
# Predictions differ little between near and far terms, so this power is large.
_FOCUS = 10

# The predicted distances from a term to some others: levels by others.
Predictor = Callable[[int, np.ndarray], np.ndarray]


@dataclass(frozen=True)
class Place:
    """A parent that a term could have had, or None for the top, and the cost of putting it there."""

    parent: int | None
    cost: float


def insert_all(
    order: Sequence[int],
    roots: Sequence[int],
    near: Mapping[int, Sequence[int]],
    above: Mapping[int, Sequence[int]],
    predict: Predictor,
    evolution: float = EVOLUTION,
) -> Iterator[tuple[int, list[Place]]]:
    """Each term with its possible places, the one that it got first.

    `above` has the terms that directed evidence puts over a term, likeliest first. The term waits for them, and then
    goes below the first.
    """
    paths: dict[int, tuple[int, ...]] = {root: (root,) for root in roots}
    for term in _after_those_above(order, above):
        over = [each for each in above.get(term, ()) if each in paths]
        known = [each for each in dict.fromkeys([*over, *near.get(term, ()), *roots]) if each in paths]
        places = [Place(None, 0)]
        if known:
            places = _places(term, known, over[:1], paths, predict, evolution, may_be_top=not roots)
        parent = places[0].parent
        paths[term] = (term,) if parent is None else (*paths[parent], term)
        yield term, places


def _places(
    term: int,
    known: list[int],
    bounds: list[int],
    paths: Mapping[int, tuple[int, ...]],
    predict: Predictor,
    evolution: float,
    may_be_top: bool,
) -> list[Place]:
    """The cost λu + (1 − λ)v, over the nearest placed terms and their ancestors.

    u is the mean distance that the term adds to the tree, and v the mean squared gap between those distances and the
    predicted ones. A pair is predicted by the weights of its deeper term's level. Both means are weighted towards the
    terms predicted nearest; unweighted, they are least at the root, and the tree is a star.
    """
    nodes = np.array(list(dict.fromkeys(step for each in known for step in paths[each])))
    predicted = predict(term, nodes)
    nearness = dict(zip(nodes.tolist(), predicted.mean(axis=0), strict=True))
    wanted = {step for each in [*sorted(known, key=nearness.__getitem__)[:_NEAREST], *bounds] for step in paths[each]}
    kept = np.isin(nodes, list(wanted))
    nodes, predicted = nodes[kept], predicted[:, kept]
    column = {node: place for place, node in enumerate(nodes.tolist())}
    # The last row is the top, above every root.
    on_path = np.zeros((len(nodes) + 1, len(nodes)))
    for node, row in column.items():
        on_path[row, [column[step] for step in paths[node]]] = 1
    depth = on_path.sum(axis=1).astype(int)
    in_tree = 1 + depth[:, None] + depth[:-1] - 2 * on_path @ on_path[:-1].T
    level = np.maximum(depth[:, None], depth[:-1] - 1).clip(max=len(predicted) - 1)
    gaps = in_tree - np.take_along_axis(predicted, level, axis=0)
    costs = np.average(evolution * in_tree + (1 - evolution) * gaps**2, 1, predicted.mean(axis=0) ** -_FOCUS)
    allowed = on_path[:, [column[each] for each in bounds]].all(axis=1)
    parents = [*column, None]
    return [
        Place(parents[row], float(costs[row]))
        for row in np.lexsort((costs, ~allowed))
        if may_be_top or row < len(nodes)
    ]


def _after_those_above(order: Sequence[int], above: Mapping[int, Sequence[int]]) -> Iterator[int]:
    """Terms whose evidence runs in a circle go together, in the given order."""
    place = {term: number for number, term in enumerate(order)}
    graph = nx.DiGraph((parent, term) for term in order for parent in above.get(term, ())[:1] if parent in place)
    graph.add_nodes_from(order)
    groups = nx.condensation(graph)
    members = {group: sorted(each, key=place.__getitem__) for group, each in groups.nodes(data="members")}
    for group in nx.lexicographical_topological_sort(groups, key=lambda group: place[members[group][0]]):
        yield from members[group]
