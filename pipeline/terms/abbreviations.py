"""Abbreviations that the corpus itself introduces, as in "magnetic resonance imaging (MRI)" or the reverse."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from pipeline.corpus.sentences import NOUNS, Sentence, Span

_SHORT_FORM = re.compile(r"(?=(?:.*[A-Z]){2})[A-Za-z][A-Za-z0-9-]{1,9}")
_DOMINANT_SHARE = 0.75


def find_abbreviations(sentences: Iterable[Sentence]) -> dict[str, str]:
    """Each short form, in its own capitals, with its long form's key. One with rival meanings is left out."""
    meanings: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        words = sentence.words
        if "(" not in words:
            continue
        for place in range(1, len(words) - 2):
            if words[place] == "(" and words[place + 2] in (")", ";", ",") and _SHORT_FORM.fullmatch(words[place + 1]):
                short = re.sub(r"(?<=[A-Z])s$", "", words[place + 1])
                if span := _long_form(sentence, place, short):
                    meanings[short][sentence.key(span)] += 1
            elif words[place] == "(" and _SHORT_FORM.fullmatch(words[place - 1]) and ")" in words[place + 3 :]:
                span = _long_form(sentence, words.index(")", place + 3), words[place - 1])
                if span and span[0] == place + 1:
                    meanings[words[place - 1]][sentence.key(span)] += 1
    found = {}
    for short, counts in meanings.items():
        key, count = counts.most_common(1)[0]
        if count >= _DOMINANT_SHARE * counts.total() and key != short.lower():
            found[short] = found[short + "s"] = key
    return found


def _long_form(sentence: Sentence, end: int, short: str) -> Span | None:
    """The fewest words before `end` that start with the short form's first letter and hold the rest in order.

    After Schwartz and Hearst (2003), "A simple algorithm for identifying abbreviation definitions".
    """
    letters = [letter for letter in short.lower() if letter.isalnum()]
    if sentence.tags[end - 1] not in NOUNS + "G9":
        return None
    matching = []
    for start in range(end - 1, max(end - min(len(letters) + 5, 2 * len(letters)), 0) - 1, -1):
        if not sentence.words[start][0].isalnum() and sentence.tags[start] != "'":
            break
        phrase = " ".join(sentence.words[start:end]).lower()
        rest = iter(phrase[1:])
        if phrase[0] == letters[0] and sentence.tags[start] not in "DIC" and all(each in rest for each in letters[1:]):
            if [word[0] for word in re.split("[ -]+", phrase) if word] == letters:
                return start, end
            matching.append(start)
    return (matching[0], end) if matching else None
