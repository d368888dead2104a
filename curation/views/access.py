from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404
from django_htmx.middleware import HtmxDetails

from curation.models import Project, Relation, User
from curation.permissions import Permission, check
from curation.queries.layers import Layer

View = Callable[..., HttpResponse]


class Request(HttpRequest):
    """What the middleware and `in_project` add to a request. For type checking only."""

    user: User
    htmx: HtmxDetails
    project: Project
    can: dict[str, bool]


def in_project(permission: Permission, posting: Permission | None = None) -> Callable[[View], View]:
    """Fetch the project and authorise in one step: 404 for a stranger, 403 for a member whose role falls short."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: Request, project_id: int, **arguments: Any) -> HttpResponse:
            membership = get_object_or_404(request.user.open_memberships, project=project_id)
            request.project = membership.project
            request.can = {each.name.lower(): each.granted_to(membership.role) for each in Permission}
            check(membership.role, posting if posting and request.method == "POST" else permission)
            return view(request, membership.project, **arguments)

        return guarded

    return decorate


def number(values: Mapping[str, object], name: str, default: int | None = None) -> int:
    """A whole number from a query string or form, which our own pages always send well-formed."""
    text = str(values.get(name) or "")
    if not text and default is not None:
        return default
    if not (text.isdecimal() and len(text) < 18):
        raise BadRequest(f"{name} must be a number")
    return int(text)


def words(values: QueryDict, name: str) -> str:
    """Text from a query string. PostgreSQL refuses NUL, even in a search."""
    return str(values.get(name) or "").replace("\x00", "")[:200]


def layer_in(project: Project, values: QueryDict) -> Layer:
    """The hierarchy that a request names. By default it is is-a, unless the project has only part-of."""
    only_parts = project.part_run_id and not project.run_id
    relation = values.get("relation") or (Relation.PART_OF if only_parts else Relation.IS_A)
    if relation not in Relation.values:
        raise BadRequest("unknown relation")
    return Layer(project, relation)
