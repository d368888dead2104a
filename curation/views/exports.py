from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from curation.formats.registry import FORMATS
from curation.formats.skos import skosmos_stanza
from curation.formats.vocabulary import slug
from curation.models import Project
from curation.permissions import Permission
from curation.queries.releases import vocabulary_of
from curation.queries.vocabulary import Scope, contents, draft
from curation.views.access import Request, in_project, number
from curation.views.downloads import attachment
from pipeline.errors import UserError


@in_project(Permission.READ)
def export(request: Request, project: Project) -> HttpResponse:
    context = {"formats": FORMATS, **{scope.value: contents(project, scope) for scope in Scope}}
    return render(request, "exports/export.html", context)


@in_project(Permission.READ)
def download(request: Request, project: Project) -> HttpResponse:
    """A `release`, or the draft's `scope`."""
    extension, scope = request.GET.get("format", ""), request.GET.get("scope", "")
    if extension not in (*FORMATS, "skosmos") or not (scope in list(Scope) or request.GET.get("release")):
        raise BadRequest("unknown format or scope")
    release = (
        get_object_or_404(project.releases, pk=number(request.GET, "release")) if request.GET.get("release") else None
    )
    vocabulary = vocabulary_of(release) if release else draft(project, Scope(scope))
    if not vocabulary.concepts:
        raise UserError("There is nothing to export yet.")
    name, chosen = slug(f"{vocabulary.title} {vocabulary.version}"), FORMATS.get(extension)
    if chosen is None:
        return attachment(f"{name}-skosmos-config.ttl", skosmos_stanza(vocabulary), "text/turtle")
    data = chosen.write(vocabulary.without_quotations() if "no_quotations" in request.GET else vocabulary)
    return attachment(f"{name}.{extension}", data, chosen.media_type)
