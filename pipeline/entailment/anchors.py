"""Anchor set extraction (ASE): pairs of phrases that the pivot links, and that the corpus also speaks of otherwise."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from pipeline.entailment.index import Index

# The paper's thresholds are for the Web. These are shares of the corpus's sentences, with a floor for a small one.
PHRASE_MAX_SHARE, SET_MAX_SHARE, LEAST_MAXIMUM = 0.02, 0.005, 50
SET_MIN_FREQUENCY = 2
SET_MIN_P, SET_MAX_P = 0.066, 2 / 3
MOST_SETS = 1000


@dataclass(frozen=True)
class AnchorSet:
    """Phrases, by number. `elsewhere` are the sentences that have them all, but not as the pivot's slots."""

    x: int
    y: int
    context: int | None
    with_pivot: int
    elsewhere: frozenset[int]

    @property
    def frequency(self) -> int:
        return self.with_pivot + len(self.elsewhere)

    @property
    def probability(self) -> float:
        """Of the pivot, given the set. A high one marks a fixed phrase, and a low one a coincidence."""
        return self.with_pivot / self.frequency


def find_anchor_sets(index: Index, sample: np.ndarray) -> tuple[list[AnchorSet], list[int]]:
    """The sets for the pivot's paths, and how many candidates there were at first and after each of three tests."""
    search = _Search(index, sample)
    candidates: dict[tuple[int, int], set[int]] = defaultdict(set)
    for sentence, x, y in sample[["sentence", "x", "y"]].tolist():
        candidates[x, y].add(sentence)
    specific = [pair for pair in candidates if all(map(search.is_specific, pair))]
    sets = [search.anchor_set(x, y, candidates[x, y]) for x, y in specific]
    repeated = [each for each in sets if SET_MIN_FREQUENCY <= each.frequency <= search.most_frequent_set]
    telling = [each for each in repeated if SET_MIN_P <= each.probability <= SET_MAX_P]
    telling.sort(key=lambda each: (-len(each.elsewhere), index.phrases[each.x], index.phrases[each.y]))
    return telling[:MOST_SETS], [len(candidates), len(specific), len(repeated), len(telling[:MOST_SETS])]


class _Search:
    def __init__(self, index: Index, sample: np.ndarray) -> None:
        size, mentions = len(index.sentences), index.mentions
        self.most_frequent_set = max(SET_MAX_SHARE * size, LEAST_MAXIMUM)
        self._frequencies = index.phrase_frequencies
        self._most_frequent_phrase = max(PHRASE_MAX_SHARE * size, LEAST_MAXIMUM)
        near = mentions[np.isin(mentions["sentence"], sample["sentence"])]
        in_sample = np.bincount(near["phrase"], minlength=len(index.phrases))
        self._scores = in_sample * np.log(max(size, 1) / np.maximum(self._frequencies, 1))
        self._phrases_in: dict[int, list[int]] = defaultdict(list)
        self._sentences_with: dict[int, set[int]] = defaultdict(set)
        for sentence, phrase in near.tolist():
            self._phrases_in[sentence].append(phrase)
        for sentence, phrase in mentions[in_sample[mentions["phrase"]] > 0].tolist():
            self._sentences_with[phrase].add(sentence)

    def is_specific(self, phrase: int) -> bool:
        return bool(self._frequencies[phrase] <= self._most_frequent_phrase)

    def anchor_set(self, x: int, y: int, with_pivot: set[int]) -> AnchorSet:
        """A context anchor is added only where the pair alone is too loose, since sentences are scarce."""
        both = self._sentences_with[x] & self._sentences_with[y]
        bare = AnchorSet(x, y, None, len(with_pivot), frozenset(both - with_pivot))
        if bare.frequency <= self.most_frequent_set and bare.probability >= SET_MIN_P:
            return bare
        others = sorted({each for sentence in with_pivot for each in self._phrases_in[sentence]} - {x, y})
        context = max(filter(self.is_specific, others), key=self._scores.__getitem__, default=None)
        if context is None:
            return bare
        narrowed = both & self._sentences_with[context]
        return AnchorSet(x, y, context, len(narrowed & with_pivot), frozenset(narrowed - with_pivot))
