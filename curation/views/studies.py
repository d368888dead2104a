"""Designing and running studies."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from curation.actions.sampling import Design, create_study
from curation.actions.studies import advance, set_guidelines
from curation.models import Project
from curation.models.studies import Kind
from curation.permissions import Permission
from curation.queries.entailment import learned_pivots
from curation.queries.runs import finished_runs
from curation.queries.studies import shown_studies
from curation.views.access import Request, in_project
from curation.views.forms import refusals_shown_on
from curation.views.judging import assignments
from curation.views.study_forms import GuidelinesForm, StudyForm, TemplateStudyForm
from pipeline.evaluation.precision import wilson


@in_project(Permission.READ)
def studies(request: Request, project: Project) -> HttpResponse:
    context = {
        "studies": shown_studies(project).order_by("-pk"),
        "assignments": assignments(project, request.user),
        "runs": finished_runs(project),
        "has_templates": learned_pivots(project).exists(),
        "golds": project.golds.defer("rows").order_by("-pk"),
    }
    return render(request, "studies/list.html", context)


@in_project(Permission.MANAGE)
def new(request: Request, project: Project) -> HttpResponse:
    of_templates = request.GET.get("kind") == Kind.TEMPLATES
    form = (TemplateStudyForm if of_templates else StudyForm)(project, request.POST or None)
    if request.htmx:
        return render(request, "studies/new.html#margins", {"margins": _margins(request.GET.get("size"))})
    if form.is_valid():
        with refusals_shown_on(form):
            design = Design(runs=form.cleaned_data.pop("runs", ()), **form.cleaned_data)
            return redirect("study", project.pk, create_study(project, design, actor=request.user).pk)
    context = {"form": form, "of_templates": of_templates, "margins": _margins(form["size"].value())}
    return render(request, "studies/new.html", context)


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
