"""All that an annotator can reach. A card is known by its position alone, since ids would tell how it was drawn."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from curation.actions.judging import judge
from curation.api.access import InProject
from curation.api.paging import Listing, Paged
from curation.models import Answer, Panelist, Phase, Reason
from curation.models.studies import Kind
from curation.permissions import Permission
from curation.queries.studies import current_judgments, shown_studies
from pipeline import limits


class AssignmentSerializer(serializers.Serializer):
    study = serializers.IntegerField(source="study_id")
    title = serializers.CharField(source="study.title")
    kind = serializers.ChoiceField(Kind.choices, source="study.kind")
    guidelines = serializers.CharField(source="study.guidelines")
    phase = serializers.ChoiceField(Phase.choices, source="study.phase")


class CardSerializer(serializers.Serializer):
    position = serializers.IntegerField()
    is_pilot = serializers.BooleanField()
    child = serializers.CharField(source="item.child", help_text="Or the template.")
    parent: Any = serializers.CharField(source="item.parent", help_text="Or the pivot.")
    quotation = serializers.CharField(source="item.quotation")
    answer = serializers.ChoiceField(["", *Answer.values])
    reason = serializers.ChoiceField(["", *Reason.values])
    comment = serializers.CharField()


class CardFilters(Paged):
    answered = serializers.BooleanField(required=False)


class Answering(serializers.Serializer):
    is_pilot = serializers.BooleanField(help_text="As on the card, so that a late answer can't land on another.")
    answer = serializers.ChoiceField(Answer.choices)
    reason = serializers.ChoiceField(Reason.choices, required=False)
    comment = serializers.CharField(max_length=limits.ANSWER_COMMENT_CHARACTERS, required=False, allow_blank=True)


class _Judging(InProject):
    reading = writing = Permission.ENTER

    def panels(self) -> QuerySet[Panelist]:
        return self.user.panels.filter(study__in=shown_studies(self.project)).select_related("study")


class Assignments(_Judging, Listing):
    """The studies in which you have cards to judge."""

    serializer_class = AssignmentSerializer
    key = "study_id"

    def rows(self, **filters: Any) -> QuerySet:
        return self.panels()


class Cards(_Judging, Listing):
    """Your own cards, in your own order: the pilot's while it lasts, and none once the study is closed."""

    serializer_class = CardSerializer
    query = CardFilters
    key = "position"

    def rows(self, answered: bool | None = None, **filters: Any) -> QuerySet:
        panelist = get_object_or_404(self.panels(), study=self.kwargs["study_id"])
        cards = current_judgments(panelist).select_related("item")
        if answered is not None:
            cards = cards.exclude(answer="") if answered else cards.filter(answer="")
        return cards.none() if panelist.study.phase == Phase.CLOSED else cards


class OneCard(_Judging):
    serializer_class = CardSerializer

    @extend_schema(request=Answering)
    def put(self, request: Request, project_id: int, study_id: int, position: int) -> Response:
        """Give or change your answer."""
        panelist, sent = get_object_or_404(self.panels(), study=study_id), self.sent(Answering)
        card = get_object_or_404(panelist.judgments, is_pilot=sent.pop("is_pilot"), position=position)
        judge(card, Answer(sent.pop("answer")), **sent, actor=self.user)
        return self.show(card)
