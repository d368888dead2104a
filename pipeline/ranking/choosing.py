"""From the chances of all candidate pairs to a taxonomy, and to each term's rivals with the reason for each."""

from collections import defaultdict

import networkx as nx
import numpy as np

from pipeline.evidence.gathering import Gathered
from pipeline.ontolearn.branching import optimal_branching
from pipeline.ontolearn.recovery import recover_edges
from pipeline.proposal import QUOTED, Basis, Candidate, Recovery, Relation
from pipeline.ranking.features import Features
from pipeline.ranking.pairs import Pairs
from pipeline.ranking.ranker import Chances

# An edge is proposed when it is likely true, or fairly likely true and a strong contender for the very parent.
_LIKELY, _FAIRLY_LIKELY, _CONTENDER = 0.5, 0.25, 0.2
# To break a loop, the branching may fall back on a candidate with this share of the best one's merit.
_FALLBACK = 0.4
_SECOND_PARENT, _JOINING = 0.6, 0.7
_GLOSSARY_FLOOR, _PLAIN_FLOOR = 0.8, 0.6
_CONCEIVABLE, _SURE, _BROAD = 0.15, 0.8, 5
# Chosen so that such a guess never counts as of medium confidence.
_ON_SUBJECT = 0.45
_RIVALS = 7


