import logging
import time
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from pipeline.errors import UserError

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_SLOW_SECONDS = 2

logger = logging.getLogger(__name__)


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        """A script would follow a redirect and take the sign-in page for success."""
        if request.headers.get("HX-Request"):
            return HttpResponse(status=401)
        return super().handle_no_permission(request, view_func)


class RefusalMiddleware(MiddlewareMixin):
    """Shows an action's refusal on the page that the user came from."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, UserError):
            return None
        back = request.headers.get("Referer", "")
        if request.method == "POST" and url_has_allowed_host_and_scheme(back, {request.get_host()}):
            messages.error(request, str(exception))
            return redirect(back)
        return render(request, "refused.html", {"reason": exception}, status=400)


class NeverCacheMiddleware(MiddlewareMixin):
    """A page and its fragment share an address, and Back must show neither the fragment nor an outdated page."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        add_never_cache_headers(response)
        return response


class ContentSecurityMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response["Content-Security-Policy"] = _POLICY
        return response


class SlowRequestMiddleware(MiddlewareMixin):
    """Logs the route and not the address, which may hold a search or a one-time link."""

    def __call__(self, request: HttpRequest) -> Any:
        began = time.monotonic()
        response = super().__call__(request)
        if (seconds := time.monotonic() - began) > _SLOW_SECONDS and request.resolver_match:
            logger.warning("%s /%s took %.1f s", request.method, request.resolver_match.route, seconds)
        return response


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "That page was out of date, so nothing was changed. Go back, reload it and try again."
    return render(request, "refused.html", {"reason": message}, status=403)
