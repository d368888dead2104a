from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from sys import intern

import numpy as np

from pipeline.corpus import analysis, caching
from pipeline.corpus.caching import AnalysisCache
from pipeline.corpus.documents import Document
from pipeline.corpus.model import NAME, VERSION
from pipeline.corpus.sentences import Sentence
from pipeline.processes import collector_paused
from pipeline.progress import Progress, Stage, silent
from pipeline.terms.keys import word_key

_CHARACTERS_IN_A_GROUP = 60_000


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
    texts = [(each.digest, each.text) for each in documents]
    with closing(caching.analysed(texts, analysis.analyse, _CHARACTERS_IN_A_GROUP, model, cache)) as analyses:
        for index, (document, analysed) in enumerate(zip(documents, analyses, strict=True)):
            sentences += _sentences(index, document.text, analysed)
            done += len(document.text)
            progress(Stage.ANALYSIS, done / max(total, 1))
    return Corpus(documents, sentences, model)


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
