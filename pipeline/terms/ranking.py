"""TermExtractor: pertinence, consensus and cohesion (Velardi, Faralli and Navigli 2013, section 3.1)."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from wordfreq import get_frequency_dict, word_frequency

from pipeline.terms.candidates import Usage

# A term has full pertinence when it is this many times as common in the corpus as in general English.
_FULLY_PERTINENT = 30
# Any word may turn up this often by chance, so two uses of an unknown one are not yet full pertinence.
_CHANCE_USES = 0.25
_RAREST = 1e-8
# General English has no counts for phrases. Each further word is taken to make one this much rarer.
_PHRASE_RARITY = 0.02


@dataclass(frozen=True)
class ScoredTerm:
    key: str
    score: float
    pertinence: float
    consensus: float
    cohesion: float
    frequency: int


def pertinence(in_domain: float, in_general: float) -> float:
    """P(t|D) / max P(t|C) over the corpus and general English, the latter scaled up.

    Unscaled, as in the paper, it is 1 for nearly every noun of a corpus, "year" as much as "mustelid".
    """
    return in_domain / max(in_domain, _FULLY_PERTINENT * in_general)


def keyness(word: str, count: int, size: int) -> float:
    """How much commoner a word is in a corpus of `size` words than in general English, on a log scale."""
    return math.log1p(count / (size * _word_frequency(word) + _CHANCE_USES))


def consensus(counts: Iterable[int]) -> float:
    """The entropy of a term's spread over documents.

    >>> round(consensus([2, 2]), 3), consensus([4])
    (0.693, 0.0)
    """
    counts = list(counts)
    total = sum(counts)
    return sum(count / total * math.log(total / count) for count in counts)


def cohesion(frequency: int, word_frequencies: list[int]) -> float:
    """n · f(t) · log f(t) / Σ f(w): high when the term's words seldom occur apart."""
    return len(word_frequencies) * frequency * math.log(frequency) / max(sum(word_frequencies), frequency)


def rank_terms(usages: Mapping[str, Usage], word_counts: Counter[str]) -> list[ScoredTerm]:
    """The mean of the three measures, each as a share of its maximum; best first.

    Words and phrases each have their own maximum of cohesion, or words would swamp phrases. The mean is scaled by
    the root of pertinence, so that being frequent and widespread can't by itself make an everyday word a term.
    """
    size = max(word_counts.total(), 1)
    measured = []
    top_cohesion: dict[bool, float] = defaultdict(lambda: 1e-9)
    for key, usage in usages.items():
        words, frequency = key.split(), usage.frequency
        bond = cohesion(frequency, [word_counts[word] for word in words])
        top_cohesion[" " in key] = max(top_cohesion[" " in key], bond)
        pertinent = pertinence(frequency / size, general_frequency(key) + _CHANCE_USES / size)
        spread = consensus(Counter(usage.units).values()) if frequency > 1 else 0.0
        measured.append((key, pertinent, spread, bond, frequency))
    top_pertinence = max((row[1] for row in measured), default=1)
    top_consensus = max((row[2] for row in measured), default=1) or 1
    ranked = []
    for key, pertinent, spread, bond, frequency in measured:
        shares = pertinent / top_pertinence, spread / top_consensus, bond / top_cohesion[" " in key]
        ranked.append(ScoredTerm(key, sum(shares) / 3 * math.sqrt(shares[0]), *shares, frequency))
    return sorted(ranked, key=lambda term: (-term.score, term.key))


def general_frequency(key: str) -> float:
    words = key.split()
    return min(map(_word_frequency, words)) * _PHRASE_RARITY ** (len(words) - 1)


@lru_cache(maxsize=200_000)
def _word_frequency(word: str) -> float:
    # Looking a word up means tokenising it, which is wasted on a plain one that the list lacks.
    is_plain, listed = word.isascii() and word.isalpha(), get_frequency_dict("en", "best")
    forms = (form for form in (word, word + "s") if not is_plain or form in listed)
    return max(sum(word_frequency(form, "en") for form in forms), _RAREST)
