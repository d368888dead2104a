"""Each decision answers with the list as it then stands, and with what was done or why not."""

from collections.abc import Callable

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from curation.actions.history import AlreadyDone
from curation.actions.templates import decide_pair, decide_template
from curation.actions.undo import undo
from curation.models import ChangeSet, Project
from curation.models.entailment import Standing
from curation.permissions import Permission
from curation.queries.entailment import findings
from curation.views import access
from curation.views.access import Request, in_project
from curation.views.entailment import learned_pivot, pair_list, template_list
from pipeline.errors import UserError


@require_POST
@in_project(Permission.EDIT)
def on_template(request: Request, project: Project, number: int) -> HttpResponse:
    shown, posted = learned_pivot(project, number), request.POST

    def decide(state: str, request_id: str) -> ChangeSet:
        # By id, since learning again may have changed the ranks since the page was made.
        if (finding := findings(shown).filter(template=access.number(posted, "template")).first()) is None:
            raise UserError("The verb has been learned again, and that template is no longer proposed.")
        return decide_template(finding, state, seen=posted.get("seen", ""), actor=request.user, request_id=request_id)

    return render(request, "relations/templates.html#listing", _outcome(request, decide) | template_list(shown))


@require_POST
@in_project(Permission.EDIT)
def on_pair(request: Request, project: Project, number: int) -> HttpResponse:
    shown = learned_pivot(project, number)

    def decide(state: str, request_id: str) -> ChangeSet:
        if state == Standing.PROPOSED:
            raise BadRequest("a pair is accepted or rejected")
        x, y = (get_object_or_404(project.concepts, pk=access.number(request.POST, slot)) for slot in "xy")
        return decide_pair(x, y, state, actor=request.user, request_id=request_id)

    return render(request, "relations/pairs.html#listing", _outcome(request, decide) | pair_list(request, shown))


def _outcome(request: Request, decide: Callable[[str, str], ChangeSet]) -> dict[str, object]:
    state, request_id = request.POST.get("decision", ""), access.words(request.POST, "request_id")[:64]
    try:
        if which := access.number(request.POST, "undo", 0):
            return {"saved": undo(request.project, actor=request.user, which=which, request_id=request_id)}
        if state not in Standing.values:
            raise BadRequest("unknown decision")
        return {"saved": decide(state, request_id)}
    except AlreadyDone as retry:
        return {"saved": retry.record}
    except UserError as refusal:
        return {"refusal": refusal}
