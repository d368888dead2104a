"""What the OpenAPI schema says of every endpoint."""

from functools import cache
from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiResponse, inline_serializer
from rest_framework import serializers

from curation.api.errors import Refusal

_REFUSALS = {
    "400": "The request is malformed, or the action refuses it.",
    "401": "The token is missing, unknown or revoked.",
    "403": "Your role in the project does not allow it.",
    "404": "It does not exist, or you are not a member of the project.",
}
_REFUSALS_OF_WRITES = {"409": "What you saw is out of date.", "415": "The body has the wrong media type."}


class Schema(AutoSchema):
    def get_tags(self) -> list[str]:
        return [type(self.view).__module__.rpartition(".")[2]]

    def get_operation_id(self) -> str:
        return f"{self.method.lower()}{type(self.view).__name__}"

    def get_description(self) -> str:  # type: ignore[override]
        """The docstring of the endpoint itself, never that of a base class."""
        own = getattr(self.view, self.method.lower()).__doc__ or (self.method == "GET" and type(self.view).__doc__)
        return " ".join((own or "").split())

    def get_override_parameters(self) -> list[Any]:
        query = getattr(self.view, "query", serializers.Serializer)
        return [query] if self.method == "GET" and query().fields else []

    def get_response_serializers(self) -> Any:
        view: Any = self.view
        is_list = self.method == "GET" and hasattr(view, "rows")
        return _page_of(view.serializer_class) if is_list else super().get_response_serializers()

    def _is_list_view(self, serializer: Any = None) -> bool:
        return False

    def _get_response_bodies(self, direction: Any = "response") -> Any:
        refusals = _REFUSALS if self.method == "GET" else _REFUSALS | _REFUSALS_OF_WRITES
        return super()._get_response_bodies(direction) | {
            status: self._get_response_for_code(OpenApiResponse(Refusal, meaning), status)
            for status, meaning in refusals.items()
        }


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = "curation.api.access.BearerToken"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


@cache
def _page_of(row: type[serializers.Serializer]) -> serializers.Serializer:
    fields: dict[str, serializers.Field] = {
        "count": serializers.IntegerField(help_text="Rows on all pages together."),
        "next": serializers.CharField(allow_null=True, help_text="The address of the next page."),
        "results": row(many=True),
    }
    return inline_serializer(f"{row.__name__.removesuffix('Serializer')}Page", fields)
