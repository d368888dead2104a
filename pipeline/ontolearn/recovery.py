"""Pruning recovery (section 3.4.4) and edge recovery (section 3.5)."""

from collections.abc import Container, Iterator, Set

import networkx as nx

from pipeline.proposal import Recovery

_DEPTH_GAPS = {Recovery.TREE: range(0), Recovery.NEAR: range(1, 4), Recovery.ANY: range(100)}


def head_words(term: str) -> Iterator[str]:
    """The endings of a term, longest first. In "cancer of the liver" the head comes before the preposition.

    >>> list(head_words("balanced binary tree")), list(head_words("small bone of the wrist"))
    (['binary tree', 'tree'], ['small bone', 'bone'])
    """
    words = term.split()
    cut = next((place for place, word in enumerate(words) if place and word in ("of", "in", "with", "for")), None)
    head = words[:cut]
    return (" ".join(head[start:]) for start in range(0 if cut else 1, len(head)))


def recover_components(forest: nx.DiGraph, noisy: nx.DiGraph, terms: Set[str], upper: Set[str]) -> nx.DiGraph:
    """Algorithm 1: the backbone, grown by noisy edges and lexical inclusion, breaking up the trees that won't attach.

    One departure: a term defined as a kind of another initial term is not attached by its wording, because in a local
    corpus that other term is often outside the backbone, and a guinea pig is a rodent, not a pig.
    """
    loose = forest.copy()
    backbone = nx.DiGraph()

    def move(root: str) -> None:
        moved = nx.dfs_tree(loose, root)
        backbone.update(moved)
        loose.remove_nodes_from(moved)

    for top in sorted(upper & forest.nodes):
        move(top)
    changed = True
    while changed:
        changed = False
        # Every noisy edge is tried before any wording, and all wording before any tree is broken up.
        for step in (_noisy_parent, _lexical_parent):
            for root in _roots(loose):
                if step is _lexical_parent and (loose[root] or any(each in terms for each in noisy.pred[root])):
                    continue
                if parent := step(root, backbone, noisy):
                    move(root)
                    backbone.add_edge(parent, root)
                    changed = True
            if changed:
                break
        else:
            broken = list(loose.out_edges(_roots(loose)))
            loose.remove_edges_from(broken)
            changed = bool(broken)
    return backbone


def keep_loose_branches(backbone: nx.DiGraph, forest: nx.DiGraph, noisy: nx.DiGraph, terms: Set[str]) -> nx.DiGraph:
    """Put back, for the expert, all that the paper drops for not reaching an upper term.

    Those nodes get their edges of the branching again. Each root then takes a noisy or else a lexical parent
    anywhere outside its own tree. Hypernyms left with no initial term below them are removed.
    """
    kept = backbone.copy()
    loose = [node for node in noisy if node not in backbone]
    kept.add_nodes_from(loose)
    kept.add_edges_from(forest.in_edges(loose))
    trees = nx.utils.UnionFind()
    for edge in kept.edges:
        trees.union(*edge)
    for step in (_noisy_parent, _lexical_parent):
        for root in _roots(kept):
            if root not in backbone and (parent := step(root, _OtherTrees(kept, trees, root), noisy)):
                kept.add_edge(parent, root)
                trees.union(parent, root)
    for node in reversed(list(nx.topological_sort(kept))):
        if node not in terms and not kept[node]:
            kept.remove_node(node)
    return kept


def recover_edges(forest: nx.DiGraph, noisy: nx.DiGraph, recovery: Recovery) -> nx.DiGraph:
    """Add the noisy edges that make no cycle and whose ends differ in depth by an allowed amount.

    One departure: an edge that others already imply is left out. It would cost a decision and say nothing new.
    """
    depth = {node: level for level, layer in enumerate(nx.topological_generations(forest)) for node in layer}
    dag = forest.copy()
    for parent, child in sorted(noisy.edges, key=lambda edge: (-noisy.edges[edge]["support"], edge)):
        allowed = parent in dag and child in dag and abs(depth[parent] - depth[child]) in _DEPTH_GAPS[recovery]
        if allowed and parent not in nx.ancestors(dag, child) and child not in nx.ancestors(dag, parent):
            dag.add_edge(parent, child)
    for child in [node for node in dag if dag.in_degree(node) > 1]:
        implied = set().union(*(nx.ancestors(dag, parent) for parent in dag.pred[child]))
        dag.remove_edges_from([(parent, child) for parent in dag.pred[child] if parent in implied])
    return dag


class _OtherTrees:
    def __init__(self, forest: nx.DiGraph, trees: nx.utils.UnionFind, root: str) -> None:
        self._forest, self._trees, self._root = forest, trees, root

    def __contains__(self, node: object) -> bool:
        return node in self._forest and self._trees[node] != self._trees[self._root]


def _roots(forest: nx.DiGraph) -> list[str]:
    return sorted(node for node, degree in forest.in_degree if not degree)


def _noisy_parent(term: str, allowed: Container[str], noisy: nx.DiGraph) -> str | None:
    """The best supported; of equals, the one that more definitions name."""
    parents = [parent for parent in noisy.pred[term] if parent in allowed]
    return min(parents, key=lambda each: (-noisy[each][term]["support"], -noisy.out_degree(each), each), default=None)


def _lexical_parent(term: str, allowed: Container[str], noisy: nx.DiGraph) -> str | None:
    return next((head for head in head_words(term) if head in allowed), None)
