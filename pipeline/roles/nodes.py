"""The hierarchy that is analysed, of categories or of concepts, and the documents below each of its nodes."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from graphlib import TopologicalSorter

import numpy as np
from scipy.sparse import csr_array

from pipeline.roles.arrays import Strings, incidence, row
from pipeline.terms.keys import term_key

SEPARATOR = " > "


@dataclass(frozen=True)
class Node:
    """`parents` are places in the same list of nodes. It gets the `documents`, and those that mention its `terms`."""

    id: str
    label: str
    parents: Collection[int] = ()
    documents: Collection[int] = ()
    terms: Collection[str] = ()


@dataclass(frozen=True)
class Hierarchy:
    """Each has a row for each node. A node's `members` are its own documents and all those below it."""

    ids: Strings
    labels: Strings
    keys: Strings
    parents: csr_array
    members: csr_array

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.diff(self.members.indptr)

    @cached_property
    def children(self) -> csr_array:
        return self.parents.T.tocsr()

    def above(self, node: int) -> tuple[int, ...]:
        return tuple(row(self.parents, node).tolist())

    def below(self, parents: Sequence[int]) -> np.ndarray:
        """The children of any of them or, of none, the top nodes."""
        if not parents:
            return np.flatnonzero(np.diff(self.parents.indptr) == 0)
        return np.unique(np.concatenate([row(self.children, each) for each in parents]))

    def family(self, node: int) -> np.ndarray:
        """The node and its siblings."""
        return self.below(self.above(node))

    def largest_first(self, nodes: np.ndarray) -> np.ndarray:
        return nodes[np.argsort(-self.sizes[nodes], kind="stable")]

    def lineage(self, node: int) -> list[int]:
        """From the node up to the top, by way of each first parent."""
        path = [node]
        while parents := self.above(path[-1]):
            path.append(parents[0])
        return path

    def path(self, node: int) -> str:
        return SEPARATOR.join(self.labels[each] for each in reversed(self.lineage(node)))


def build_hierarchy(nodes: Sequence[Node], own: Sequence[Collection[int]], documents: int) -> Hierarchy:
    """`own` has the documents that reach each node itself."""
    parents = [_nearest_parents(nodes, each) for each in nodes]
    members = [set(each) for each in own]
    for node in reversed(list(TopologicalSorter(dict(enumerate(parents))).static_order())):
        for parent in parents[node]:
            members[parent] |= members[node]
    return Hierarchy(
        Strings.of(each.id for each in nodes),
        Strings.of(each.label for each in nodes),
        Strings.of(term_key(each.label) for each in nodes),
        incidence(parents, len(nodes)),
        incidence(members, documents),
    )


def _nearest_parents(nodes: Sequence[Node], node: Node) -> set[int]:
    """Without those that another implies, which would make a node the sibling of its own ancestor."""
    implied: set[int] = set()
    level = set(node.parents) if len(node.parents) > 1 else set()
    while level := {above for each in level for above in nodes[each].parents} - implied:
        implied |= level
    return set(node.parents) - implied
