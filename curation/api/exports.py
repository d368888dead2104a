from django.http import HttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from curation.api.access import InProject
from curation.formats.registry import FORMATS
from curation.formats.vocabulary import Vocabulary, slug
from curation.queries.vocabulary import Scope, draft
from pipeline.errors import UserError

FILES: dict[object, object] = {(200, each.media_type.partition(";")[0]): OpenApiTypes.ANY for each in FORMATS.values()}


class InFormat(serializers.Serializer):
    format = serializers.ChoiceField([(extension, each.title) for extension, each in FORMATS.items()])


class InScope(InFormat):
    scope = serializers.ChoiceField([each.value for each in Scope], default=Scope.LIVE.value)


class Export(InProject):
    """The draft as a file: all that is live, or only what has been accepted."""

    query = InScope

    @extend_schema(responses=FILES)
    def get(self, request: Request, project_id: int) -> HttpResponse:
        asked = self.asked()
        vocabulary = draft(self.project, Scope(asked["scope"]))
        if not vocabulary.concepts:
            raise UserError("There is nothing to export yet.")
        return download(vocabulary, self.project.title, asked["format"])


def download(vocabulary: Vocabulary, title: str, extension: str) -> HttpResponse:
    chosen, disposition = FORMATS[extension], content_disposition_header(True, f"{slug(title)}.{extension}")
    return HttpResponse(chosen.write(vocabulary), chosen.media_type, headers={"Content-Disposition": disposition})
