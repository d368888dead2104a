"""A node's documents set against its siblings', term by term (Armano, Fanni and Giuliani, equations 1 and 2)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np
from scipy.sparse import csr_array

from pipeline.roles.arrays import column, column_sums, row
from pipeline.roles.nodes import Hierarchy
from pipeline.roles.occurrences import Kind, Occurrences
from pipeline.roles.regions import Region, regions, tells_apart

FEWEST_DOCUMENTS = 5


@dataclass(frozen=True)
class Sides:
    """How many documents a node has, how many its siblings have together, and how many are on both sides."""

    size: int
    others: int
    shared: int

    @property
    def suffice(self) -> bool:
        return min(self.size, self.others) >= FEWEST_DOCUMENTS


@dataclass(frozen=True)
class Point:
    """A term at a node: `inside` of the node's documents have it, and `outside` of its siblings'."""

    term: int
    label: str
    kind: Kind
    inside: int
    outside: int
    p: float
    q: float
    region: Region

    @property
    def phi(self) -> float:
        return self.p + self.q - 1

    @property
    def delta(self) -> float:
        return self.p - self.q


@dataclass(frozen=True)
class Contrast:
    """The counts of `terms`, which rise. Its methods take and give places in that array."""

    node: int
    sides: Sides
    terms: np.ndarray
    inside: np.ndarray
    outside: np.ndarray
    occurrences: Occurrences

    @cached_property
    def p(self) -> np.ndarray:
        return self.inside / self.sides.size

    @cached_property
    def q(self) -> np.ndarray:
        return self.outside / self.sides.others

    @cached_property
    def kinds(self) -> np.ndarray:
        return self.occurrences.kinds[self.terms]

    def regions(self, radius: float) -> np.ndarray:
        return regions(self.p, self.q, radius)

    def shares(self, terms: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """p and q of any terms, which are 0 for those that it does not hold."""
        if not len(self.terms):
            return np.zeros(len(terms)), np.zeros(len(terms))
        places = np.searchsorted(self.terms, terms).clip(max=len(self.terms) - 1)
        is_held = self.terms[places] == terms
        return self.p[places] * is_held, self.q[places] * is_held

    def by_delta(self, wanted: np.ndarray | bool = True) -> np.ndarray:
        """The wanted places, from the highest δ down. Whole numbers keep equal ones equal."""
        places = np.flatnonzero(np.broadcast_to(wanted, self.terms.shape))
        lead = self.inside[places] * self.sides.others - self.outside[places] * self.sides.size
        return places[np.argsort(-lead, kind="stable")]

    def features(self, radius: float) -> np.ndarray:
        """The local feature selection: markers of either side, and rarer terms that still tell the sides apart."""
        region = self.regions(radius)
        is_telling = (region == Region.RARE) & tells_apart(self.p, self.q, self.sides.size, self.sides.others)
        is_marker = (region == Region.MARKER) | (region == Region.SIBLING_MARKER)
        return self.by_delta((is_marker | is_telling) & (self.kinds != Kind.GLOBAL_STOPWORD))

    def points(self, places: np.ndarray, radius: float) -> list[Point]:
        p, q, labels = self.p[places], self.q[places], self.occurrences.labels
        columns = self.terms[places], self.kinds[places], self.inside[places], self.outside[places], p, q
        rows = zip(*(each.tolist() for each in (*columns, regions(p, q, radius))), strict=True)
        return [
            Point(term, labels[term], Kind(kind), inside, outside, p, q, Region(region))
            for term, kind, inside, outside, p, q, region in rows
        ]


@dataclass(frozen=True)
class Step:
    """A term at one node of a path. It has no point where the documents don't suffice, or it is the node's name."""

    node: int
    sides: Sides
    point: Point | None


@dataclass(frozen=True)
class Roles:
    """`names` has, for each node, the terms that brought it its documents. They would mark it by construction."""

    occurrences: Occurrences
    hierarchy: Hierarchy
    names: csr_array
    in_passages: bool

    def sides(self, node: int) -> Sides:
        return Family(self, self.hierarchy.above(node)).sides(node)

    def contrast(self, node: int) -> Contrast | None:
        return Family(self, self.hierarchy.above(node)).contrast(node)

    def contrasts(self) -> Iterator[Contrast]:
        """Of every node that has one: family by family, and the families of siblings one after another."""
        above, nodes = self.hierarchy.above, np.flatnonzero(self.hierarchy.sizes >= FEWEST_DOCUMENTS).tolist()
        nodes.sort(key=lambda node: (list(map(above, above(node))), above(node)))
        for parents, siblings in groupby(nodes, above):
            yield from filter(None, map(Family(self, parents).contrast, siblings))

    def journey(self, term: int, node: int, radius: float) -> list[Step]:
        """The term at the node and at each one above it."""
        has_it = np.zeros(self.occurrences.matrix.shape[0], bool)
        has_it[column(self.occurrences.matrix, term)] = True
        steps = []
        for each in self.hierarchy.lineage(node):
            family, point = Family(self, self.hierarchy.above(each)), None
            sides = family.sides(each)
            if sides.suffice and term not in row(self.names, each):
                counts = (np.array([has_it[side].sum()]) for side in family.documents(each))
                contrast = Contrast(each, sides, np.array([term]), next(counts), next(counts), self.occurrences)
                [point] = contrast.points(np.array([0]), radius)
            steps.append(Step(each, sides, point))
        return steps


class Family:
    """The children of some nodes. Their terms are counted once, so that thousands of siblings cost no more each."""

    def __init__(self, roles: Roles, parents: Sequence[int]) -> None:
        self._roles, self._members = roles, roles.hierarchy.members
        # How many of the family have each document.
        self._holders = column_sums(self._members, roles.hierarchy.below(parents))

    def documents(self, node: int) -> tuple[np.ndarray, np.ndarray]:
        """The node's, and its siblings'."""
        own, holders = row(self._members, node), self._holders.copy()
        holders[own] -= 1
        return own, np.flatnonzero(holders)

    def sides(self, node: int) -> Sides:
        own, others = self.documents(node)
        return Sides(len(own), len(others), int((self._holders[own] > 1).sum()))

    def contrast(self, node: int) -> Contrast | None:
        if not (sides := self.sides(node)).suffice:
            return None
        own, occurrences = row(self._members, node), self._roles.occurrences
        terms, everywhere = self._counts
        is_shared = self._holders[own] > 1
        alone, shared = (column_sums(occurrences.matrix, own[each])[terms] for each in (~is_shared, is_shared))
        kept = ~np.isin(terms, row(self._roles.names, node))
        return Contrast(node, sides, terms[kept], (alone + shared)[kept], (everywhere - alone)[kept], occurrences)

    @cached_property
    def _counts(self) -> tuple[np.ndarray, np.ndarray]:
        counts = column_sums(self._roles.occurrences.matrix, np.flatnonzero(self._holders))
        return np.flatnonzero(counts), counts[counts > 0]
