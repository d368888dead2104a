"""All that an annotator sees. Templates get the card's bare words, so that nothing else can slip into a page."""

from dataclasses import dataclass

from django import forms
from django.core.exceptions import BadRequest
from django.db.models import Count, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django_htmx.http import replace_url

from curation.actions.judging import judge
from curation.models import Answer, Judgment, Panelist, Phase, Project, Reason, User
from curation.permissions import Permission
from curation.queries.studies import current_judgments
from curation.views.access import Request, in_project, number
from pipeline import limits
from pipeline.errors import UserError


class AnswerForm(forms.Form):
    answer = forms.ChoiceField(choices=Answer.choices)
    reason = forms.ChoiceField(choices=Reason.choices, required=False)
    comment = forms.CharField(max_length=limits.ANSWER_COMMENT_CHARACTERS, required=False)


@dataclass(frozen=True)
class Assignment:
    study_id: int
    title: str
    guidelines: str
    is_pilot: bool
    is_closed: bool
    done: int
    total: int
    kind: str
    unsure: str


def assignments(project: Project, user: User) -> list[Assignment]:
    return [_assignment(panelist) for panelist in _panels(project, user).order_by("-study")]


@in_project(Permission.ENTER)
def cards(request: Request, project: Project, study_id: int) -> HttpResponse:
    """The card at `position` in the annotator's own order, or else their first unanswered one."""
    panelist = get_object_or_404(_panels(project, request.user), study=study_id)
    own = current_judgments(panelist).select_related("item")
    outcome: dict[str, object] = {}
    position = number(request.GET, "position", 0)
    if request.method == "POST":
        answered = get_object_or_404(
            panelist.judgments, is_pilot="pilot" in request.POST, position=number(request.POST, "position")
        )
        outcome = _save(request, answered)
        position = 0 if "refusal" in outcome else answered.position + 1
    judgment = own.filter(position=position).first() or own.filter(answer="").first()
    assignment = _assignment(panelist)
    card = _card(judgment) if judgment and not assignment.is_closed else None
    context = {"assignment": assignment, "card": card, "reasons": Reason.choices, **outcome}
    if not request.htmx:
        return render(request, "studies/judge.html", context)
    url = reverse("judge", args=[project.pk, study_id]) + (f"?position={card['position']}" if card else "")
    return replace_url(render(request, "studies/judge.html#card", context), url)


def _save(request: Request, judgment: Judgment) -> dict[str, object]:
    form = AnswerForm(request.POST)
    if not form.is_valid():
        raise BadRequest("unknown answer")
    try:
        judge(judgment, Answer(form.cleaned_data.pop("answer")), **form.cleaned_data, actor=request.user)
    except UserError as refusal:
        return {"refusal": refusal}
    answer = judgment.panelist.study.unsure.lower() if judgment.answer == Answer.UNSURE else judgment.answer
    return {"saved": f"Card {judgment.position}: {answer}."}


def _card(judgment: Judgment) -> dict[str, object]:
    item = judgment.item
    own = {name: getattr(judgment, name) for name in ("position", "answer", "reason", "comment")}
    return {"child": item.child, "parent": item.parent, "quotation": item.quotation, **own}


def _panels(project: Project, user: User) -> QuerySet[Panelist]:
    return user.panels.filter(study__project=project).exclude(study__phase=Phase.DRAWING).select_related("study")


def _assignment(panelist: Panelist) -> Assignment:
    study = panelist.study
    progress = current_judgments(panelist).aggregate(done=Count("pk", filter=~Q(answer="")), total=Count("pk"))
    phases = study.phase == Phase.PILOT, study.phase == Phase.CLOSED
    return Assignment(
        study.pk, study.title, study.guidelines, *phases, **progress, kind=study.kind, unsure=study.unsure
    )
