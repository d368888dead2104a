"""Answers that need neither the database nor a signed-in user."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string


def refusal(request: HttpRequest, reason: str, status: int, retry_after: int = 0) -> HttpResponse:
    headers = {"Retry-After": str(retry_after)} if retry_after else {}
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": reason}, status=status, headers=headers)
    return HttpResponse(render_to_string("refused.html", {"reason": reason}), status=status, headers=headers)


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        reason = "The database can't be reached or written to just now; its disk may be full. Try again shortly."
        return refusal(request, reason, 503, retry_after=5)
    if isinstance(sys.exception(), OSError):
        return refusal(request, "The server can't write a file just now; its disk may be full.", 503, retry_after=5)
    return refusal(request, "Something went wrong on the server. Its log has the details.", 500)
