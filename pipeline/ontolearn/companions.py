"""The broader terms that each term keeps company with: rivals to offer when no definition does."""

import networkx as nx
import numpy as np
from scipy import sparse

from pipeline.corpus.mentions import Mentions

_KEPT = 10
_TERMS_AT_ONCE = 1000


def companions(taxonomy: nx.DiGraph, mentions: Mentions) -> dict[str, list[str]]:
    """For each mentioned term, the terms with narrower ones that share most paragraphs with it, best first."""
    terms = sorted(term for term in taxonomy if term in mentions)
    inner = [index for index, term in enumerate(terms) if taxonomy[term]]
    if not inner:
        return {}
    paragraphs: dict[tuple[int, int], int] = {}
    cells = {
        (row, paragraphs.setdefault((sentence.document, sentence.paragraph), len(paragraphs)))
        for row, term in enumerate(terms)
        for sentence, _ in mentions[term]
    }
    occurs = sparse.csr_array((np.ones(len(cells)), tuple(np.array(list(cells)).T)))
    breadth = np.log1p([taxonomy.out_degree(terms[index]) for index in inner])
    worth = breadth / np.sqrt(occurs[inner].sum(axis=1))
    found = {}
    for first in range(0, len(terms), _TERMS_AT_ONCE):
        shared = (occurs[first : first + _TERMS_AT_ONCE] @ occurs[inner].T).tocsr()
        for row in range(shared.shape[0]):
            cut = slice(*shared.indptr[row : row + 2])
            columns = shared.indices[cut]
            best = columns[np.lexsort((columns, -shared.data[cut] * worth[columns]))[:_KEPT]]
            found[terms[first + row]] = [terms[inner[column]] for column in best]
    return found
