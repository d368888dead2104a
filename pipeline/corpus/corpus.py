from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from sys import intern
from typing import Protocol

import numpy as np

from pipeline.corpus import analysis
from pipeline.corpus.documents import Document
from pipeline.corpus.model import NAME, VERSION, locate_model
from pipeline.corpus.sentences import Sentence
from pipeline.processes import collector_paused
from pipeline.progress import Progress, Stage, silent
from pipeline.terms.keys import word_key

_CHARACTERS_IN_A_GROUP = 50_000


class AnalysisCache(Protocol):
    """Analyses by the digest of their text, all made by one analyser."""

    def fetch(self, digests: list[str]) -> dict[str, bytes]: ...

    def store(self, analyses: dict[str, bytes]) -> None: ...


@dataclass(frozen=True)
class Corpus:
    """`model` is the spaCy pipeline that tagged it, and that parses its sentences on demand."""

    documents: Sequence[Document]
    sentences: list[Sentence]
    model: str = ""

    @cached_property
    def distinct(self) -> list[Sentence]:
        """Each sentence where it first appears. A glossary's all stay, since their place is what makes them entries."""
        first: dict[object, Sentence] = {}
        for sentence in self.sentences:
            is_entry = self.documents[sentence.document].is_glossary
            first.setdefault(id(sentence) if is_entry else tuple(sentence.words), sentence)
        return list(first.values())


def analyser_version(model: str = "") -> str:
    return f"{model or f'{NAME}-{VERSION}'}/{analysis.VERSION}"


@collector_paused()
def analyse_corpus(
    documents: Sequence[Document], model: str = "", cache: AnalysisCache | None = None, progress: Progress = silent
) -> Corpus:
    progress(Stage.ANALYSIS, 0)
    sentences: list[Sentence] = []
    total, done = sum(len(document.text) for document in documents), 0
    with closing(analyses_of(documents, model, cache)) as analyses:
        for index, (document, analysed) in enumerate(zip(documents, analyses, strict=True)):
            sentences += _sentences(index, document.text, analysed)
            done += len(document.text)
            progress(Stage.ANALYSIS, done / max(total, 1))
    return Corpus(documents, sentences, model)


def analyses_of(
    documents: Sequence[Document], model: str = "", cache: AnalysisCache | None = None
) -> Generator[bytes, None, None]:
    """Each document's analysis, in order. Other workers may be filling the cache meanwhile."""
    analyses = cache.fetch([each.digest for each in documents]) if cache else {}
    missing = {each.digest: each.text for each in documents if each.digest not in analyses}

    def still_missing() -> Iterator[dict[str, str]]:
        for group in _groups(missing):
            analyses.update(cache.fetch(list(group)) if cache else {})
            yield {digest: text for digest, text in group.items() if digest not in analyses}

    characters = sum(map(len, missing.values()))
    with closing(analysis.analyse(still_missing(), locate_model(model) if missing else model, characters)) as fresh:
        for document in documents:
            while document.digest not in analyses:
                analyses.update(made := next(fresh))
                if cache and made:
                    cache.store(made)
            yield analyses[document.digest]


def _groups(texts: dict[str, str]) -> Iterator[dict[str, str]]:
    group: dict[str, str] = {}
    held = 0
    for digest, text in texts.items():
        group[digest] = text
        held += len(text)
        if held >= _CHARACTERS_IN_A_GROUP:
            yield group
            group, held = {}, 0
    if group:
        yield group


def _sentences(document: int, text: str, analysed: bytes) -> list[Sentence]:
    table = analysis.token_table(analysed)
    offsets = table[:, [analysis.START, analysis.END]]
    words = [intern(text[start:end]) for start, end in offsets.tolist()]
    keys = list(map(word_key, words))
    tags = table[:, analysis.TAG].astype(np.uint8).tobytes().decode()
    paragraphs = np.cumsum(table[:, analysis.BOUNDARY] == analysis.NEW_PARAGRAPH)
    starts = np.flatnonzero(table[:, analysis.BOUNDARY]).tolist()
    return [
        Sentence(document, int(paragraphs[a]), words[a:b], keys[a:b], tags[a:b], offsets[a:b])
        for a, b in pairwise([*starts, len(words)])
    ]
