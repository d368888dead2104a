"""The key under which a term's variants fold together: letter case, accents, hyphens, spelling and number.

Projects store keys, so a change to what these functions return needs a data migration.
"""

import re
import unicodedata
from functools import lru_cache

import simplemma
from breame.spelling import get_american_spelling

_WORD = re.compile(r"[^\W_]+[+#]*")
_POSSESSIVE = re.compile(r"['’]s\b")
_MAY_BE_PLURAL = re.compile(r"(?:[^s]s|ae|i|a|men|ice|eese|eet|eeth|oxen|children)$")
_SINGULAR_ENDING = re.compile(r"(?:ss|us|is|ics)$")
_REGULAR_PLURALS = [
    (re.compile(plural), ending)
    for plural, ending in [("(?<=[^aeiou])ies$", "y"), ("(?<=[oy])ses$", "sis"), ("(?<=ch|sh|ss|us|.x)es$|s$", "")]
]
# Where the lemmatiser, which knows no part of speech, gives a verb or another noun.
_SINGULARS = {
    "leaves": "leaf", "lives": "life", "halves": "half", "calves": "calf", "shelves": "shelf", "lenses": "lens",
    "axes": "axis", "phalanges": "phalanx", "aids": "aids", "news": "news", "sars": "sars", "media": "media",
    "measles": "measles", "mumps": "mumps", "rickets": "rickets", "shingles": "shingles", "herpes": "herpes",
    "opera": "opera", "dice": "dice",
}  # fmt: skip


def term_key(term: str) -> str:
    """
    >>> term_key("Sea-Lions") == term_key("sea lion")
    True
    """
    words = _WORD.findall(_POSSESSIVE.sub("", fold(term)))
    return " ".join(get_american_spelling(singular(word)) for word in words)


word_key = lru_cache(maxsize=500_000)(term_key)


def fold(text: str) -> str:
    """`text` without case or accents, for comparing, sorting and searching."""
    if text.isascii():
        return text.lower()
    return "".join(each for each in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(each))


@lru_cache(maxsize=500_000)
def singular(word: str) -> str:
    """The singular of a lower-case noun. Anything else comes back as it is."""
    if word in _SINGULARS:
        return _SINGULARS[word]
    if len(word) <= 2 or not _MAY_BE_PLURAL.search(word):
        return word
    if simplemma.is_known(word, lang="en"):
        lemma = simplemma.lemmatize(word, lang="en").lower()
        if lemma[0] != word[0] or word.endswith(("ings", "eds")):
            return word.removesuffix("s") if len(word) > 4 else word
        return lemma
    if _SINGULAR_ENDING.search(word) or len(word) == 3:
        return word
    for plural, ending in _REGULAR_PLURALS:
        if plural.search(word):
            return plural.sub(ending, word)
    return word


def singular_label(spelling: str) -> str:
    """A label in the singular, where that is sure to be a word: "Passeriformes" and "trivia" stay as they are."""
    last = re.split(r"\W", spelling)[-1]
    if last.endswith("s") and last[1:].islower() and simplemma.is_known(last.lower(), lang="en"):
        return spelling[: 1 - len(last)] + singular(last.lower())[1:]
    return spelling
