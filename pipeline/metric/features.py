"""The features of section 3, for any two terms. All are symmetric, like the distance that they predict.

Google PMI needs a search engine and is left out. The global context is the corpus, and definitions are its own.
"""

import numpy as np
from wordfreq import top_n_list

from pipeline.embeddings import unit
from pipeline.evidence.gathering import Gathered
from pipeline.matrices import Table, best, best_of_product, nearest, present, row_products, scaled, shares, values_at
from pipeline.metric.syntax import read_syntax
from pipeline.metric.words import Words
from pipeline.terms.keys import term_key

FAMILIES = ("contextual", "co-occurrence", "patterns", "syntactic", "word length", "definition")

_WORDS_MODELLED, _FUNCTION_WORDS, _MENTIONS_READ = 600, 100, 200
# Unsmoothed, as in the paper, the divergence of nearly every pair is infinite.
_SHARE_OF_THE_CORPUS_MODEL = 0.2
_COMPANIONS, _NEAR = 300, 12


class Measures:
    def __init__(self, found: Gathered) -> None:
        keys, mentions, seen, corpus = found.keys, found.mentions, found.seen, found.start.corpus
        stop_words = {"", *top_n_list("en", _FUNCTION_WORDS)}
        texts: list[list[str]] = [[] for _ in corpus.documents]
        for sentence in corpus.distinct:
            texts[sentence.document] += sentence.keys
        in_documents = _commonest(Words(texts), stop_words)
        local = [
            [key for each, (a, b) in mentions.get(term, ())[:_MENTIONS_READ] for key in _beside(each.keys, a, b)]
            for term in keys
        ]
        self._models = {
            "global": _language_models(shares(seen.in_documents) @ shares(in_documents)),
            "local": _language_models(_commonest(Words(local), {""})),
        }
        self._logarithms = {name: np.log(model) for name, model in self._models.items()}
        units = {"document": present(seen.in_documents), "sentence": seen.in_sentences}
        self._counts = {name: (each.sum(axis=1), each.shape[1]) for name, each in units.items()}
        self._together = {name: _both_ways(best_of_product(each, each.T, _COMPANIONS)) for name, each in units.items()}
        self._patterns = {kind.name.lower(): present(each + each.T) for kind, each in seen.said.patterns.items()}
        syntax = read_syntax(seen.mentioning, len(keys), corpus.model)
        self._nearness = syntax.nearness
        defining = [
            [word for word in term_key(text).split() if word not in stop_words] for text in seen.said.descriptions
        ]
        self._bags = {f"syntactic: {role}": each for role, each in syntax.roles.items()}
        self._bags["definition: overlap"] = present(Words(defining).counts)
        self._lengths = np.array([len(key) for key in keys])

    def between(self, one: np.ndarray, other: np.ndarray) -> dict[str, np.ndarray]:
        return {
            **{f"contextual: {name}": self._divergence(name, one, other) for name in self._models},
            **{f"co-occurrence: {name}": self._mutual_information(name, one, other) for name in self._counts},
            **{f"patterns: {name}": values_at(each, one, other) for name, each in self._patterns.items()},
            "syntactic: distance": values_at(self._nearness, one, other),
            **{name: np.log1p((bag[one] * bag[other]).sum(axis=1)) for name, bag in self._bags.items()},
            "word length: difference": np.abs(self._lengths[one] - self._lengths[other]),
        }

    def near(self) -> Table:
        """A few dozen terms that may lie close to each, so that no step looks at all pairs."""
        roots = [unit(np.sqrt(model) - np.sqrt(model).mean(axis=0)) for model in self._models.values()]
        by_company = (
            scaled(self._together[name], columns=1 / np.sqrt(counts + 1)) for name, (counts, _) in self._counts.items()
        )
        by_words = (best(each, _NEAR) for each in (*by_company, sum(self._patterns.values())))
        return present(sum(by_words) + sum(nearest(each, each, _NEAR) for each in roots))

    def _divergence(self, name: str, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        """The mean of the Kullback-Leibler divergences in both directions."""
        model, logarithm = self._models[name], self._logarithms[name]
        ends = ((one, one, 1), (other, other, 1), (one, other, -1), (other, one, -1))
        return np.sum([sign * row_products(model, logarithm, a, b) for a, b, sign in ends], axis=0) / 2

    def _mutual_information(self, name: str, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        """Pointwise, with half a count added. Terms that never meet get 0, or rare ones would all look close."""
        (counts, total), together = self._counts[name], values_at(self._together[name], one, other)
        return np.log((together + 0.5) * total / (counts[one] + 0.5) / (counts[other] + 0.5)) * (together > 0)


def _beside(keys: list[str], start: int, end: int) -> list[str]:
    return keys[max(start - 2, 0) : start] + keys[end : end + 2]


def _both_ways(whole: Table) -> Table:
    return Table(whole.maximum(whole.T))


def _commonest(words: Words, unwanted: set[str]) -> Table:
    totals = words.counts.sum(axis=0) * np.array([word not in unwanted for word in words.vocabulary])
    return words.counts[:, np.argsort(-totals, kind="stable")[: min(_WORDS_MODELLED, np.count_nonzero(totals))]]


def _language_models(counts: Table) -> np.ndarray:
    own = shares(counts).toarray()
    models = (1 - _SHARE_OF_THE_CORPUS_MODEL) * own + _SHARE_OF_THE_CORPUS_MODEL * own.mean(axis=0) + 1e-7
    return (models / models.sum(axis=1, keepdims=True)).astype(np.float32)
