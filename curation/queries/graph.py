"""The part of the DAG that the graph pane draws."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from curation.models import LIVE, Concept, Edge
from curation.queries.hierarchy import edges_above
from curation.queries.layers import Layer, live_edges

# Up to this many edges can be read without zooming, so the pane shows them all.
LEGIBLE = 24
MOST_EDGES = 1500
_AT_FIRST, _PER_EXPANSION = 5, 25


@dataclass(frozen=True)
class Drawing:
    concepts: list[Any]
    edges: list[Edge]
    is_whole: bool


def whole(layer: Layer, most: int) -> Drawing | None:
    edges = list(layer.edges.filter(state__in=LIVE)[: most + 1])
    return _drawing(layer, edges, [], True) if len(edges) <= most else None


def neighbourhood(layer: Layer, concept: Concept, expanded: list[int]) -> Drawing:
    """All that is above the concept, some siblings and children, and more below each id in `expanded`."""
    if drawing := whole(layer, LEGIBLE):
        return _drawing(layer, drawing.edges, [concept.pk], True)
    edges = edges_above([concept.pk], layer.relation)
    for parent in {concept.pk, *expanded, *(edge.parent_id for edge in edges if edge.child_id == concept.pk)}:
        wanted = _AT_FIRST + _PER_EXPANSION * expanded.count(parent)
        below = live_edges(layer.relation).filter(parent=parent).order_by("child_folded", "child")[:wanted]
        edges += [edge for edge in below if edge.project_id == layer.project.pk]
    return _drawing(layer, edges, [concept.pk], False)


def _drawing(layer: Layer, edges: Iterable[Edge], also: list[int], is_whole: bool) -> Drawing:
    edges = sorted(set(edges), key=lambda edge: (edge.child_folded, edge.pk))
    ids = {*also, *(end for edge in edges for end in (edge.child_id, edge.parent_id))}
    return Drawing(list(layer.placing(Concept.objects.filter(pk__in=ids)).order_by("folded")), edges, is_whole)
