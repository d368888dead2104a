"""The rhombus of a node's terms, as SVG for a page whose style sheet colours it.

A `zoom` above 1 enlarges the left corner, where nearly all the terms of short texts lie.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from pipeline.roles.contrasts import Contrast, Point

# The frame in templates/roles/rhombus.html has the same measures.
SCALE, _EDGE = 210, 240
_MOST_DOTS, _MOST_LABELS = 700, 45
_DOT_SPACING, _LINE_HEIGHT, _LETTER_WIDTH = 3.5, 12, 6.2

Box = tuple[float, float, float, float]


def visible_places(contrast: Contrast, wanted: np.ndarray, zoom: int) -> np.ndarray:
    """The most telling terms first, without those that would lie under another's dot."""
    p, q = contrast.p, contrast.q
    places = np.flatnonzero(wanted & ((p + q) * zoom <= 2.1) & (np.abs(p - q) * zoom <= 1.05))
    interest = (np.where(p > q, p - q, (q - p) / 2) + np.minimum(p, q) ** 2)[places]
    places = places[np.argsort(-interest, kind="stable")]
    across, up = (np.rint(each[places] * zoom * SCALE / _DOT_SPACING) for each in (p + q, p - q))
    _, firsts = np.unique(across * 1000 + up, return_index=True)
    return places[np.sort(firsts)[:_MOST_DOTS]]


def dots(points: Sequence[Point], zoom: int) -> SafeString:
    rows = (
        (each.region.slug, *_at(each, zoom), each.label, f"{each.p:.0%}", f"{each.q:.0%}") for each in reversed(points)
    )
    return format_html_join(
        "", '<circle class="{}" cx="{}" cy="{}" r="3" data-term="{}" data-p="{}" data-q="{}"/>', rows
    )


def labels(points: Sequence[Point], zoom: int) -> SafeString:
    return format_html_join("", '<text x="{0}" y="{1}" data-term="{2}">{2}</text>', _placed(points, zoom))


def trail(points: Sequence[tuple[int, Point]], zoom: int) -> SafeString:
    """A term's numbered places, from a node upwards."""
    line = " ".join("{},{}".format(*_at(point, zoom)) for _, point in points)
    marks = format_html_join(
        "",
        '<circle cx="{0}" cy="{1}" r="8"/><text x="{0}" y="{1}">{2}</text>',
        ((*_at(point, zoom), number) for number, point in reversed(points)),
    )
    return format_html('<polyline points="{}"/>{}', line, marks)


def _at(point: Point, zoom: int) -> tuple[float, float]:
    return round(((point.phi + 1) * zoom - 1) * SCALE, 1), round(-point.delta * zoom * SCALE, 1)


def _placed(points: Sequence[Point], zoom: int) -> Iterator[tuple[float, float, str]]:
    """Each label beside its dot, if there is room on either side."""
    taken: list[Box] = []
    for point in points[: 3 * _MOST_LABELS]:
        (x, y), width = _at(point, zoom), len(point.label) * _LETTER_WIDTH
        sides = x + 5, x - 5 - width
        for left in sides if x > -0.3 * SCALE else reversed(sides):
            box = min(left, x - 3), y - _LINE_HEIGHT / 2, max(left + width, x + 3), y + _LINE_HEIGHT / 2
            if -_EDGE <= left <= _EDGE - width and not any(_overlap(box, each) for each in taken):
                taken.append(box)
                yield round(left, 1), y, point.label
                break
        if len(taken) == _MOST_LABELS:
            return


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
