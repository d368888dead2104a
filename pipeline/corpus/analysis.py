"""Tokens, tags and sentence boundaries."""

import re
import zlib
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from threadpoolctl import threadpool_limits

from pipeline.corpus.sentences import NOUNS, OTHER_TAG, TAG_LETTERS
from pipeline.errors import UserError
from pipeline.terms.vague import VAGUE_MODIFIERS

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

# Raise it whenever the same text would be analysed differently, so that cached analyses are made again.
VERSION = 1
# An analysis is a compressed table of 32-bit integers, with these columns and a row for each token.
START, END, TAG, BOUNDARY = range(4)
NEW_SENTENCE, NEW_PARAGRAPH = 1, 2

# Longer paragraphs are cut at a sentence's end or a space, which bounds the tagger's memory.
_PIECE = re.compile(r"[^\n]{1,5000}(?=\n|\Z)|[^\n]{1,5000}[.!?] |[^\n]{1,5000} |[^\n]{1,5000}")
_HEADLESS_PHRASE = re.compile("DJ{1,5}(?=[VIW])")
_BEFORE_PREPOSITION = re.compile("(?<=[JNS])[NJ](?=I)")
_TRAILING_ADJECTIVES = frozenset({"native", "endemic", "indigenous"})
_NEVER_NOUNS = VAGUE_MODIFIERS | _TRAILING_ADJECTIVES
_LONGEST_SENTENCE = 250
_CLOSERS = frozenset("\"'”’)]")


def analyse(model: str, texts: dict[str, str]) -> dict[str, bytes]:
    """An analysis depends on its text alone, so it can be cached and made anywhere."""
    # The matrices are too small to gain from threads, which would only take cores from other processes.
    with threadpool_limits(1):
        return {name: _analyse(model, text) for name, text in texts.items()}


def token_table(analysis: bytes) -> np.ndarray:
    return np.frombuffer(zlib.decompress(analysis), dtype="<i4").reshape(-1, 4)


@cache
def load_pipeline(model: str, component: str) -> "Language":
    """The pipeline with only its "tagger" or only its "parser"."""
    import spacy  # A second's work, which a run on cached analyses never needs.
    from thinc.api import NumpyOps

    unwanted = {"tagger", "parser", "senter", "ner", "lemmatizer", "attribute_ruler"} - {component}
    try:
        nlp = spacy.load(model, exclude=sorted(unwanted))
    except OSError as error:
        raise UserError(f"The spaCy pipeline “{model}” can't be loaded. Check TAXOAPP_SPACY_MODEL.") from error
    if component not in nlp.pipe_names:
        raise UserError(f"The spaCy pipeline “{model}” has no {component}. Check TAXOAPP_SPACY_MODEL.")
    # Emoticons such as "):" and "8)" would hide the brackets in them.
    tokenizer: Any = nlp.tokenizer
    tokenizer.rules = {text: tokens for text, tokens in tokenizer.rules.items() if not set(text) & set("()")}
    # NumPy's matrix products are about twice as fast as those of the default, BLIS.
    ops = NumpyOps(use_blis=False)
    for name, step in nlp.pipeline:
        for layer in step.model.walk() if hasattr(step, "model") and name != "parser" else ():
            layer.ops = ops
    return nlp


def _analyse(model: str, text: str) -> bytes:
    pieces = [(found[0], found.start()) for found in _PIECE.finditer(text)]
    rows: list[list[int]] = []
    for doc, offset in load_pipeline(model, "tagger").pipe(pieces, as_tuples=True, batch_size=64):
        tokens = _join_compounds(_tokens(doc, offset), text)
        _mend_tags(tokens, text)
        _mark_boundaries(tokens, text)
        rows += tokens
    return zlib.compress(np.array(rows, dtype="<i4").tobytes(), 1)


def _tokens(doc: "Doc", offset: int) -> list[list[int]]:
    strings = doc.vocab.strings
    return [
        [offset + start, offset + start + length, ord(TAG_LETTERS.get(strings[tag], OTHER_TAG)), 0]
        for start, length, tag, is_space in doc.to_array(["IDX", "LENGTH", "TAG", "IS_SPACE"]).tolist()
        if not is_space
    ]


def _join_compounds(tokens: list[list[int]], text: str) -> list[list[int]]:
    """Make "sea-lion" one noun and "medium-sized" one adjective. The tagger was trained on them in pieces."""
    joined: list[list[int]] = []
    for token in tokens:
        start = token[START]
        if (
            len(joined) > 1
            and text[start - 1] == "-"
            and joined[-1][START] == joined[-2][END] == start - 1
            and text[start].isalnum()
            and text[start - 2].isalnum()
        ):
            joined.pop()
            joined[-1][END] = token[END]
            joined[-1][TAG] = token[TAG] if chr(token[TAG]) in NOUNS else ord("J")
        else:
            joined.append(token)
    return joined


def _mend_tags(tokens: list[list[int]], text: str) -> None:
    """Two slips that spoil definitions: "a fretless lute with" must end in a noun, and "a mammal native to" has one."""
    tags = "".join(chr(token[TAG]) for token in tokens)
    for found in _BEFORE_PREPOSITION.finditer(tags):
        token = tokens[found.start()]
        if text[token[START] : token[END]] in _TRAILING_ADJECTIVES:
            token[TAG], tokens[found.start() - 1][TAG] = ord("J"), ord(tags[found.start() - 1].replace("J", "N"))
    for found in _HEADLESS_PHRASE.finditer(tags):
        first, last = tokens[found.start()], tokens[found.end() - 1]
        word = text[last[START] : last[END]].lower()
        if text[first[START] : first[END]].lower() in ("a", "an", "the") and word not in _NEVER_NOUNS:
            last[TAG] = ord("N")


def _mark_boundaries(tokens: list[list[int]], text: str) -> None:
    """A sentence ends at a stop and any closing marks, unless a small letter follows. "Dr." is one token."""
    if tokens:
        tokens[0][BOUNDARY] = NEW_PARAGRAPH
    stopped, length = False, 0
    for before, token in pairwise(tokens):
        word = text[before[START] : before[END]]
        stopped = word in (".", "!", "?") or (stopped and word in _CLOSERS)
        length += 1
        ended = stopped and token[START] > before[END] and not text[token[START]].islower()
        if ended or length >= _LONGEST_SENTENCE:
            token[BOUNDARY], stopped, length = NEW_SENTENCE, False, 0
