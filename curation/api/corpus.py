from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from curation import tasks
from curation.actions.corpus import receive_files, set_withdrawn
from curation.api.access import InProject
from curation.api.paging import Listing, Paged
from curation.api.shapes import JOB_FIELDS, CreditSerializer
from curation.models import Document, SkippedFile, Upload
from curation.queries.corpus import own_documents


class DocumentSerializer(serializers.ModelSerializer):
    credit = CreditSerializer(source="page.credit", allow_null=True)

    class Meta:
        model = Document
        fields = read_only_fields = ("id", "name", "digest", "words", "is_glossary", "withdrawn", "credit")


class DocumentTextSerializer(DocumentSerializer):
    class Meta:
        model = Document
        fields = read_only_fields = (*DocumentSerializer.Meta.fields, "text")


class UploadSerializer(serializers.ModelSerializer):
    class Meta:
        model = Upload
        fields = read_only_fields = ("id", *JOB_FIELDS, "loaded")


class SkippedFileSerializer(serializers.ModelSerializer):
    class Meta:
        model = SkippedFile
        fields = read_only_fields = ("name", "cause")


class DocumentFilters(Paged):
    q = serializers.CharField(source="name__icontains", max_length=200, required=False, help_text="Part of the name.")
    withdrawn = serializers.BooleanField(required=False)


class Withdrawal(serializers.Serializer):
    withdrawn = serializers.BooleanField()


class Files(serializers.Serializer):
    files = serializers.ListField(child=serializers.FileField(allow_empty_file=True), allow_empty=False)


class Documents(InProject, Listing):
    serializer_class = DocumentSerializer
    query = DocumentFilters

    def rows(self, **filters: Any) -> QuerySet:
        return own_documents(self.project).filter(**filters).select_related("page").defer("text")


class OneDocument(InProject):
    """A document with its text, whose characters the offsets of evidence count."""

    serializer_class = DocumentTextSerializer

    def get(self, request: Request, project_id: int, document_id: int) -> Response:
        return self.show(get_object_or_404(self.project.documents, pk=document_id))

    @extend_schema(request=Withdrawal, responses=DocumentSerializer)
    def put(self, request: Request, project_id: int, document_id: int) -> Response:
        """Withdraw the document from later runs, or restore it."""
        document = get_object_or_404(self.project.documents.defer("text"), pk=document_id)
        set_withdrawn(document, **self.sent(Withdrawal), actor=self.user)
        return Response(DocumentSerializer(document).data)


class Uploads(InProject):
    serializer_class = UploadSerializer
    parser_classes = [MultiPartParser]

    @extend_schema(request=Files, responses={202: UploadSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Add documents, or ZIPs of them. They are read in the background, so poll the upload until it has ended."""
        files = [(file.name, file.size, file) for file in self.sent(Files)["files"]]
        upload = receive_files(self.project, files, actor=self.user)
        tasks.start(upload)
        return self.show(upload, 202)


class OneUpload(InProject):
    serializer_class = UploadSerializer

    def get(self, request: Request, project_id: int, upload_id: int) -> Response:
        return self.show(get_object_or_404(self.project.uploads, pk=upload_id))


class SkippedFiles(InProject, Listing):
    """The upload's files that gave no document, and why."""

    serializer_class = SkippedFileSerializer

    def rows(self, **filters: Any) -> QuerySet:
        return get_object_or_404(self.project.uploads, pk=self.kwargs["upload_id"]).skipped.all()
