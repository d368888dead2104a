"""The pages that show many edges, or many possible duplicates, at once."""

from typing import Any

from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from curation.models import Project, State
from curation.permissions import Permission
from curation.queries.cards import best_quotations
from curation.queries.evidence import current_evidence, evidence_of
from curation.queries.layers import described_edges
from curation.queries.lookalikes import still_open
from curation.queries.queues import IS_INFERRED, Queue, sibling_parent, tally
from curation.views.access import Request, in_project, layer_in, number
from curation.views.queues import queue_form, queue_in, queue_query, queue_values
from curation.views.verbs import Posted, seen_edges
from pipeline import limits
from pipeline.errors import UserError

_ON_A_PAGE = 50
_PREVIEWED = 200


@in_project(Permission.READ)
def siblings(request: Request, project: Project) -> HttpResponse:
    layer = layer_in(project, request.GET)
    parent = sibling_parent(layer, number(request.GET, "parent", 0), skip="skip" in request.GET)
    proposed = described_edges().filter(parent=parent or 0, relation=layer.relation, state=State.PROPOSED)
    edges = list(proposed.order_by("child_folded", "child")[:_ON_A_PAGE])
    context = {
        "layer": layer,
        "query": queue_values(Queue(layer)),
        "tally": tally(layer),
        "parent": edges[0].parent if edges else None,
        "rows": list(zip(edges, best_quotations(layer, edges), strict=True)),
        "remaining": proposed.count() - len(edges),
    }
    return render(request, "review/siblings.html", context)


@in_project(Permission.READ)
def edges(request: Request, project: Project) -> HttpResponse:
    queue = queue_in(project, request.GET)
    page = Paginator(queue.unplaced() if queue.status == "unplaced" else queue.edges(), _ON_A_PAGE).get_page(
        request.GET.get("page")
    )
    listed: list[Any] = [] if queue.status == "unplaced" else list(page)
    rows = list(zip(listed, best_quotations(queue.layer, listed), strict=True))
    return render(request, "review/edges.html", {"page": page, "rows": rows} | queue_form(queue))


@require_POST
@in_project(Permission.EDIT)
def preview(request: Request, project: Project) -> HttpResponse:
    """What a decision on the ticked edges, or on all that the filter finds, would change."""
    queue, decision = queue_in(project, request.POST), request.POST.get("decision", "")
    unchanged = {"accept": [State.ACCEPTED], "reject": [State.REJECTED], "move": []}
    if decision not in unchanged:
        raise BadRequest("unknown decision")
    chosen = queue.edges().exclude(state__in=unchanged[decision], news="")
    if request.POST.get("scope") != "all":
        chosen = chosen.filter(pk__in=seen_edges(" ".join(request.POST.getlist("ticked"))))
    most = limits.MOVES_AT_ONCE if decision == "move" else limits.EDGES_AT_ONCE
    seen = list(chosen.values_list("pk", "version")[: most + 1])
    if not seen:
        raise UserError("That would change nothing. Tick some edges first.")
    context = {
        "decision": decision,
        "parent": Posted(request).chosen("parent") if decision == "move" else None,
        "edges": chosen[:_PREVIEWED],
        "number": min(len(seen), most),
        "inferred": chosen.filter(IS_INFERRED).count() if decision == "accept" else 0,
        "query": queue_values(queue),
        "is_cut": len(seen) > most,
        "seen": " ".join(f"{pk}:{version}" for pk, version in seen[:most]),
        "back": reverse("edges", args=[project.pk], query=queue_query(queue)),
    }
    return render(request, "review/preview.html", context)


@in_project(Permission.READ)
def duplicates(request: Request, project: Project) -> HttpResponse:
    page = Paginator(still_open(project.lookalikes.all()), _ON_A_PAGE // 2).get_page(request.GET.get("page"))
    ends = [end for each in page for end in (each.first_id, each.second_id)]
    shown = evidence_of(ends, current_evidence(layer_in(project, request.GET)).filter(parent=None))
    contexts = {each.narrower: each for each in shown}
    rows = [(e, [(a, b, contexts.get(a.pk)) for a, b in ((e.first, e.second), (e.second, e.first))]) for e in page]
    return render(request, "review/duplicates.html", {"page": page, "rows": rows})
