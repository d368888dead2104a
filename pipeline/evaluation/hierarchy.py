"""A taxonomy as evaluation sees it: labels, and who is above whom."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

import networkx as nx

from pipeline import limits
from pipeline.errors import UserError

# A child and its parent.
Pair = tuple[str, str]


def matching_key(label: str) -> str:
    return " ".join(label.casefold().replace("_", " ").split())


@dataclass(frozen=True)
class Hierarchy:
    """Edges between matching keys. `labels` spells every concept, including those with no edge."""

    edges: frozenset[Pair]
    labels: dict[str, str]

    @classmethod
    def from_labels(cls, rows: Iterable[Pair]) -> "Hierarchy":
        """A row with no parent only lists its child. An edge from a concept to itself says nothing."""
        rows = list(rows)
        keys = {label: matching_key(label) for row in rows for label in row if label}
        if len(keys) > limits.COMPARED_CONCEPTS:
            raise UserError(f"has more than {limits.COMPARED_CONCEPTS:,} concepts, which is too many to compare")
        edges = frozenset((keys[a], keys[b]) for a, b in rows if a and b and keys[a] != keys[b])
        hierarchy = cls(edges, {key: label for label, key in reversed(keys.items())})
        if max(hierarchy.depths.values(), default=0) > limits.COMPARED_DEPTH:
            raise UserError(f"is more than {limits.COMPARED_DEPTH} levels deep")
        return hierarchy

    @cached_property
    def _groups(self) -> list[tuple[tuple[str, ...], set[str]]]:
        """From the top down, each concept (or all the concepts of a loop, together) with the parents outside it."""
        above: dict[str, set[str]] = defaultdict(set)
        for child, parent in self.edges:
            above[child].add(parent)
        try:
            return [((node,), above[node]) for node in list(TopologicalSorter(above).static_order())]
        except CycleError:
            graph = nx.condensation(nx.DiGraph((parent, child) for child, parent in self.edges))
            groups = (graph.nodes[group]["members"] for group in nx.topological_sort(graph))
            return [(tuple(each), set().union(*(above[node] for node in each)) - each) for each in groups]

    @cached_property
    def parents(self) -> dict[str, set[str]]:
        """From the top down, and with no loops: the concepts of a loop stand side by side, and share its links."""
        group_of = {node: members for members, _ in self._groups for node in members}
        return {
            node: {peer for parent in parents for peer in group_of[parent]}
            for members, parents in self._groups
            for node in members
        }

    @cached_property
    def ancestors(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for members, parents in self._groups:
            above = parents.union(*(found[parent] for parent in parents))
            for node in members:
                found[node] = above | set(members) - {node}
        return found

    @cached_property
    def depths(self) -> dict[str, int]:
        """The length of each concept's longest path from a root."""
        found: dict[str, int] = {}
        for members, parents in self._groups:
            found.update(dict.fromkeys(members, max((found[parent] + 1 for parent in parents), default=0)))
        return found

    @cached_property
    def roots(self) -> set[str]:
        return {node for node, parents in self.parents.items() if not parents}

    @cached_property
    def leaves(self) -> set[str]:
        return self.parents.keys() - set().union(*self.parents.values())

    @property
    def has_loops(self) -> bool:
        return any(len(members) > 1 for members, _ in self._groups)
