"""Every refusal has one shape."""

from collections.abc import Iterator
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import SuspiciousOperation
from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework import serializers
from rest_framework.response import Response

from curation.actions.history import Conflict
from pipeline.errors import UserError

_NOT_FOUND = {"detail": "There is nothing at this address, or nothing that you may see."}


class Refusal(serializers.Serializer):
    detail = serializers.CharField()
    invalid = serializers.DictField(child=serializers.CharField(), required=False, help_text="Each field's fault.")


def refuse(error: Exception, context: dict[str, Any]) -> Response | None:
    # Importing DRF's views loads the schema class, which imports this module.
    from rest_framework.views import exception_handler

    if isinstance(error, UserError):
        return Response({"detail": str(error)}, 409 if isinstance(error, Conflict) else 400)
    if isinstance(error, serializers.ValidationError):
        invalid = dict(_faults(error.detail))
        name, fault = next(iter(invalid.items()))
        return Response({"detail": f"{name}: {fault}", "invalid": invalid}, 400)
    if isinstance(error, SuspiciousOperation):
        return Response({"detail": "The request is too large, or has too many files or fields."}, 400)
    if isinstance(error, Http404):
        return Response(_NOT_FOUND, 404)
    return exception_handler(error, context)


@csrf_exempt
@login_not_required
def not_found(request: HttpRequest) -> JsonResponse:
    return JsonResponse(_NOT_FOUND, status=404)


def _faults(detail: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    if isinstance(detail, str):
        # A message may quote the input, and JSON can carry half of a surrogate pair, which UTF-8 can't.
        yield ".".join(path) or "body", detail[:300].encode(errors="replace").decode()
        return
    for name, part in detail.items() if isinstance(detail, dict) else enumerate(detail):
        yield from _faults(
            part,
            path
            if (isinstance(part, str) and isinstance(name, int)) or name == "non_field_errors"
            else (*path, str(name)),
        )
