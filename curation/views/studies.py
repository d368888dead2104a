"""Designing and running studies."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import get_random_string
from django.views.decorators.http import require_POST

from curation.actions.sampling import Design, create_study
from curation.actions.studies import advance, set_guidelines
from curation.models import Project, Strata, User
from curation.permissions import Permission, is_blind
from curation.queries.runs import finished_runs
from curation.queries.studies import shown_studies
from curation.views.access import Request, in_project
from curation.views.forms import Form, refusals_shown_on
from curation.views.judging import assignments
from pipeline import limits
from pipeline.evaluation.precision import wilson

_GUIDELINES = (
    "Answer correct if every member of the first concept is, by its nature, a member of the second, even if a more "
    "specific concept would fit better. Answer incorrect if it is a part, a synonym or merely related, or if either "
    "phrase is not a term. Answer unsure only if you can't tell."
)


class GuidelinesForm(Form):
    guidelines = forms.CharField(
        max_length=20_000, required=False, widget=forms.Textarea({"rows": 5}), initial=_GUIDELINES
    )


class StudyForm(GuidelinesForm):
    title = forms.CharField(max_length=200, help_text="Annotators see it, so let it give nothing away.")
    runs: Any = forms.ModelMultipleChoiceField(None, widget=forms.CheckboxSelectMultiple, label="Runs to sample")
    size = forms.IntegerField(label="Edges from each run", min_value=1, max_value=limits.SAMPLE_SIZE, initial=300)
    strata = forms.ChoiceField(label="Stratify by", choices=Strata.choices)
    seed = forms.IntegerField(min_value=0, max_value=2**31 - 1, help_text="The same seed draws the same sample.")
    annotators: Any = forms.ModelMultipleChoiceField(None, widget=forms.CheckboxSelectMultiple)
    judges_per_item = forms.IntegerField(label="Judges for each edge", min_value=1, max_value=100)
    pilot_size = forms.IntegerField(
        label="Edges in a pilot",
        min_value=0,
        max_value=500,
        initial=0,
        help_text="Everyone judges these first, to try the guidelines. They stay out of the figures.",
    )
    shows_quotations = forms.BooleanField(
        label="Show a definition or sentence with each edge", required=False, initial=True
    )

    def __init__(self, project: Project, *arguments: Any) -> None:
        memberships = {each.user_id: each for each in project.memberships.all()}
        blind = [user for user, each in memberships.items() if is_blind(each)]
        initial = {
            "runs": [project.run_id],
            "annotators": blind,
            "judges_per_item": min(len(blind), 3) or 1,
            "seed": int(get_random_string(4, "123456789")),
        }
        super().__init__(*arguments, initial=initial)
        runs: Any = self.fields["runs"]
        runs.queryset = finished_runs(project)
        runs.label_from_instance = lambda run: (
            f"Run {run.number}: {run.candidates.filter(chosen__in=[True]).count():,} edges"
        )
        annotators: Any = self.fields["annotators"]
        annotators.queryset = User.objects.filter(pk__in=list(memberships)).order_by("username")
        annotators.label_from_instance = lambda user: user.username + ("" if user.pk in blind else " (not blind)")


@in_project(Permission.READ)
def studies(request: Request, project: Project) -> HttpResponse:
    context = {
        "studies": shown_studies(project).order_by("-pk"),
        "assignments": assignments(project, request.user),
        "runs": finished_runs(project),
        "golds": project.golds.defer("rows").order_by("-pk"),
    }
    return render(request, "studies/list.html", context)


@in_project(Permission.MANAGE)
def new(request: Request, project: Project) -> HttpResponse:
    form = StudyForm(project, request.POST or None)
    if request.htmx:
        return render(request, "studies/new.html#margins", {"margins": _margins(request.GET.get("size"))})
    if form.is_valid():
        with refusals_shown_on(form):
            return redirect(
                "study", project.pk, create_study(project, Design(**form.cleaned_data), actor=request.user).pk
            )
    return render(request, "studies/new.html", {"form": form, "margins": _margins(form["size"].value())})


@require_POST
@in_project(Permission.MANAGE)
def change_phase(request: Request, project: Project, study_id: int) -> HttpResponse:
    advance(
        get_object_or_404(shown_studies(project), pk=study_id), seen=request.POST.get("seen", ""), actor=request.user
    )
    return redirect("study", project.pk, study_id)


@in_project(Permission.MANAGE)
def guidelines(request: Request, project: Project, study_id: int) -> HttpResponse:
    study = get_object_or_404(shown_studies(project), pk=study_id)
    form = GuidelinesForm(request.POST or None, initial={"guidelines": study.guidelines})
    if form.is_valid():
        with refusals_shown_on(form):
            set_guidelines(study, form.cleaned_data["guidelines"], actor=request.user)
            messages.success(request, "The guidelines are saved.")
            return redirect("study", project.pk, study.pk)
    return render(request, "studies/guidelines.html", {"study": study, "form": form})


def _margins(size: object) -> list[tuple[str, str, str]]:
    """What interval a sample of this size gives, at a few precisions."""
    if not (str(size).isdecimal() and len(str(size)) < 8 and int(str(size))):
        return []
    intervals = ((share, *wilson(share, int(str(size)))) for share in (0.5, 0.8, 0.95))
    return [(f"{share:.0%}", f"{low:.1%}", f"{high:.1%}") for share, low, high in intervals]
