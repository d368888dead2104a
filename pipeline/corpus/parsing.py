"""Dependency trees, made on demand for the sentences that need one."""

import hashlib
import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass

from threadpoolctl import threadpool_limits

from pipeline.corpus.analysis import load_pipeline
from pipeline.corpus.caching import AnalysisCache, analysed
from pipeline.corpus.model import locate_model
from pipeline.corpus.sentences import Sentence

# Longer sentences are mostly lists and tables, on which the parser is slow and wrong.
LONGEST_PARSED = 60

_SENTENCES_IN_A_GROUP = 300

Words = list[str]


@dataclass(frozen=True, slots=True)
class Tree:
    """Each token's head, and its relation to that head. The root is its own head."""

    heads: list[int]
    labels: list[str]

    def children(self, head: int, *labels: str) -> list[int]:
        return [at for at, label in enumerate(self.labels) if label in labels and self.heads[at] == head != at]

    def with_conjuncts(self, first: int) -> list[int]:
        return [first, *(each for later in self.children(first, "conj") for each in self.with_conjuncts(later))]

    def way_up(self, token: int) -> list[int]:
        way = [token]
        while self.heads[way[-1]] != way[-1]:
            way.append(self.heads[way[-1]])
        return way

    def distance(self, one: int, other: int) -> int:
        return len(set(self.way_up(one)) ^ set(self.way_up(other)))


def parse(sentences: Sequence[Sentence], model: str = "") -> Iterator[Tree]:
    """The parser is given our own tokens and boundaries, so a tree's places are those of its sentence."""
    return _parse([each.words for each in sentences], locate_model(model)) if sentences else iter(())


def parse_groups(
    groups: Sequence[Sequence[Sentence]], model: str = "", cache: AnalysisCache | None = None
) -> Iterator[list[Tree]]:
    """Each group's trees, made on all cores. They are cached by the group's words, as soon as they are made."""
    words = [[sentence.words for sentence in group] for group in groups]
    digests = [hashlib.sha256(json.dumps(each).encode()).hexdigest() for each in words]
    pieces = list(zip(digests, words, strict=True))
    with closing(analysed(pieces, _parse_batch, _SENTENCES_IN_A_GROUP, model, cache)) as parsed:
        for data in parsed:
            yield [Tree(heads, labels) for heads, labels in json.loads(zlib.decompress(data))]


def _parse_batch(model: str, batch: dict[str, list[Words]]) -> dict[str, bytes]:
    with threadpool_limits(1):
        trees = iter([(e.heads, e.labels) for e in _parse([s for group in batch.values() for s in group], model)])
    return {key: zlib.compress(json.dumps([next(trees) for _ in group]).encode()) for key, group in batch.items()}


def _parse(sentences: Sequence[Words], model: str) -> Iterator[Tree]:
    from spacy.tokens import Doc

    nlp = load_pipeline(model, "parser")
    docs = (Doc(nlp.vocab, words, sent_starts=[not at for at in range(len(words))]) for words in sentences)
    for doc in nlp.pipe(docs, batch_size=128):
        yield Tree([token.head.i for token in doc], [token.dep_ for token in doc])
