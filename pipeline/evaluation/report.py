"""From a study's answers to its figures."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from pipeline.evaluation.agreement import Agreement, measure_agreement
from pipeline.evaluation.figures import Figure
from pipeline.evaluation.precision import precision, stratum_weights
from pipeline.evaluation.ratings import Ratings
from pipeline.evaluation.sampling import CONFIDENCE_BANDS, confidence_band, depth_band
from pipeline.evaluation.yields import Yields, average, verb_figures

NONE = -1


class Vote(IntEnum):
    CORRECT = 0
    INCORRECT = 1
    UNSURE = 2


@dataclass(frozen=True)
class Drawn:
    """An item, by its index, as one source has it. An edge has no `rank`, and a template has only that."""

    item: int
    stratum: str
    depth: int
    confidence: float
    basis: str
    rank: int = 0


@dataclass(frozen=True)
class Sample:
    """What was drawn from one source, and the size of each of the source's strata."""

    name: str
    sizes: Mapping[str, int]
    drawn: Sequence[Drawn]


@dataclass(frozen=True)
class Precisions:
    """`unjudged_strata` have no judged item, so the figures say nothing of their edges."""

    name: str
    population: int
    sampled: int
    by_majority: Figure
    without_undecided: Figure
    adjudicated: Figure
    breakdowns: dict[str, dict[str, Figure]]
    unjudged_strata: list[str]


@dataclass(frozen=True)
class Report:
    sources: list[Precisions]
    agreement: Agreement
    items: int
    answers: int
    missing: int
    unsure: int
    unjudged: int
    undecided: int
    disputed: int
    adjudicated: int
    # Only a study of templates has them.
    yields: Yields | None = None

    @property
    def noun(self) -> str:
        return "template" if self.yields else "edge"


def majorities(counts: np.ndarray) -> np.ndarray:
    """For each item, CORRECT or INCORRECT if more than half of its answers say so, and otherwise NONE."""
    half = counts.sum(axis=1) / 2
    wins = [counts[:, vote] > half for vote in (Vote.CORRECT, Vote.INCORRECT)]
    return np.select(wins, [Vote.CORRECT, Vote.INCORRECT], NONE)


def disputed(counts: np.ndarray) -> np.ndarray:
    """Whether each item has answers that are not all CORRECT or all INCORRECT."""
    return counts[:, [Vote.CORRECT, Vote.INCORRECT]].max(axis=1) < counts.sum(axis=1)


def verdicts(counts: np.ndarray, rulings: np.ndarray) -> np.ndarray:
    return np.where(rulings == NONE, majorities(counts), rulings)


def report(
    samples: Sequence[Sample], ratings: Ratings, rulings: np.ndarray, assigned: int, of_templates: bool = False
) -> Report:
    """`rulings` has each item's adjudicated vote, or NONE. They never touch agreement or the majority's precision."""
    counts = ratings.counts(len(rulings), len(Vote))
    judged = counts.any(axis=1)
    sources = [_precisions(sample, ratings, counts, rulings, of_templates) for sample in samples]
    verbs = [verb_figures(e.name, e.population, e.by_majority, e.breakdowns["Annotator"].values()) for e in sources]
    return Report(
        sources,
        measure_agreement(ratings),
        items=len(rulings),
        answers=len(ratings.items),
        missing=assigned - len(ratings.items),
        unsure=int(counts[:, Vote.UNSURE].sum()),
        unjudged=int((~judged).sum()),
        undecided=int((judged & (majorities(counts) == NONE)).sum()),
        disputed=int(disputed(counts).sum()),
        adjudicated=int((rulings != NONE).sum()),
        yields=average(verbs) if of_templates else None,
    )


def _precisions(
    sample: Sample, ratings: Ratings, counts: np.ndarray, rulings: np.ndarray, of_templates: bool
) -> Precisions:
    answered = set(ratings.items.tolist())
    judged = [each for each in sample.drawn if each.item in answered]
    items = np.array([each.item for each in judged], dtype=int)
    weights = stratum_weights([each.stratum for each in judged], sample.sizes)
    majority = majorities(counts)[items]

    def among(chosen: np.ndarray, votes: np.ndarray = majority) -> Figure:
        return precision(votes[chosen] == Vote.CORRECT, weights[chosen], "template" if of_templates else "edge")

    def by(band: Callable[[Drawn], str], order: Sequence[str] = ()) -> dict[str, Figure]:
        bands = np.array([band(each) for each in judged])
        return {str(name): among(bands == name) for name in order or sorted(set(bands)) if name in set(bands)}

    votes = np.full((len(ratings.names), len(rulings)), NONE, dtype=np.int8)
    votes[ratings.annotators, ratings.items] = ratings.labels
    everything = np.ones(len(items), dtype=bool)
    if of_templates:
        groups = {"Rank": by(lambda each: "1 to 10" if each.rank <= 10 else "11 or later")}
    else:
        groups = {
            "Depth": by(lambda each: depth_band(each.depth)),
            "Confidence": by(lambda each: confidence_band(each.confidence), list(CONFIDENCE_BANDS)),
            "Evidence": by(lambda each: each.basis),
        }
    return Precisions(
        sample.name,
        population=sum(sample.sizes.values()),
        sampled=len(sample.drawn),
        by_majority=among(everything),
        without_undecided=among(majority != NONE),
        adjudicated=among(everything, verdicts(counts, rulings)[items]),
        breakdowns={
            "Annotator": {
                name: among(own != NONE, own) for name, own in zip(ratings.names, votes[:, items], strict=True)
            },
            **groups,
        },
        unjudged_strata=sorted(sample.sizes.keys() - {each.stratum for each in judged}),
    )
