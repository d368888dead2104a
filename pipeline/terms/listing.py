"""The order in which to show people a corpus's terms: by the statistics, and by meaning."""

import math
from collections import Counter

import numpy as np
from wordfreq import top_n_list

from pipeline.embeddings import Embedder
from pipeline.terms.extraction import Extraction
from pipeline.terms.ranking import ScoredTerm, keyness

# Embedding is the slow part, so the weaker candidates of a large corpus are taken to be of middling closeness.
_MOST_EMBEDDED = 5000
_CORE_TERMS = 200
# Common words, after the function words, and thinned out to save time.
_EVERYDAY_RANKS = slice(200, 3000, 4)


def list_terms(extraction: Extraction, embed: Embedder) -> list[tuple[float, ScoredTerm]]:
    """The terms, best first, each after its score out of 1: its weight times its closeness to the domain."""
    if not extraction.ranked:
        return []
    counts, size = extraction.word_counts, extraction.words
    terms = extraction.ranked
    keynesses = {word: keyness(word, counts[word], size) for word in {w for term in terms for w in term.key.split()}}
    scores = np.array([_weight(term, extraction.usages[term.key].alone, counts, keynesses) for term in terms])
    strongest = np.argsort(-scores, kind="stable")[:_MOST_EMBEDDED]
    closeness = np.full(len(terms), 0.5)
    labels = [extraction.usages[terms[index].key].label() for index in strongest]
    closeness[strongest] = _closeness(labels, scores[strongest], embed)
    scores *= closeness
    scores /= scores.max()
    return [(float(scores[index]), terms[index]) for index in np.argsort(-scores, kind="stable")]


def _weight(term: ScoredTerm, alone: int, counts: Counter[str], keynesses: dict[str, float]) -> float:
    """High for a short phrase of the domain's own words that often stands alone.

    A phrase's bond is the share of its rarest word's uses that it accounts for: low in a free combination.
    """
    words = term.key.split()
    bond = term.frequency / max(term.frequency, min(counts[word] for word in words)) if len(words) > 1 else 1
    mean_keyness = sum(keynesses[word] for word in words) / len(words)
    return math.log1p(alone) * math.sqrt(mean_keyness * math.sqrt(bond) / len(words))


def _closeness(labels: list[str], weights: np.ndarray, embed: Embedder) -> np.ndarray:
    """Each label's rank, from 0 to 1, along the line from everyday English to the first labels, the domain's core."""
    vectors = embed(labels)
    everyday = embed([word for word in top_n_list("en", _EVERYDAY_RANKS.stop)[_EVERYDAY_RANKS] if word.isalpha()])
    core = np.average(vectors[:_CORE_TERMS], axis=0, weights=weights[:_CORE_TERMS])
    ranks = (vectors @ (core - everyday.mean(axis=0))).argsort(kind="stable").argsort()
    return (ranks + 1) / len(labels)
