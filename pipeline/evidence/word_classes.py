"""Generalising a sentence: frequent words stay themselves and the rest become their part of speech."""

from collections.abc import Container, Sequence

from pipeline.corpus.sentences import NOUNS, Sentence

TARGET = "<target>"
NOUN, ADJECTIVE = "<noun>", "<adjective>"
_CLASSES = {
    **dict.fromkeys(NOUNS, NOUN), "J": ADJECTIVE, "K": "<graded>", "G": "<ing>", "E": "<ed>", "V": "<verb>",
    "M": "<modal>", "R": "<adverb>", "D": "<determiner>", "O": "<pronoun>", "I": "<preposition>",
    "C": "<conjunction>", "9": "<number>", "'": "<possessive>", "W": "<wh>", "x": "<other>",
}  # fmt: skip
_SAME_WORDS = {"an": "a", "was": "is", "are": "is", "were": "is"}
_QUOTES = frozenset("\"'“”‘’`")
_SKIPPED = _QUOTES | set("()[]")


def plain_word(sentence: Sentence, place: int) -> str:
    word = sentence.words[place].lower()
    return _SAME_WORDS.get(word, word)


def word_class(sentence: Sentence, place: int, frequent: Container[str]) -> str:
    word = plain_word(sentence, place)
    return word if word in frequent else _CLASSES[sentence.tags[place]]


def repeats(symbols: Sequence[str], symbol: str) -> bool:
    """A run of nouns or of adjectives counts as one, so that "data structure" teaches "binary search tree"."""
    return symbol in (NOUN, ADJECTIVE) and bool(symbols) and symbols[-1] == symbol


def is_word(symbol: str) -> bool:
    return symbol == TARGET or not symbol.startswith("<")


def outside_brackets(sentence: Sentence) -> list[int]:
    """The places of the tokens that lattices read: not those in brackets, nor quotation marks."""
    if _SKIPPED.isdisjoint(sentence.words):
        return list(range(len(sentence.words)))
    places, depth = [], 0
    for place, word in enumerate(sentence.words):
        if word in ("(", "["):
            depth += 1
        elif word in (")", "]"):
            depth = max(depth - 1, 0)
        elif not depth and word not in _QUOTES:
            places.append(place)
    return places
