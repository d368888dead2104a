from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from curation.actions.sampling import Design, create_study
from curation.actions.studies import advance
from curation.api.access import InProject
from curation.api.fields import Line, Number, Row
from curation.api.paging import Listing
from curation.models import Phase, Strata, Study, User
from curation.permissions import Permission
from curation.queries.studies import shown_studies
from pipeline import limits


class StudySerializer(serializers.ModelSerializer):
    class Meta:
        model = Study
        fields = read_only_fields = (
            "id", "title", "kind", "phase", "guidelines", "seed", "strata", "judges_per_item", "shows_quotations",
            "created",
        )  # fmt: skip


class NewStudy(serializers.Serializer):
    title = Line(max_length=200)
    runs = serializers.ListField(child=Row("runs", "number"), max_length=100, default=list, help_text="Their numbers.")
    pivots = serializers.ListField(
        child=Row("pivots", "number"), max_length=200, default=list, help_text="Their numbers, in place of runs."
    )
    annotators = serializers.ListField(child=serializers.CharField(), max_length=1000, help_text="Members' usernames.")
    size = Number(
        min_value=1, max_value=limits.SAMPLE_SIZE, help_text="Edges from each run, or templates from each pivot."
    )
    judges_per_item = Number(min_value=1, max_value=limits.JUDGES_PER_ITEM)
    seed = Number(max_value=limits.SEED)
    strata = serializers.ChoiceField(Strata.choices, default=Design.strata)
    pilot_size = Number(max_value=limits.PILOT_SIZE, default=Design.pilot_size)
    shows_quotations = serializers.BooleanField(default=Design.shows_quotations)
    guidelines = serializers.CharField(max_length=limits.GUIDELINES_CHARACTERS, required=False, allow_blank=True)

    def validate_annotators(self, names: list[str]) -> list[User]:
        members = User.objects.filter(memberships__project=self.context["view"].project, username__in=names)
        if len(members) < len(set(names)):
            raise serializers.ValidationError("Every annotator must be a member of the project.")
        return list(members.order_by("username"))


class Advance(serializers.Serializer):
    seen = serializers.ChoiceField(Phase.choices, help_text="The phase as you last read it. A stale one gets 409.")


class Studies(InProject, Listing):
    serializer_class = StudySerializer
    writing = Permission.MANAGE

    def rows(self, **filters: Any) -> QuerySet:
        return shown_studies(self.project)

    @extend_schema(request=NewStudy, responses={201: StudySerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Draw a sample of edges or templates, and deal it out to annotators."""
        return self.show(create_study(self.project, Design(**self.sent(NewStudy)), actor=self.user), 201)


class NextPhase(InProject):
    serializer_class = StudySerializer
    writing = Permission.MANAGE

    @extend_schema(request=Advance)
    def post(self, request: Request, project_id: int, study_id: int) -> Response:
        """End the pilot, close the study or reopen it, whichever follows."""
        study = get_object_or_404(shown_studies(self.project), pk=study_id)
        advance(study, **self.sent(Advance), actor=self.user)
        return self.show(study)
