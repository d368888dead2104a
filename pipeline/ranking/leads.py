"""What a run leaves for the review beside its edges: leads for re-ranking, and terms that may be duplicates."""

import numpy as np

from pipeline.evidence.patterns import Kind
from pipeline.matrices import Table, best, row_products, values_at, without_diagonal
from pipeline.proposal import Leads, Likeness, Lookalike
from pipeline.ranking.pairs import Pairs

_MERITS_KEPT, _ALIKE_KEPT = 25, 50
# Brackets and "or" also give examples and glosses, so another name must be close in meaning too, and the
# documents must never put the one under or beside the other.
_OTHER_NAME, _SAME_MEANING = 0.45, 0.95


def leads(pairs: Pairs, merit: np.ndarray) -> dict[str, Leads]:
    keys, listed = pairs.keys, pairs.neighbours["siblings"]
    merits = best(Table((merit, (pairs.children, pairs.parents)), (pairs.size, pairs.size)), _MERITS_KEPT)
    alike = best(pairs.alike + 0.3 * listed.sqrt() + 0.3 * pairs.neighbours["rhymes"].sqrt(), _ALIKE_KEPT)

    def row(whole: Table, term: int, digits: int) -> dict[str, float]:
        cut = slice(*whole.indptr[term : term + 2])
        values = whole.data[cut].astype(float).round(digits).tolist()
        return dict(zip(map(keys.__getitem__, whole.indices[cut].tolist()), values, strict=True))

    expected = merits.sum(axis=0).astype(float).round(3).tolist()
    return {key: Leads(row(merits, term, 5), row(alike, term, 2), expected[term]) for term, key in enumerate(keys)}


def lookalikes(pairs: Pairs) -> list[Lookalike]:
    said, found = pairs.seen.said, []
    distinct = said.stated + said.patterns[Kind.SIBLING] + pairs.wording.heads
    for likeness, table, vectors, least in (
        (Likeness.NAMED, said.patterns[Kind.SYNONYM] >= 1, pairs.meanings, _OTHER_NAME),
        (Likeness.MEANING, best(pairs.alike, 2), pairs.names, _SAME_MEANING),
    ):
        one, other = without_diagonal(table).nonzero()
        close = row_products(vectors, vectors, one, other) >= least
        close &= values_at(distinct + distinct.T, one, other) == 0
        found += [
            Lookalike(pairs.keys[a], pairs.keys[b], likeness) for a, b in zip(one[close], other[close], strict=True)
        ]
    return found
