"""Fit the weights that re-rank suggestions from people's decisions.

python -m benchmarks.feedback DATA
"""

import argparse
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from benchmarks.ranker import Benchmark, prepare
from benchmarks.taxonomies import load_sets
from pipeline.proposal import Leads, Relation, Settings
from pipeline.ranking.feedback import POPULAR, SHIPPED, Situation
from pipeline.ranking.fitting import fit_ranker
from pipeline.ranking.method import decide
from pipeline.ranking.ranker import Ranker

_SETTLED_SHARES = (0.03, 0.2, 0.5, 0.8)
_TERMS_AT_A_SHARE = 250
_PENALTY = 1e-3


@dataclass(frozen=True)
class Case:
    """A row for each possible parent of one term, and which are right."""

    rows: np.ndarray
    right: np.ndarray


@dataclass(frozen=True)
class Unseen:
    """A domain, the ranker that was fitted without it, and its cases under that ranker."""

    ranker: Ranker
    cases: list[Case]


def unseen_domains(data: Path) -> dict[str, Unseen]:
    benchmarks = [prepare(each) for each in load_sets(data, Relation.IS_A)]
    found = {}
    for own in (each for each in benchmarks if each.taxonomy.name == each.example.domain):
        ranker = fit_ranker([each.example for each in benchmarks if each.example.domain != own.example.domain])
        leads = decide(
            own.described, ranker.chances(own.example.pairs, own.described.features), Settings.recovery
        ).leads
        found[own.example.domain] = Unseen(ranker, list(_cases(own, leads)))
    return found


def _cases(benchmark: Benchmark, leads: Mapping[str, Leads]) -> Iterator[Case]:
    keys, gold = dict(zip(benchmark.taxonomy.labels, benchmark.taxonomy.found.keys, strict=True)), defaultdict(list)
    for child, parent in sorted(benchmark.taxonomy.gold.edges):
        if child in keys and parent in keys:
            gold[keys[child]].append(keys[parent])
    chance, expected = random.Random(0), {key: each.expected for key, each in leads.items()}
    for share in _SETTLED_SHARES:
        terms, cut = chance.sample(list(gold), len(gold)), int(share * len(gold))
        settled = {term: gold[term][:1] for term in terms[:cut]}
        uses = Counter(parent for [parent] in settled.values())
        popular = [parent for parent, _ in uses.most_common(POPULAR)]
        for term in terms[cut:][:_TERMS_AT_A_SHARE]:
            own = leads[term]
            known = {each: settled[each] for each in (*own.merits, *own.alike, *popular) if each in settled}
            pool = {*own.merits, *popular, *(known[each][0] for each in own.alike if each in known)}
            parents, rows = Situation(
                own.merits, own.alike, expected, known, {e: uses[e] for e in sorted(pool)}, share
            ).features()
            if (right := np.isin(parents, gold[term])).any():
                yield Case(rows, right)


def fit_weights(cases: list[Case]) -> np.ndarray:
    """A softmax over each term's possible parents."""
    rows, right = np.vstack([each.rows for each in cases]), np.concatenate([each.right for each in cases])
    case = np.repeat(np.arange(len(cases)), [len(each.rows) for each in cases])
    wanted = right / np.bincount(case, right)[case]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(rows @ weights)
        shares = odds / np.bincount(case, odds)[case]
        slope = (shares - wanted) @ rows / len(cases) + 2 * _PENALTY * weights
        return -wanted @ np.log(shares) / len(cases) + _PENALTY * weights @ weights, slope

    return minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B").x


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    domains = unseen_domains(parser.parse_args().data)
    weights = fit_weights([case for each in domains.values() for case in each.cases])
    SHIPPED.write_text(json.dumps(weights.round(3).tolist()) + "\n", "utf-8")
