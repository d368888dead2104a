from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from curation.models import Document, Project
from curation.models.web import WebAccess, WikiAnswer
from pipeline.corpus.documents import Credit
from pipeline.web.connection import Connection, host_of
from pipeline.web.wiki import Wiki

_KEYS_AT_ONCE = 500
_KEPT = timedelta(days=90)


def wiki_host() -> str:
    return host_of(settings.WIKI_API)


def is_on(project: Project) -> bool:
    """An owner agrees to one host, so it goes off when the administrator names another."""
    return WebAccess.objects.filter(project=project, host=wiki_host()).exists()


def page_names(documents: QuerySet[Document]) -> set[str]:
    return set(documents.filter(page__isnull=False).values_list("name", flat=True))


@contextmanager
def site_wiki(check: Callable[[], None] = lambda: None) -> Iterator[Wiki]:
    """The wiki that the administrator named. `check` is called before each request, and may raise."""
    with closing(Connection(settings.WIKI_API, settings.WIKI_CONTACT, check)) as connection:
        yield Wiki(connection, StoredAnswers())


class StoredAnswers:
    """The pipeline's cache of a wiki's answers. Filling it changes nothing that a user has stored."""

    def fetch(self, keys: list[str]) -> dict[str, tuple[float, Any]]:
        stored = WikiAnswer.objects.values_list("key", "fetched", "answer")
        cuts = (keys[start : start + _KEYS_AT_ONCE] for start in range(0, len(keys), _KEYS_AT_ONCE))
        return {key: (at.timestamp(), answer) for cut in cuts for key, at, answer in stored.filter(key__in=cut)}

    def store(self, answers: dict[str, Any]) -> None:
        """Each time it also drops a few that are too old to serve even in an outage."""
        now = timezone.now()
        rows = [WikiAnswer(key=key, fetched=now, answer=answer) for key, answer in sorted(answers.items())]
        WikiAnswer.objects.bulk_create(
            rows, update_conflicts=True, unique_fields=["key"], update_fields=["fetched", "answer"]
        )
        if old := list(WikiAnswer.objects.filter(fetched__lt=now - _KEPT).values_list("pk", flat=True)[:100]):
            WikiAnswer.objects.filter(pk__in=old).delete()


def note_credits(project: Project, sources: Iterable[str]) -> Callable[[str, str], Credit | None]:
    """By a note's source and text. It names the page that it quotes; the revision meant is the first with its text."""
    revisions = defaultdict(list)
    quoted = project.documents.filter(page__isnull=False, name__in=sources).order_by("pk")
    for name, text, credit in quoted.values_list("name", "text", "page__credit"):
        revisions[name].append((text, Credit(**credit)))
    return lambda source, text: max(revisions.get(source, ()), key=lambda each: text in each[0], default=("", None))[1]
