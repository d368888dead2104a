"""The taxonomy sets, the two simple baselines, and the scoring of a method's result."""

import csv
import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.scorers import row, score
from curation.formats.proposals import CANDIDATE_HEADER, candidate_rows
from curation.formats.tables import write_table
from pipeline.corpus.corpus import Corpus, analyse_corpus
from pipeline.corpus.documents import Document, in_run_order
from pipeline.corpus.readers.archives import files_at
from pipeline.corpus.readers.term_lists import read_term_list
from pipeline.corpus.reading import read_documents
from pipeline.evaluation.hierarchy import Hierarchy, matching_key
from pipeline.evidence.gathering import Gathered, gather
from pipeline.learning import proposal_of
from pipeline.ontolearn.recovery import head_words
from pipeline.proposal import QUOTED, Relation, Settings, Terminology
from pipeline.start import Learned, begin

MEASURES = ("edge_f1", "ancestor_f1", "precision", "coverage", "hit_at_5", "auroc", "calibration_error", "quoted")
# It shares its domain and corpus with `food`, so it is fitted with it and stays out of the means.
EXTRA = "texeval-food"
_BINS = 10

Scores = dict[str, float]


@dataclass(frozen=True)
class TaxonomySet:
    folder: Path
    gold: Hierarchy
    found: Gathered

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def domain(self) -> str:
        return self.name.removeprefix("texeval-")

    @cached_property
    def labels(self) -> list[str]:
        """Each term as the gold names it."""
        return [matching_key(each.label) for each in self.found.named.values()]


def load_sets(data: Path, relation: Relation) -> list[TaxonomySet]:
    return [_load(each, relation) for each in sorted((data / relation.replace("is-a", "taxonomy")).iterdir())]


def _load(folder: Path, relation: Relation) -> TaxonomySet:
    terms, roots = (tuple(read_term_list(name, (folder / name).read_bytes())) for name in ("terms.txt", "roots.txt"))
    corpus = _corpus(folder.parent.parent / "taxonomy" / folder.name / "corpus.zip")
    start = begin(corpus, Terminology(terms, roots, only_given=True), Settings())
    return TaxonomySet(folder, read_gold(folder), gather(start, relation))


@cache
def _corpus(path: Path) -> Corpus:
    items = read_documents(files_at(path), {})
    return analyse_corpus(in_run_order(item for item in items if isinstance(item, Document)))


def read_gold(folder: Path) -> Hierarchy:
    with (folder / "gold.tsv").open(encoding="utf-8", newline="") as file:
        return Hierarchy.from_labels((each["child"], each["parent"]) for each in csv.DictReader(file, delimiter="\t"))


def baseline(each: TaxonomySet, heads: bool, patterns: bool) -> Scores:
    """Each term under its longest listed ending, or else under the term that sentences most often put above it."""
    named, keys, stated = each.found.named, each.found.keys, each.found.seen.said.stated
    commonest = {
        keys[child]: keys[parent] for child, parent in enumerate(stated.argmax(axis=1)) if stated[child, parent]
    }
    edges = []
    for key in named.keys() - each.found.start.roots.keys():
        head = next((head for head in head_words(key) if head in named), None) if heads else None
        if parent := head or (patterns and commonest.get(key)):
            edges.append((named[key].label, named[parent].label))
    return _scored(each, edges, None)


def measured(each: TaxonomySet, learned: Learned) -> Scores:
    start = each.found.start
    proposal = proposal_of(start, learned)
    labels = {term.key: term.label for term in proposal.terms}
    edges = [(term.label, parent) for term in proposal.terms for parent in term.parents]
    top = write_table(CANDIDATE_HEADER, candidate_rows(proposal))
    below_root = [(matching_key(label), edge) for label, edge in edges if edge.parent not in start.roots]
    above = each.gold.ancestors
    right = np.array([matching_key(labels[edge.parent]) in above.get(label, ()) for label, edge in below_root])
    confidence = np.array([edge.confidence for _, edge in below_root])
    return _scored(each, [(label, labels[edge.parent]) for label, edge in edges], top) | {
        "auroc": float(roc_auc_score(right, confidence)),
        "calibration_error": abs(np.bincount((confidence * _BINS).astype(int), confidence - right)).sum() / len(right),
        "quoted": float(np.mean([edge.basis in QUOTED for _, edge in edges])),
    }


def _scored(each: TaxonomySet, edges: list[tuple[str, str]], candidates: bytes | None) -> Scores:
    with tempfile.TemporaryDirectory() as scratch:
        output, top = Path(scratch, "out.tsv"), Path(scratch, "top.tsv")
        output.write_bytes(write_table(["child", "parent"], edges))
        top.write_bytes(candidates or b"")
        options = ["--candidates", top] if candidates else []
        return score(each.folder.parent.parent, "score_taxonomy.py", each.folder, output, *options)


def show(method: str, results: Mapping[str, Scores], each_set: bool = True) -> None:
    def cells(found: Iterable[Scores]) -> list[object]:
        found = list(found)
        return [float(np.mean([each[name] for each in found])) if name in found[0] else "" for name in MEASURES]

    for name in results if each_set else ():
        row(method, name, *cells([results[name]]))
    if len(results) > 1:
        row(method, "mean of four", *cells(each for name, each in results.items() if name != EXTRA))