class Choice:
    """Terms are vetted when a person listed them, so that each is known to belong in the taxonomy.

    The ranker was fitted on such lists. Among extracted terms, many of which belong nowhere, likeness alone is no
    reason for an edge, so there each needs a sentence or a head word.
    """

    def __init__(self, found: Gathered, pairs: Pairs, features: Features, chances: Chances) -> None:
        keys, is_a = found.keys, found.relation is Relation.IS_A
        self._keys, self._pairs, self._chances = keys, pairs, chances
        self._vetted = found.start.terminology.only_given
        ends = zip(pairs.parents.tolist(), pairs.children.tolist(), strict=True)
        self._ends = [(keys[parent], keys[child]) for parent, child in ends]
        self._bases = _bases(self._ends, features, found)
        self._accepted, self._rejected = pairs.at(pairs.accepted) > 0, pairs.at(pairs.rejected) > 0
        self._bases[self._accepted] = Basis.DECIDED
        self._is_explicit = np.isin(self._bases, [*QUOTED, Basis.HEAD_WORD, Basis.DECIDED])
        self._to_root = pairs.is_root[pairs.parents]
        # The ranker was fitted on large corpora with no glossary, and may doubt the one plain definition of a small
        # corpus. A glossary is the user's own word, and a definition counts unless the documents also say the reverse.
        plain_kinds = ["lattice"] if is_a else ["part", "consists"]
        is_plain = (sum(features[f"patterns: {kind}"] for kind in plain_kinds) > 0.5) & (
            features["patterns: share, reversed"] == 0
        )
        # A wrong parent for a broad term takes its whole branch astray, and such slips ("the disorder is a rare
        # neurological condition") name a parent much narrower than the child. There the ranker must be sure.
        below_child, below_parent = (np.expm1(features[f"patterns: hyponyms of {end}"]) for end in ("child", "parent"))
        self._names_a_class = below_parent > 2.5
        self._joins_classes = (below_child > 0.5) & (below_parent > np.maximum(below_child, _BROAD))
        looks_inverted = (below_child > _BROAD) & (below_child > 2 * below_parent) & (features["wording: head"] == 0)
        self._is_suspect = looks_inverted & (chances.ancestor < _SURE) & (self._bases != Basis.GLOSSARY)
        is_plain &= ~self._is_suspect & ((chances.ancestor >= _CONCEIVABLE) | self._vetted)
        # Where no sentence says what a listed term is, its head word does.
        is_unstated = (features["patterns: hypernyms of child"] == 0) & ~self._to_root
        is_plain |= (features["wording: head"] == 1) & is_unstated & is_a & self._vetted
        floors = [0, 1, _GLOSSARY_FLOOR, _PLAIN_FLOOR]
        floor = np.select([self._rejected, self._accepted, self._bases == Basis.GLOSSARY, is_plain], floors, 0)
        self._ancestor, self._confidence = np.maximum(chances.ancestor, floor), np.maximum(chances.confidence, floor)
        # In the lists that the ranker was fitted on, every term is below the root. An extracted one need not be.
        if not self._vetted:
            self._confidence[self._to_root & ~self._is_explicit] *= _ON_SUBJECT
        self._merit = np.maximum(chances.merit(pairs), floor**4)
        # None of these gives way to a mere guess at the root.
        self._merit[self._to_root & ~self._is_explicit & (pairs.row_maxima(floor) > 0)] *= 0.2
        # Among extracted terms, one that no sentence uses as a class ("conservation status") is a poor suggestion.
        self.promise = self._merit * np.where(
            self._is_explicit | self._names_a_class | self._to_root | self._vetted, 1, 0.01
        )

    def taxonomy(self, recovery: Recovery) -> nx.DiGraph:
        """The optimal branching, and then each further parent that has a good definition of its own."""
        likely = self._ancestor >= _LIKELY
        allowed = (self._is_explicit & ~self._is_suspect) | self._vetted
        # A branch that nothing puts anywhere may still go under a class, if the ranker is fairly sure.
        allowed |= self._joins_classes & (self._ancestor >= _JOINING) & ~self._to_root
        is_settled = self._pairs.row_maxima(self._accepted.astype(float)) > 0
        allowed = self._accepted | (allowed & ~self._rejected & ~is_settled)
        merit = self._merit * allowed
        contends = (self._ancestor >= _FAIRLY_LIKELY) & (self._chances.parent >= _CONTENDER) & self._vetted
        eligible = allowed & (likely | contends) & (merit >= _FALLBACK * self._pairs.row_maxima(merit))
        forest = optimal_branching(self._graph(eligible, "weight", (1e6 * merit).astype(int) + 1))
        # "It must be some kind of animal" places nothing. Such a term waits for the expert, unless it heads a branch.
        guessed = [self._ends[pair] for pair in np.flatnonzero(self._to_root & ~self._is_explicit & allowed)]
        forest.remove_edges_from([(root, child) for root, child in guessed if not forest[child]])
        if self._vetted:
            loose = {child: root for root, child in reversed(guessed) if forest[child] and not forest.pred[child]}
            forest.add_edges_from((root, child) for child, root in loose.items())
        defined = np.isin(self._bases, [Basis.GLOSSARY, Basis.DEFINITION, Basis.DECIDED]) & (
            self._ancestor >= _SECOND_PARENT
        )
        further = self._graph(defined & allowed, "support", self._ancestor)
        return recover_edges(forest, further, Recovery.TREE if recovery is Recovery.TREE else Recovery.ANY)

    def candidates(self, taxonomy: nx.DiGraph) -> dict[str, tuple[Candidate, ...]]:
        """The chosen parents, then the likeliest others. Nothing below a term is offered as its parent."""
        by_child = defaultdict(list)
        for pair in np.lexsort((-self.promise, self._pairs.children)).tolist():
            by_child[self._ends[pair][1]].append(pair)
        found = {}
        for child, ranked in by_child.items():
            chosen, below = taxonomy.pred[child], nx.descendants(taxonomy, child)
            kept = sorted(
                (pair for pair in ranked if self._ends[pair][0] not in below),
                key=lambda pair: self._ends[pair][0] not in chosen,
            )
            found[child] = tuple(
                Candidate(
                    parent := self._ends[pair][0],
                    min(round(float(self._confidence[pair]), 3), 0.99),
                    self._bases[pair],
                    parent in chosen,
                )
                for pair in kept[: len(chosen) + _RIVALS]
            )
        return found

    def _graph(self, wanted: np.ndarray, name: str, values: np.ndarray) -> nx.DiGraph:
        graph = nx.DiGraph()
        graph.add_nodes_from(self._keys)
        graph.add_edges_from((*self._ends[pair], {name: values[pair].item()}) for pair in np.flatnonzero(wanted))
        return graph


def _bases(ends: list[tuple[str, str]], features: Features, found: Gathered) -> np.ndarray:
    """The plainest reason that holds for each pair."""
    quoted = np.array([found.quoted.get(pair, "") for pair in ends], dtype=object)
    borrowed = np.max([features[f"neighbours: {name}"] for name in ("meaning", "siblings", "rhymes")], axis=0)
    reasons = {
        **{basis: quoted == basis for basis in QUOTED},
        Basis.HEAD_WORD: (features["wording: head"] > 0) & (found.relation is Relation.IS_A),
        Basis.HINT: features["patterns: in_definition"] + features["patterns: loose_example"] > 0.5,
        Basis.SHARED_WORDS: (features["wording: ending"] > 0) | (features["wording: covered"] > 0.7),
        Basis.ANCESTOR: features["neighbours: parents"] + features["neighbours: heads"] > 0.5,
        Basis.LIKE_TERMS: borrowed > 0.25,
        Basis.COOCCURRENCE: np.maximum(features["company: paragraphs"], features["company: subject"]) > 0.4,
    }
    first = np.select(list(reasons.values()), range(len(reasons)), len(reasons))
    return np.array([*reasons, Basis.MEANING], dtype=object)[first]
