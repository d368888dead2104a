"""Learning from decisions: a term's suggestions, re-ranked by the edges that people have accepted so far.

It needs only what a run leaves for the term, and a few accepted edges, so it is done afresh for every card.
"""

import json
import math
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np

SHIPPED = Path(__file__).with_name("feedback.json")
# How many of the parents that people have used most are considered for every term.
POPULAR = 12
_LEAST_MERIT = 1e-4

Id = TypeVar("Id", bound=Hashable)


@dataclass(frozen=True)
class Situation(Generic[Id]):
    """All that bears on one term. Terms may be named by key or by number."""

    # From the run: each candidate's merit, and the terms most like this one.
    merits: Mapping[Id, float]
    alike: Mapping[Id, float]
    # And how many children it expects each possible parent to have.
    expected: Mapping[Id, float]
    # From people: the accepted parents of those and of the popular parents, and how many children each has been given.
    parents: Mapping[Id, Sequence[Id]]
    uses: Mapping[Id, int]
    # The share of all terms that are settled.
    progress: float

    def votes(self) -> dict[Id, float]:
        """Where people put the terms like this one."""
        weights = {term: likeness**4 for term, likeness in self.alike.items() if self.parents.get(term)}
        votes: dict[Id, float] = defaultdict(float)
        total = sum(weights.values()) + 0.02
        for term, weight in weights.items():
            for parent in self.parents[term]:
                votes[parent] += weight / total
        return votes

    def features(self) -> tuple[list[Id], np.ndarray]:
        """Each possible parent, and its row. With nothing settled, only the run's merit tells them apart."""
        votes, started = self.votes(), math.sqrt(self.progress)
        rows = {}
        for parent in dict.fromkeys([*self.merits, *votes, *(each for each, used in self.uses.items() if used)]):
            merit, used = math.log(self.merits.get(parent, 0) + _LEAST_MERIT), self.uses.get(parent, 0)
            above, expected = self.parents.get(parent, ()), self.expected.get(parent, 0)
            rows[parent] = [
                merit,
                merit * started,
                math.sqrt(votes.get(parent, 0)),
                votes.get(parent, 0),
                math.log1p(used),
                used > 0,
                (used == 0) * started,
                self.alike.get(parent, 0) * started,
                # A class that lies just below a likely parent may fit more closely.
                (used > 0) * math.sqrt(sum(self.merits.get(each, 0) for each in above)),
                math.sqrt(sum(votes.get(each, 0) for each in above)),
                # People may favour a parent more than the run does, or less.
                math.log((used + 0.5) / (expected * self.progress + 0.5)),
                math.log1p(expected) * started,
            ]
        return list(rows), np.array(list(rows.values()), dtype=float)


def reranked(situation: Situation[Id]) -> list[Id]:
    parents, rows = situation.features()
    return [parents[place] for place in np.argsort(-rows @ shipped_weights(), kind="stable")] if parents else []


@cache
def shipped_weights() -> np.ndarray:
    """Fitted by `python -m benchmarks.feedback`."""
    return np.array(json.loads(SHIPPED.read_text("utf-8")))
