"""Agreement between annotators on nominal labels, with intervals from a bootstrap over items.

statsmodels and krippendorff give the coefficients that they have. Calling them for each resample would take
seconds, so the intervals come from the same coefficients written as sums over items, which NumPy resamples at once.
statsmodels is imported where it is used: it brings pandas, which would slow every start.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

import krippendorff
import numpy as np

from pipeline.evaluation.figures import Figure, undefined
from pipeline.evaluation.ratings import Ratings

RESAMPLES = 2000
MOST_PAIRED_ANNOTATORS = 30
_CELLS_AT_ONCE = 4_000_000
_TOO_FEW = "No item has answers from two annotators."
_ONE_LABEL = "Every answer is the same, so agreement by chance is already perfect and there is nothing to correct for."
LOW_KAPPA = (
    "Kappa and alpha are low although the annotators mostly agree. When nearly all items get one label, they would "
    "often agree by chance too, so a few disagreements weigh heavily. Gwet's AC1 is not affected in this way."
)

# From distinct rows, and each resample's count of each row, to a value for each resample.
Statistic = Callable[[np.ndarray, np.ndarray], np.ndarray]


@dataclass(frozen=True)
class Agreement:
    observed: Figure
    unanimous: Figure
    fleiss_kappa: Figure
    krippendorff_alpha: Figure
    gwet_ac1: Figure
    cohen_kappa: dict[tuple[str, str], Figure]
    notes: list[str]


def measure_agreement(ratings: Ratings) -> Agreement:
    if not len(ratings.items):
        nothing = undefined(_TOO_FEW)
        return Agreement(nothing, nothing, nothing, nothing, nothing, {}, [])
    counts = ratings.counts(ratings.items.max() + 1, ratings.labels.max() + 1)
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    paired = counts[counts.sum(axis=1) > 1]
    observed, kappa = _bootstrapped(_observed, paired), _fleiss(paired)
    notes = []
    if len(paired) < len(counts):
        notes.append(f"Items with a single answer, which can't show agreement: {len(counts) - len(paired):,}.")
    if kappa.value is not None and kappa.value < 0.4 and (observed.value or 0) >= 0.8:
        notes.append(LOW_KAPPA)
    if len(ratings.names) > MOST_PAIRED_ANNOTATORS:
        notes.append(f"Cohen's kappa is left out, because there are more than {MOST_PAIRED_ANNOTATORS} annotators.")
    return Agreement(
        observed,
        _bootstrapped(_unanimous, paired),
        kappa,
        _corrected(_alpha, paired, lambda: krippendorff.alpha(value_counts=paired, level_of_measurement="nominal")),
        _bootstrapped(_ac1, counts) if len(paired) else undefined(_TOO_FEW),
        _pairwise(ratings) if len(ratings.names) <= MOST_PAIRED_ANNOTATORS else {},
        notes,
    )


def _fleiss(paired: np.ndarray) -> Figure:
    """Fleiss' kappa needs equally many answers for every item, so it takes the items with the commonest number."""
    from statsmodels.stats.inter_rater import fleiss_kappa

    answers = paired.sum(axis=1)
    usual = max(range(answers.max(initial=0) + 1), key=lambda number: ((answers == number).sum(), number))
    complete = paired[answers == usual]
    figure = _corrected(_kappa, complete, lambda: fleiss_kappa(complete))
    if len(complete) == len(paired):
        return figure
    note = f"On the {len(complete):,} of {len(paired):,} items that have exactly {usual} answers. {figure.note}"
    return Figure(figure.value, figure.n, figure.interval, note.strip())


def _pairwise(ratings: Ratings) -> dict[tuple[str, str], Figure]:
    table = np.full((ratings.items.max() + 1, len(ratings.names)), -1)
    table[ratings.items, ratings.annotators] = ratings.labels
    labels = ratings.labels.max() + 1
    return {
        (ratings.names[a], ratings.names[b]): _cohen(table[:, [a, b]][(table[:, [a, b]] >= 0).all(axis=1)], labels)
        for a, b in combinations(range(len(ratings.names)), 2)
    }


