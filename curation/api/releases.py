from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from curation.actions.releases import publish_release
from curation.api.access import InProject
from curation.api.paging import Listing, Paged
from curation.models import Release
from curation.permissions import Permission


class ReleaseSerializer(serializers.ModelSerializer):
    class Meta:
        model = Release
        fields = read_only_fields = ("id", "name", "notes", "licence", "actor_name", "issued", "concepts", "edges")


class ReleaseFilters(Paged):
    name = serializers.CharField(required=False)


class NewRelease(serializers.Serializer):
    name = serializers.CharField()
    notes = serializers.CharField(required=False, allow_blank=True)


class Releases(InProject, Listing):
    serializer_class = ReleaseSerializer
    query = ReleaseFilters
    writing = Permission.MANAGE

    def rows(self, **filters: Any) -> QuerySet:
        return self.project.releases.filter(**filters).defer("snapshot")

    @extend_schema(request=NewRelease, responses={201: ReleaseSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Freeze what has been accepted. A release never changes."""
        return self.show(publish_release(self.project, **self.sent(NewRelease), actor=self.user), 201)


class OneRelease(InProject):
    serializer_class = ReleaseSerializer

    def get(self, request: Request, project_id: int, release_id: int) -> Response:
        return self.show(get_object_or_404(self.project.releases.defer("snapshot"), pk=release_id))
