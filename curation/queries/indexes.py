"""The corpus index that pivots read. It is a cache, kept with the analyses under the digest of all its documents."""

import hashlib
from collections.abc import Callable, Collection, Iterable

from django.conf import settings

from curation.models import Analysis, Pivot
from curation.models.parts import in_parts
from curation.queries.analyses import StoredAnalyses
from pipeline.corpus.corpus import analyse_corpus
from pipeline.corpus.documents import Document, in_run_order
from pipeline.entailment import index
from pipeline.entailment.index import Index
from pipeline.entailment.indexing import index_corpus
from pipeline.processes import collector_paused

PARSING = "Parsing the sentences"


def is_indexed(corpus: str) -> bool:
    return _stored(corpus).rows.filter(digest="parts").exists()


@collector_paused()
def indexed(corpus: str, documents: Callable[[], Iterable[Document]], progress: Callable[[str, float], None]) -> Index:
    """`documents` are read only if the corpus with that digest is new, and only their new sentences are parsed."""
    stored = _stored(corpus)
    names = stored.fetch(["parts"]).get("parts", b"").decode().split()
    if names and len(parts := stored.fetch(names)) == len(names):
        return Index.from_bytes(b"".join(parts[name] for name in names))
    tagged = analyse_corpus(in_run_order(documents()), settings.SPACY_MODEL, StoredAnalyses(), progress)
    progress(PARSING, 0)
    made = index_corpus(tagged, StoredAnalyses("trees"), lambda done: progress(PARSING, done))
    # Named by content, so that the parts of two workers can't mix. The list of them comes last, and makes them count.
    parts = {hashlib.sha256(part).hexdigest(): part for part in in_parts(made.to_bytes())}
    for name, part in [*parts.items(), ("parts", " ".join(parts).encode())]:
        stored.store({name: part})
    return made


def forget_indexes(corpora: Collection[str]) -> None:
    for corpus in corpora:
        rows = _stored(corpus).rows
        rows.filter(digest="parts").delete()
        rows.delete()


def forget_unused_indexes() -> None:
    """Those of commands and of erased projects. They hold whole sentences, which must not stay for ever."""
    used = set(Pivot.objects.values_list("corpus", flat=True))
    for analyser in set(Analysis.objects.filter(analyser__contains="/index-").values_list("analyser", flat=True)):
        if analyser.rpartition("/")[2] not in used:
            Analysis.objects.filter(analyser=analyser).delete()


def _stored(corpus: str) -> StoredAnalyses:
    return StoredAnalyses(f"index-{index.VERSION}/{corpus}")
