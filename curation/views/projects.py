from django.contrib import messages
from django.core.paginator import Paginator
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from curation import tasks
from curation.actions.deletion import GRACE
from curation.actions.projects import create_project, describe_project
from curation.actions.sample import start_sample
from curation.models import Project, Role, User
from curation.permissions import Permission
from curation.queries.corpus import corpus_size
from curation.queries.queues import Queue, tally
from curation.queries.shape import shape
from curation.queries.terms import listed_terms
from curation.queries.web import is_on, wiki_host
from curation.views.access import Request, in_project, layer_in
from curation.views.forms import ProjectForm, RunForm, refusals_shown_on
from curation.views.judging import assignments


def projects(request: Request) -> HttpResponse:
    owned = Project.objects.filter(memberships__user=request.user, memberships__role=Role.OWNER)
    context = {
        "memberships": request.user.open_memberships.order_by("-project__created"),
        "deleted": [
            (each, each.deleted + GRACE) for each in owned.filter(deleted__gt=timezone.now() - GRACE) if each.deleted
        ],
    }
    return render(request, "projects/list.html", context)


def new(request: Request) -> HttpResponse:
    form = ProjectForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            return redirect("documents", create_project(**form.cleaned_data, actor=request.user).pk)
    return render(request, "projects/new.html", {"form": form})


@require_POST
def sample(request: Request) -> HttpResponse:
    run = start_sample(actor=request.user)
    tasks.start(run)
    return redirect("run", run.project_id, run.number)


@in_project(Permission.ENTER)
def overview(request: Request, project: Project) -> HttpResponse:
    if not request.can["read"]:
        return render(request, "projects/annotator.html", {"assignments": assignments(project, request.user)})
    layer = layer_in(project, request.GET)
    runs = list(project.runs.defer("terminology").order_by("-number")[:8])
    context = {
        "corpus": corpus_size(project),
        "terms": listed_terms(project).count(),
        "tally": tally(layer),
        "changed": Queue(layer, "changed").edges().count(),
        "assigned": _assigned(project, request.user),
        "release": project.releases.defer("snapshot").order_by("pk").last(),
        "runs": runs,
        "active_run": next((run for run in runs if run.is_active), None),
        "form": RunForm(initial=runs[0].settings if runs else None),
        "activity": project.change_sets.order_by("-pk")[:8],
        "wiki": is_on(project) and wiki_host(),
    }
    return render(request, "projects/overview.html", context)


def _assigned(project: Project, user: User) -> int | None:
    """The id of the user's membership, if it has branches to review."""
    members = project.memberships.filter(user=user, role__in=Permission.EDIT.value, assignments__isnull=False)
    return members.values_list("pk", flat=True).first()


@in_project(Permission.READ)
def charts(request: Request, project: Project) -> HttpResponse:
    return render(request, "projects/shape.html", shape(layer_in(project, request.GET)))


@in_project(Permission.READ)
def history(request: Request, project: Project) -> HttpResponse:
    page = Paginator(project.change_sets.select_related("undone_by").order_by("-pk"), 100).get_page(
        request.GET.get("page")
    )
    return render(request, "projects/history.html", {"page": page})


@in_project(Permission.MANAGE)
def settings(request: Request, project: Project) -> HttpResponse:
    form = ProjectForm(request.POST or None, initial=model_to_dict(project))
    if form.is_valid():
        with refusals_shown_on(form):
            describe_project(project, **form.cleaned_data, actor=request.user)
            messages.success(request, "Saved.")
            return redirect("settings", project.pk)
    return render(request, "projects/settings.html", {"form": form, "grace": GRACE.days})
