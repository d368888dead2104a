"""How much a parent's own words are heard around the child, though the parent itself may never be named there.

The text about a kidney disease speaks of kidneys, and that about a mustelid of the Mustelidae.
"""

from collections.abc import Sequence

import numpy as np

from pipeline.evidence.contexts import Words
from pipeline.evidence.observations import Observations
from pipeline.matrices import Table, best_of_product, present, scaled, shares, table, without_diagonal
from pipeline.terms.keys import term_key

_SHORTEST_STEM = 5
_STEMS_KEPT, _PARENTS_KEPT = 150, 80
# A word this far into a document counts half as much as its first.
_HALF_WEIGHT_AT = 150
_RARE = 0.03


def read_echoes(keys: Sequence[str], seen: Observations) -> dict[str, Table]:
    """Terms by terms, from child to parent."""
    stems = [sorted({word[: max(_SHORTEST_STEM, len(word) - 2)] for word in key.split()}) for key in keys]
    index = {stem: number for number, stem in enumerate(sorted(set().union(*stems)))}

    def stems_in(key: str) -> list[int]:
        starts = (word[:cut] for word in key.split() for cut in range(min(_SHORTEST_STEM, len(word)), len(word) + 1))
        return [index[each] for each in starts if each in index]

    def heard(texts: Sequence[str]) -> Table:
        return present(Words([text.split() for text in texts]).regrouped(lambda w: stems_in(term_key(w)), len(index)))

    in_sentences = present(seen.words.regrouped(stems_in, len(index)))
    in_documents = scaled(seen.documents, rows=1 / (1 + seen.words_before / _HALF_WEIGHT_AT)).T @ in_sentences
    in_documents.data /= in_documents.data + 0.7
    identity = table(((term, term, 1) for term in range(len(keys))), len(keys))
    contexts = {
        "sentences": (shares(seen.in_sentences, 1), in_sentences),
        "paragraphs": (shares(seen.in_paragraphs, 1), present(seen.paragraphs.T @ in_sentences)),
        "subject": (seen.about, in_documents),
        "documents": (shares(seen.in_documents.log1p(), 0.5), in_documents),
        "description": (identity, heard(seen.descriptions)),
        "name": (identity, heard(keys)),
    }
    usual = {name: left.mean(axis=0) @ right for name, (left, right) in contexts.items()}
    spelled = table(((term, index[stem], 1) for term, own in enumerate(stems) for stem in own), len(keys), len(index))
    spelled = shares(scaled(spelled, columns=-np.log(0.9 * usual["paragraphs"] + 0.01)))
    return {
        name: without_diagonal(
            best_of_product(
                best_of_product(left, scaled(right, columns=1 / (usual[name] + _RARE)), _STEMS_KEPT).log1p(),
                spelled.T,
                _PARENTS_KEPT,
            )
        )
        for name, (left, right) in contexts.items()
    }
