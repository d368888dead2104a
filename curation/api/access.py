"""What every endpoint shares: who is asking, whether they may, and checked input."""

from collections.abc import Sequence
from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed, ParseError
from rest_framework.generics import GenericAPIView
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser, JSONParser
from rest_framework.permissions import SAFE_METHODS, IsAuthenticated
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from curation.actions.tokens import use_token
from curation.models import Project, User
from curation.permissions import Permission, check


class BearerToken(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        if user := use_token(key):
            return user, None
        raise AuthenticationFailed("That token is unknown, or has been revoked.")


class _AlwaysJson(DefaultContentNegotiation):
    """A client that accepts only Turtle must still get its download, or the reason why not."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


class _Json(JSONParser):
    def parse(self, *arguments: Any, **options: Any) -> Any:
        try:
            return super().parse(*arguments, **options)
        except RecursionError:
            raise ParseError("The JSON is nested too deeply.") from None


class Endpoint(GenericAPIView):
    authentication_classes = [BearerToken]
    permission_classes = [IsAuthenticated]
    parser_classes: Sequence[type[BaseParser]] = [_Json]
    renderer_classes = [JSONRenderer]
    content_negotiation_class = _AlwaysJson
    metadata_class = None
    # The query string of a GET.
    query: type[Serializer] = Serializer

    @property
    def user(self) -> User:
        assert isinstance(self.request.user, User)
        return self.request.user

    def sent(self, shape: type[Serializer]) -> dict[str, Any]:
        return self._checked(shape, self.request.data)

    def asked(self) -> dict[str, Any]:
        # As a plain dictionary, or a flag that is left out would count as false.
        return self._checked(self.query, self.request.query_params.dict())

    def show(self, row: object, status: int = 200) -> Response:
        return Response(self.get_serializer(row).data, status)

    def _checked(self, shape: type[Serializer], data: object) -> dict[str, Any]:
        serializer = shape(data=data, context=self.get_serializer_context())
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data


class InProject(Endpoint):
    """Fetches the project and authorises in one step: 404 for a stranger, 403 for a member whose role falls short."""

    reading = Permission.READ
    writing = Permission.EDIT
    project: Project
    role: str

    def initial(self, request: Request, *arguments: Any, **path: Any) -> None:
        super().initial(request, *arguments, **path)
        membership = get_object_or_404(self.user.open_memberships, project=path["project_id"])
        self.project, self.role = membership.project, membership.role
        check(self.role, self.reading if request.method in SAFE_METHODS else self.writing)
