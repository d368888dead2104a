"""Talking to MediaWiki's Action API as its etiquette asks: one request at a time, named, and waiting when told to."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from typing import Any
from urllib.parse import quote, urlsplit

import requests
import urllib3

from pipeline import limits
from pipeline.corpus.readers.characters import one_line
from pipeline.errors import UserError

ATTEMPTS = 4
# Seconds: for a whole answer, of the first pause before trying again, and of the longest pause that a wiki may ask for.
TIMEOUT, BACKOFF, LONGEST_WAIT = 30.0, 1.0, 120
ANSWER_BYTES = 16 * limits.MEGABYTE
_CONTINUATIONS = 60
_PASSING_STATUSES = (429, 500, 502, 503, 504)
_PASSING_ERRORS = ("maxlag", "ratelimited", "readonly", "internal_api_error")
_ALWAYS = {"action": "query", "format": "json", "formatversion": 2, "maxlag": 5}
NOT_AN_API = "did not answer as MediaWiki's API does"


class Outage(UserError):
    """The wiki is of no use for now. The message goes on from its name: "could not be reached"."""


class _Passing(Outage):
    """Worth another try, after `retry_after` if the wiki sent that header."""

    def __init__(self, cause: str, retry_after: str = "") -> None:
        super().__init__(cause)
        self.seconds = 0.0
        with suppress(urllib3.exceptions.InvalidHeader):
            self.seconds = urllib3.Retry().parse_retry_after(retry_after)


def host_of(api: str) -> str:
    """Where requests go, without any password that the address holds."""
    return urlsplit(api).netloc.rpartition("@")[2] or api


def user_agent(contact: str) -> str:
    try:
        release = version("taxoapp")
    except PackageNotFoundError:
        release = "dev"
    who = quote(one_line(contact), safe=" :/@;,+~#?=&%") or "self-hosted; no contact given"
    return f"Taxoapp/{release} ({who}) {requests.utils.default_user_agent()}"


class Connection:
    """`check` is called before each request and all through each pause. It may raise, which stops the work.

    urllib3's own retries don't serve: MediaWiki reports lag with status 200, and their pauses can't be cancelled.
    """

    def __init__(self, api: str, contact: str = "", check: Callable[[], None] = lambda: None) -> None:
        self.api, self.requests, self._check = api, 0, check
        self._session = requests.Session()
        self._session.headers["User-Agent"] = user_agent(contact)

    def close(self) -> None:
        self._session.close()

    def query(self, **parameters: object) -> Iterator[dict[str, Any]]:
        """The `query` part of each answer, for as long as the wiki says that there is more."""
        onwards: dict[str, object] = {}
        for _ in range(_CONTINUATIONS):
            answer = self._patiently(onwards | parameters | _ALWAYS)
            yield answer["query"]
            if not (onwards := answer.get("continue", {})):
                return
        raise Outage("sent an answer that had no end")

    def _patiently(self, parameters: dict[str, Any]) -> dict[str, Any]:
        for attempt in range(ATTEMPTS - 1):
            try:
                return self._ask(parameters)
            except _Passing as fault:
                if fault.seconds > LONGEST_WAIT:
                    raise Outage(f"{fault}, and asked for a pause of {fault.seconds / 60:,.0f} minutes") from fault
                self._pause(max(fault.seconds, BACKOFF * 2**attempt))
        return self._ask(parameters)

    def _pause(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0:
            self._check()
            time.sleep(min(left, 1))

    def _ask(self, parameters: dict[str, Any]) -> dict[str, Any]:
        self._check()
        self.requests += 1
        deadline = time.monotonic() + TIMEOUT
        try:
            # A redirect could take the terms to a host that the project's owner never agreed to.
            with self._session.get(
                self.api, params=parameters, timeout=TIMEOUT, stream=True, allow_redirects=False
            ) as response:
                return _understood(response, deadline)
        except (requests.Timeout, urllib3.exceptions.TimeoutError, TimeoutError) as error:
            raise _Passing("took too long to answer") from error
        except (requests.ConnectionError, urllib3.exceptions.HTTPError) as error:
            raise _Passing("could not be reached") from error
        except requests.RequestException as error:
            raise Outage("is not a usable address (the administrator sets it with TAXOAPP_WIKI)") from error


def _understood(response: requests.Response, deadline: float) -> dict[str, Any]:
    status, retry_after = response.status_code, response.headers.get("Retry-After", "")
    if status in _PASSING_STATUSES:
        raise _Passing(f"is busy or out of order (status {status})", retry_after)
    if response.is_redirect:
        raise Outage("redirects to another address (the administrator can put that one in TAXOAPP_WIKI)")
    if status == 403:
        raise Outage("refused the request (status 403; it may want a contact in TAXOAPP_WIKI_CONTACT)")
    if status != 200:
        raise Outage(f"refused the request (status {status})")
    try:
        answer = json.loads(_body(response, deadline))
        code = one_line(answer["error"]["code"])[:60] if "error" in answer else ""
        if not code and isinstance(answer["query"], dict) and isinstance(answer.get("continue", {}), dict):
            return answer
    except (ValueError, KeyError, TypeError, RecursionError):
        code = ""
    if code.startswith(_PASSING_ERRORS):
        raise _Passing(f"is busy or out of order ({code})", retry_after)
    raise Outage(f"refused the request ({code})" if code else NOT_AN_API)


def _body(response: requests.Response, deadline: float) -> bytearray:
    """Read as it comes, so that neither a trickle nor a flood goes on for long."""
    body = bytearray()
    while piece := response.raw.read1(1 << 16, decode_content=True):
        body += piece
        if len(body) > ANSWER_BYTES:
            raise Outage(f"sent an answer of more than {ANSWER_BYTES // limits.MEGABYTE} MB")
        if time.monotonic() > deadline:
            raise TimeoutError
    return body
