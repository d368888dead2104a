"""Graph trimming and edge weighting (sections 3.4.1 and 3.4.2)."""

from collections.abc import Set
from dataclasses import dataclass

import networkx as nx

# The longest simple path is NP-hard to find, so each group of mutually reachable nodes gets this many steps.
STEP_BUDGET = 200_000


@dataclass(frozen=True)
class Weights:
    """`best_path[h]` is the weight of every edge out of h (equation 6)."""

    nodes: dict[str, int]
    best_path: dict[str, int]
    budget_hits: int


def without_false_roots_and_leaves(noisy: nx.DiGraph, terms: Set[str], upper: Set[str]) -> nx.DiGraph:
    """Disconnect roots that are not upper terms and leaves that are not initial terms. The nodes stay.

    This is done once: repeating it would dissolve every chain that stops short of an upper term.
    """
    false = [
        node
        for node in noisy
        if (not noisy.in_degree(node) and node not in upper) or (not noisy.out_degree(node) and node not in terms)
    ]
    trimmed = noisy.copy()
    trimmed.remove_edges_from([*noisy.in_edges(false), *noisy.out_edges(false)])
    return trimmed


def weigh(graph: nx.DiGraph, terms: Set[str], upper: Set[str]) -> Weights:
    """w(v) counts the initial terms that v reaches, and a path weighs the sum of its nodes (equations 5 and 6).

    Paths start at upper terms. Nodes that no upper term reaches take their paths from their own roots.
    """
    groups = nx.condensation(graph)
    order = list(nx.topological_sort(groups))
    nodes = _node_weights(groups, order, terms)
    best: dict[str, int] = {}
    below_upper: set[str] = set()
    budget_hits = 0
    for group in order:
        members = groups.nodes[group]["members"]
        above = {node: [parent for parent in graph.pred[node] if parent not in members] for node in sorted(members)}
        if members & upper or any(parent in below_upper for parents in above.values() for parent in parents):
            below_upper |= members
            above = {node: [parent for parent in parents if parent in below_upper] for node, parents in above.items()}
        entries = {node: max(best[parent] for parent in parents) for node, parents in above.items() if parents}
        budget_hits += _walk_group(graph, members, entries or dict.fromkeys(above, 0), nodes, best)
    return Weights(nodes, best, budget_hits)


def _node_weights(groups: nx.DiGraph, order: list[int], terms: Set[str]) -> dict[str, int]:
    reached: dict[int, set[str]] = {}
    weights = {}
    for group in reversed(order):
        members = groups.nodes[group]["members"]
        reached[group] = {node for node in members if node in terms}.union(*(reached[each] for each in groups[group]))
        weights.update(dict.fromkeys(members, len(reached[group])))
    return weights


def _walk_group(
    graph: nx.DiGraph, members: set[str], entries: dict[str, int], nodes: dict[str, int], best: dict[str, int]
) -> bool:
    """Fill `best` from every simple path inside one group. True if the budget ran out first."""
    for node in members:
        best[node] = nodes[node]
    inside = {node: sorted(child for child in graph[node] if child in members) for node in members}
    pending = [(node, weight + nodes[node], frozenset([node])) for node, weight in entries.items()]
    for _ in range(STEP_BUDGET):
        if not pending:
            return False
        node, weight, path = pending.pop()
        best[node] = max(best[node], weight)
        pending += [(child, weight + nodes[child], path | {child}) for child in inside[node] if child not in path]
    return bool(pending)
