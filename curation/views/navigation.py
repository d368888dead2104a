"""The tree, the graph and search: the ways to reach a card."""

from collections import Counter

from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render

from curation.models import Concept, Project
from curation.permissions import Permission
from curation.queries import graph as drawings
from curation.queries import tree as trees
from curation.queries.hierarchy import Upwards
from curation.queries.layers import Layer, live_edges
from curation.queries.search import search as search_concepts
from curation.views.access import Request, in_project, layer_in, number, words
from pipeline.terms.keys import term_key

_MOST_OPEN = 40


@in_project(Permission.READ)
def tree(request: Request, project: Project) -> HttpResponse:
    """A page of one node's children or, with no `parent`, the whole pane, opened down to `concept`."""
    layer = layer_in(project, request.GET)
    if parent := request.GET.get("parent"):
        total = (
            None
            if parent in trees.GROUPS
            else get_object_or_404(layer.concepts, pk=number(request.GET, "parent")).below
        )
        page = trees.page(layer, parent, total, number(request.GET, "offset", 0))
        return render(request, "review/tree.html#page", {"page": page, "direction": request.GET.get("direction")})
    opened = set(request.GET.getlist("open")[:_MOST_OPEN])
    concept = project.concepts.filter(pk=number(request.GET, "concept", 0)).first()
    path = _path(layer, concept, number(request.GET, "edge", 0)) if concept else []
    home = trees.group_of(layer, path[0]) if path else None
    groups = []
    for name, title in trees.GROUPS.items():
        total, is_open = trees.group_size(layer, name), name == home or name in opened
        shown = trees.page(layer, name, total, 0, path if name == home else (), opened) if is_open and total else None
        groups.append((name, title, total, shown))
    return render(request, "review/tree.html", {"groups": groups, "selected": concept})


def _path(layer: Layer, concept: Concept, edge_id: int) -> list[int]:
    """Down to the concept, by way of that edge if it is live."""
    upwards = Upwards([concept.pk], layer.relation)
    edge = live_edges(layer.relation).filter(child=concept, pk=edge_id).first()
    return [*upwards.lineage(edge.parent_id), concept.pk] if edge else upwards.lineage(concept.pk)


@in_project(Permission.READ)
def graph(request: Request, project: Project) -> HttpResponse:
    layer = layer_in(project, request.GET)
    concept = project.concepts.filter(pk=number(request.GET, "concept", 0)).first()
    if "whole" in request.GET or concept is None:
        drawing = drawings.whole(layer, drawings.MOST_EDGES)
    else:
        expanded = [
            int(each) for each in request.GET.getlist("expand")[:_MOST_OPEN] if each.isdecimal() and len(each) < 18
        ]
        drawing = drawings.neighbourhood(layer, concept, expanded)
    if drawing is None:
        note = f"More than {drawings.MOST_EDGES:,} edges are too many to draw at once. Choose a concept."
        return JsonResponse({"nodes": [], "edges": [], "note": note})
    drawn_below = Counter(edge.parent_id for edge in drawing.edges)
    nodes = [
        {"id": each.pk, "label": each.label, "top": each.top, "more": each.below - drawn_below[each.pk]}
        for each in drawing.concepts
    ]
    edges = [{"id": e.pk, "child": e.child_id, "parent": e.parent_id, "state": e.state} for e in drawing.edges]
    return JsonResponse({"nodes": nodes, "edges": edges, "whole": drawing.is_whole})


@in_project(Permission.READ)
def search(request: Request, project: Project) -> HttpResponse:
    """`mode` says what choosing a match does: open it, make it the card's `parent`, or `pick` it for a form."""
    text, mode = words(request.GET, "q").strip(), request.GET.get("mode", "open")
    matches = search_concepts(layer_in(project, request.GET), text, retired=mode == "open")
    is_new = not any(term_key(each.label) == term_key(text) for each in matches if each.visible)
    context = {
        "matches": matches,
        "text": text,
        "mode": mode,
        "may_add": is_new and "add" in request.GET,
        "is_new": is_new,
    }
    return render(request, "review/matches.html", context)
