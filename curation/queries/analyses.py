from django.conf import settings
from django.db.models import QuerySet

from curation.models import Analysis
from pipeline.corpus.corpus import analyser_version

_DIGESTS_AT_ONCE = 500


class StoredAnalyses:
    """The pipeline's cache of tagged texts. Filling it changes nothing that a user has stored."""

    def __init__(self) -> None:
        self._analyser = analyser_version(settings.SPACY_MODEL)

    def fetch(self, digests: list[str]) -> dict[str, bytes]:
        stored = Analysis.objects.filter(analyser=self._analyser).values_list("digest", "data")
        cuts = (digests[start : start + _DIGESTS_AT_ONCE] for start in range(0, len(digests), _DIGESTS_AT_ONCE))
        return {digest: bytes(data) for cut in cuts for digest, data in stored.filter(digest__in=cut)}

    def digests(self) -> QuerySet:
        return Analysis.objects.filter(analyser=self._analyser).values("digest")

    def store(self, analyses: dict[str, bytes]) -> None:
        rows = [Analysis(digest=digest, analyser=self._analyser, data=data) for digest, data in analyses.items()]
        Analysis.objects.bulk_create(rows, ignore_conflicts=True)
