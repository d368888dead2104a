"""A marking term is added to the taxonomy with the decisions `add` and `label`."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from curation import tasks
from curation.actions.roles import cancel_analysis, start_analysis
from curation.actions.terms import set_struck_by_name
from curation.api import role_shapes as shapes
from curation.api.access import InProject
from curation.api.paging import Listing
from curation.api.shapes import JOB_FIELDS
from curation.formats.roles import MEDIA_TYPES, role_table
from curation.models import RoleAnalysis
from curation.queries.roles import Result, analysis_on_show, result_of
from pipeline.roles.occurrences import Kind


class RoleAnalysisSerializer(serializers.ModelSerializer):
    class Meta:
        model = RoleAnalysis
        fields = read_only_fields = (
            "number", *JOB_FIELDS, "reach", "in_taxonomy", "relation", "unit", "table_name", "stage", "stage_done",
            "warnings",
        )  # fmt: skip


class RoleAnalyses(InProject, Listing):
    serializer_class = RoleAnalysisSerializer
    parser_classes = [*InProject.parser_classes, MultiPartParser]

    def rows(self, **filters: Any) -> QuerySet:
        return self.project.role_analyses.defer("table")

    @extend_schema(request=shapes.NewRoleAnalysis, responses={202: RoleAnalysisSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Start an analysis of term roles, and poll it until it has ended. It then replaces the one before."""
        analysis = start_analysis(self.project, **self.sent(shapes.NewRoleAnalysis), actor=self.user)
        tasks.start(analysis)
        return self.show(analysis, 202)


class OneRoleAnalysis(InProject):
    serializer_class = RoleAnalysisSerializer

    def get(self, request: Request, project_id: int, number: int) -> Response:
        return self.show(get_object_or_404(self.project.role_analyses.defer("table"), number=number))


class RoleCancellation(InProject):
    serializer_class = RoleAnalysisSerializer

    @extend_schema(request=None)
    def post(self, request: Request, project_id: int, number: int) -> Response:
        cancel_analysis(get_object_or_404(self.project.role_analyses, number=number), actor=self.user)
        return self.show(self.project.role_analyses.get(number=number))


class _OfResult(InProject):
    @property
    def result(self) -> Result:
        return result_of(analysis_on_show(self.project))


class RoleFindings(_OfResult):
    """The latest finished analysis: its nodes that have enough documents, its transitions, and its alike siblings."""

    serializer_class = shapes.RoleSurvey
    query = shapes.AtRadius

    def get(self, request: Request, project_id: int) -> Response:
        radius, result = self.asked()["radius"], self.result
        nodes, found = result.hierarchy, result.findings
        return self.show(
            {
                "unit": result.units,
                "nodes": [
                    {"node": nodes.ids[e], "path": nodes.path(e), "size": nodes.sizes[e]} for e in found.compared
                ],
                "transitions": found.transitions_at(radius),
                "alike": [vars(e) | {"first": nodes.ids[e.first], "second": nodes.ids[e.second]} for e in found.alike],
            }
        )


class RoleTerms(_OfResult):
    """A node's terms, from the highest δ down, without the stopwords of English."""

    serializer_class = shapes.NodeTerms
    query = shapes.TermsWanted

    def get(self, request: Request, project_id: int) -> Response:
        asked = self.asked()
        [contrast] = self.result.contrasts(asked["node"])
        wanted = contrast.kinds != Kind.GLOBAL_STOPWORD
        if "role" in asked:
            wanted &= contrast.regions(asked["radius"]) == shapes.ROLES.index(asked["role"])
        points = contrast.points(contrast.by_delta(wanted)[: asked["limit"]], asked["radius"])
        return self.show(vars(contrast.sides) | {"count": wanted.sum(), "terms": points})


class RoleFeatures(_OfResult):
    """The selected features of a node, or of all nodes, as a table."""

    query = shapes.FeaturesWanted

    @extend_schema(responses={(200, each): OpenApiTypes.ANY for each in MEDIA_TYPES.values()})
    def get(self, request: Request, project_id: int) -> HttpResponse:
        asked, result = self.asked(), self.result
        contrasts, extension = result.contrasts(asked.get("node")), asked["format"]
        data = role_table(result.roles, contrasts, asked["radius"], extension, selected=True)
        return HttpResponse(data, MEDIA_TYPES[extension])


class Stopwords(InProject):
    serializer_class = shapes.StruckByName

    def put(self, request: Request, project_id: int) -> Response:
        """Strike a term out of later runs, or restore it, whether or not a run has listed it."""
        sent = self.sent(shapes.StruckByName)
        set_struck_by_name(self.project, **sent, actor=self.user)
        return self.show(sent)


urlpatterns = [
    path("", RoleAnalyses.as_view(), name="role-analyses"),
    path("<id:number>/", OneRoleAnalysis.as_view(), name="role-analysis"),
    path("<id:number>/cancel/", RoleCancellation.as_view(), name="cancel-role-analysis"),
    path("findings/", RoleFindings.as_view(), name="role-findings"),
    path("terms/", RoleTerms.as_view(), name="role-terms"),
    path("features/", RoleFeatures.as_view(), name="role-features"),
    path("stopwords/", Stopwords.as_view(), name="role-stopwords"),
]
