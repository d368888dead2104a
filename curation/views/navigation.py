"""The tree, the graph and search: the ways to reach a card."""

from collections import Counter

from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render

from curation.models import Project
from curation.permissions import Permission
from curation.queries import graph as drawings
from curation.queries import review as queue
from curation.queries import tree as trees
from curation.queries.hierarchy import lineage
from curation.queries.layers import live_edges
from curation.views.access import Request, in_project, layer_in, number, words

_MOST_OPEN = 40


@in_project(Permission.READ)
def tree(request: Request, project: Project) -> HttpResponse:
    """A page of one node's children or, with no `parent`, the whole pane, opened down to `concept`."""
    layer = layer_in(project, request.GET)
    if parent := request.GET.get("parent"):
        if parent not in trees.GROUPS:
            get_object_or_404(project.concepts, pk=number(request.GET, "parent"))
        page = trees.page(layer, parent, number(request.GET, "offset", 0))
        return render(request, "review/tree.html#page", {"page": page, "direction": request.GET.get("direction")})
    opened = set(request.GET.getlist("open")[:_MOST_OPEN])
    concept = project.concepts.filter(pk=number(request.GET, "concept", 0)).first()
    edge = (
        live_edges(layer.relation).filter(child=concept, pk=number(request.GET, "edge", 0)).first() if concept else None
    )
    path = (
        [*lineage(edge.parent_id, layer.relation), edge.child_id]
        if edge
        else lineage(concept.pk, layer.relation)
        if concept
        else []
    )
    home = trees.group_of(layer, path[0]) if path else None
    groups = [
        (title, trees.page(layer, name, 0, path if name == home else (), opened), name == home or name in opened)
        for name, title in trees.GROUPS.items()
    ]
    return render(request, "review/tree.html", {"groups": groups, "selected": concept})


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
    text = words(request.GET, "q")
    context = {
        "matches": queue.search(layer_in(project, request.GET), text),
        "text": text.strip(),
        "as_parent": "as_parent" in request.GET,
    }
    return render(request, "review/matches.html", context)
