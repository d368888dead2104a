"""What the pages of term roles share."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.urls import reverse

from curation.models import Project, RoleAnalysis
from curation.permissions import Permission
from curation.queries.roles import analysis_on_show, is_outdated, latest_analysis, result_of
from curation.views.access import Request, View, in_project
from curation.views.roles_jobs import form_page
from pipeline.roles.findings import nearest_radius
from pipeline.roles.regions import LARGEST_RADIUS, RADIUS, RADIUS_STEP


@dataclass(frozen=True)
class Link:
    label: str
    url: str
    size: int
    is_compared: bool
    is_current: bool
    narrower: int


class Page:
    def __init__(self, request: Request, analysis: RoleAnalysis) -> None:
        self.project, self.analysis, self.result = request.project, analysis, result_of(analysis)
        self.radius, self.all_words = _radius(request), "all" in request.GET
        self.zoom = 2 if "zoom" in request.GET else 1
        self._url = reverse("roles", args=[self.project.pk])

    @property
    def settings(self) -> dict[str, object]:
        """What stays the same from one node to the next."""
        switches: dict[str, object] = {name: 1 for name, on in (("all", self.all_words), ("zoom", self.zoom > 1)) if on}
        return switches | ({"radius": self.radius} if self.radius != RADIUS else {})

    def url(self, node: int, **more: object) -> str:
        return f"{self._url}?{urlencode({'node': self.result.hierarchy.ids[node]} | self.settings | more)}"

    def link(self, node: int, current: int | None = None) -> Link:
        nodes = self.result.hierarchy
        narrower = int(nodes.children.indptr[node + 1] - nodes.children.indptr[node])
        size, is_compared = int(nodes.sizes[node]), bool(self.result.compared[node])
        return Link(nodes.labels[node], self.url(node), size, is_compared, node == current, narrower)

    def context(self) -> dict[str, Any]:
        latest = latest_analysis(self.project)
        return {
            "analysis": self.analysis,
            "latest": latest if latest != self.analysis else None,
            "is_outdated": is_outdated(self.analysis),
            "units": self.result.units,
            "total": self.result.roles.occurrences.matrix.shape[0],
            "nodes": "concepts" if self.analysis.in_taxonomy else "categories",
            "compared": len(self.result.findings.compared),
            "alike_count": len(self.result.findings.alike),
            "settings": urlencode(self.settings),
            "is_zoomed": self.zoom > 1,
            "all_words": self.all_words,
            "radius": {"value": self.radius, "largest": LARGEST_RADIUS, "step": RADIUS_STEP},
        }


def analysed(view: Callable[[Request, Page], HttpResponse]) -> View:
    """Until there is an analysis, each page offers to make one."""

    @in_project(Permission.READ)
    @wraps(view)
    def guarded(request: Request, project: Project) -> HttpResponse:
        analysis = analysis_on_show(project)
        return view(request, Page(request, analysis)) if analysis else form_page(request)

    return guarded


def _radius(request: Request) -> float:
    try:
        radius = float(request.GET.get("radius") or RADIUS)
    except ValueError:
        radius = math.nan
    if not 0 <= radius <= LARGEST_RADIUS:
        raise BadRequest(f"radius must be from 0 to {LARGEST_RADIUS}")
    return nearest_radius(radius)
