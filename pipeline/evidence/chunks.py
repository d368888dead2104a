"""A sentence as a short string of symbols, so that a pattern is a regular expression.

N  a noun phrase        k  one that only classifies ("a species")    a  "a" or "an"     t  "other"
i  "is", "are"          o  "of"          s  "such as", "including"    c  "called"        y  "also called"
b  "belongs to"         &  "and", "or"   p  any other preposition     , ( ) :  themselves     .  anything else
h  "has", "contains"    m  "consists of" q  "is part of", "within"    '  a possessive     l  "like"
"""

from collections.abc import Sequence
from dataclasses import dataclass

from pipeline.corpus.sentences import Sentence, Span
from pipeline.evidence.word_classes import outside_brackets
from pipeline.terms.vague import CLASSIFIERS

_PHRASES = {
    "also known as": "y", "also called": "y", "also referred to as": "y", "known as": "c", "referred to as": "c",
    "such as": "s", "for example": "s", "for instance": "s", "as well as": "&", "one of": "", "any of": "",
    "classified as": "", "defined as": "", "refers to": "i", "belongs to": "b", "belong to": "b", "belonging to": "b",
    "called": "c", "termed": "c", "named": "c", "including": "s", "include": "s", "includes": "s", "e.g.": "s",
    "especially": "s", "particularly": "s", "notably": "s", "like": "l", "is": "i", "are": "i", "was": "i", "were": "i",
    "of": "o", "and": "&", "or": "&", "a": "a", "an": "a", "other": "t", "another": "t", ",": ",", "(": "(", ")": ")",
    ":": ":", '"': "", "“": "", "”": "",
    **dict.fromkeys(["has", "have", "had", "contains", "contain"], "h"),
    **dict.fromkeys("consists of|consist of|consisting of|comprises|comprise|comprising".split("|"), "m"),
    **dict.fromkeys("made of|made up of|composed of|divided into|subdivided into|formed by".split("|"), "m"),
    **dict.fromkeys("located in|located within|situated in|contained in|make up|makes up".split("|"), "q"),
    # Whatever denies, hedges or limits a statement must stop a pattern from matching across it.
    **dict.fromkeys("not n't n’t no never neither once formerly possibly perhaps mistakenly almost".split(), "."),
    **dict.fromkeys("some this these those its their his her your".split(), "d"),
}  # fmt: skip
_FIRST_WORDS = frozenset(phrase.split()[0] for phrase in _PHRASES)
_SILENT_TAGS = "DJKR9"
_TAG_SYMBOLS = {"I": "p", "'": "'"}


@dataclass(frozen=True)
class Chunks:
    symbols: str
    spans: list[Span]


def chunk(sentence: Sentence, mentions: Sequence[Span], *, brackets: bool) -> Chunks:
    """A known term is never cut in two, whatever the tagger made of it."""
    phrases = dict(_merged(sorted([*sentence.noun_phrases(), *mentions])))
    places = range(len(sentence.words)) if brackets else outside_brackets(sentence)
    symbols, spans, done = [], [], 0
    for place in places:
        if place < done:
            continue
        if place in phrases:
            done = phrases[place]
            is_other = any(word.lower() == "other" for word in sentence.words[place:done])
            only_classifies = sentence.keys[done - 1] in CLASSIFIERS and sentence.keys[done : done + 1] == ["of"]
            symbol = "t" * is_other + ("k" if only_classifies else "N")
        else:
            symbol, done = _symbol(sentence, place)
        symbols.append(symbol)
        spans += [(place, done)] * len(symbol)
    return Chunks("".join(symbols), spans)


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in spans:
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _symbol(sentence: Sentence, place: int) -> tuple[str, int]:
    words, tags = sentence.words, sentence.tags
    if words[place].lower() in _FIRST_WORDS:
        for length in (4, 3, 2, 1):
            symbol = _PHRASES.get(" ".join(words[place : place + length]).lower())
            if symbol is not None and place + length <= len(words):
                # "A small, shy and nocturnal mammal" is one phrase.
                joins_modifiers = (
                    symbol in (",", "&") and tags[place - 1] in "JK" and tags[place + 1 : place + 2] in "JRECx"
                )
                return "" if joins_modifiers else symbol, place + length
    is_modifier = (
        tags[place] in "EG" and place > 0 and (tags[place - 1] in "DJ" or tags[place - 2 : place] in ("DR", "Jx"))
    )
    return "" if tags[place] in _SILENT_TAGS or is_modifier else _TAG_SYMBOLS.get(tags[place], "."), place + 1
