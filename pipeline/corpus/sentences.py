"""Tagged sentences: what every later stage reads."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pipeline.corpus.documents import Quotation

# A letter for each group of Penn tags, so that a regular expression over a sentence's tags finds phrases.
TAG_LETTERS = {
    "NN": "N", "FW": "N", "NNS": "S", "NNP": "P", "NNPS": "Q",
    "JJ": "J", "AFX": "J", "JJR": "K", "JJS": "K",
    "VBG": "G", "VBN": "E", "VB": "V", "VBD": "V", "VBP": "V", "VBZ": "V", "MD": "M",
    "RB": "R", "RBR": "R", "RBS": "R", "DT": "D", "PDT": "D", "PRP$": "D", "PRP": "O", "EX": "O",
    "IN": "I", "TO": "I", "RP": "I", "CC": "C", "CD": "9", "POS": "'",
    "WDT": "W", "WP": "W", "WP$": "W", "WRB": "W",
}  # fmt: skip
OTHER_TAG = "x"
NOUNS = "NSPQ"
PLURALS = "SQ"

# Modifiers, then a noun. A participle counts only inside ("ion selective", "egg laying") or after a determiner
# or adjective ("a wading bird"); a possessive only after a name ("Crohn's disease").
_NOUN_PHRASE = re.compile(r"(?:(?<=[DJ])[GE])?(?:P'(?=[JN])|[NPQJ]|(?<=J)[GE]){0,12}[NSPQ]")

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Sentence:
    """`words`, `keys` (their normalised forms), `tags` and `offsets` (start, end) each have an entry per token."""

    document: int
    paragraph: int
    words: list[str]
    keys: list[str]
    tags: str
    offsets: NDArray[np.int32]

    def noun_phrases(self) -> list[Span]:
        return [found.span() for found in _NOUN_PHRASE.finditer(self.tags)]

    def key(self, span: Span) -> str:
        return " ".join(filter(None, self.keys[span[0] : span[1]]))

    def text(self, span: Span) -> str:
        return re.sub(" (?=['’])", "", " ".join(self.words[span[0] : span[1]]))

    def quote(self, term: Span, hypernym: Span | None = None) -> Quotation:
        whole = self._characters((0, len(self.words)))
        return Quotation(self.document, *whole, self._characters(term), hypernym and self._characters(hypernym))

    def _characters(self, span: Span) -> Span:
        return int(self.offsets[span[0], 0]), int(self.offsets[span[1] - 1, 1])
