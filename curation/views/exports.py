from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import render

from curation.formats.registry import FORMATS
from curation.formats.vocabulary import slug
from curation.models import Project
from curation.permissions import Permission
from curation.queries.vocabulary import Scope, contents, draft
from curation.views.access import Request, in_project
from curation.views.downloads import attachment
from pipeline.errors import UserError


@in_project(Permission.READ)
def export(request: Request, project: Project) -> HttpResponse:
    context = {"formats": FORMATS, **{scope.value: contents(project, scope) for scope in Scope}}
    return render(request, "exports/export.html", context)


@in_project(Permission.READ)
def download(request: Request, project: Project) -> HttpResponse:
    extension, scope = request.GET.get("format", ""), request.GET.get("scope", "")
    if extension not in FORMATS or scope not in list(Scope):
        raise BadRequest("unknown format or scope")
    vocabulary = draft(project, Scope(scope))
    if not vocabulary.concepts:
        raise UserError("There is nothing to export yet.")
    chosen = FORMATS[extension]
    return attachment(f"{slug(project.title)}.{extension}", chosen.write(vocabulary), chosen.media_type)
