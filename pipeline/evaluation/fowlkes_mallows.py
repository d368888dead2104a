"""The cumulative Fowlkes-Mallows measure (Velardi, Faralli and Navigli 2013, equations 8 and 9).

At cut i, each concept that lies i edges below the root is a cluster of the leaves below it. Two leaves are together
if any cluster holds both. Below a taxonomy's depth all its leaves are alone, as in the paper's worked example.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import or_

from pipeline.evaluation.hierarchy import Hierarchy

_TOP = ""


def values_by_cut(learned: Hierarchy, gold: Hierarchy) -> list[float]:
    """B at each cut from 0 to the last above the gold's deepest leaves."""
    if not gold.edges:
        return []
    bits = {leaf: bit for bit, leaf in enumerate(sorted(learned.leaves | gold.leaves))}
    top = next(iter(gold.roots)) if len(gold.roots) == 1 else _TOP
    ours, theirs = _Cuts(learned, top, bits), _Cuts(gold, top, bits)
    values = []
    for cut in range(theirs.depth):
        first, second = ours.clusters[cut], theirs.clusters[cut]
        in_both = Counter((first[leaf], second[leaf]) for leaf in first.keys() & second.keys())
        shared = sum(n * ((ours.company(a) & theirs.company(b)).bit_count() - 1) for (a, b), n in in_both.items())
        product = ours.pairs(cut) * theirs.pairs(cut)
        values.append(shared / math.sqrt(product) if product else 0.0)
    return values


def cumulative(values: Sequence[float]) -> float:
    """Deeper cuts weigh more. SemEval-2015's scorer weighs them less, so its figures can't be compared with these."""
    return sum(weight * value for weight, value in enumerate(values, start=1)) / sum(range(1, len(values) + 1))


class _Cuts:
    """Sets of leaves are integers with a bit for each, so that overlapping clusters need no list of pairs."""

    def __init__(self, hierarchy: Hierarchy, top: str, bits: Mapping[str, int]) -> None:
        parents = _under_one_root(hierarchy, top)
        # A concept lies at one level for each length of path that leads to it.
        levels: dict[str, set[int]] = {}
        for node, above in parents.items():
            levels[node] = {level + 1 for parent in above for level in levels[parent]} or {0}
        self.depth = max((max(each) for each in levels.values()), default=0)
        self._below: dict[str, int] = defaultdict(int)
        for node in reversed(parents):
            leaves = 1 << bits[node] if node in hierarchy.leaves else self._below[node]
            for parent in parents[node]:
                self._below[parent] |= leaves
        # For each cut, the clusters of each leaf that is in any.
        self.clusters: dict[int, dict[str, frozenset[str]]] = defaultdict(dict)
        inherited: dict[str, dict[int, frozenset[str]]] = {}
        for node, above in parents.items():
            within = _merged(inherited[parent] for parent in above)
            if node in hierarchy.leaves:
                for cut, clusters in within.items():
                    self.clusters[cut][node] = clusters
            else:
                inherited[node] = _merged([within, dict.fromkeys(levels[node], frozenset([node]))])

    def company(self, clusters: frozenset[str]) -> int:
        return reduce(or_, (self._below[node] for node in clusters))

    def pairs(self, cut: int) -> int:
        """Ordered pairs of leaves that are together."""
        kinds = Counter(self.clusters[cut].values())
        return sum(n * (self.company(clusters).bit_count() - 1) for clusters, n in kinds.items())


def _merged(tables: Iterable[dict[int, frozenset[str]]]) -> dict[int, frozenset[str]]:
    first, *others = list(tables) or [{}]
    merged = dict(first) if others else first
    for table in others:
        for cut, clusters in table.items():
            merged[cut] = merged[cut] | clusters if cut in merged else clusters
    return merged


def _under_one_root(hierarchy: Hierarchy, top: str) -> dict[str, set[str]]:
    """Loose branches hang under the gold's root if they lie beside it, and otherwise under a root made for them."""
    if len(hierarchy.roots) == 1:
        return hierarchy.parents
    top = top if top in hierarchy.roots else _TOP
    return {top: set()} | {node: above or {top} for node, above in hierarchy.parents.items() if node != top}
