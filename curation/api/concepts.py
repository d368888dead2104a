from typing import Any

from django.db.models import Q, QuerySet, prefetch_related_objects
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from curation.api.access import InProject
from curation.api.paging import Listing, Paged
from curation.api.shapes import CreditSerializer
from curation.models import Concept, Label, Mapping, Note, Project, Retirement
from curation.queries.hierarchy import related_to
from curation.queries.web import note_credits
from pipeline.terms.keys import fold


class LabelSerializer(serializers.ModelSerializer):
    class Meta:
        model = Label
        fields = read_only_fields = ("id", "kind", "language", "text")


class NoteSerializer(serializers.ModelSerializer):
    credit = CreditSerializer(allow_null=True)

    class Meta:
        model = Note
        fields = read_only_fields = ("id", "kind", "language", "text", "source", "credit")


class MappingSerializer(serializers.ModelSerializer):
    class Meta:
        model = Mapping
        fields = read_only_fields = ("id", "kind", "iri")


class LinkSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    concept = serializers.IntegerField()


class ConceptSerializer(serializers.ModelSerializer):
    retired = serializers.ChoiceField(["", *Retirement.values])
    labels = LabelSerializer(many=True)
    notes = NoteSerializer(many=True)
    mappings = MappingSerializer(many=True)
    related = LinkSerializer(many=True)

    class Meta:
        model = Concept
        fields = read_only_fields = (
            "id", "iri", "label", "version", "released", "retired", "replacement", "is_top", "broader_count",
            "narrower_count", "is_top_whole", "whole_count", "part_count", "labels", "notes", "mappings", "related",
        )  # fmt: skip


class ConceptFilters(Paged):
    q = serializers.CharField(max_length=200, required=False, help_text="Part of any label, in any case or accents.")
    iri = serializers.CharField(required=False)
    is_top = serializers.BooleanField(required=False)
    unplaced = serializers.BooleanField(
        required=False, help_text="Neither a top concept nor under one that is broader."
    )
    retired = serializers.ChoiceField(Retirement.choices, required=False, help_text="By default these are left out.")


class Concepts(InProject, Listing):
    serializer_class = ConceptSerializer
    query = ConceptFilters

    def rows(self, q: str = "", unplaced: bool | None = None, **filters: Any) -> QuerySet:
        concepts = self.project.concepts.filter(visible="retired" not in filters, **filters)
        if q:
            labelled = Label.objects.filter(folded__contains=fold(q))
            concepts = concepts.filter(Q(folded__contains=fold(q)) | Q(pk__in=labelled.values("concept")))
        if unplaced is not None:
            parentless = Q(broader_count=0, is_top=False)
            concepts = concepts.filter(parentless if unplaced else ~parentless)
        return concepts

    def complete(self, page: list[Any]) -> list[Any]:
        return _described(self.project, page)


class OneConcept(InProject):
    serializer_class = ConceptSerializer

    def get(self, request: Request, project_id: int, concept_id: int) -> Response:
        return self.show(*_described(self.project, [get_object_or_404(self.project.concepts, pk=concept_id)]))


def _described(project: Project, concepts: list[Any]) -> list[Any]:
    prefetch_related_objects(concepts, "labels", "notes", "mappings")
    _credit(project, [note for concept in concepts for note in concept.notes.all()])
    links: dict[int, list[dict[str, int]]] = {}
    for pk, first, second in related_to([each.pk for each in concepts]).values_list("pk", "first", "second"):
        links.setdefault(first, []).append({"id": pk, "concept": second})
        links.setdefault(second, []).append({"id": pk, "concept": first})
    for concept in concepts:
        concept.related = links.get(concept.pk, [])
    return concepts


def _credit(project: Project, notes: list[Any]) -> None:
    credit_of = note_credits(project, {each.source for each in notes if each.source})
    for note in notes:
        note.credit = credit_of(note.source, note.text)
