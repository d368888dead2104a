"""A template as people read it, with the sentences that state it."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from pipeline.corpus.sentences import Span
from pipeline.entailment.index import Index
from pipeline.entailment.paths import swapped

MOST_STATEMENTS = 20_000
# Sentences of about this many characters make the clearest examples.
_IDEAL_LENGTH = 80


@dataclass(frozen=True, slots=True)
class Statement:
    """`x` and `y` are terms' keys, and their spans count characters of `text`. `document` is a digest."""

    x: str
    y: str
    x_span: Span
    y_span: Span
    text: str
    document: str
    paragraph: int


@dataclass(frozen=True)
class Template:
    """`key` is the same in any corpus. `sentences` counts those of its anchor sets.

    `statements` are from the whole corpus. They begin with an example for each anchor set.
    """

    key: str
    wording: str
    anchor_sets: int
    sentences: int
    statements: list[Statement]


def describe(index: Index, key: str, anchors: Collection[tuple[int, int]], sentences: int) -> Template:
    is_swapped = key.find("Y") < key.find("X")
    paths = index.paths_of(swapped(key) if is_swapped else key)
    wording = _wording(index, paths) if len(paths) else ""
    x, y = "yx" if is_swapped else "xy"
    rows = paths[["sentence", x, y, f"{x}_term", f"{y}_term", f"{x}_start", f"{x}_end", f"{y}_start", f"{y}_end"]]
    ordered = sorted(rows.tolist(), key=lambda row: abs(len(index.sentences[row[0]]) - _IDEAL_LENGTH))
    examples = {row[1:3]: row for row in reversed(ordered) if row[1:3] in anchors}
    leading = {row[0]: row for row in examples.values()}
    ordered.sort(key=lambda row: leading.get(row[0]) is not row)
    once = {(row[0], *row[3:5]): row for row in ordered}
    statements = [_statement(index, row) for row in list(once.values())[:MOST_STATEMENTS]]
    return Template(key, (swapped(wording) if is_swapped else wording) or key, len(anchors), sentences, statements)


def _wording(index: Index, paths: np.ndarray) -> str:
    """Grown by the modifiers that all its sentences share (the paper's condition B), or else in its usual voice."""
    grown = np.unique(paths["grown"])
    return index.templates[grown[0] if len(grown) == 1 else np.bincount(paths["wording"]).argmax()]


def _statement(index: Index, row: tuple[int, ...]) -> Statement:
    sentence, _, _, x, y, x_start, x_end, y_start, y_end = row
    document, paragraph = index.places[sentence].item()
    spans = (x_start, x_end), (y_start, y_end)
    return Statement(
        index.phrases[x], index.phrases[y], *spans, index.sentences[sentence], index.digests[document], paragraph
    )
