"""Tokens, tags and sentence boundaries."""

import re
import zlib
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from functools import cache
from itertools import pairwise
from multiprocessing import get_context
from typing import TYPE_CHECKING, Any

import numpy as np
from threadpoolctl import ThreadpoolController

from pipeline.corpus.sentences import NOUNS, OTHER_TAG, TAG_LETTERS
from pipeline.errors import UserError
from pipeline.processes import exit_with_parent, most_processes
from pipeline.terms.vague import VAGUE_MODIFIERS

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

# Raise it whenever the same text would be analysed differently, so that cached analyses are made again.
VERSION = 1
# An analysis is a compressed table of 32-bit integers, with these columns and a row for each token.
START, END, TAG, BOUNDARY = range(4)
NEW_SENTENCE, NEW_PARAGRAPH = 1, 2

# Starting a process and loading the model costs about as much as analysing this many characters.
_CHARACTERS_PER_PROCESS = 500_000
_GROUPS_AHEAD = 3
# Longer paragraphs are cut at a sentence's end or a space, which bounds the tagger's memory.
_PIECE = re.compile(r"[^\n]{1,5000}(?=\n|\Z)|[^\n]{1,5000}[.!?] |[^\n]{1,5000} |[^\n]{1,5000}")
_HEADLESS_PHRASE = re.compile("DJ{1,5}(?=[VIW])")
_BEFORE_PREPOSITION = re.compile("(?<=[JNS])[NJ](?=I)")
_TRAILING_ADJECTIVES = frozenset({"native", "endemic", "indigenous"})
_NEVER_NOUNS = VAGUE_MODIFIERS | _TRAILING_ADJECTIVES
_LONGEST_SENTENCE = 250
_CLOSERS = frozenset("\"'”’)]")


def analyse(groups: Iterable[dict[str, str]], model: str, characters: int) -> Generator[dict[str, bytes], None, None]:
    """The analyses of each group of named texts, in order. A group is asked for only when its turn is near."""
    processes = min(characters // _CHARACTERS_PER_PROCESS, most_processes())
    if processes < 2:
        yield from (_analyse_group(model, group) for group in groups)
        return
    pool = ProcessPoolExecutor(processes, get_context("spawn"), initializer=exit_with_parent)
    pending: deque[Future[dict[str, bytes]]] = deque()
    try:
        for group in groups:
            pending.append(pool.submit(_analyse_group, model, group))
            if len(pending) > _GROUPS_AHEAD * processes:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _analyse_group(model: str, texts: dict[str, str]) -> dict[str, bytes]:
    return {name: analyse_text(model, text) for name, text in texts.items()}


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


def analyse_text(model: str, text: str) -> bytes:
    """It depends on the text alone, so it can be cached and made anywhere."""
    pieces = [(found[0], found.start()) for found in _PIECE.finditer(text)]
    rows: list[list[int]] = []
    tagger = load_pipeline(model, "tagger")
    # The matrices are too small to gain from threads, which would only take cores from other processes.
    with _thread_pools().limit(limits=1):
        for doc, offset in tagger.pipe(pieces, as_tuples=True, batch_size=64):
            tokens = _join_compounds(_tokens(doc, offset), text)
            _mend_tags(tokens, text)
            _mark_boundaries(tokens, text)
            rows += tokens
    return zlib.compress(np.array(rows, dtype="<i4").tobytes(), 1)


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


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
