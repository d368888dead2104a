"""A wiki as the rest of the project sees it: asked once for each title, and never raising for an outage."""

import hashlib
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Protocol

from pipeline.corpus.documents import Credit
from pipeline.web import questions
from pipeline.web.connection import NOT_AN_API, Connection, Outage, host_of
from pipeline.web.questions import Answers, in_batches, is_title

FRESH_DAYS = 7


class AnswerCache(Protocol):
    """Answers by an opaque key. Each is fetched with the time, in seconds since 1970, at which it was stored."""

    def fetch(self, keys: list[str]) -> dict[str, tuple[float, Any]]: ...

    def store(self, answers: Answers) -> None: ...


@dataclass(frozen=True)
class Page:
    credit: Credit
    text: str
    lists_senses: bool


class Wiki:
    """After an outage it asks nothing more, and gives what the cache has, however old. `trouble` then says why."""

    def __init__(self, connection: Connection, cache: AnswerCache | None = None) -> None:
        self._connection, self._cache = connection, cache
        self._site: dict[str, str] | None = None
        self.trouble = ""

    def leads(self, titles: Iterable[str]) -> dict[str, Page]:
        """The text above the first heading, for each title that leads to an article."""
        return self._pages(questions.leads, titles)

    def article(self, title: str) -> Page | None:
        return self._pages(questions.articles, [title]).get(title)

    def links(self, titles: Iterable[str]) -> dict[str, list[str]]:
        return self._answers(questions.links, titles)

    def members(self, category: str) -> tuple[list[str], list[str]]:
        """The titles of its articles, and the names of its subcategories."""
        found = self._answers(questions.members, [category]).get(category)
        return (found["articles"], found["categories"]) if found else ([], [])

    def categories(self, start: str) -> list[str]:
        return self._answers(questions.categories, [start]).get(start, [])

    def _pages(self, question: Callable[[Connection, list[str]], Answers], titles: Iterable[str]) -> dict[str, Page]:
        """Without the wiki's name and licence, no page can be used."""
        site = self._site = self._site or self._answers(questions.site, ["site"]).get("site")
        if not site:
            return {}
        licence = site["licence"], site["licence_url"]

        def page(found: dict[str, Any]) -> Page:
            revision = found["revision"], site["script"] and f"{site['script']}?oldid={found['revision']}"
            credit = Credit(site["site"], found["title"], found["url"], *revision, *licence)
            return Page(credit, found["text"], found["lists_senses"])

        return {title: page(found) for title, found in self._answers(question, titles).items() if found}

    def _answers(self, question: Callable[[Connection, list[str]], Answers], titles: Iterable[str]) -> Answers:
        keys = {
            title: hashlib.sha256(f"{self._connection.api} {question.__name__} {title}".encode()).hexdigest()
            for title in filter(is_title, titles)
        }
        stored = self._cache.fetch(list(keys.values())) if self._cache is not None else {}
        answers = {title: stored[key][1] for title, key in keys.items() if key in stored}
        oldest = time.time() - FRESH_DAYS * 24 * 3600
        for batch in in_batches([title for title, key in keys.items() if key not in stored or stored[key][0] < oldest]):
            if fresh := self._ask(question, batch):
                answers |= fresh
                if self._cache is not None:
                    self._cache.store({keys[title]: answer for title, answer in fresh.items()})
        return answers

    def _ask(self, question: Callable[[Connection, list[str]], Answers], titles: list[str]) -> Answers:
        if not self.trouble:
            try:
                return question(self._connection, titles)
            except (Outage, LookupError, TypeError, AttributeError, ValueError, OverflowError) as fault:
                self.trouble = f"{host_of(self._connection.api)} {fault if isinstance(fault, Outage) else NOT_AN_API}"
        return {}
