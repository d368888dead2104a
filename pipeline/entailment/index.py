"""All that a pivot needs to know of a corpus, as a few arrays: every search is then a comparison of integers."""

import io
import json
from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

# Raise it whenever the same corpus would be indexed differently, so that stored indexes are made again.
VERSION = 1
# The paper's Nr: a template must be in this many sentences.
LEAST_SENTENCES = 2

# A row for each time that a template links two phrases. `x` and `y` are the anchors, which lack the vague modifiers
# that `x_term` and `y_term` keep. Their places count characters of the sentence.
PATH = np.dtype(
    [(name, "<i4") for name in "sentence template wording grown x y x_term y_term x_start x_end y_start y_end".split()]
)
MENTION = np.dtype([("sentence", "<i4"), ("phrase", "<i4")])
PLACE = np.dtype([("document", "<i4"), ("paragraph", "<i4")])
_LISTS = ("digests", "sentences", "phrases", "templates")


@dataclass(frozen=True, eq=False)
class Index:
    """`digests` are the documents', and `places` say where each of the `sentences` first appears."""

    digests: list[str]
    sentences: list[str]
    phrases: list[str]
    templates: list[str]
    places: np.ndarray
    mentions: np.ndarray
    paths: np.ndarray

    @cached_property
    def template_numbers(self) -> dict[str, int]:
        return {text: number for number, text in enumerate(self.templates)}

    @cached_property
    def phrase_frequencies(self) -> np.ndarray:
        return np.bincount(self.mentions["phrase"], minlength=len(self.phrases))

    @cached_property
    def links(self) -> np.ndarray:
        """One path for each template and pair of anchors."""
        size = len(self.phrases)
        codes = (self.paths["template"].astype(np.int64) * size + self.paths["x"]) * size + self.paths["y"]
        return self.paths[np.unique(codes, return_index=True)[1]]

    @cached_property
    def template_frequencies(self) -> np.ndarray:
        """How many different pairs of anchors each template links."""
        return np.bincount(self.links["template"], minlength=len(self.templates))

    def paths_of(self, template: str) -> np.ndarray:
        return self.paths[self.paths["template"] == self.template_numbers.get(template, -1)]

    def to_bytes(self) -> bytes:
        arrays = {each.name: getattr(self, each.name) for each in fields(self) if each.name not in _LISTS}
        lists = json.dumps({name: getattr(self, name) for name in _LISTS}).encode()
        output = io.BytesIO()
        np.savez_compressed(output, lists=np.frombuffer(lists, np.uint8), **arrays)
        return output.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Index":
        with np.load(io.BytesIO(data), allow_pickle=False) as stored:
            arrays = dict(stored)
        return cls(**json.loads(arrays.pop("lists").tobytes()), **arrays)


class Numbering(dict[str, int]):
    """Gives each new text the next number."""

    def __missing__(self, text: str) -> int:
        self[text] = len(self)
        return self[text]

    def of(self, texts: Iterable[str]) -> list[int]:
        return [self[text] for text in texts]
