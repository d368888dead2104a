"""Seeded random samples, plain or stratified."""

import hashlib
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from typing import TypeVar

K = TypeVar("K", bound=Hashable)

_LEAST_IN_A_STRATUM = 5
_DEEPEST_BAND = 4
# Each from its first figure, up to but not including its second.
CONFIDENCE_BANDS = {"low": (0, 0.5), "medium": (0.5, 0.7), "high": (0.7, 2)}


def shuffled(items: Iterable[K], *seed: object) -> list[K]:
    """A random order in which an item's place depends only on itself and the seed.

    So samples from two runs are each random, yet share as many items as they can, and those are judged once.
    """
    return sorted(items, key=lambda item: hashlib.blake2b(repr((seed, item)).encode(), digest_size=8).digest())


def draw(strata: Mapping[K, str], size: int, seed: int) -> list[K]:
    """`size` of the items, or all of them, from each stratum in proportion to its size."""
    members: dict[str, list[K]] = defaultdict(list)
    for item in shuffled(strata, seed):
        members[strata[item]].append(item)
    shares = _allocate({name: len(members[name]) for name in sorted(members)}, min(size, len(strata)))
    return [item for name, share in shares.items() for item in members[name][:share]]


def _allocate(sizes: dict[str, int], total: int) -> dict[str, int]:
    """A few for every stratum, so that none goes unseen; then each further item to the one most short of its share."""
    least = min(_LEAST_IN_A_STRATUM, total // max(len(sizes), 1))
    shares = {name: min(size, least) for name, size in sizes.items()}
    for _ in range(total - sum(shares.values())):
        shares[min(sizes, key=lambda name: (shares[name] == sizes[name], (shares[name] + 0.5) / sizes[name]))] += 1
    return shares


def depth_band(depth: int) -> str:
    return str(depth) if depth < _DEEPEST_BAND else f"{_DEEPEST_BAND} or more"


def confidence_band(confidence: float) -> str:
    return next(band for band, (_, end) in CONFIDENCE_BANDS.items() if confidence < end)
