"""The ontology metric (section 4.3): ridge regression from the features to the length of the path between terms."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from pipeline.proposal import Relation

# The root is level 0. Deeper levels than the last share its weights.
LEVELS = 6
_PENALTY = 0.01
_FEWEST_PAIRS_OF_A_LEVEL = 200


@dataclass(frozen=True)
class Lesson:
    """Pairs of one taxonomy, each with its true distance and the level of its deeper term."""

    features: Mapping[str, np.ndarray]
    distances: np.ndarray
    levels: np.ndarray


@dataclass(frozen=True)
class Metric:
    """`weights` has a row for each level, and a column for each feature and the intercept."""

    names: list[str]
    weights: np.ndarray

    def distances(self, features: Mapping[str, np.ndarray]) -> np.ndarray:
        """Levels by pairs. No two terms are less than one edge apart."""
        return np.maximum(self.weights @ _inputs(features, self.names).T, 1)

    def to_json(self) -> str:
        return json.dumps(dict(zip([*self.names, "intercept"], self.weights.T.round(4).tolist(), strict=True))) + "\n"

    @classmethod
    def from_json(cls, text: str) -> "Metric":
        columns = json.loads(text)
        return cls(list(columns)[:-1], np.array(list(columns.values())).T)


def shipped_file(relation: Relation) -> Path:
    """Fitted by `python -m benchmarks.metric`."""
    return Path(__file__).with_name(f"{relation}.json")


@cache
def shipped_metric(relation: Relation) -> Metric:
    return Metric.from_json(shipped_file(relation).read_text("utf-8"))


def fit_metric(lessons: Sequence[Lesson], names: Sequence[str]) -> Metric:
    """Each level has weights of its own, which is the abstractness assumption. A thin level takes those of all."""
    inputs = np.vstack([_inputs(each.features, names) for each in lessons])
    distances = np.concatenate([each.distances for each in lessons])
    levels = np.concatenate([each.levels for each in lessons]).clip(max=LEVELS - 1)
    penalties = _PENALTY * np.append(inputs[:, :-1].var(axis=0) + 1e-3, 0)

    def ridge(rows: np.ndarray) -> np.ndarray:
        chosen = rows if rows.sum() >= _FEWEST_PAIRS_OF_A_LEVEL else slice(None)
        x, y = inputs[chosen], distances[chosen]
        # As in Fitch and Margoliash's least squares for phylogenies, a short distance counts for more than a long one.
        weighted = x.T / y**2
        return np.linalg.solve(weighted @ x + weighted[-1].sum() * np.diag(penalties), weighted @ y)

    return Metric(list(names), np.array([ridge(levels == level) for level in range(LEVELS)]))


def _inputs(features: Mapping[str, np.ndarray], names: Sequence[str]) -> np.ndarray:
    return np.column_stack([*(features[name] for name in names), np.ones(len(features[names[0]]))])
