"""How terms change region between a node and its parent (Armano, Fanni and Giuliani, sections 4 and 5)."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from pipeline.roles.arrays import row
from pipeline.roles.contrasts import Contrast, Family, Roles
from pipeline.roles.occurrences import Kind
from pipeline.roles.regions import LARGEST_RADIUS, RADIUS_STEP, Region, regions

RADII = [round(step * RADIUS_STEP, 2) for step in range(round(LARGEST_RADIUS / RADIUS_STEP) + 1)]
_EXAMPLES = 3
_STAYING_RARE = Region.RARE * len(Region) + Region.RARE


@dataclass(frozen=True)
class Transition:
    """`count` terms are in `start` at a node and in `end` at its parent. Each example is a term and the node."""

    start: Region
    end: Region
    count: int
    examples: list[tuple[int, int]]


def count_transitions(roles: Roles, on_contrast: Callable[[Contrast], None]) -> dict[float, list[Transition]]:
    """For each of `RADII`, the commonest first. A node counts the terms of its family, without global stopwords."""
    family = lru_cache(maxsize=8)(partial(Family, roles))
    contrast_of = lru_cache(maxsize=8)(lambda node: family(roles.hierarchy.above(node)).contrast(node))
    # Nearly all terms are rare at both ends whatever the radius, and need only be counted.
    moving, rare = [np.empty((6, 0))], 0
    for lower in roles.contrasts():
        on_contrast(lower)
        for upper in filter(None, map(contrast_of, roles.hierarchy.above(lower.node))):
            wanted = (lower.kinds != Kind.GLOBAL_STOPWORD) & ~np.isin(lower.terms, row(roles.names, upper.node))
            is_moving = wanted & (_may_move(lower.p, lower.q) | np.isin(lower.terms, _movers(upper)))
            terms = lower.terms[is_moving]
            shares = lower.p[is_moving], lower.q[is_moving], *upper.shares(terms)
            moving.append(np.stack([terms, np.full(len(terms), lower.node), *shares]))
            rare += int(wanted.sum()) - len(terms)
    records = np.concatenate(moving, axis=1)
    return {radius: _at_radius(roles, records, rare, radius) for radius in RADII}


def _may_move(p: np.ndarray, q: np.ndarray) -> np.ndarray:
    """Whether the term is anything but rare at some radius."""
    return (np.maximum(p, q) >= 0.5) | (np.minimum(p, q) > 0.5 - LARGEST_RADIUS / np.sqrt(2))


def _movers(contrast: Contrast) -> np.ndarray:
    return contrast.terms[_may_move(contrast.p, contrast.q)]


def _at_radius(roles: Roles, records: np.ndarray, rare: int, radius: float) -> list[Transition]:
    terms, nodes = records[:2].astype(int)
    p, q, upper_p, upper_q = records[2:]
    codes = regions(p, q, radius) * len(Region) + regions(upper_p, upper_q, radius)
    counts = np.bincount(codes, minlength=len(Region) ** 2)
    counts[_STAYING_RARE] += rare
    # The best example is a noun that lies far from the borders at both ends.
    clearness = np.abs(records[2:] - 0.5).min(axis=0) + (roles.occurrences.kinds[terms] == Kind.NOUN)
    found = []
    for code in np.flatnonzero(counts).tolist():
        places = np.flatnonzero(codes == code) if code != _STAYING_RARE else np.empty(0, int)
        best = places[np.argsort(-clearness[places], kind="stable")[: 10 * _EXAMPLES]]
        examples: dict[int, int] = {}
        for place in best:
            examples.setdefault(int(terms[place]), int(nodes[place]))
        start, end = map(Region, divmod(code, len(Region)))
        found.append(Transition(start, end, int(counts[code]), list(examples.items())[:_EXAMPLES]))
    return sorted(found, key=lambda each: -each.count)
