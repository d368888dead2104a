"""Dependency trees, made on demand for the few sentences that need one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pipeline.corpus.analysis import load_pipeline
from pipeline.corpus.model import locate_model
from pipeline.corpus.sentences import Sentence

# Longer sentences are mostly lists and tables, on which the parser is slow and wrong.
LONGEST_PARSED = 60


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
    if not sentences:
        return
    from spacy.tokens import Doc

    nlp = load_pipeline(locate_model(model), "parser")
    docs = (Doc(nlp.vocab, each.words, sent_starts=[not at for at in range(len(each.words))]) for each in sentences)
    for doc in nlp.pipe(docs, batch_size=128):
        yield Tree([token.head.i for token in doc], [token.dep_ for token in doc])
