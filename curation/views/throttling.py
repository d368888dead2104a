"""Limits on the rate of requests and of failed sign-ins. Each web server counts for itself, in memory."""

import hashlib
import logging
from collections.abc import Callable
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse

from curation.views.failures import refusal

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Allowance:
    """So many times, within so many seconds of the first."""

    of: tuple[str, ...]
    most: int
    seconds: int

    @property
    def is_spent(self) -> bool:
        return cache.get(self._key, 0) >= self.most

    def spend(self) -> None:
        try:
            cache.incr(self._key)
        except ValueError:
            cache.set(self._key, 1, self.seconds)

    def renew(self) -> None:
        cache.delete(self._key)

    @property
    def _key(self) -> str:
        return hashlib.sha256(ascii(self.of).encode()).hexdigest()


def sign_in_allowances(request: HttpRequest, username: str) -> list[Allowance]:
    """The tight one is per address, so that a stranger's ten guesses don't lock the owner of the name out."""
    address, name = request.META.get("REMOTE_ADDR", ""), username.casefold()
    return [
        Allowance(("name at address", name, address), 10, 15 * 60),
        Allowance(("address", address), 50, 15 * 60),
        Allowance(("name", name), 100, 15 * 60),
    ]


def request_rate(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        address = request.META.get("REMOTE_ADDR", "")
        allowance = Allowance(("requests", address), settings.REQUESTS_PER_MINUTE, 60)
        if allowance.is_spent:
            reason = f"This address has made {allowance.most:,} requests within a minute. Try again in a minute."
            return refusal(request, reason, 429, retry_after=allowance.seconds)
        allowance.spend()
        if allowance.is_spent:
            logger.warning("%s has reached the limit of requests", address)
        return respond(request)

    return middleware
