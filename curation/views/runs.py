from dataclasses import dataclass

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from curation import tasks
from curation.actions.runs import cancel_run, start_run
from curation.models import JobState, Project, Run, RunKind
from curation.permissions import Permission
from curation.queries.layers import Layer
from curation.queries.queues import Queue
from curation.views.access import Request, in_project
from curation.views.forms import RunForm
from pipeline.errors import UserError
from pipeline.progress import Stage
from pipeline.proposal import Settings

_STAGES_OF_TERMS = (Stage.ANALYSIS, Stage.TERMS, Stage.DEFINITIONS, Stage.SAVING)


@dataclass(frozen=True)
class Step:
    name: str
    status: str
    counts: list[dict[str, object]]


@require_POST
@in_project(Permission.EDIT)
def start(request: Request, project: Project) -> HttpResponse:
    # A button with no settings beside it means those of the latest run.
    latest = project.runs.order_by("number").values_list("settings", flat=True).last() or {}
    form = RunForm(latest | request.POST.dict())
    if not form.is_valid():
        raise UserError(" ".join(f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items()))
    kind = RunKind.TERMS if request.POST.get("kind") == RunKind.TERMS else RunKind.TAXONOMY
    started = start_run(project, kind, Settings.from_plain(form.cleaned_data), actor=request.user)
    tasks.start(started)
    return redirect("run", project.pk, started.number)


@in_project(Permission.READ)
def run(request: Request, project: Project, number: int) -> HttpResponse:
    shown = get_object_or_404(project.runs, number=number)
    context = {
        "run": shown,
        "steps": _steps(shown),
        "changed": Queue(Layer(project, shown.relation), "changed").edges().count(),
    }
    return render(request, "runs/run.html#progress" if request.htmx else "runs/run.html", context)


@require_POST
@in_project(Permission.EDIT)
def cancel(request: Request, project: Project, number: int) -> HttpResponse:
    cancel_run(get_object_or_404(project.runs, number=number), actor=request.user)
    return redirect("run", project.pk, number)


def _steps(run: Run) -> list[Step]:
    stages = list(_STAGES_OF_TERMS if run.kind == RunKind.TERMS else Stage)
    stages = [stage for stage in stages if run.wiki or stage is not Stage.WEB]
    reached = len(stages) if run.state == JobState.FINISHED else stages.index(Stage(run.stage)) if run.stage else -1
    here = "current" if run.is_active else "stopped"
    return [
        Step(
            stage,
            "done" if place < reached else here if place == reached else "ahead",
            [count for count in run.counts if count["stage"] == stage],
        )
        for place, stage in enumerate(stages)
    ]
