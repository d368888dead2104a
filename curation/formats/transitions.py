"""The layout of the diagram of transitions: a state for each region, where the rhombus has it."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

from pipeline.roles.regions import Region
from pipeline.roles.transitions import Transition

_STATE_RADIUS = 38
# Points are complex numbers, with y downwards.
_STATES = {
    Region.MARKER: -185j,
    Region.SIBLING_MARKER: 185j,
    Region.STOPWORD: 215 + 0j,
    Region.RARE: -215 + 0j,
    Region.UNDECIDED: 0j,
}


@dataclass(frozen=True)
class Arrow:
    transition: Transition
    path: str
    width: float
    label_at: tuple[int, int]


def states() -> list[tuple[Region, int, int]]:
    return [(region, *_whole(at)) for region, at in _STATES.items()]


def arrows(transitions: Sequence[Transition]) -> list[Arrow]:
    return [_arrow(each) for each in transitions]


def _arrow(transition: Transition) -> Arrow:
    """A cubic curve. It bends to its left, so that the arrow the other way has room."""
    start, end = _STATES[transition.start], _STATES[transition.end]
    if start == end:
        outwards = start / abs(start) if start else cmath.rect(1, math.pi / 4)
        leaving, arriving = (outwards * cmath.rect(1, turn) for turn in (-0.5, 0.5))
        reach, along = 88.0, 0.5
    else:
        # Between opposite corners it must go round the middle state.
        is_across = start == -end
        heading, turn = (end - start) / abs(end - start), 0.62 if is_across else 0.24
        leaving, arriving = heading * cmath.rect(1, -turn), -heading * cmath.rect(1, turn)
        reach, along = abs(end - start) * 0.42, 0.3 if is_across else 0.5
    points = start + leaving * _STATE_RADIUS, start + leaving * reach, end + arriving * reach, end + arriving * 42
    label = sum(math.comb(3, n) * along**n * (1 - along) ** (3 - n) * point for n, point in enumerate(points))
    if start == end:
        label += complex(outwards.real * 8 * len(str(transition.count)) ** 0.8, outwards.imag * 12)
    path = "M{} {}C{} {} {} {} {} {}".format(*(each for point in points for each in _whole(point)))
    return Arrow(transition, path, round(min(0.8 + math.log10(transition.count) * 0.7, 3.5), 1), _whole(label))


def _whole(point: complex) -> tuple[int, int]:
    return round(point.real), round(point.imag)
