from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from curation.actions.history import AlreadyDone
from curation.api.access import InProject
from curation.api.fields import Number
from curation.api.paging import Listing, Paged
from curation.api.verbs import VERBS
from curation.models import ChangeSet, Verb

_VERBS = {verb.name: verb for verb in VERBS}
_SHAPES: dict[str, Any] = {verb.name: verb.shape for verb in VERBS}


class DecisionSerializer(serializers.ModelSerializer):
    kind = serializers.ChoiceField(Verb.choices, source="verb")

    class Meta:
        model = ChangeSet
        fields = read_only_fields = (
            "id",
            "kind",
            "summary",
            "actor_name",
            "at",
            "request_id",
            "edge",
            "concept",
            "undoes",
        )


class DecisionFilters(Paged):
    kind = serializers.ChoiceField(Verb.choices, source="verb", required=False)
    actor_name = serializers.CharField(required=False)
    edge = Number(required=False)
    concept = Number(source="concepts", required=False)


class _Named(serializers.Serializer):
    verb = serializers.ChoiceField(list(_VERBS))


class Deciding(InProject):
    def decided(self, action: Callable[..., ChangeSet], *arguments: Any, **values: Any) -> Response:
        try:
            record = action(*arguments, **values, actor=self.user)
        except AlreadyDone as retry:
            record = retry.record
        return Response(DecisionSerializer(record).data, 201)


class Decisions(Deciding, Listing):
    """The project's history: every decision and other change, the oldest first."""

    serializer_class = DecisionSerializer
    query = DecisionFilters

    def rows(self, **filters: Any) -> QuerySet:
        return self.project.change_sets.filter(**filters)

    @extend_schema(request=PolymorphicProxySerializer("Decision", _SHAPES, "verb"), responses={201: DecisionSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Decide on edges, or edit a concept. A repeated `request_id` changes nothing, and gets the first answer."""
        verb = _VERBS[self.sent(_Named)["verb"]]
        arguments = self.sent(_SHAPES[verb.name]) | ({"project": self.project} if verb.takes_project else {})
        del arguments["verb"]
        return self.decided(verb.action, **arguments)
