"""Each term's candidate parents, and the numbers that the ranker sees for each pair.

Candidates come from sparse tables and nearest neighbours, so there are a few dozen for each term however many terms
there are. Features are named "family: name"; the benchmark's ablation leaves out a family at a time.
"""

from collections.abc import Sequence

import numpy as np

from pipeline.evidence.patterns import STATING_IS_A, Kind
from pipeline.ranking.embeddings import embed, unit
from pipeline.ranking.matrices import Table, best, best_of_product, nearest, ranks_in_rows, scaled, shares
from pipeline.ranking.observations import Observations
from pipeline.ranking.wording import read_wording
from pipeline.terms.ranking import general_frequency

Features = dict[str, np.ndarray]

_KEPT_IN_A_PRODUCT = 80
_PAIRS_AT_ONCE = 20_000


class Pairs:
    """`children` and `parents` list the candidate pairs, in order of child."""

    def __init__(
        self, keys: Sequence[str], labels: Sequence[str], is_root: np.ndarray, seen: Observations, model: str = ""
    ) -> None:
        self.size, self.is_root = len(keys), is_root
        self._keys, self._seen, self.wording = keys, seen, read_wording(keys)
        kinds, parts = ([f"{prompt} {label}" for label in labels] for prompt in ("a kind of", "part of the"))
        self._names, self._genera, self._descriptions, self._kinds, self._parts = (
            embed([text.lower() for text in texts], model)
            for texts in (labels, seen.genera, seen.descriptions, kinds, parts)
        )
        # What all the terms have in common is the domain, which tells them apart no better than a stop word.
        names, descriptions, genera = map(_centred, (self._names, self._descriptions, self._genera))
        self._company = _company(seen)
        surroundings = unit(shares(best(self._company["sentences"] + self._company["paragraphs"], 20)) @ names)
        self._meanings = unit(names + 0.7 * descriptions + 0.4 * genera + 0.4 * surroundings)
        self._close = nearest(self._names, self._names, 60)
        self._hubs = np.log1p((best(self._close, 15) > 0).sum(axis=0))
        self.stated = seen.defined + sum(seen.patterns[kind] for kind in STATING_IS_A)
        siblings = seen.patterns[Kind.SIBLING] + seen.patterns[Kind.SYNONYM]
        self._neighbours = {
            "meaning": shares(nearest(self._meanings, self._meanings, 15).power(3)),
            "siblings": shares(best((siblings + siblings.T).log1p(), 20), prior=1),
            "rhymes": shares(best(_off_diagonal(self.wording.rhymes), 20).power(2), prior=0.5),
            "heads": self.wording.heads,
        }
        # A rough guess at each term's parents, from which its neighbours can borrow.
        guess = shares(self.stated.log1p() + self.wording.heads + 0.3 * seen.patterns[Kind.IN_DEFINITION].log1p(), 0.5)
        self._breadth = np.asarray(guess.sum(axis=0))
        self._borrowed = {name: best_of_product(near, guess, 30) for name, near in self._neighbours.items()}
        self._borrowed["parents"] = best_of_product(guess, guess, 30)
        self.children, self.parents = self._candidates()

    def at(self, whole: Table, reverse: bool = False) -> np.ndarray:
        if not len(self.children):
            return np.zeros(0)
        rows, columns = (self.parents, self.children) if reverse else (self.children, self.parents)
        return np.asarray(whole.sorted_indices()[rows, columns], dtype=np.float32)

    def features(self) -> Features:
        seen, wording, children, parents = self._seen, self.wording, self.children, self.parents
        frequency = np.log1p(seen.in_sentences.sum(axis=1))
        hyponyms, hypernyms = (np.log1p((self.stated > 0).sum(axis=axis)) for axis in (0, 1))
        of_terms = {
            "patterns: hyponyms": hyponyms,
            "patterns: hypernyms": hypernyms,
            "wording: compounds": np.log1p(wording.heads.sum(axis=0)),
            "wording: has a head": np.minimum(wording.heads.sum(axis=1), 1),
            "wording: words": np.log([key.count(" ") + 1 for key in self._keys]),
            "company: frequency": frequency - frequency.mean(),
            "company: in English": np.log10([general_frequency(key) for key in self._keys]),
            "company: has a document": np.minimum(seen.titles.sum(axis=1), 1),
            "meaning: centrality": _standardised(self._names @ self._names.mean(axis=0)),
            "meaning: hub": self._hubs,
            "meaning: class-like": _standardised((self._names * self._kinds).sum(axis=1)),
            "meaning: near the root": _standardised(self._names @ self._names[self.is_root].sum(axis=0)),
            "company: spread": _standardised(np.log1p((seen.in_documents > 0).sum(axis=1)) - frequency),
        }
        cosines = {
            "meaning: names": self._cosines(self._names, self._names),
            "meaning: genus": self._cosines(self._genera, self._names),
            "meaning: description": self._cosines(self._descriptions, self._names),
            "meaning: as a kind": self._cosines(self._meanings, _centred(self._kinds)),
            "meaning: as a part": self._cosines(self._meanings, _centred(self._parts)),
            "meaning: all": self._cosines(self._meanings, self._meanings),
        }
        tables = {
            "patterns: lattices": seen.defined.log1p(),
            **{f"patterns: {kind.name.lower()}": counts.log1p() for kind, counts in seen.patterns.items()},
            "patterns: share": shares(self.stated, 0.5),
            "wording: head": wording.heads,
            "wording: ending": wording.endings,
            "wording: covered": wording.covered,
            **{f"company: {name}": each.sqrt() for name, each in self._company.items()},
        }
        both_ways = ["patterns: share", "patterns: sibling", "patterns: synonym", "patterns: of", "wording: covered"]
        both_ways += ["patterns: in_definition", "company: sentences", "company: paragraphs", "company: subject"]
        return {
            "root: parent": self.is_root[parents].astype(float),
            **{name: self.at(each) for name, each in tables.items()},
            **{f"{name}, reversed": self.at(tables[name], reverse=True) for name in both_ways},
            **{f"{name} of child": values.astype(np.float32)[children] for name, values in of_terms.items()},
            **{f"{name} of parent": values.astype(np.float32)[parents] for name, values in of_terms.items()},
            **cosines,
            **{f"{name}, below best": self.row_maxima(values) - values for name, values in cosines.items()},
            "meaning: kind of, not above": self._cosines(self._names, self._kinds)
            - self._cosines(self._kinds, self._names),
            "meaning: rank": np.log1p(ranks_in_rows(children, cosines["meaning: names"])),
            "wording: rhyme": self.at(wording.rhymes),
            "company: more frequent": frequency[parents] - frequency[children],
            **{f"neighbours: {name}": np.sqrt(self.at(each)) for name, each in self._borrowed.items()},
        }

    def second_look(self, parent_chance: np.ndarray, ancestor_chance: np.ndarray) -> Features:
        """Features of the taxonomy that a first ranking suggests: what is general, and what fits more closely."""
        children, parents = self.children, self.parents
        direct, above = (
            best(Table((chance, (children, parents)), (self.size, self.size)), 8)
            for chance in (parent_chance, ancestor_chance * ~self.is_root[parents])
        )
        breadth = np.log1p(direct.sum(axis=0))
        family = direct.T @ self._meanings
        found = {
            "parent": parent_chance,
            "ancestor": ancestor_chance,
            "parent, below best": self.row_maxima(parent_chance) - parent_chance,
            "parent, rank": np.log1p(ranks_in_rows(children, parent_chance)),
            "ancestor, reversed": self.at(above, reverse=True),
            "breadth of parent": breadth[parents],
            "breadth of child": breadth[children],
            "a closer parent fits": self.at(best_of_product(above, above, 30)),
            "grandparent": self.at(best_of_product(direct, direct, 30)),
            "lies below other ancestors": self.at(best_of_product(above, above.T, 60)),
            "shares a parent": self.at(best_of_product(direct, direct.T, 60)),
            "like its children": self._cosines(self._meanings, unit(family)),
            **{
                f"{kind} of {name}": self.at(best_of_product(near, chances, 30))
                for name, near in self._neighbours.items()
                for kind, chances in (("parents", direct), ("ancestors", above))
            },
        }
        return {f"second look: {name}": np.sqrt(np.maximum(values, 0)) for name, values in found.items()}

    def row_maxima(self, values: np.ndarray) -> np.ndarray:
        maxima = np.full(self.size, -np.inf)
        np.maximum.at(maxima, self.children, values)
        return maxima[self.children]

    def _candidates(self) -> tuple[np.ndarray, np.ndarray]:
        seen, wording = self._seen, self.wording
        generality = np.log(2 + self._breadth)
        names = self._close
        broad = Table(np.argsort(-self._breadth - 1e9 * self.is_root, kind="stable").argsort()[None] < 6).astype(float)
        sources = [
            best(self.stated, 12),
            *(best(seen.patterns[kind], 6) for kind in (Kind.IN_DEFINITION, Kind.LOOSE_EXAMPLE, Kind.SYNONYM)),
            wording.heads,
            wording.endings,
            best(scaled(wording.covered.power(2), columns=generality), 5),
            best(names, 8),
            best(scaled(names.power(2), columns=generality), 10),
            best(scaled(nearest(self._meanings, _centred(self._kinds), 40), columns=generality), 8),
            best(scaled(names, columns=self._hubs), 6),
            best(scaled(wording.covered, columns=generality), 4),
            nearest(self._genera, self._names, 5),
            nearest(self._descriptions, self._names, 6),
            *(best(scaled(each, columns=generality), 7) for each in self._company.values()),
            *(best(each, 8) for each in self._borrowed.values()),
            Table(np.ones((self.size, 1))) @ broad,
        ]
        cells = _off_diagonal(sum(sources)).sorted_indices().tocoo()
        kept = ~self.is_root[cells.row]
        return cells.row[kept], cells.col[kept]

    def _cosines(self, of_children: np.ndarray, of_parents: np.ndarray) -> np.ndarray:
        cuts = [slice(start, start + _PAIRS_AT_ONCE) for start in range(0, len(self.children) + 1, _PAIRS_AT_ONCE)]
        return np.concatenate(
            [np.einsum("ij,ij->i", of_children[self.children[cut]], of_parents[self.parents[cut]]) for cut in cuts]
        )


