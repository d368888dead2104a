"""Pivots, their templates, and the pairs of concepts that they relate."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from curation import tasks
from curation.actions.entailment import cancel_pivot, start_pivot
from curation.actions.templates import decide_pair, decide_template
from curation.api.access import InProject
from curation.api.fields import Limit, Line, Number, RequestId, Row
from curation.api.history import Deciding, DecisionSerializer
from curation.api.paging import Listing
from curation.api.shapes import JOB_FIELDS
from curation.models import Pivot, Standing
from curation.queries.entailment import findings, on_show, with_examples
from curation.queries.pairs import pairs_by_state, shown_pairs
from pipeline.entailment.pivots import LONGEST_VERB

_EXAMPLES = 5


class PivotSerializer(serializers.ModelSerializer):
    class Meta:
        model = Pivot
        fields = read_only_fields = (
            "number", "verb", "wording", *JOB_FIELDS, "stage", "stage_done", "survivors", "anchors", "suggestions",
        )  # fmt: skip


class NewPivot(serializers.Serializer):
    verb = Line(max_length=LONGEST_VERB, allow_blank=True, default="", help_text="With none, it only suggests verbs.")


class StatementSerializer(serializers.Serializer):
    quotation = serializers.CharField()
    document = serializers.IntegerField(source="document_id")
    paragraph = serializers.IntegerField()


class TemplateSerializer(serializers.Serializer):
    position = serializers.IntegerField(source="rank")
    wording = serializers.CharField()
    state = serializers.ChoiceField(Standing.choices)
    anchor_sets = serializers.IntegerField()
    sentences = serializers.IntegerField()
    examples = StatementSerializer(many=True)


class PairSerializer(serializers.Serializer):
    x = serializers.IntegerField()
    y = serializers.IntegerField()
    x_label = serializers.CharField()
    y_label = serializers.CharField()
    sentences = serializers.IntegerField()
    examples = StatementSerializer(many=True)


class PairsSerializer(serializers.Serializer):
    count = serializers.IntegerField()
    results = PairSerializer(many=True)


class PairFilters(serializers.Serializer):
    state = serializers.ChoiceField(Standing.choices, default=Standing.PROPOSED.value)
    limit = Limit()
    offset = Number(default=0, help_text="A decided pair leaves the list, and the rest move up.")


class _Decision(serializers.Serializer):
    request_id = RequestId()


class TemplateDecision(_Decision):
    state = serializers.ChoiceField(Standing.choices)
    seen = serializers.ChoiceField(Standing.choices, help_text="The state as you last read it. A stale one gets 409.")


class PairDecision(_Decision):
    x = Row("concepts")
    y = Row("concepts")
    state = serializers.ChoiceField([Standing.ACCEPTED.value, Standing.REJECTED.value])


class Pivots(InProject, Listing):
    serializer_class = PivotSerializer

    def rows(self, **filters: Any) -> QuerySet:
        return self.project.pivots.all()

    @extend_schema(request=NewPivot, responses={202: PivotSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Start learning a verb's templates. It works in the background, so poll it until it has ended."""
        pivot = start_pivot(self.project, **self.sent(NewPivot), actor=self.user)
        tasks.start(pivot)
        return self.show(pivot, 202)


class _OfPivot(Deciding):
    def pivot(self) -> Pivot:
        return get_object_or_404(self.project.pivots, number=self.kwargs["number"])


class OnePivot(_OfPivot):
    serializer_class = PivotSerializer

    def get(self, request: Request, project_id: int, number: int) -> Response:
        return self.show(self.pivot())


class PivotCancellation(_OfPivot):
    serializer_class = PivotSerializer

    @extend_schema(request=None)
    def post(self, request: Request, project_id: int, number: int) -> Response:
        cancel_pivot(self.pivot(), actor=self.user)
        return self.show(self.pivot())


class Templates(_OfPivot, Listing):
    """Best first. Once the verb has been learned again, they are listed under the new number."""

    serializer_class = TemplateSerializer
    key = "rank"

    def rows(self, **filters: Any) -> QuerySet:
        return findings(self.pivot())

    def complete(self, page: list[Any]) -> list[Any]:
        return with_examples(page, _EXAMPLES)


class OneTemplate(_OfPivot):
    @extend_schema(request=TemplateDecision, responses={201: DecisionSerializer})
    def post(self, request: Request, project_id: int, number: int, position: int) -> Response:
        """Accept, reject or reopen a template."""
        finding = get_object_or_404(findings(self.pivot()), rank=position)
        return self.decided(decide_template, finding, **self.sent(TemplateDecision))


class Pairs(_OfPivot):
    """The concepts that the verb and its accepted templates relate, those with most sentences first."""

    serializer_class = PairsSerializer
    query = PairFilters

    def get(self, request: Request, project_id: int, number: int) -> Response:
        asked = self.asked()
        pairs = pairs_by_state(on_show(self.pivot()))[asked["state"]]
        page = pairs[asked["offset"] :][: asked["limit"]]
        return self.show({"count": len(pairs), "results": shown_pairs(page, _EXAMPLES)})

    @extend_schema(request=PairDecision, responses={201: DecisionSerializer})
    def post(self, request: Request, project_id: int, number: int) -> Response:
        """Accept a pair, which makes a `related` link, or reject it."""
        self.pivot()
        return self.decided(decide_pair, **self.sent(PairDecision))


urlpatterns = [
    path("", Pivots.as_view(), name="pivots"),
    path("<id:number>/", OnePivot.as_view(), name="pivot"),
    path("<id:number>/cancel/", PivotCancellation.as_view(), name="cancel-pivot"),
    path("<id:number>/templates/", Templates.as_view(), name="templates"),
    path("<id:number>/templates/<id:position>/", OneTemplate.as_view(), name="template"),
    path("<id:number>/pairs/", Pairs.as_view(), name="pairs"),
]
