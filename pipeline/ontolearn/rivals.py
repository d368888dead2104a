"""Each term's chosen parents and their rivals, with a confidence for each."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

import networkx as nx

from pipeline.ontolearn.recovery import head_words
from pipeline.proposal import Basis, Candidate, Evidence

WANTED = 6
_MOST = 12
# Rules of thumb that put candidates in order. They are not fitted, and are not probabilities.
_FIRST_GUESS = {
    Basis.GLOSSARY: 0.6,
    Basis.DEFINITION: 0.45,
    Basis.HEAD_WORD: 0.55,
    Basis.OFF_DOMAIN: 0.15,
    Basis.ANCESTOR: 0.12,
    Basis.COOCCURRENCE: 0.1,
    Basis.POPULAR: 0.02,
}
_TERM_BONUS = 0.2
_REPEAT_WORTH = 0.5


class Rivals:
    def __init__(
        self,
        taxonomy: nx.DiGraph,
        terms: Iterable[str],
        evidence: Iterable[Evidence],
        companions: Mapping[str, Sequence[str]],
    ) -> None:
        self._taxonomy, self._terms, self._companions = taxonomy, set(terms), companions
        self._evidence: dict[str, list[Evidence]] = defaultdict(list)
        for each in evidence:
            self._evidence[each.child].append(each)
        self._popular = sorted(taxonomy, key=lambda node: (-taxonomy.out_degree(node), node))[:50]

    def candidates(self, term: str) -> tuple[Candidate, ...]:
        """The chosen parents, then the rest by confidence. Nothing below the term is offered as its parent."""
        below = nx.descendants(self._taxonomy, term) | {term}
        doubt: dict[str, float] = {}
        bases: dict[str, Basis] = {}
        for parent, basis, strength in self._reasons(term):
            if parent not in below:
                doubt[parent] = doubt.get(parent, 1) * (1 - strength * (_REPEAT_WORTH if parent in doubt else 1))
                bases.setdefault(parent, basis)
        for parent, basis, strength in self._guesses(term):
            if len(doubt) < WANTED and parent not in below and parent not in doubt:
                doubt[parent], bases[parent] = 1 - strength, basis
        chosen = self._taxonomy.pred[term]
        ranked = sorted(doubt, key=lambda parent: (parent not in chosen, doubt[parent], parent))
        return tuple(
            Candidate(parent, min(round(1 - doubt[parent], 3), 0.99), bases[parent], parent in chosen)
            for parent in ranked[: max(_MOST, len(chosen))]
        )

    def _reasons(self, term: str) -> Iterator[tuple[str, Basis, float]]:
        quoted = sorted(self._evidence.get(term, ()), key=lambda each: -_FIRST_GUESS[each.basis])
        for each in quoted:
            if each.basis is not Basis.OFF_DOMAIN:
                yield each.parent, each.basis, _FIRST_GUESS[each.basis] + _TERM_BONUS * (each.parent in self._terms)
        for place, head in enumerate(head for head in head_words(term) if head in self._taxonomy):
            yield head, Basis.HEAD_WORD, _FIRST_GUESS[Basis.HEAD_WORD] / math.sqrt(place + 1)
        for each in quoted:
            if each.basis is Basis.OFF_DOMAIN:
                yield each.parent, each.basis, _FIRST_GUESS[each.basis]

    def _guesses(self, term: str) -> Iterator[tuple[str, Basis, float]]:
        above = self._taxonomy.pred
        guesses = {
            Basis.ANCESTOR: sorted(each for parent in above[term] for each in above[parent])[:1],
            Basis.COOCCURRENCE: self._companions.get(term, ()),
            Basis.POPULAR: self._popular,
        }
        for basis, parents in guesses.items():
            for place, parent in enumerate(parents):
                yield parent, basis, _FIRST_GUESS[basis] * 0.9**place
