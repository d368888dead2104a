from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from curation.actions.accounts import LINK_LIFE, invite
from curation.actions.projects import set_role
from curation.models import Project, Role
from curation.permissions import Permission
from curation.views.access import Request, in_project


@in_project(Permission.MANAGE)
def members(request: Request, project: Project) -> HttpResponse:
    context = {
        "memberships": project.memberships.select_related("user").order_by("user__username"),
        "roles": Role.choices,
        "days": LINK_LIFE.days,
    }
    if request.method == "POST":
        role = _posted_role(request)
        link = request.build_absolute_uri(reverse("join", args=[invite(project, role, actor=request.user)]))
        context |= {"link": link, "invited": role}
    return render(request, "projects/members.html", context)


@require_POST
@in_project(Permission.MANAGE)
def change_role(request: Request, project: Project, membership_id: int) -> HttpResponse:
    membership = get_object_or_404(project.memberships, pk=membership_id)
    role = None if "remove" in request.POST else _posted_role(request)
    set_role(membership, role, actor=request.user)
    stepped_down = membership.user == request.user and role != Role.OWNER
    return redirect("projects") if stepped_down else redirect("members", project.pk)


def _posted_role(request: Request) -> Role:
    if request.POST.get("role") not in Role.values:
        raise BadRequest("unknown role")
    return Role(request.POST["role"])