def _cohen(pairs: np.ndarray, labels: int) -> Figure:
    from statsmodels.stats.inter_rater import cohens_kappa

    if not len(pairs):
        return undefined("They judged no item in common.")
    if pairs.min() == pairs.max():
        return undefined(_ONE_LABEL, len(pairs))
    cells = np.bincount(pairs[:, 0] * labels + pairs[:, 1], minlength=labels**2)
    with np.errstate(all="ignore"):
        value = cohens_kappa(cells.reshape(labels, labels), return_results=False)
    used = np.flatnonzero(cells)
    return _with_interval(_paired_kappa, np.stack(np.divmod(used, labels), axis=1), cells[used], float(value))


def _corrected(statistic: Statistic, counts: np.ndarray, library: Callable[[], float]) -> Figure:
    if not len(counts):
        return undefined(_TOO_FEW)
    if counts.any(axis=0).sum() < 2:
        return undefined(_ONE_LABEL, len(counts))
    return _bootstrapped(statistic, counts, float(library()))


def _bootstrapped(statistic: Statistic, counts: np.ndarray, value: float | None = None) -> Figure:
    if not len(counts):
        return undefined(_TOO_FEW)
    rows, repeats = np.unique(counts, axis=0, return_counts=True)
    return _with_interval(
        statistic, rows, repeats, float(statistic(rows, repeats[None])[0]) if value is None else value
    )


def _with_interval(statistic: Statistic, rows: np.ndarray, repeats: np.ndarray, value: float) -> Figure:
    """Resampling items is drawing how often each distinct row recurs, which is far less work."""
    n, chance = int(repeats.sum()), np.random.default_rng(0)
    if len(rows) == 1:
        return Figure(value, n, None, "There is no interval, because every item has the same answers.")
    batches = np.array_split(np.arange(RESAMPLES), RESAMPLES * len(rows) // _CELLS_AT_ONCE + 1)
    with np.errstate(all="ignore"):
        values = np.concatenate([statistic(rows, chance.multinomial(n, repeats / n, len(each))) for each in batches])
    values = values[np.isfinite(values)]
    if len(values) < 0.95 * RESAMPLES:
        return Figure(value, n, None, "There is no interval, because it is undefined in too many resamples.")
    low, high = np.percentile(values, [2.5, 97.5])
    return Figure(value, n, (float(low), float(high)))


def _mean(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return (weights @ values) / weights.sum(axis=1).reshape(-1, *[1] * (values.ndim - 1))


def _agreeing_share(counts: np.ndarray) -> np.ndarray:
    """For each item, the share of its pairs of answers that agree."""
    answers = counts.sum(axis=1)
    return (counts * (counts - 1)).sum(axis=1) / (answers * (answers - 1))


def _observed(counts: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return _mean(_agreeing_share(counts), weights)


def _unanimous(counts: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return _mean(counts.max(axis=1) == counts.sum(axis=1), weights)


def _label_shares(counts: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return _mean(counts / counts.sum(axis=1, keepdims=True), weights)


def _beyond(observed: np.ndarray, by_chance: np.ndarray) -> np.ndarray:
    return (observed - by_chance) / (1 - by_chance)


def _kappa(counts: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return _beyond(_observed(counts, weights), (_label_shares(counts, weights) ** 2).sum(axis=1))


def _alpha(counts: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return _beyond(_observed(counts, weights * counts.sum(axis=1)), _agreeing_share(weights @ counts))


def _ac1(counts: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Gwet (2008). Items with one answer count towards the labels' shares only."""
    shares, paired = _label_shares(counts, weights), counts.sum(axis=1) > 1
    by_chance = (shares * (1 - shares)).sum(axis=1) / max(counts.shape[1] - 1, 1)
    return _beyond(_observed(counts[paired], weights[:, paired]), by_chance)


def _paired_kappa(pairs: np.ndarray, weights: np.ndarray) -> np.ndarray:
    first, second = (_mean(np.eye(pairs.max() + 1)[labels], weights) for labels in pairs.T)
    return _beyond(_mean(pairs[:, 0] == pairs[:, 1], weights), (first * second).sum(axis=1))
