"""Each term's candidate parents. They come from sparse tables and nearest neighbours, so there are a few dozen for
each term however many terms there are.
"""

import numpy as np

from pipeline.embeddings import Embedder, centred, unit
from pipeline.evidence.gathering import Gathered
from pipeline.evidence.observations import Observations
from pipeline.evidence.patterns import Kind
from pipeline.matrices import (
    Table,
    best,
    best_of_product,
    nearest,
    row_products,
    scaled,
    shares,
    values_at,
    without_diagonal,
)
from pipeline.proposal import Relation
from pipeline.ranking.wording import read_wording

_KEPT_IN_A_PRODUCT = 80
_BROADEST = 6
_ACCEPTED_WEIGHT = 10


class Pairs:
    """`children` and `parents` list the candidate pairs, in order of child. Tables run from child to parent."""

    def __init__(self, found: Gathered, embed: Embedder) -> None:
        keys, seen, labels = found.keys, found.seen, [each.label for each in found.named.values()]
        self.keys, self.size, self.is_root, self.seen = keys, len(keys), found.is_root, seen
        self.wording, said = read_wording(keys), seen.said
        kinds, parts = ([f"{prompt} {label}" for label in labels] for prompt in ("a kind of", "part of the"))
        self.names, self.genera, self.descriptions, self.kinds, self.parts = (
            embed([text.lower() for text in texts]) for texts in (labels, said.genera, said.descriptions, kinds, parts)
        )
        names, descriptions, genera = map(centred, (self.names, self.descriptions, self.genera))
        self.company = _company(seen)
        surroundings = unit(shares(best(self.company["sentences"] + self.company["paragraphs"], 20)) @ names)
        self.meanings = unit(names + 0.7 * descriptions + 0.4 * genera + 0.4 * surroundings).astype(np.float32)
        self._close = nearest(self.names, self.names, 60)
        self.hubs = np.log1p((best(self._close, 15) > 0).sum(axis=0))
        self.alike = nearest(self.meanings, self.meanings, 50)
        siblings = said.patterns[Kind.SIBLING] + said.patterns[Kind.SYNONYM]
        self.neighbours = {
            "meaning": shares(best(self.alike, 15).power(3)),
            "siblings": shares(best((siblings + siblings.T).log1p(), 20), prior=1),
            "rhymes": shares(best(without_diagonal(self.wording.rhymes), 20).power(2), prior=0.5),
            "heads": self.wording.heads,
        }
        # A rough guess at each term's parents, from which its neighbours can borrow.
        guess = said.stated.log1p() + 0.3 * said.patterns[Kind.IN_DEFINITION].log1p()
        if found.relation is Relation.IS_A:
            guess += self.wording.heads + 0.5 * said.patterns[Kind.MODIFIER].log1p()
        decided = found.start.terminology
        self.accepted, self.rejected = found.table_of(decided.accepted), found.table_of(decided.rejected)
        guess = shares(guess - guess * self.rejected + _ACCEPTED_WEIGHT * self.accepted, 0.5)
        self._breadth = np.asarray(guess.sum(axis=0))
        self.borrowed = {name: best_of_product(near, guess, 30) for name, near in self.neighbours.items()}
        self.borrowed["parents"] = best_of_product(guess, guess, 30)
        self.children, self.parents = self._candidates()

    def at(self, whole: Table, reverse: bool = False) -> np.ndarray:
        return values_at(whole, *((self.parents, self.children) if reverse else (self.children, self.parents)))

    def cosines(self, of_children: np.ndarray, of_parents: np.ndarray) -> np.ndarray:
        return row_products(of_children, of_parents, self.children, self.parents)

    def row_maxima(self, values: np.ndarray) -> np.ndarray:
        maxima = np.full(self.size, -np.inf, values.dtype)
        np.maximum.at(maxima, self.children, values)
        return maxima[self.children]

    def _candidates(self) -> tuple[np.ndarray, np.ndarray]:
        said, wording, close = self.seen.said, self.wording, self._close
        generality = np.log(2 + self._breadth)
        broad = np.argsort(-self._breadth - 1e9 * self.is_root, kind="stable").argsort() < _BROADEST
        sources = [
            self.accepted,
            best(said.stated, 12),
            *(
                best(said.patterns[kind], 6)
                for kind in (Kind.IN_DEFINITION, Kind.LOOSE_EXAMPLE, Kind.SYNONYM, Kind.MODIFIER)
            ),
            wording.heads,
            wording.endings,
            best(scaled(wording.covered.power(2), columns=generality), 5),
            best(close, 8),
            best(scaled(close.power(2), columns=generality), 10),
            best(scaled(nearest(self.meanings, centred(self.kinds), 40), columns=generality), 8),
            best(scaled(close, columns=self.hubs), 6),
            best(scaled(wording.covered, columns=generality), 4),
            nearest(self.genera, self.names, 5),
            nearest(self.descriptions, self.names, 6),
            *(best(scaled(each, columns=generality), 7) for each in self.company.values()),
            *(best(each, 8) for each in self.borrowed.values()),
            Table(np.ones((self.size, 1))) @ Table(broad[None].astype(float)),
        ]
        cells = without_diagonal(sum(sources)).sorted_indices().tocoo()
        kept = ~self.is_root[cells.row]
        return cells.row[kept], cells.col[kept]


def _company(seen: Observations) -> dict[str, Table]:
    """How often the parent is there when the child is, and how much it figures in documents about the child."""
    products = {
        "sentences": (shares(seen.in_sentences, 1), seen.in_sentences),
        "paragraphs": (shares(seen.in_paragraphs, 1), seen.in_paragraphs),
        "subject": (seen.about, seen.prominence),
        "openings": (seen.about, seen.in_openings),
        "subjects of its documents": (shares(seen.in_documents.log1p(), 1), seen.prominence.power(3) + seen.titles),
    }
    return {name: without_diagonal(best_of_product(a, b.T, _KEPT_IN_A_PRODUCT)) for name, (a, b) in products.items()}
