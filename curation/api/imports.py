from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from curation import tasks
from curation.actions.imports import confirm_import, receive_vocabulary
from curation.api.access import InProject
from curation.api.fields import WholeFile
from curation.api.paging import Listing
from curation.api.shapes import JOB_FIELDS
from curation.formats.reading import READABLE
from curation.models import Import
from pipeline import limits


class RemarkSerializer(serializers.Serializer):
    what = serializers.CharField()
    count = serializers.IntegerField()
    examples = serializers.ListField(child=serializers.CharField())


class PreviewSerializer(serializers.Serializer):
    counts = serializers.DictField(child=serializers.IntegerField())
    languages = serializers.ListField(child=serializers.CharField())
    remarks = RemarkSerializer(many=True, help_text="Conflicts, and what is changed or not kept.")

    def to_representation(self, stored: dict[str, Any]) -> dict[str, Any]:
        remarks = [dict(zip(("what", "count", "examples"), each, strict=True)) for each in stored["remarks"]]
        return super().to_representation(stored | {"counts": dict(stored["counts"]), "remarks": remarks})


class ImportSerializer(serializers.ModelSerializer):
    preview = PreviewSerializer(allow_null=True)
    decision = serializers.IntegerField(source="record_id", allow_null=True, help_text="Undo it to undo the import.")

    class Meta:
        model = Import
        fields = read_only_fields = (
            "id", "name", "as_reference", *JOB_FIELDS, "preview", "awaits_confirmation", "confirmed", "decision",
        )  # fmt: skip


class NewImport(serializers.Serializer):
    file = WholeFile(limits.VOCABULARY_BYTES, help_text=f"One of {', '.join(READABLE)}.")
    context: Any = WholeFile(
        limits.VOCABULARY_BYTES, required=False, help_text="The JSON-LD context, if the file names a remote one."
    )
    as_reference = serializers.BooleanField(default=False, help_text="Count it only as evidence for later runs.")


class Choices(serializers.Serializer):
    separate = serializers.BooleanField(default=False, help_text="A label under several parents is several concepts.")
    match_labels = serializers.BooleanField(default=True, help_text="A learned concept of the same name is the same.")


class _Importing(InProject):
    serializer_class = ImportSerializer

    def imports(self) -> QuerySet[Import]:
        return self.project.imports.defer("data", "context")


class Imports(_Importing, Listing):
    parser_classes = [MultiPartParser]

    def rows(self, **filters: Any) -> QuerySet:
        return self.imports()

    @extend_schema(request=NewImport, responses={202: ImportSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Send a vocabulary, and poll the import for its preview. Nothing changes until it is confirmed."""
        received = receive_vocabulary(self.project, **self.sent(NewImport), actor=self.user)
        tasks.start(received)
        return self.show(received, 202)


class OneImport(_Importing):
    def get(self, request: Request, project_id: int, import_id: int) -> Response:
        return self.show(get_object_or_404(self.imports(), pk=import_id))


class Confirmation(_Importing):
    @extend_schema(request=Choices, responses={202: ImportSerializer})
    def post(self, request: Request, project_id: int, import_id: int) -> Response:
        """Take the vocabulary in, all of it or nothing. That happens in the background, so poll the import again."""
        chosen = get_object_or_404(self.imports(), pk=import_id)
        confirm_import(chosen, **self.sent(Choices), actor=self.user)
        tasks.start(chosen)
        return self.show(self.imports().get(pk=import_id), 202)
