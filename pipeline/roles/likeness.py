"""Siblings that no term tells apart, which may be one concept."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pipeline.roles.arrays import column_sums, row
from pipeline.roles.contrasts import Roles
from pipeline.roles.occurrences import Kind
from pipeline.roles.regions import TELLING_DELTA, tells_apart

# With fewer documents, even siblings that differ much would pass for alike.
FEWEST_COMPARED = 15
MOST_COMPARED = 200
_FEWEST_TRIED = 20


@dataclass(frozen=True)
class Alike:
    """`shared` documents belong to both. `delta` is the largest difference that any term makes, by chance or not."""

    first: int
    second: int
    shared: int
    delta: float


def find_alike(roles: Roles) -> list[Alike]:
    """The most alike first."""
    hierarchy = roles.hierarchy
    parents = np.flatnonzero(hierarchy.sizes >= FEWEST_COMPARED).tolist()
    found: set[Alike] = set()
    for family in (hierarchy.below(()), *(hierarchy.below([each]) for each in parents)):
        siblings = hierarchy.largest_first(family[hierarchy.sizes[family] >= FEWEST_COMPARED])[:MOST_COMPARED]
        if len(siblings) > 1:
            found.update(_among(roles, siblings))
    return sorted(found, key=lambda each: (each.delta, each.first, each.second))


def _among(roles: Roles, siblings: np.ndarray) -> Iterator[Alike]:
    matrix, members, sizes = roles.occurrences.matrix, roles.hierarchy.members, roles.hierarchy.sizes[siblings]

    def shares(node: int) -> np.ndarray:
        return column_sums(matrix, row(members, node)) / roles.hierarchy.sizes[node]

    # Only a term that is this common on one side can differ by as much.
    is_common = np.logical_or.reduce([shares(node) >= TELLING_DELTA for node in siblings])
    terms = np.flatnonzero(is_common & (roles.occurrences.kinds != Kind.GLOBAL_STOPWORD))
    p = np.stack([shares(node)[terms] for node in siblings])
    is_name = np.stack([np.isin(terms, row(roles.names, node)) for node in siblings])
    for place, node in enumerate(siblings[:-1].tolist()):
        later = slice(place + 1, None)
        counts = ~(is_name[place] | is_name[later])
        # Of n terms that differ by chance alone, the furthest is about √(2 ln n) standard errors out.
        tried = (counts & (np.maximum(p[place], p[later]) >= TELLING_DELTA)).sum(axis=1, keepdims=True)
        errors = np.sqrt(2 * np.log(tried.clip(min=_FEWEST_TRIED)))
        is_told = (tells_apart(p[place], p[later], sizes[place], sizes[later, None], errors) & counts).any(axis=1)
        deltas = (np.abs(p[place] - p[later]) * counts).max(axis=1, initial=0)
        for other, delta in zip(siblings[later][~is_told].tolist(), deltas[~is_told].tolist(), strict=True):
            shared = np.intersect1d(row(members, node), row(members, other), assume_unique=True)
            yield Alike(node, other, len(shared), round(delta, 2))
