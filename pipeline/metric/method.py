from collections.abc import Sequence
from dataclasses import dataclass

import networkx as nx
import numpy as np

from pipeline.evidence.gathering import Gathered, gather
from pipeline.matrices import Table, best, scaled, table, without_diagonal
from pipeline.metric.distance import Metric, shipped_metric
from pipeline.metric.features import Measures
from pipeline.metric.insertion import Place, insert_all
from pipeline.ontolearn.recovery import head_words
from pipeline.progress import Progress, Stage, silent
from pipeline.proposal import Basis, Candidate, Count, Relation
from pipeline.start import Learned, Start

_RIVALS = 8
# The paper gives no confidence. These are rules of thumb, and no probabilities.
_BY_EVIDENCE, _BY_DISTANCE = 0.7, 0.3


@dataclass(frozen=True)
class Measured:
    """`above` is the directed evidence, from child to parent."""

    found: Gathered
    measures: Measures
    near: Table
    above: Table


def learn_metric(start: Start, relation: Relation, progress: Progress) -> Learned:
    return induce(measure(gather(start, relation, progress)), shipped_metric(relation), progress=progress)


def measure(found: Gathered) -> Measured:
    keys, stated = found.keys, found.seen.said.stated
    measures = Measures(found)
    # Of the parents that sentences name, the one that is named for fewest other terms is the most specific.
    above = scaled(without_diagonal(stated - stated.T).log1p(), columns=(1 + (stated > 0).sum(axis=0)) ** -0.1)
    if found.relation is Relation.IS_A:
        index = {key: number for number, key in enumerate(keys)}
        heads = (
            (index[key], index[head], 1 + len(head) / 100) for key in keys for head in head_words(key) if head in index
        )
        above += table(heads, len(keys))
    decided = found.start.terminology
    above -= above * found.table_of(decided.rejected)
    below_a_root = scaled(above, columns=np.where(found.is_root, 1e-3, 1)) + 100 * found.table_of(decided.accepted)
    return Measured(found, measures, measures.near(), best(below_a_root, 5))


def induce(measured: Measured, metric: Metric, directed: bool = True, progress: Progress = silent) -> Learned:
    found, measures = measured.found, measured.measures
    keys, roots, terms = found.keys, np.flatnonzero(found.is_root), np.flatnonzero(~found.is_root)

    def predict(term: int, others: np.ndarray) -> np.ndarray:
        return metric.distances(measures.between(np.full(len(others), term), others))

    # Frequency marks a general term better than its predicted distance from the root does.
    order = terms[np.argsort(-found.seen.in_sentences.sum(axis=1)[terms], kind="stable")].tolist()
    near, above = _rows(measured.near), _rows(measured.above) if directed else {}
    taxonomy, candidates = nx.DiGraph(), {}
    accepted = {
        (keys[a], keys[b]) for a, b in zip(*found.table_of(found.start.terminology.accepted).nonzero(), strict=True)
    }
    taxonomy.add_nodes_from(keys)
    for done, (term, places) in enumerate(insert_all(order, roots.tolist(), near, above, predict)):
        if done % 100 == 0:
            progress(Stage.PRUNING, done / len(order))
        candidates[keys[term]] = _candidates(keys[term], places, found, accepted)
        taxonomy.add_edges_from((each.parent, keys[term]) for each in candidates[keys[term]] if each.chosen)
    counts = [
        Count(Stage.EVIDENCE, "sentences that state an edge", len(found.evidence)),
        Count(Stage.PRUNING, "terms inserted", len(order)),
        Count(Stage.RECOVERY, "edges", taxonomy.size()),
    ]
    return Learned(taxonomy, found.named, found.mentions, found.evidence, candidates, counts)


def _candidates(
    term: str, places: Sequence[Place], found: Gathered, accepted: set[tuple[str, str]]
) -> tuple[Candidate, ...]:
    def basis(parent: str) -> Basis:
        if (term, parent) in accepted:
            return Basis.DECIDED
        by_wording = found.relation is Relation.IS_A and parent in head_words(term)
        return found.quoted.get((parent, term), Basis.HEAD_WORD if by_wording else Basis.DISTANCE)

    def candidate(parent: str, place: Place) -> Candidate:
        share = 1 if place is places[0] else 1 / (2 + abs(place.cost - places[0].cost))
        sureness = _BY_DISTANCE if basis(parent) is Basis.DISTANCE else _BY_EVIDENCE
        return Candidate(parent, round(sureness * share, 3), basis(parent), place is places[0])

    return tuple(candidate(found.keys[each.parent], each) for each in places[:_RIVALS] if each.parent is not None)


def _rows(whole: Table) -> dict[int, list[int]]:
    """Each row's columns, the largest first."""
    cuts = (slice(*whole.indptr[row : row + 2]) for row in range(whole.shape[0]))
    return {
        row: whole.indices[cut][np.argsort(-whole.data[cut], kind="stable")].tolist() for row, cut in enumerate(cuts)
    }
