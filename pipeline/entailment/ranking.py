"""How likely a template is to say what the pivot says."""

from functools import lru_cache

import numpy as np
from scipy import sparse

from pipeline.entailment.index import Index, Numbering

Pair = tuple[int, int]

_RARE_TEMPLATE = 10


def score(index: Index, pivot: int, template: int, is_swapped: bool, pairs: set[Pair], opposed: int) -> float:
    """`pairs` are the anchor sets that have the template, and `opposed` counts those that have it the other way round.

    The paper ranks by anchor sets alone. In one domain's corpus that favours templates such as "X have Y", which link
    nearly anything, and lists that repeat one anchor. So this counts the different anchors in the poorer slot,
    discounts a frequent template, and asks that its slots take the pivot's kind of noun throughout the corpus, as
    DIRT does (Lin and Pantel 2001).
    """
    variety = min(len({x for x, _ in pairs}), len({y for _, y in pairs})) * (1 - opposed / (len(pairs) + 1))
    support = variety / (index.template_frequencies[template] + _RARE_TEMPLATE) ** 0.25
    x, y = _slots(index)
    first, second = (y, x) if is_swapped else (x, y)
    likeness = x[[pivot]].multiply(first[[template]]).sum() * y[[pivot]].multiply(second[[template]]).sum()
    return float(np.sqrt(support * likeness))


@lru_cache(maxsize=1)
def _slots(index: Index) -> tuple[sparse.csr_array, sparse.csr_array]:
    """For X and for Y, each template's unit vector over the head nouns that fill the slot."""
    heads = np.array(Numbering().of(phrase.rpartition(" ")[2] for phrase in index.phrases))
    links, size = index.links, len(index.templates)
    places = np.r_[links["template"], links["template"] + size], heads[np.r_[links["x"], links["y"]]]
    counts = sparse.csr_array((np.ones(2 * len(links)), places), shape=(2 * size, heads.max() + 1))
    weights = counts.sqrt() * np.log(1 + 2 * size / np.maximum((counts > 0).sum(axis=0), 1))
    unit = (weights / np.maximum(np.sqrt(weights.power(2).sum(axis=1)), 1e-9)[:, None]).tocsr()
    return unit[:size], unit[size:]
