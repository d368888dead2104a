"""Pairs of terms that may name one concept."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from pipeline.proposal import Likeness, Lookalike, Term
from pipeline.terms.keys import term_key

_LINKS = frozenset({"of", "the"})


def spelled_alike(terms: Iterable[Term]) -> Iterator[Lookalike]:
    """ "Sea bird" and "seabird", "cancer of the liver" and "liver cancer", and a term that abbreviates another."""
    groups = defaultdict(list)
    for term in terms:
        for key in sorted({term.key, *map(term_key, term.variants)}):
            head, of, rest = key.partition(" of ")
            words = f"{rest} {head}".split() if of else key.split()
            groups["".join(word for word in words if word not in _LINKS)].append(term.key)
    for keys in groups.values():
        yield from (Lookalike(*pair, Likeness.SPELLING) for pair in pairwise(dict.fromkeys(keys)))
