"""Score the baselines, `ontolearn` and `combined` on every taxonomy set, each left out of the ranker's fitting.

python -m benchmarks.ranker DATA [--ablation] [--write]
"""

import argparse
from collections.abc import Callable
from dataclasses import astuple, dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.scorers import row
from benchmarks.taxonomies import MEASURES, Scores, TaxonomySet, baseline, load_sets, measured, show
from pipeline.embeddings import embed
from pipeline.ontolearn.method import learn_ontolearn
from pipeline.progress import silent
from pipeline.proposal import Relation, Settings
from pipeline.ranking.fitting import Example, Lesson, calibrated, fit_ranker
from pipeline.ranking.method import Described, decide, describe
from pipeline.ranking.ranker import Chances, Ranker, shipped_file

FAMILIES = ("patterns", "wording", "usage", "company", "meaning", "neighbours")
_FOLDS = 5


@dataclass(frozen=True)
class Benchmark:
    taxonomy: TaxonomySet
    described: Described
    example: Example

    def scores(self, chances: Chances) -> Scores:
        return measured(self.taxonomy, decide(self.described, chances, Settings.recovery))


def prepare(each: TaxonomySet) -> Benchmark:
    described = describe(each.found, embed)
    children, parents = described.pairs.children, described.pairs.parents
    pairs = [(each.labels[child], each.labels[parent]) for child, parent in zip(children, parents, strict=True)]
    is_parent = np.array([pair in each.gold.edges for pair in pairs])
    is_ancestor = np.array([parent in each.gold.ancestors.get(child, ()) for child, parent in pairs])
    lesson = Lesson(described.features, children, is_parent, is_ancestor, 0.5 if each.domain == "food" else 1)
    return Benchmark(each, described, Example(each.domain, described.pairs, lesson))


def fit_whole(examples: list[Example]) -> Ranker:
    return calibrated(fit_ranker(examples), examples)


def left_out(benchmarks: list[Benchmark], fit: Callable[[list[Example]], Ranker]) -> dict[str, Scores]:
    domains = {each.example.domain for each in benchmarks}
    rankers = {name: fit([each.example for each in benchmarks if each.example.domain != name]) for name in domains}
    return {
        each.taxonomy.name: each.scores(
            rankers[each.example.domain].chances(each.example.pairs, each.described.features)
        )
        for each in benchmarks
    }


def cross_validated(benchmark: Benchmark) -> Scores:
    """With one set alone, each fifth of its terms is ranked by weights fitted on the other terms."""
    example, lesson = benchmark.example, benchmark.example.lesson
    folds, chances = lesson.children % _FOLDS, np.zeros((3, len(lesson.children)))
    for fold in range(_FOLDS):
        seen = folds != fold
        features = {name: values[seen] for name, values in lesson.features.items()}
        rest = Lesson(features, lesson.children[seen], lesson.is_parent[seen], lesson.is_ancestor[seen])
        ranker = fit_ranker([replace(example, lesson=rest)], twice=False)
        chances[:, ~seen] = np.array(astuple(ranker.chances(example.pairs, lesson.features)))[:, ~seen]
    return benchmark.scores(Chances(*chances))


def without(family: str, examples: list[Example]) -> Ranker:
    def rest(lesson: Lesson) -> Lesson:
        return replace(lesson, features={k: v for k, v in lesson.features.items() if not k.startswith(f"{family}:")})

    return fit_ranker([replace(each, lesson=rest(each.lesson)) for each in examples], twice=False)


def report(data: Path, ablation: bool = False, write: bool = False) -> None:
    sets, [parts] = load_sets(data, Relation.IS_A), load_sets(data, Relation.PART_OF)
    benchmarks, of_parts = [prepare(each) for each in sets], prepare(parts)
    if write:
        shipped_file(Relation.IS_A).write_text(fit_whole([each.example for each in benchmarks]).to_json(), "utf-8")
        shipped_file(Relation.PART_OF).write_text(fit_ranker([of_parts.example], twice=False).to_json(), "utf-8")
    row("Method", "Set", *MEASURES)
    show("head word", {each.name: baseline(each, heads=True, patterns=False) for each in sets})
    show("head word + patterns", {each.name: baseline(each, heads=True, patterns=True) for each in sets})
    show("`ontolearn`", {e.name: measured(e, learn_ontolearn(e.found.start, Settings(), silent)) for e in sets})
    show("`combined`", left_out(benchmarks, fit_whole))
    show("patterns", {"part-of": baseline(parts, heads=False, patterns=True)})
    show("`combined`", {"part-of": cross_validated(of_parts)})
    if ablation:
        show("first round only", left_out(benchmarks, partial(without, "")), each_set=False)
        for family in FAMILIES:
            show(f"and without {family}", left_out(benchmarks, partial(without, family)), each_set=False)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--ablation", action="store_true", help="also leave out each family of features")
    parser.add_argument("--write", action="store_true", help="replace the shipped rankers by ones fitted on all sets")
    report(**vars(parser.parse_args()))
