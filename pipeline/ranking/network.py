"""A small neural network that gives each candidate two chances: that it is the parent, and that it is an ancestor.

A term's candidates compete for the first, together with "none of these". The second is each pair's own.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np
from scipy.special import expit

from pipeline.ranking.features import Features


@dataclass(frozen=True)
class Network:
    """A hidden layer beside a linear shortcut. The last row of `hidden` and of `shortcut` is the bias."""

    names: list[str]
    centre: np.ndarray
    spread: np.ndarray
    hidden: np.ndarray
    output: np.ndarray
    shortcut: np.ndarray

    def inputs(self, features: Features) -> np.ndarray:
        inputs = np.ones((len(self.names) + 1, len(features[self.names[0]])), dtype=np.float32)
        for place, name in enumerate(self.names):
            inputs[place] = ((features[name] - self.centre[place]) / self.spread[place]).clip(-6, 6)
        return inputs.T

    def chances(self, inputs: np.ndarray, children: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Both chances, and the hidden layer."""
        layer = np.maximum(inputs @ self.hidden, 0)
        scores = layer @ self.output + inputs @ self.shortcut
        odds = np.exp(scores[:, 0].clip(-30, 30))
        return odds / (1 + np.bincount(children, odds))[children], expit(scores[:, 1]), layer

    def to_plain(self) -> dict[str, list]:
        arrays = {each.name: getattr(self, each.name).astype(float).round(5).tolist() for each in fields(self)[1:]}
        return {"names": self.names, **arrays}

    @classmethod
    def from_plain(cls, plain: dict[str, list]) -> "Network":
        return cls(plain["names"], *(np.array(plain[each.name], dtype=np.float32) for each in fields(cls)[1:]))


def mean_chances(
    networks: Sequence[Network], features: Features, children: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    inputs = networks[0].inputs(features)
    parent, ancestor = np.mean([each.chances(inputs, children)[:2] for each in networks], axis=0)
    return parent, ancestor
