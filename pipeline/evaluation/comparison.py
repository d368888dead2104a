"""A learned taxonomy against a gold standard (Velardi, Faralli and Navigli 2013, section 4.2)."""

from dataclasses import dataclass

from pipeline.evaluation.figures import Figure, undefined
from pipeline.evaluation.fowlkes_mallows import cumulative, values_by_cut
from pipeline.evaluation.hierarchy import Hierarchy, Pair


@dataclass(frozen=True)
class Shape:
    """Of the concepts that have an edge. The average depth is over leaves."""

    concepts: int
    edges: int
    roots: int
    leaves: int
    maximum_depth: int
    average_depth: float | None


@dataclass(frozen=True)
class Comparison:
    scores: dict[str, Figure]
    cuts: list[float]
    only_learned: list[Pair]
    only_gold: list[Pair]
    learned: Shape
    gold: Shape
    notes: list[str]


def compare(learned: Hierarchy, gold: Hierarchy) -> Comparison:
    shared = len(learned.edges & gold.edges)
    ours, theirs = learned.ancestors, gold.ancestors
    shared_ancestors = sum(len(ours[node] & theirs[node]) for node in ours.keys() & theirs.keys())
    cuts = values_by_cut(learned, gold)
    scores = {
        **_matches("edge", shared, len(learned.edges), len(gold.edges)),
        **_matches("ancestor", shared_ancestors, sum(map(len, ours.values())), sum(map(len, theirs.values()))),
        "overlapping_factor": _share(shared, len(learned.edges | gold.edges), "Neither taxonomy has"),
        "cumulative_fowlkes_mallows": Figure(cumulative(cuts), len(cuts)) if cuts else undefined("The gold is flat."),
        "gold_concept_coverage": _share(len(ours.keys() & theirs.keys()), len(theirs), "The gold has no"),
    }
    notes = [
        f"The {name} taxonomy has a loop. For depths and cuts, the concepts on it count as siblings."
        for name, hierarchy in (("learned", learned), ("gold", gold))
        if hierarchy.has_loops
    ]
    return Comparison(scores, cuts, _only(learned, gold), _only(gold, learned), shape(learned), shape(gold), notes)


def shape(hierarchy: Hierarchy) -> Shape:
    depths = [hierarchy.depths[leaf] for leaf in hierarchy.leaves]
    sizes = len(hierarchy.parents), len(hierarchy.edges), len(hierarchy.roots), len(depths)
    return Shape(*sizes, max(depths, default=0), sum(depths) / len(depths) if depths else None)


def _matches(kind: str, shared: int, learned: int, gold: int) -> dict[str, Figure]:
    return {
        f"{kind}_precision": _share(shared, learned, "The learned taxonomy has no"),
        f"{kind}_recall": _share(shared, gold, "The gold has no"),
        f"{kind}_f1": _share(2 * shared, learned + gold, "Neither taxonomy has"),
    }


def _share(part: int, whole: int, lacking: str) -> Figure:
    return Figure(part / whole, whole) if whole else undefined(f"{lacking} edges.")


def _only(first: Hierarchy, second: Hierarchy) -> list[Pair]:
    return [(first.labels[child], first.labels[parent]) for child, parent in sorted(first.edges - second.edges)]
