"""Two rounds of networks, the second of which sees the taxonomy that the first suggests, and their calibration."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit

from pipeline.matrices import ranks_in_rows
from pipeline.proposal import Relation
from pipeline.ranking.features import Features, second_look
from pipeline.ranking.network import Lesson, Network, fit_network, mean_chances
from pipeline.ranking.pairs import Pairs

_NETWORKS_IN_A_ROUND = 6


@dataclass(frozen=True)
class Chances:
    """For each pair. `confidence` is `ancestor`, corrected for being too sure in a domain that it has not seen."""

    parent: np.ndarray
    ancestor: np.ndarray
    confidence: np.ndarray

    def merit(self, pairs: Pairs) -> np.ndarray:
        """The chance of being the very parent, held back where being wrong would mean being plainly false."""
        return self.parent * np.where(pairs.is_root[pairs.parents], 1, self.ancestor**2)


@dataclass(frozen=True)
class Example:
    """A taxonomy with known answers. Those of one `domain` are left out of the fitting together."""

    domain: str
    pairs: Pairs
    lesson: Lesson


@dataclass(frozen=True)
class Ranker:
    first: list[Network]
    second: list[Network]
    # The slope and intercept that correct the ancestor's log odds.
    calibration: Sequence[float] = (1, 0)

    def chances(self, pairs: Pairs, features: Features) -> Chances:
        rounds = [mean_chances(self.first, features, pairs.children)]
        if self.second:
            rounds.append(mean_chances(self.second, features | second_look(pairs, *rounds[0]), pairs.children))
        parent, ancestor = np.mean(rounds, axis=0)
        return Chances(parent, ancestor, expit(self.calibration[0] * _log_odds(ancestor) + self.calibration[1]))

    def to_json(self) -> str:
        rounds = {name: [each.to_plain() for each in getattr(self, name)] for name in ("first", "second")}
        return json.dumps(rounds | {"calibration": list(self.calibration)}, separators=(",", ":")) + "\n"

    @classmethod
    def from_json(cls, text: str) -> "Ranker":
        plain = json.loads(text)
        first, second = ([Network.from_plain(each) for each in plain[name]] for name in ("first", "second"))
        return cls(first, second, plain["calibration"])


def shipped_file(relation: Relation) -> Path:
    """Fitted by `python -m benchmarks.ranker`."""
    return Path(__file__).with_name(f"{relation}.json")


@cache
def shipped_ranker(relation: Relation) -> Ranker:
    return Ranker.from_json(shipped_file(relation).read_text("utf-8"))


def fit_ranker(examples: Sequence[Example], networks: int = _NETWORKS_IN_A_ROUND, twice: bool = True) -> Ranker:
    first = [fit_network([each.lesson for each in examples], seed) for seed in range(networks)]
    if not twice:
        return Ranker(first, [])
    lessons = []
    for each in examples:
        features = each.lesson.features
        look = second_look(each.pairs, *mean_chances(first, features, each.pairs.children))
        lessons.append(replace(each.lesson, features=features | look))
    return Ranker(first, [fit_network(lessons, seed) for seed in range(networks)])


def calibrated(ranker: Ranker, examples: Sequence[Example]) -> Ranker:
    """Platt scaling of each term's best candidate, as scored by rankers that never saw its domain."""
    odds, truths, weights = [], [], []
    for domain in sorted({each.domain for each in examples}):
        unseeing = fit_ranker([each for each in examples if each.domain != domain], networks=1)
        for each in (each for each in examples if each.domain == domain):
            chances, pairs = unseeing.chances(each.pairs, each.lesson.features), each.pairs
            top = (ranks_in_rows(pairs.children, chances.merit(pairs)) == 0) & ~pairs.is_root[pairs.parents]
            odds.append(_log_odds(chances.ancestor[top]))
            truths.append(each.lesson.is_ancestor[top])
            weights.append(np.full(top.sum(), each.lesson.weight / top.sum()))
    x, truth, weight = map(np.concatenate, (odds, truths, weights))

    def loss(line: np.ndarray) -> float:
        return float(weight @ np.logaddexp(0, np.where(truth, -1, 1) * (line[0] * x + line[1])))

    return replace(ranker, calibration=minimize(loss, [1, 0]).x.round(3).tolist())


def _log_odds(chances: np.ndarray) -> np.ndarray:
    return logit(chances.astype(float).clip(1e-6, 1 - 1e-6))
