"""The layout of the diagram of transitions: a state for each region, where the rhombus has it."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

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
# Times a cubic curve's four points, it gives points along the curve.
_BERNSTEIN = np.array([[math.comb(3, n) * t**n * (1 - t) ** (3 - n) for n in range(4)] for t in np.linspace(0, 1, 41)])


@dataclass(frozen=True)
class Arrow:
    transition: Transition
    path: str
    width: float
    label_at: tuple[int, int]


def states() -> list[tuple[Region, int, int]]:
    return [(region, *_whole(at)) for region, at in _STATES.items()]


def arrows(transitions: Sequence[Transition]) -> list[Arrow]:
    """Each count goes where its arrow is clearest of the others, and of the counts before it."""
    controls = [_controls(each) for each in transitions]
    curves = [_BERNSTEIN @ each for each in controls]
    found, labels = [], [*_STATES.values()]
    for place, (transition, points) in enumerate(zip(transitions, controls, strict=True)):
        middle = curves[place][8:-8]
        if transition.start == transition.end:
            outwards = _outwards(_STATES[transition.start])
            width = len(f"{transition.count:,}") * 4.5 + 6
            label = middle[len(middle) // 2] + complex(outwards.real * width, outwards.imag * 12)
        else:
            lines = np.concatenate([[np.inf], *curves[:place], *curves[place + 1 :]])
            room = np.minimum(_nearest(middle, lines), _nearest(middle, np.array(labels)) / 2.5).clip(max=22)
            label = middle[np.argmax(room - np.abs(np.linspace(-1, 1, len(middle))))]
        labels.append(label)
        path = "M{} {}C{} {} {} {} {} {}".format(*(each for point in points for each in _whole(point)))
        thickness = round(min(0.8 + math.log10(transition.count) * 0.7, 3.5), 1)
        found.append(Arrow(transition, path, thickness, _whole(label)))
    return found


def _controls(transition: Transition) -> np.ndarray:
    """A cubic curve. It bends to its left, so that the arrow the other way has room."""
    start, end = _STATES[transition.start], _STATES[transition.end]
    if start == end:
        leaving, arriving, reach = _outwards(start) * cmath.rect(1, -0.5), _outwards(start) * cmath.rect(1, 0.5), 88.0
    else:
        # Between opposite corners it must go round the middle state.
        heading, turn = (end - start) / abs(end - start), 0.62 if start == -end else 0.24
        leaving, arriving = heading * cmath.rect(1, -turn), -heading * cmath.rect(1, turn)
        reach = abs(end - start) * 0.42
    tip = end + arriving * (_STATE_RADIUS + 4)
    return np.array([start + leaving * _STATE_RADIUS, start + leaving * reach, end + arriving * reach, tip])


def _outwards(state: complex) -> complex:
    return state / abs(state) if state else cmath.rect(1, math.pi / 4)


def _nearest(points: np.ndarray, others: np.ndarray) -> np.ndarray:
    return np.abs(points[:, None] - others).min(axis=1)


def _whole(point: complex) -> tuple[int, int]:
    return round(point.real), round(point.imag)
