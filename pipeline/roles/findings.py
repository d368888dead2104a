"""What only a pass over every node can tell."""

import json
import math
from collections.abc import Callable
from dataclasses import astuple, dataclass

from pipeline.roles.contrasts import FEWEST_DOCUMENTS, Contrast, Roles
from pipeline.roles.likeness import Alike, find_alike
from pipeline.roles.regions import TELLING_DELTA, Region, tells_apart
from pipeline.roles.transitions import RADII, Transition, count_transitions

MOST_ALIKE = 1_000


@dataclass(frozen=True)
class Findings:
    """`compared` are the nodes with enough documents on both sides, and `opening` is the one to show first."""

    compared: list[int]
    opening: int
    transitions: dict[float, list[Transition]]
    alike: list[Alike]

    def transitions_at(self, radius: float) -> list[Transition]:
        return self.transitions[nearest_radius(radius)]

    def to_json(self) -> bytes:
        transitions = [list(map(astuple, self.transitions[radius])) for radius in RADII]
        return json.dumps([self.compared, self.opening, transitions, list(map(astuple, self.alike))]).encode()

    @classmethod
    def from_json(cls, data: bytes) -> "Findings":
        compared, opening, transitions, alike = json.loads(data)
        at_radius = {
            radius: [Transition(Region(a), Region(b), count, list(map(tuple, seen))) for a, b, count, seen in rows]
            for radius, rows in zip(RADII, transitions, strict=True)
        }
        return cls(compared, opening, at_radius, [Alike(*each) for each in alike])


def nearest_radius(radius: float) -> float:
    return min(RADII, key=lambda each: abs(each - radius))


def survey(roles: Roles, report: Callable[[float], None] = lambda done: None) -> Findings:
    # How much each node's plot has to show: many telling terms, and many documents on both sides.
    interest: dict[int, float] = {}
    most = int((roles.hierarchy.sizes >= FEWEST_DOCUMENTS).sum())

    def note(contrast: Contrast) -> None:
        p, q, sides = contrast.p, contrast.q, contrast.sides
        is_ahead = p - q >= TELLING_DELTA
        telling = tells_apart(p[is_ahead], q[is_ahead], sides.size, sides.others).sum()
        interest[contrast.node] = math.log1p(telling) * math.log(min(sides.size, sides.others)) ** 2
        report(len(interest) / most)

    transitions = count_transitions(roles, note)
    opening = max(interest, key=interest.__getitem__) if interest else int(roles.hierarchy.sizes.argmax())
    return Findings(sorted(interest), opening, transitions, find_alike(roles)[:MOST_ALIKE])
