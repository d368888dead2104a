from django.conf import settings
from django.db.models import QuerySet

from curation.models import Analysis
from pipeline.corpus.corpus import analyser_version

_DIGESTS_AT_ONCE = 500


class StoredAnalyses:
    """The pipeline's cache of tagged texts, or of another `kind` of analysis. It holds nothing that is users' work."""

    def __init__(self, kind: str = "") -> None:
        self._analyser = analyser_version(settings.SPACY_MODEL) + (kind and f"/{kind}")

    @property
    def rows(self) -> QuerySet[Analysis]:
        return Analysis.objects.filter(analyser=self._analyser)

    def fetch(self, digests: list[str]) -> dict[str, bytes]:
        stored = self.rows.values_list("digest", "data")
        cuts = (digests[start : start + _DIGESTS_AT_ONCE] for start in range(0, len(digests), _DIGESTS_AT_ONCE))
        return {digest: bytes(data) for cut in cuts for digest, data in stored.filter(digest__in=cut)}

    def digests(self) -> QuerySet:
        return self.rows.values("digest")

    def store(self, analyses: dict[str, bytes]) -> None:
        rows = [Analysis(digest=digest, analyser=self._analyser, data=data) for digest, data in analyses.items()]
        Analysis.objects.bulk_create(rows, ignore_conflicts=True)
