"""Fitting the ranker to taxonomies with known answers. A run only reads the weights that this gives."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize

from pipeline.matrices import ranks_in_rows
from pipeline.ranking.features import Features, second_look
from pipeline.ranking.network import Network, mean_chances
from pipeline.ranking.pairs import Pairs
from pipeline.ranking.ranker import Ranker, log_odds

_NETWORKS_IN_A_ROUND = 6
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
class Example:
    """A taxonomy with known answers. Those of one `domain` are left out of the fitting together."""

    domain: str
    pairs: Pairs
    lesson: Lesson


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
            odds.append(log_odds(chances.ancestor[top]))
            truths.append(each.lesson.is_ancestor[top])
            weights.append(np.full(top.sum(), each.lesson.weight / top.sum()))
    x, truth, weight = map(np.concatenate, (odds, truths, weights))

    def loss(line: np.ndarray) -> float:
        return float(weight @ np.logaddexp(0, np.where(truth, -1, 1) * (line[0] * x + line[1])))

    return replace(ranker, calibration=minimize(loss, [1, 0]).x.round(3).tolist())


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
