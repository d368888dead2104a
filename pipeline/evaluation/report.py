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

NONE = -1


class Vote(IntEnum):
    CORRECT = 0
    INCORRECT = 1
    UNSURE = 2


@dataclass(frozen=True)
class Drawn:
    """An item, by its index, as one source has it."""

    item: int
    stratum: str
    depth: int
    confidence: float
    basis: str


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


def report(samples: Sequence[Sample], ratings: Ratings, rulings: np.ndarray, assigned: int) -> Report:
    """`rulings` has each item's adjudicated vote, or NONE. They never touch agreement or the majority's precision."""
    counts = ratings.counts(len(rulings), len(Vote))
    judged = counts.any(axis=1)
    return Report(
        [_precisions(sample, ratings, counts, rulings) for sample in samples],
        measure_agreement(ratings),
        items=len(rulings),
        answers=len(ratings.items),
        missing=assigned - len(ratings.items),
        unsure=int(counts[:, Vote.UNSURE].sum()),
        unjudged=int((~judged).sum()),
        undecided=int((judged & (majorities(counts) == NONE)).sum()),
        disputed=int(disputed(counts).sum()),
        adjudicated=int((rulings != NONE).sum()),
    )


def _precisions(sample: Sample, ratings: Ratings, counts: np.ndarray, rulings: np.ndarray) -> Precisions:
    answered = set(ratings.items.tolist())
    judged = [each for each in sample.drawn if each.item in answered]
    items = np.array([each.item for each in judged], dtype=int)
    weights = stratum_weights([each.stratum for each in judged], sample.sizes)
    majority = majorities(counts)[items]

    def among(chosen: np.ndarray, votes: np.ndarray = majority) -> Figure:
        return precision(votes[chosen] == Vote.CORRECT, weights[chosen])

    def by(band: Callable[[Drawn], str], order: Sequence[str] = ()) -> dict[str, Figure]:
        bands = np.array([band(each) for each in judged])
        return {str(name): among(bands == name) for name in order or sorted(set(bands)) if name in set(bands)}

    votes = np.full((len(ratings.names), len(rulings)), NONE, dtype=np.int8)
    votes[ratings.annotators, ratings.items] = ratings.labels
    everything = np.ones(len(items), dtype=bool)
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
            "Depth": by(lambda each: depth_band(each.depth)),
            "Confidence": by(lambda each: confidence_band(each.confidence), list(CONFIDENCE_BANDS)),
            "Evidence": by(lambda each: each.basis),
        },
        unjudged_strata=sorted(sample.sizes.keys() - {each.stratum for each in judged}),
    )
