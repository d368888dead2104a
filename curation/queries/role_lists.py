"""The lists of terms on a node's page, each term with what the project has made of it."""

from dataclasses import dataclass

import numpy as np

from curation.models import Concept
from curation.queries.hierarchy import Upwards
from curation.queries.layers import Layer
from curation.queries.roles import Result, concepts_named
from pipeline.roles.contrasts import Contrast, Point
from pipeline.roles.occurrences import Kind
from pipeline.roles.regions import Region, regions, tells_apart

MOST_LISTED = 200
_MOSTLY = 0.75
# Nearly a stopword: on its rarer side it has this share, and this much of the share on the other side.
_COMMON, _EVEN = 0.15, 0.7


@dataclass(frozen=True)
class Marking:
    """`standing` is "name", "narrower" or "broader" if the term's `concept` is that to the node already."""

    point: Point
    may_be_chance: bool
    concept: Concept | None
    standing: str


@dataclass(frozen=True)
class Stopword:
    """One that marks the parent belongs in the taxonomy, however little it says here."""

    point: Point
    marks_parent: bool
    concept: Concept | None
    struck: bool


def markings(layer: Layer, result: Result, contrast: Contrast, places: np.ndarray, radius: float) -> list[Marking]:
    points, keys = contrast.points(places, radius), result.roles.occurrences.keys
    known = concepts_named(layer.project, [keys[each.term] for each in points])
    own = result.concept_of(layer.project, contrast.node)
    upwards = Upwards([own.pk, *(each.pk for each in known.values())] if own else [], layer.relation)

    def standing(key: str) -> str:
        concept = known.get(key)
        if key == result.hierarchy.keys[contrast.node] or (own and concept == own):
            return "name"
        if own and concept and own.pk in upwards.paths(concept.pk):
            return "narrower"
        return "broader" if own and concept and concept.pk in upwards.paths(own.pk) else ""

    is_telling = tells_apart(contrast.p[places], contrast.q[places], contrast.sides.size, contrast.sides.others)
    return [
        Marking(point, not telling, known.get(keys[point.term]), standing(keys[point.term]))
        for point, telling in zip(points, is_telling, strict=True)
    ]


def marking_places(contrast: Contrast, wanted: np.ndarray) -> np.ndarray:
    """By δ alone, since a term that marks a broad node well may still be in fewer than half of its documents.

    A word is left out if it mostly just begins a phrase of the list, as "barn" does "barn owl".
    """
    places = contrast.by_delta(wanted & (contrast.p > contrast.q) & (contrast.kinds != Kind.GLOBAL_STOPWORD))
    places = places[: 2 * MOST_LISTED]
    keys = [contrast.occurrences.keys[each] for each in contrast.terms[places].tolist()]
    counts = dict(zip(keys, contrast.inside[places].tolist(), strict=True))
    fragments = {word for key in keys for word in key.split()[:-1] if counts[key] >= _MOSTLY * counts.get(word, 0)}
    return places[[key not in fragments for key in keys]] if keys else places


def sibling_places(contrast: Contrast, wanted: np.ndarray, radius: float) -> np.ndarray:
    is_theirs = (contrast.regions(radius) == Region.SIBLING_MARKER) & (contrast.kinds != Kind.GLOBAL_STOPWORD)
    return contrast.by_delta(wanted & is_theirs)[::-1]


def stopword_places(contrast: Contrast, wanted: np.ndarray, radius: float) -> np.ndarray:
    """From the highest φ down. Short texts seldom share a term by the half, so failing any, those that come nearest."""
    p, q, wanted = contrast.p, contrast.q, wanted & (contrast.kinds != Kind.GLOBAL_STOPWORD)
    places = np.flatnonzero(wanted & (contrast.regions(radius) == Region.STOPWORD))
    if not len(places):
        places = np.flatnonzero(wanted & (np.minimum(p, q) >= np.maximum(_COMMON, np.maximum(p, q) * _EVEN)))
    return places[np.argsort(-(p + q)[places], kind="stable")]


def stopwords(layer: Layer, result: Result, contrast: Contrast, places: np.ndarray, radius: float) -> list[Stopword]:
    points = contrast.points(places, radius)
    keys = [result.roles.occurrences.keys[each.term] for each in points]
    known = concepts_named(layer.project, keys)
    struck = set(layer.project.terms.filter(key__in=keys, struck=True).values_list("key", flat=True))
    marks_parent = np.zeros(len(places), bool)
    parents = result.hierarchy.above(contrast.node)
    if points and parents and (upper := result.contrast(parents[0])):
        marks_parent = regions(*upper.shares(contrast.terms[places]), radius) == Region.MARKER
    return [
        Stopword(point, bool(marks), known.get(key), key in struck)
        for point, key, marks in zip(points, keys, marks_parent, strict=True)
    ]