def _company(seen: Observations) -> dict[str, Table]:
    """How often the parent is there when the child is, and how much it figures in documents about the child."""
    counts = seen.in_documents
    prominence = scaled(counts, columns=1 / np.maximum(counts.max(axis=0).toarray(), 1))
    about = shares(best(prominence.power(3) + 2 * seen.titles, 5), prior=0.3)
    products = {
        "sentences": (shares(seen.in_sentences, 1), seen.in_sentences),
        "paragraphs": (shares(seen.in_paragraphs, 1), seen.in_paragraphs),
        "subject": (about, prominence),
        "openings": (about, seen.in_openings),
        "subjects of its documents": (shares(counts.log1p(), 1), prominence.power(3) + seen.titles),
    }
    return {name: _off_diagonal(best_of_product(a, b.T, _KEPT_IN_A_PRODUCT)) for name, (a, b) in products.items()}


def _off_diagonal(whole: Table) -> Table:
    cells = whole.tocoo()
    kept = (cells.row != cells.col) & (cells.data > 0)
    return Table((cells.data[kept], (cells.row[kept], cells.col[kept])), whole.shape)


def _standardised(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / (values.std() + 1e-9)


def _centred(vectors: np.ndarray) -> np.ndarray:
    present = vectors.any(axis=1, keepdims=True)
    return unit(vectors - 0.8 * present * vectors.sum(axis=0) / max(int(present.sum()), 1))
