from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from curation import tasks
from curation.actions.web import cancel_harvest, set_web_access, start_harvest
from curation.api.access import InProject
from curation.api.corpus import DocumentSerializer
from curation.api.fields import Line, Number
from curation.api.paging import Listing
from curation.api.shapes import JOB_FIELDS
from curation.models import Harvest, Project
from curation.permissions import Permission
from curation.queries.web import is_on, wiki_host
from pipeline.web import categories


class WebSwitchSerializer(serializers.Serializer):
    on = serializers.BooleanField()
    host = serializers.CharField(read_only=True, help_text="Where terms go. Only the administrator can change it.")


class HarvestSerializer(serializers.ModelSerializer):
    run = serializers.IntegerField(source="run.number", allow_null=True, help_text="The run that learns from it.")

    class Meta:
        model = Harvest
        fields = read_only_fields = (
            "id", *JOB_FIELDS, "category", "depth", "most_articles", "found", "fetched", "warning", "run",
        )  # fmt: skip


class NewHarvest(serializers.Serializer):
    category = Line(max_length=1000, help_text="Its name or address.")
    depth = Number(max_value=categories.DEEPEST, default=categories.USUAL_DEPTH, help_text="Levels of subcategories.")
    most_articles = Number(min_value=1, max_value=categories.MOST_ARTICLES, default=categories.USUAL_ARTICLES)


class WebSwitch(InProject):
    """Whether the project's terms may be sent to the site's wiki."""

    serializer_class = WebSwitchSerializer
    writing = Permission.MANAGE

    def get(self, request: Request, project_id: int) -> Response:
        return self.show({"on": is_on(self.project), "host": wiki_host()})

    def put(self, request: Request, project_id: int) -> Response:
        """While it is on, each run sends its terms to the wiki, and editors may fetch categories."""
        set_web_access(self.project, **self.sent(WebSwitchSerializer), actor=self.user)
        return self.get(request, project_id)


class LatestHarvest(InProject):
    """The latest fetching of a category."""

    serializer_class = HarvestSerializer

    def get(self, request: Request, project_id: int) -> Response:
        return self.show(_latest(self.project))

    @extend_schema(request=NewHarvest, responses={202: HarvestSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Add a category's articles as documents, and learn. Poll it until it has ended, and then poll its run."""
        job = start_harvest(self.project, **self.sent(NewHarvest), actor=self.user)
        tasks.start(job)
        return self.show(job, 202)


class HarvestCancellation(InProject):
    serializer_class = HarvestSerializer

    @extend_schema(request=None)
    def post(self, request: Request, project_id: int) -> Response:
        cancel_harvest(self.project, actor=self.user)
        return self.show(_latest(self.project))


class LookedUpPages(InProject, Listing):
    """The leads that a run looked up and used. Each can be read and withdrawn as a document."""

    serializer_class = DocumentSerializer

    def rows(self, **filters: Any) -> QuerySet:
        run = get_object_or_404(self.project.runs, number=self.kwargs["number"])
        return run.pages.select_related("page").defer("text")


def _latest(project: Project) -> Harvest:
    if latest := project.harvests.order_by("pk").last():
        return latest
    raise Http404("No category has been fetched.")


urlpatterns = [
    path("", WebSwitch.as_view(), name="web"),
    path("harvest/", LatestHarvest.as_view(), name="harvest"),
    path("harvest/cancel/", HarvestCancellation.as_view(), name="cancel-harvest"),
    path("runs/<id:number>/pages/", LookedUpPages.as_view(), name="web-pages"),
]
