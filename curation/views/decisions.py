"""The one address that every change to the taxonomy is posted to, from the card, a dialog or a page."""

import json

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh, retarget, trigger_client_event

from curation.actions.history import AlreadyDone
from curation.actions.integrity import WouldLoop
from curation.actions.undo import CannotUndo
from curation.models import ChangeSet, Project, Verb
from curation.permissions import Permission
from curation.queries.layers import described_edges
from curation.queries.queues import Queue
from curation.views.access import Request, in_project
from curation.views.dialogs import STAYING_OPEN, dialog_body
from curation.views.queues import Selection, following, on_show, queue_in, selected
from curation.views.review import show
from curation.views.verbs import carry_out
from pipeline.errors import UserError

_LEADING_ON = (Verb.ACCEPT, Verb.REJECT, Verb.ATTACH, Verb.REATTACH, Verb.MERGE, Verb.RETIRE)


@require_POST
@in_project(Permission.EDIT)
def decide(request: Request, project: Project) -> HttpResponse:
    """Answers with the next card or, for a form that names a page as `next`, with the way there."""
    try:
        record = carry_out(request)
    except AlreadyDone as retry:
        record = retry.record
    except UserError as refusal:
        return _refused(request, refusal)
    if url_has_allowed_host_and_scheme(page := request.POST.get("next", ""), None):
        messages.success(request, f"You {record.summary}.", extra_tags=str(record.pk) if record.is_undoable else "")
        # Reloading keeps the place on the page.
        is_here = page == (request.htmx.current_url_abs_path or "").partition("#")[0] and "seen" not in request.POST
        return HttpResponseClientRefresh() if is_here else HttpResponseClientRedirect(page)
    decided = described_edges().filter(pk=record.edge_id or 0).first()
    record.edge = decided
    queue = queue_in(project, request.POST, decided)
    name = request.POST.get("dialog")
    dialog = dialog_body(request, name, request.POST) if name in STAYING_OPEN else ""
    response = retarget(show(request, queue, _afterwards(request, queue, record), saved=record, dialog=dialog), "#card")
    return trigger_client_event(response, "dialog:done") if name and not dialog else response


def _afterwards(request: Request, queue: Queue, record: ChangeSet) -> Selection:
    posted, project = request.POST, request.project
    concept, edge = selected(project, posted)
    leads_on = record.verb in _LEADING_ON and posted.get("verb") not in ("add-parent", "restore")
    if leads_on and "stay" not in posted:
        # Merging or retiring the card's concept makes its edge dormant, which still has its place in the queue.
        return following(queue, concept, project.edges.filter(pk=posted.get("edge") or 0).first())
    if record.verb in (Verb.UNDO, Verb.ADD, Verb.SPLIT) and posted.get("dialog") not in STAYING_OPEN:
        subject = record.edge or project.concepts.filter(pk=record.concept_id or 0).first()
        concept, edge = on_show(subject) if subject else (None, None)
    return (
        (concept, edge if edge and (edge.is_live or not leads_on) else None)
        if concept
        else following(queue, None, None)
    )


def _refused(request: Request, refusal: UserError) -> HttpResponse:
    """A form stays as it was typed, with the reason beside it. A card is shown again as it now stands."""
    posted = request.POST
    again = {name: value for name, value in posted.items() if name != "request_id"} | {"hold": 1}
    outcome = {
        "refusal": refusal,
        "to_hold": refusal.to_hold
        if isinstance(refusal, WouldLoop) and posted.get("verb") not in ("many", "split")
        else [],
        "again": json.dumps(again),
        "blocked": refusal.record if isinstance(refusal, CannotUndo) and not posted.get("which") else None,
    }
    if "dialog" in posted or "next" in posted:
        concept, edge = selected(request.project, posted)
        return render(
            request, "parts/refusal.html", outcome | {"in_dialog": "dialog" in posted, "concept": concept, "edge": edge}
        )
    concept, edge = selected(request.project, posted)
    queue = queue_in(request.project, posted, edge)
    return show(request, queue, (concept, edge) if concept else following(queue, None, None), **outcome)
