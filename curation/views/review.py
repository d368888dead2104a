"""The review screen and its card."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django_htmx.http import replace_url

from curation.models import Project
from curation.permissions import Permission
from curation.queries.cards import card
from curation.queries.queues import Queue, tally
from curation.views.access import Request, in_project
from curation.views.queues import Selection, following, queue_form, queue_in, queue_query, selected


@in_project(Permission.READ)
def review(request: Request, project: Project) -> HttpResponse:
    """The `edge` or `concept` asked for, the one after or before it (`go`), or else the first of the queue."""
    concept, edge = selected(project, request.GET)
    queue = queue_in(project, request.GET, edge)
    if concept is None or "go" in request.GET:
        concept, edge = following(queue, concept, edge, backwards=request.GET.get("go") == "back")
    return show(request, queue, (concept, edge))


def show(request: Request, queue: Queue, selection: Selection, **outcome: object) -> HttpResponse:
    (concept, edge), layer = selection, queue.layer
    counted = tally(layer)
    shown = card(layer, counted, concept, edge) if concept else None
    context = {"layer": layer, "card": shown, "tally": counted, "is_filtered": queue != Queue(layer), **outcome}
    if shown is None:
        context["has_unplaced"] = queue.unplaced().exists()
    if not request.htmx:
        return render(request, "review/review.html", context | queue_form(queue))
    place = {} if not shown else {"edge": shown.edge.pk} if shown.edge else {"concept": shown.concept.pk}
    address = reverse("review", args=[layer.project.pk], query=place | queue_query(queue))
    return replace_url(render(request, "review/card.html", context), address)
