from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from curation.actions.deletion import GRACE, delete_project, undelete_project
from curation.models import Project
from curation.permissions import Permission
from curation.views.access import Request, in_project


@require_POST
@in_project(Permission.MANAGE)
def delete(request: Request, project: Project) -> HttpResponse:
    delete_project(project, request.POST.get("typed_title", ""), actor=request.user)
    messages.success(request, f"You deleted {project.title}. Its owners can bring it back for {GRACE.days} days.")
    return redirect("projects")


@require_POST
def undelete(request: Request, project_id: int) -> HttpResponse:
    project = get_object_or_404(Project, pk=project_id, memberships__user=request.user)
    undelete_project(project, actor=request.user)
    return redirect("overview", project.pk)
