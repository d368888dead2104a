from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from curation.api.access import InProject
from curation.formats.registry import FORMATS
from curation.formats.vocabulary import Vocabulary, slug
from curation.queries.releases import vocabulary_of
from curation.queries.vocabulary import Scope, draft
from pipeline.errors import UserError

_FILES: dict[object, object] = {(200, each.media_type.partition(";")[0]): OpenApiTypes.ANY for each in FORMATS.values()}


class InFormat(serializers.Serializer):
    format = serializers.ChoiceField([(extension, each.title) for extension, each in FORMATS.items()])
    quotations = serializers.BooleanField(default=True, help_text="Whether to keep what is quoted from documents.")


class InScope(InFormat):
    scope = serializers.ChoiceField([each.value for each in Scope], default=Scope.LIVE.value)


class Export(InProject):
    """The draft as a file: all that is live, or only what has been accepted."""

    query = InScope

    @extend_schema(responses=_FILES)
    def get(self, request: Request, project_id: int) -> HttpResponse:
        asked = self.asked()
        vocabulary = draft(self.project, Scope(asked["scope"]))
        if not vocabulary.concepts:
            raise UserError("There is nothing to export yet.")
        return _download(vocabulary, asked)


class ReleaseExport(InProject):
    """The release as a file."""

    query = InFormat

    @extend_schema(responses=_FILES)
    def get(self, request: Request, project_id: int, release_id: int) -> HttpResponse:
        release, asked = get_object_or_404(self.project.releases, pk=release_id), self.asked()
        return _download(vocabulary_of(release), asked)


def _download(vocabulary: Vocabulary, asked: dict[str, Any]) -> HttpResponse:
    chosen, name = FORMATS[asked["format"]], slug(f"{vocabulary.title} {vocabulary.version}")
    data = chosen.write(vocabulary if asked["quotations"] else vocabulary.without_quotations())
    disposition = content_disposition_header(True, f"{name}.{asked['format']}")
    return HttpResponse(data, chosen.media_type, headers={"Content-Disposition": disposition})
