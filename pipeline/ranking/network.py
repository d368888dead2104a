"""A small neural network that gives each candidate two chances: that it is the parent, and that it is an ancestor.

A term's candidates compete for the first, together with "none of these". The second is each pair's own.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np
from scipy.special import expit

from pipeline.ranking.features import Features

_HIDDEN, _STEPS, _TERMS_IN_A_STEP = 32, 500, 40
_RATE, _DECAY, _DROPPED = 0.006, 0.02, 0.1


@dataclass(frozen=True)
class Lesson:
    """One taxonomy's pairs, in order of child, with their true answers. `weight` is its share of the fitting."""

    features: Features
    children: np.ndarray
    is_parent: np.ndarray
    is_ancestor: np.ndarray
    weight: float = 1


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


def fit_network(lessons: Sequence[Lesson], seed: int) -> Network:
    """Adam on the two log losses. Inputs are dropped at random, so that it leans on no one kind of evidence."""
    chance, names = np.random.default_rng(seed), list(lessons[0].features)
    columns = [np.concatenate([each.features[name] for each in lessons]) for name in names]
    shapes = (len(names) + 1, _HIDDEN), (_HIDDEN, 2), (len(names) + 1, 2)
    weights = [chance.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]
    weights[2][-1] = -3
    spread = np.array([max(each.std(), 0.1) for each in columns])
    network = Network(names, np.array([each.mean() for each in columns]), spread, *weights)

    inputs = np.vstack([network.inputs(each.features) for each in lessons])
    is_parent, is_ancestor = (
        np.concatenate([getattr(each, n) for each in lessons]) for n in ("is_parent", "is_ancestor")
    )
    sizes = [np.unique(each.children, return_counts=True)[1] for each in lessons]
    groups = np.split(np.arange(len(inputs)), np.cumsum(np.concatenate(sizes))[:-1])
    odds = np.concatenate([np.full(len(n), each.weight / len(n)) for each, n in zip(lessons, sizes, strict=True)])
    means, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
    for step, picked in enumerate(chance.choice(len(groups), (_STEPS, _TERMS_IN_A_STEP), p=odds / odds.sum()), start=1):
        rows = np.concatenate([groups[group] for group in picked])
        children = np.repeat(np.arange(len(picked)), [len(groups[group]) for group in picked])
        kept = chance.random((len(picked), len(names) + 1)) > _DROPPED
        kept[:, -1] = True
        batch = inputs[rows] * kept[children]
        batch[:, :-1] /= 1 - _DROPPED
        parent, ancestor, layer = network.chances(batch, children)
        wanted = is_parent[rows] / np.maximum(np.bincount(children, is_parent[rows]), 1)[children]
        errors = np.column_stack([parent - wanted, 0.5 * (ancestor - is_ancestor[rows])]).astype(np.float32) / len(
            picked
        )
        gradients = batch.T @ (errors @ network.output.T * (layer > 0)), layer.T @ errors, batch.T @ errors
        for weight, gradient, mean, square in zip(weights, gradients, means, squares, strict=True):
            gradient[:-1] += _DECAY * weight[:-1]
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            steady = np.sqrt(square / (1 - 0.99**step)) + 1e-6
            weight -= _RATE * (1 - step / _STEPS) * mean / (1 - 0.9**step) / steady
    return network
