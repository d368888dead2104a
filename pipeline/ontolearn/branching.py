"""Optimal branching (section 3.4.3)."""

from collections.abc import Set

import networkx as nx

from pipeline.ontolearn.weighting import Weights

_OUTSIDE = ""


def with_one_root_each(graph: nx.DiGraph, weights: Weights, upper: Set[str]) -> nx.DiGraph:
    """Give each component one root, and disconnect its other roots. Upper terms together count as one, the top."""
    rooted = graph.copy()
    for component in nx.weakly_connected_components(graph):
        roots = [node for node in component if not graph.in_degree(node)]
        chosen = component & upper or {min(roots or component, key=lambda node: (-weights.nodes[node], node))}
        rooted.remove_edges_from([*graph.in_edges(chosen), *graph.out_edges(set(roots) - chosen)])
    return rooted


def with_edge_weights(graph: nx.DiGraph, weights: Weights) -> nx.DiGraph:
    """Equation 6 depends on the hypernym alone, so ties are common. Support breaks them, and then the alphabet."""
    weighted = graph.copy()
    place = {node: index for index, node in enumerate(sorted(graph, reverse=True))}
    support_unit = len(place) ** 2 + 1
    path_unit = support_unit * (int(graph.size("support")) + 1)
    for parent, _, data in weighted.edges(data=True):
        data["weight"] = weights.best_path[parent] * path_unit + data.get("support", 1) * support_unit + place[parent]
    return weighted


def optimal_branching(graph: nx.DiGraph) -> nx.DiGraph:
    """Chu-Liu/Edmonds on the `weight` of edges: the heaviest forest of those that leave fewest nodes parentless.

    Only cycles need the algorithm, so it runs inside each strongly connected component, which is far quicker.
    """
    forest = nx.DiGraph()
    forest.add_nodes_from(graph)
    for members in nx.strongly_connected_components(graph):
        entering = {}
        for node in sorted(members):
            outside = [(data["weight"], parent) for parent, data in graph.pred[node].items() if parent not in members]
            if outside:
                entering[node] = max(outside)
        kept = _branch_component(graph, members, entering) if len(members) > 1 else [(_OUTSIDE, n) for n in entering]
        forest.add_edges_from((entering[child][1] if parent == _OUTSIDE else parent, child) for parent, child in kept)
    return forest


def _branch_component(
    graph: nx.DiGraph, members: set[str], entering: dict[str, tuple[int, str]]
) -> list[tuple[str, str]]:
    edges = sorted(graph.subgraph(members).edges(data="weight"))
    edges += [(_OUTSIDE, node, weight) for node, (weight, _) in entering.items()]
    # networkx's maximum_spanning_arborescence fails on light edges at the root with heavy ones back, which is what
    # equation 6 makes. A bonus for each edge gets the same tree from maximum_branching.
    bonus = sum(weight for _, _, weight in edges) + 1
    component = nx.DiGraph()
    component.add_weighted_edges_from((parent, child, weight + bonus) for parent, child, weight in edges)
    return sorted(nx.maximum_branching(component).edges)
