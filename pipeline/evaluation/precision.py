from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from pipeline.evaluation.figures import Figure, undefined


def wilson(share: float, n: float) -> tuple[float, float]:
    from statsmodels.stats.proportion import proportion_confint  # It brings pandas, which would slow every start.

    low, high = proportion_confint(share * n, n, method="wilson")
    return max(float(low), 0.0), min(float(high), 1.0)


def stratum_weights(strata: Sequence[str], sizes: Mapping[str, int]) -> np.ndarray:
    """For each judged item, how many of its stratum's items it stands for."""
    judged = Counter(strata)
    return np.array([sizes[name] / judged[name] for name in strata])


def precision(correct: np.ndarray, weights: np.ndarray, noun: str = "edge") -> Figure:
    """The weighted share, with Wilson's interval at Kish's effective sample size. Equal weights give plain Wilson.

    There is no finite-population correction, so the interval errs on the wide side for a large sampling fraction.
    """
    if not len(correct):
        return undefined(f"There is no judged {noun} to count.")
    share = min(float(np.average(correct, weights=weights)), 1.0)
    return Figure(share, len(correct), wilson(share, weights.sum() ** 2 / (weights**2).sum()))
