"""Two rounds of networks, the second of which sees the taxonomy that the first suggests, and their calibration."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit, logit

from pipeline.proposal import Relation
from pipeline.ranking.features import Features, second_look
from pipeline.ranking.network import Network, mean_chances
from pipeline.ranking.pairs import Pairs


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
        return Chances(parent, ancestor, expit(self.calibration[0] * log_odds(ancestor) + self.calibration[1]))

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


def log_odds(chances: np.ndarray) -> np.ndarray:
    return logit(chances.astype(float).clip(1e-6, 1 - 1e-6))
