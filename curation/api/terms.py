from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from curation.actions.terms import add_terms, set_roots, set_struck
from curation.api.access import InProject
from curation.api.fields import Line
from curation.api.paging import Listing, Paged
from curation.models import Term
from curation.queries.terms import FILTERS, listed_terms
from pipeline import limits
from pipeline.terms.keys import fold


class TermSerializer(serializers.ModelSerializer):
    score = serializers.FloatField(help_text="In the latest run.")
    frequency = serializers.IntegerField(allow_null=True)

    class Meta:
        model = Term
        fields = read_only_fields = ("id", "key", "label", "given", "is_root", "struck", "score", "frequency")


class TermFilters(Paged):
    show = serializers.ChoiceField(list(FILTERS.items()), default="used")
    q = serializers.CharField(source="text", max_length=200, required=False, help_text="Part of the term.")


class Labels(serializers.Serializer):
    labels = serializers.ListField(child=Line(max_length=limits.TERM_CHARACTERS), max_length=limits.GIVEN_TERMS)

    def validate_labels(self, labels: list[str]) -> list[str]:
        """One character can fold to eighteen, and it is the folded form that a term is stored by."""
        if any(len(fold(label)) > limits.LABEL_CHARACTERS for label in labels):
            raise serializers.ValidationError("A term is too long.")
        return labels


class GivenTerms(Labels):
    only = serializers.BooleanField(required=False, help_text="Whether runs are to use the given terms alone.")


class Added(serializers.Serializer):
    added = serializers.IntegerField(help_text="Variants of one term count once.")


class Strike(serializers.Serializer):
    struck = serializers.BooleanField()


class Terms(InProject, Listing):
    """The terms that the next run starts from."""

    serializer_class = TermSerializer
    query = TermFilters

    def rows(self, **filters: Any) -> QuerySet:
        return listed_terms(self.project, **filters)

    @extend_schema(request=GivenTerms, responses=Added)
    def post(self, request: Request, project_id: int) -> Response:
        """Add terms, in your own spelling."""
        return Response({"added": add_terms(self.project, **self.sent(GivenTerms), actor=self.user)})


class OneTerm(InProject):
    serializer_class = Strike

    def put(self, request: Request, project_id: int, term_id: int) -> Response:
        """Strike the term out of later runs, or restore it."""
        term = get_object_or_404(self.project.terms, pk=term_id)
        set_struck(term, **self.sent(Strike), actor=self.user)
        return self.show(term)


class Roots(InProject):
    """The top concepts of the next run. With none, it finds its own."""

    serializer_class = Labels

    def get(self, request: Request, project_id: int) -> Response:
        roots = self.project.terms.filter(is_root=True).order_by("key")
        return self.show({"labels": roots.values_list("label", flat=True)})

    def put(self, request: Request, project_id: int) -> Response:
        """Replace the top concepts of the next run."""
        set_roots(self.project, **self.sent(Labels), actor=self.user)
        return self.get(request, project_id)
