from typing import Any

from django.db.models import QuerySet
from django.forms import model_to_dict
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from curation.actions.projects import create_project, describe_project
from curation.api.access import InProject
from curation.api.fields import Line
from curation.api.paging import Listing
from curation.models import Project, Role
from curation.permissions import Permission


class MembershipSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="project_id")
    title = serializers.CharField(source="project.title")
    role = serializers.ChoiceField(Role.choices)


class ProjectSerializer(serializers.ModelSerializer):
    class Meta:
        model = Project
        fields = read_only_fields = (
            "id", "title", "description", "language", "base_iri", "licence", "only_given_terms", "created",
        )  # fmt: skip


class Details(serializers.Serializer):
    title = Line(max_length=200)
    description = Line(max_length=2000, required=False, allow_blank=True)
    base_iri = serializers.CharField(required=False, allow_blank=True, help_text="Fixed once there are concepts.")
    licence = Line(max_length=500, required=False, allow_blank=True)
    language = Line(max_length=35, required=False, help_text="`en` by default. Fixed once there are concepts.")


class ChangedDetails(Details):
    title = Line(max_length=200, required=False)


class Projects(Listing):
    """Your projects, with your role in each."""

    serializer_class = MembershipSerializer
    key = "project_id"

    def rows(self, **filters: Any) -> QuerySet:
        return self.user.open_memberships

    @extend_schema(request=Details, responses={201: ProjectSerializer})
    def post(self, request: Request) -> Response:
        """Create a project, which you own."""
        return Response(ProjectSerializer(create_project(**self.sent(Details), actor=self.user)).data, 201)


class OneProject(InProject):
    serializer_class = ProjectSerializer
    writing = Permission.MANAGE

    def get(self, request: Request, project_id: int) -> Response:
        return self.show(self.project)

    @extend_schema(request=ChangedDetails)
    def patch(self, request: Request, project_id: int) -> Response:
        details = model_to_dict(self.project, list(Details().fields)) | self.sent(ChangedDetails)
        describe_project(self.project, **details, actor=self.user)
        self.project.refresh_from_db()
        return self.show(self.project)
