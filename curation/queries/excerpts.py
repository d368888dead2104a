"""A passage that a person has selected in a document."""

import re
from dataclasses import dataclass

from curation.models import Concept, Document
from curation.queries.layers import Layer, live_edges
from pipeline import limits
from pipeline.errors import UserError
from pipeline.terms.keys import term_key

_LONGEST_TERM = 6
_STOP = re.compile(r"[.!?][\"'”’)]* (?=[^a-z])|\n")


@dataclass(frozen=True)
class Excerpt:
    document: Document
    start: int
    end: int

    def __post_init__(self) -> None:
        if not (0 <= self.start < self.end <= len(self.document.text) and len(self.text) <= limits.EXCERPT_CHARACTERS):
            raise UserError(f"Select some words first, of at most {limits.EXCERPT_CHARACTERS:,} characters.")
        if "\n" in self.text:
            raise UserError("Select words within one paragraph.")

    @property
    def text(self) -> str:
        return self.document.text[self.start : self.end]

    def sentence(self) -> tuple[int, int]:
        text, reach = self.document.text, limits.EXCERPT_CHARACTERS
        first = max(self.start - reach, 0)
        starts = [
            first,
            *(stop.end() for stop in _STOP.finditer(text, first, self.start + 1) if stop.end() <= self.start),
        ]
        stop = _STOP.search(text, self.end, self.end + reach)
        return starts[-1], stop.end() - 1 if stop else min(self.end + reach, len(text))


def likely_ends(layer: Layer, excerpt: Excerpt) -> list[Concept]:
    """The first two concepts that the passage names. With only one, its broader concept stands in for the second."""
    words = term_key(excerpt.text).split()
    phrases = [[" ".join(words[at : at + n]) for n in range(_LONGEST_TERM, 0, -1)] for at in range(len(words))]
    terms = layer.project.terms.filter(key__in={key for keys in phrases for key in keys}, concepts__visible=True)
    known, ids, free_from = dict(terms.values_list("key", "concepts")), [], 0
    for at, keys in enumerate(phrases):
        if at >= free_from and (key := next((key for key in keys if key in known), None)):
            ids.append(known[key])
            free_from = at + len(key.split())
    ids += live_edges(layer.relation).filter(child__in=ids[:1]).values_list("parent", flat=True)
    return [Concept.objects.get(pk=each) for each in list(dict.fromkeys(ids))[:2]]
