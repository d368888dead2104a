"""Where the corpus mentions each term, in any of its variants."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from pipeline.corpus.sentences import Sentence, Span

Mentions = Mapping[str, Sequence[tuple[Sentence, Span]]]

_INSIDE_TERMS = frozenset({"'s", "’s", "'", "’", "-", "–", "/", "%", "&"})


class TermFinder:
    def __init__(self, keys: Iterable[str], abbreviations: Mapping[str, str]) -> None:
        self._keys = set(keys)
        self._abbreviations = {short: key for short, key in abbreviations.items() if key in self._keys}
        self._prefixes = {
            " ".join(words[:length]) for words in map(str.split, self._keys) for length in range(1, len(words) + 1)
        }

    def find(self, sentence: Sentence) -> Iterator[tuple[str, Span]]:
        """The longest term at each place, left to right: "sea lion" is no mention of "lion"."""
        keys, free_from = sentence.keys, 0
        for start, phrase in enumerate(keys):
            if start < free_from:
                continue
            found = self._abbreviations.get(sentence.words[start])
            end = found_end = start + 1
            while phrase in self._prefixes:
                if phrase in self._keys and (end > start + 1 or not found) and _ends_well(sentence, end):
                    found, found_end = phrase, end
                if end == len(keys) or not (keys[end] or sentence.words[end] in _INSIDE_TERMS):
                    break
                phrase = f"{phrase} {keys[end]}" if keys[end] else phrase
                end += 1
            if found:
                free_from = found_end
                yield found, (start, found_end)


def _ends_well(sentence: Sentence, end: int) -> bool:
    """Not on punctuation, which has no key, and not on a verb or the like: "ducks dive and bear young"."""
    return bool(sentence.keys[end - 1]) and sentence.tags[end - 1] not in "VMOD"


def index_mentions(sentences: Iterable[Sentence], finder: TermFinder) -> Mentions:
    mentions = defaultdict(list)
    for sentence in sentences:
        for key, span in finder.find(sentence):
            mentions[key].append((sentence, span))
    return dict(mentions)
