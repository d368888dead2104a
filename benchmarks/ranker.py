"""Score each method on every taxonomy set, with the set's domain left out of the ranker's fitting.

python -m benchmarks.ranker DATA [--ablation] [--write]
"""

import argparse
import csv
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.scorers import row, score
from curation.formats.proposals import CANDIDATE_HEADER, candidate_rows
from curation.formats.tables import write_table
from pipeline.corpus.corpus import analyse_corpus
from pipeline.corpus.documents import Document, in_run_order
from pipeline.corpus.readers.archives import files_at
from pipeline.corpus.readers.term_lists import read_term_list
from pipeline.corpus.reading import read_documents
from pipeline.evaluation.hierarchy import Hierarchy, matching_key
from pipeline.learning import proposal_of
from pipeline.ontolearn.method import learn_ontolearn
from pipeline.progress import silent
from pipeline.proposal import Basis, Settings, Terminology
from pipeline.ranking.method import Gathered, decide, gather
from pipeline.ranking.network import Lesson
from pipeline.ranking.ranker import SHIPPED, Example, Ranker, calibrated, fit_ranker
from pipeline.start import Learned, begin

MEASURES = ("edge_f1", "ancestor_f1", "precision", "coverage", "hit_at_5", "auroc", "calibration_error", "quoted")
# It shares its domain and corpus with `food`, so it is fitted with it and stays out of the means.
EXTRA = "texeval-food"
_BINS = 10


@dataclass(frozen=True)
class Benchmark:
    folder: Path
    gold: Hierarchy
    gathered: Gathered
    example: Example


def load(folder: Path) -> Benchmark:
    items = read_documents(files_at(folder / "corpus.zip"), {})
    corpus = analyse_corpus(in_run_order(item for item in items if isinstance(item, Document)))
    terms, roots = (tuple(read_term_list(name, (folder / name).read_bytes())) for name in ("terms.txt", "roots.txt"))
    found = gather(begin(corpus, Terminology(terms, roots, only_given=True), Settings()))
    with (folder / "gold.tsv").open(encoding="utf-8", newline="") as file:
        gold = Hierarchy.from_labels((each["child"], each["parent"]) for each in csv.DictReader(file, delimiter="\t"))
    labels = [matching_key(each.label) for each in found.named.values()]
    pairs = [(labels[a], labels[b]) for a, b in zip(found.pairs.children, found.pairs.parents, strict=True)]
    is_parent = np.array([pair in gold.edges for pair in pairs])
    is_ancestor = np.array([parent in gold.ancestors.get(child, ()) for child, parent in pairs])
    domain = folder.name.removeprefix("texeval-")
    lesson = Lesson(found.features, found.pairs.children, is_parent, is_ancestor, 0.5 if domain == "food" else 1)
    return Benchmark(folder, gold, found, Example(domain, found.pairs, lesson))


def measured(benchmark: Benchmark, learned: Learned) -> dict[str, float]:
    start = benchmark.gathered.start
    proposal = proposal_of(start, learned)
    labels = {term.key: term.label for term in proposal.terms}
    edges = [(term.key, each) for term in proposal.terms for each in term.parents]
    with tempfile.TemporaryDirectory() as scratch:
        output, top = Path(scratch, "out.tsv"), Path(scratch, "top.tsv")
        output.write_bytes(write_table(["child", "parent"], ((labels[key], labels[e.parent]) for key, e in edges)))
        top.write_bytes(write_table(CANDIDATE_HEADER, candidate_rows(proposal)))
        scores = score(
            benchmark.folder.parent.parent, "score_taxonomy.py", benchmark.folder, output, "--candidates", top
        )
    below_root = [(key, each) for key, each in edges if each.parent not in start.roots]
    above = benchmark.gold.ancestors
    right = np.array(
        [matching_key(labels[e.parent]) in above.get(matching_key(labels[key]), ()) for key, e in below_root]
    )
    confidence = np.array([each.confidence for _, each in below_root])
    return scores | {
        "auroc": float(roc_auc_score(right, confidence)),
        "calibration_error": abs(np.bincount((confidence * _BINS).astype(int), confidence - right)).sum() / len(right),
        "quoted": float(np.mean([each.basis in (Basis.DEFINITION, Basis.PATTERN) for _, each in edges])),
    }


def left_out(benchmarks: list[Benchmark], fit: Callable[[list[Example]], Ranker]) -> dict[str, dict[str, float]]:
    domains = {each.example.domain for each in benchmarks}
    rankers = {name: fit([each.example for each in benchmarks if each.example.domain != name]) for name in domains}
    return {
        each.folder.name: measured(each, decide(each.gathered, rankers[each.example.domain], Settings.recovery))
        for each in benchmarks
    }


def without(family: str, examples: list[Example]) -> Ranker:
    def rest(lesson: Lesson) -> Lesson:
        return replace(lesson, features={k: v for k, v in lesson.features.items() if not k.startswith(f"{family}:")})

    return fit_ranker([replace(each, lesson=rest(each.lesson)) for each in examples], second_look=False)


def show(method: str, results: dict[str, dict[str, float]], each_set: bool = True) -> None:
    def cells(found: Iterable[dict[str, float]]) -> list[object]:
        found = list(found)
        return [float(np.mean([each[name] for each in found])) if name in found[0] else "" for name in MEASURES]

    for name in results if each_set else ():
        row(method, name, *cells([results[name]]))
    row(method, "mean of four", *cells(each for name, each in results.items() if name != EXTRA))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--ablation", action="store_true", help="also leave out each family of features")
    parser.add_argument("--write", action="store_true", help="replace the shipped ranker by one fitted on all sets")
    arguments = parser.parse_args()
    benchmarks = [load(folder) for folder in sorted((arguments.data / "taxonomy").iterdir())]
    if arguments.write:
        examples = [each.example for each in benchmarks]
        SHIPPED.write_text(calibrated(fit_ranker(examples), examples).to_json(), "utf-8")
    row("Method", "Set", *MEASURES)
    show(
        "head word", {each.folder.name: score(arguments.data, "score_taxonomy.py", each.folder) for each in benchmarks}
    )
    ontolearn = ((each, learn_ontolearn(each.gathered.start, Settings(), silent)) for each in benchmarks)
    show("`ontolearn`", {each.folder.name: measured(each, learned) for each, learned in ontolearn})
    show("`combined`", left_out(benchmarks, lambda examples: calibrated(fit_ranker(examples), examples)))
    if arguments.ablation:
        show("first round only", left_out(benchmarks, partial(without, "")), each_set=False)
        for family in ("patterns", "wording", "company", "meaning", "neighbours"):
            show(f"and without {family}", left_out(benchmarks, partial(without, family)), each_set=False)


if __name__ == "__main__":
    main()
