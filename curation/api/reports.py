"""A study's answers and figures."""

from typing import Any

from django.db.models import F, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from curation.api.access import InProject
from curation.api.paging import Listing, Paged
from curation.models import Answer, Judgment, Reason, Study
from curation.permissions import Permission, check
from curation.queries.studies import current_items, shown_studies, study_report
from pipeline.evaluation.agreement import Agreement


class JudgmentSerializer(serializers.Serializer):
    item = serializers.IntegerField(source="number")
    annotator = serializers.CharField(source="panelist.code")
    child = serializers.CharField(source="item.child")
    parent: Any = serializers.CharField(source="item.parent")
    answer = serializers.ChoiceField(["", *Answer.values])
    reason = serializers.ChoiceField(["", *Reason.values])
    adjudicated = serializers.ChoiceField(["", *Answer.values], source="item.ruling")


class JudgmentFilters(Paged):
    answer = serializers.ChoiceField(Answer.choices, required=False)


class FigureSerializer(serializers.Serializer):
    value = serializers.FloatField(allow_null=True, help_text="Null if it is undefined, and `note` then says why.")
    n = serializers.IntegerField()
    interval = serializers.ListField(child=serializers.FloatField(), allow_null=True, help_text="95%, low and high.")
    note = serializers.CharField()


class PrecisionSerializer(serializers.Serializer):
    name = serializers.CharField()
    population = serializers.IntegerField()
    sampled = serializers.IntegerField()
    by_majority = FigureSerializer()
    without_undecided = FigureSerializer()
    adjudicated = FigureSerializer()
    breakdowns = serializers.DictField(child=serializers.DictField(child=FigureSerializer()))
    unjudged_strata = serializers.ListField(child=serializers.CharField())


class AgreementSerializer(serializers.Serializer):
    observed = FigureSerializer()
    unanimous = FigureSerializer()
    fleiss_kappa = FigureSerializer()
    krippendorff_alpha = FigureSerializer()
    gwet_ac1 = FigureSerializer()
    cohen_kappa = serializers.SerializerMethodField(help_text="By pair of annotators, such as “A1 A2”.")
    notes = serializers.ListField(child=serializers.CharField())

    @extend_schema_field(serializers.DictField(child=FigureSerializer()))
    def get_cohen_kappa(self, agreement: Agreement) -> dict[str, Any]:
        return {" ".join(pair): FigureSerializer(figure).data for pair, figure in agreement.cohen_kappa.items()}


class VerbSerializer(serializers.Serializer):
    name = serializers.CharField()
    templates = serializers.IntegerField()
    correct = serializers.FloatField(allow_null=True, help_text="The yield.")
    precision = serializers.FloatField(allow_null=True, help_text="The mean of the annotators' own.")
    majority_precision = serializers.FloatField(allow_null=True)


class YieldsSerializer(serializers.Serializer):
    verbs = VerbSerializer(many=True)
    mean = VerbSerializer()


class ResultsSerializer(serializers.Serializer):
    yields = YieldsSerializer(allow_null=True, help_text="Only in a study of templates.")
    sources = PrecisionSerializer(many=True)
    agreement = AgreementSerializer()
    items = serializers.IntegerField()
    answers = serializers.IntegerField()
    missing = serializers.IntegerField()
    unsure = serializers.IntegerField()
    unjudged = serializers.IntegerField()
    undecided = serializers.IntegerField()
    disputed = serializers.IntegerField()
    adjudicated = serializers.IntegerField()


class _Reading(InProject):
    def study(self) -> Study:
        study = get_object_or_404(shown_studies(self.project), pk=self.kwargs["study_id"])
        if not study.answers_are_shared:
            check(self.role, Permission.MANAGE)
        return study


class Judgments(_Reading, Listing):
    """Everyone's answers, without names, comments or times. Until the study is closed, only owners see them."""

    serializer_class = JudgmentSerializer
    query = JudgmentFilters

    def rows(self, **filters: Any) -> QuerySet:
        judgments = Judgment.objects.filter(item__in=current_items(self.study()), **filters)
        return judgments.select_related("item", "panelist").annotate(number=F("item__number") + 1)


class Results(_Reading):
    """Precision and agreement. Until the study is closed, only owners see them."""

    serializer_class = ResultsSerializer

    def get(self, request: Request, project_id: int, study_id: int) -> Response:
        return self.show(study_report(self.study()))
