from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from curation import tasks
from curation.actions.runs import cancel_run, start_run
from curation.api.access import InProject
from curation.api.fields import Number, Share
from curation.api.paging import Listing, Paged
from curation.api.shapes import JOB_FIELDS
from curation.models import JobState, Relation, Run, RunKind
from pipeline import limits
from pipeline.proposal import Method, Recovery, Settings


class RunSerializer(serializers.ModelSerializer):
    class Meta:
        model = Run
        fields = read_only_fields = (
            "number", "kind", "relation", *JOB_FIELDS, "stage", "stage_done", "settings", "versions", "counts",
            "wiki", "warning",
        )  # fmt: skip


class RunFilters(Paged):
    state = serializers.ChoiceField(JobState.choices, required=False)


class NewRun(serializers.Serializer):
    kind = serializers.ChoiceField(RunKind.choices, default=RunKind.TAXONOMY.value)
    relation = serializers.ChoiceField(Relation.choices, default=Settings.relation.value)
    method = serializers.ChoiceField([each.value for each in Method], default=Settings.method.value)
    recovery = serializers.ChoiceField([each.value for each in Recovery], default=Settings.recovery.value)
    term_count = Number(
        min_value=1, max_value=limits.GIVEN_TERMS, required=False, help_text="By default, to suit the corpus."
    )
    domain_threshold = Share(default=Settings.domain_threshold)
    iterations = Number(min_value=1, max_value=limits.ITERATIONS, default=Settings.iterations)


class Runs(InProject, Listing):
    serializer_class = RunSerializer
    query = RunFilters

    def rows(self, **filters: Any) -> QuerySet:
        return self.project.runs.filter(**filters).defer("terminology")

    @extend_schema(request=NewRun, responses={202: RunSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Start a run. It works in the background, so poll it until it has ended."""
        sent = self.sent(NewRun)
        run = start_run(self.project, RunKind(sent["kind"]), Settings.from_plain(sent), actor=self.user)
        tasks.start(run)
        return self.show(run, 202)


class OneRun(InProject):
    serializer_class = RunSerializer

    def get(self, request: Request, project_id: int, number: int) -> Response:
        return self.show(get_object_or_404(self.project.runs.defer("terminology"), number=number))


class Cancellation(InProject):
    serializer_class = RunSerializer

    @extend_schema(request=None)
    def post(self, request: Request, project_id: int, number: int) -> Response:
        run = get_object_or_404(self.project.runs, number=number)
        cancel_run(run, actor=self.user)
        run.refresh_from_db()
        return self.show(run)
