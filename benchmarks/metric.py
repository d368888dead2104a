"""Score `metric`, and repeat the paper's study of each family of features by relation and by level.

    python -m benchmarks.metric DATA [--study] [--write]

An is-a set is scored with weights fitted on the other domains. Part-of has one set, so each half of its terms gets
its parents from a tree built with weights fitted on the other half.
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

import networkx as nx
import numpy as np
from scipy.sparse.csgraph import shortest_path

from benchmarks.scorers import row
from benchmarks.taxonomies import EXTRA, MEASURES, TaxonomySet, load_sets, measured, show
from pipeline.matrices import table
from pipeline.metric.distance import LEVELS, Lesson, Metric, fit_metric, shipped_file
from pipeline.metric.features import FAMILIES
from pipeline.metric.method import Measured, induce, measure
from pipeline.proposal import Relation
from pipeline.start import Learned

Edges = set[tuple[str, str]]


@dataclass(frozen=True)
class Benchmark:
    """`one` and `other` are the ends of the lesson's pairs, and `levels` has each term's depth in the gold."""

    taxonomy: TaxonomySet
    measured: Measured
    one: np.ndarray
    other: np.ndarray
    lesson: Lesson
    levels: np.ndarray

    def fit(self, lessons: Sequence[Lesson], family: str = "") -> Metric:
        return fit_metric(lessons, [name for name in self.lesson.features if name.startswith(family)])

    def induce(self, lessons: Sequence[Lesson], family: str) -> Learned:
        """The patterns bring the directed evidence with them, head words included."""
        return induce(self.measured, self.fit(lessons, family), directed=family in ("", "patterns"))


def prepare(each: TaxonomySet) -> Benchmark:
    """The pairs to learn from are like those that insertion asks about: a term, those near it, and their parents."""
    found, index = measure(each.found), {label: number for number, label in enumerate(each.labels)}
    edges = table(((index[a], index[b], 1) for a, b in each.gold.edges if a in index and b in index), len(each.labels))
    distances = shortest_path(edges, directed=False, unweighted=True)
    levels = shortest_path(edges, unweighted=True)[:, each.found.is_root].min(axis=1)
    one, other = (found.near + found.near @ edges + edges + edges @ edges).nonzero()
    kept = (one != other) & np.isfinite(distances[one, other] + levels[one] + levels[other])
    one, other = one[kept], other[kept]
    deeper = np.maximum(levels[one], levels[other]).astype(int)
    return Benchmark(
        each, found, one, other, Lesson(found.measures.between(one, other), distances[one, other], deeper), levels
    )


def left_out(benchmarks: list[Benchmark], each: Benchmark, family: str = "") -> Learned:
    return each.induce([other.lesson for other in benchmarks if other.taxonomy.domain != each.taxonomy.domain], family)


def by_halves(each: Benchmark, family: str = "") -> Learned:
    halves, lesson, keys = [], each.lesson, each.taxonomy.found.keys
    for half in (0, 1):
        seen = (each.one % 2 != half) & (each.other % 2 != half)
        features = {name: values[seen] for name, values in lesson.features.items()}
        halves.append(each.induce([Lesson(features, lesson.distances[seen], lesson.levels[seen])], family))
    candidates = {key: halves[number % 2].candidates.get(key, ()) for number, key in enumerate(keys)}
    taxonomy = nx.create_empty_copy(halves[0].taxonomy)
    taxonomy.add_edges_from((own[0].parent, key) for key, own in candidates.items() if own)
    return replace(halves[0], taxonomy=taxonomy, candidates=candidates)


def f1(found: Edges, gold: Edges) -> float:
    return 2 * len(found & gold) / max(len(found) + len(gold), 1)


def edges_of(each: Benchmark, learned: Learned) -> Edges:
    labels = dict(zip(each.taxonomy.found.keys, each.taxonomy.labels, strict=True))
    return {(labels[child], labels[parent]) for parent, child in learned.taxonomy.edges}


def siblings(edges: Edges) -> Edges:
    graph = nx.DiGraph(list(edges))
    return {pair for parent in graph for pair in combinations(sorted(graph.pred[parent]), 2)}


def by_relation_and_level(each: Benchmark, learned: Learned) -> list[float]:
    found, gold = edges_of(each, learned), set(each.taxonomy.gold.edges)
    levels = dict(zip(each.taxonomy.labels, each.levels.clip(max=LEVELS - 1), strict=True))
    at_level = (
        [{e for e in edges if levels.get(e[0]) == level} for edges in (found, gold)] for level in range(1, LEVELS)
    )
    return [
        f1(found, gold),
        f1(siblings(found), siblings(gold)),
        *(f1(*both) if both[1] else np.nan for both in at_level),
    ]


def report(data: Path, study: bool = False, write: bool = False) -> None:
    benchmarks = [prepare(each) for each in load_sets(data, Relation.IS_A)]
    [parts] = map(prepare, load_sets(data, Relation.PART_OF))
    for relation, sets in ((Relation.IS_A, benchmarks), (Relation.PART_OF, [parts])) if write else ():
        shipped_file(relation).write_text(parts.fit([each.lesson for each in sets]).to_json(), "utf-8")
    row("Method", "Set", *MEASURES)
    show("`metric`", {each.taxonomy.name: measured(each.taxonomy, left_out(benchmarks, each)) for each in benchmarks})
    show("`metric`", {"part-of": measured(parts.taxonomy, by_halves(parts))})
    if study:
        row("Features", "is-a", "sibling", "part-of", *(f"L{level + 1}" for level in range(1, LEVELS)))
        scored = [each for each in benchmarks if each.taxonomy.name != EXTRA]
        for family in (*FAMILIES, ""):
            means = np.nanmean([by_relation_and_level(e, left_out(benchmarks, e, family)) for e in scored], axis=0)
            part_of = by_relation_and_level(parts, by_halves(parts, family))[0]
            row(family or "all", *means[:2], part_of, *means[2:])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--study", action="store_true", help="also use each family of features alone")
    parser.add_argument("--write", action="store_true", help="replace the shipped weights by ones fitted on all sets")
    report(**vars(parser.parse_args()))
