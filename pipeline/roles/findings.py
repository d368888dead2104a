"""What only a pass over every node can tell."""

import json
from collections.abc import Callable
from dataclasses import astuple, dataclass

from pipeline.roles.contrasts import FEWEST_DOCUMENTS, Roles
from pipeline.roles.likeness import Alike, find_alike
from pipeline.roles.regions import Region
from pipeline.roles.transitions import RADII, Transition, count_transitions

MOST_ALIKE = 1_000


@dataclass(frozen=True)
class Findings:
    """`compared` are the nodes that have enough documents, and whose siblings have too."""

    compared: list[int]
    transitions: dict[float, list[Transition]]
    alike: list[Alike]

    def transitions_at(self, radius: float) -> list[Transition]:
        return self.transitions[nearest_radius(radius)]

    def to_json(self) -> bytes:
        transitions = [list(map(astuple, self.transitions[radius])) for radius in RADII]
        return json.dumps([self.compared, transitions, list(map(astuple, self.alike))]).encode()

    @classmethod
    def from_json(cls, data: bytes) -> "Findings":
        compared, transitions, alike = json.loads(data)
        at_radius = {
            radius: [Transition(Region(a), Region(b), count, list(map(tuple, seen))) for a, b, count, seen in rows]
            for radius, rows in zip(RADII, transitions, strict=True)
        }
        return cls(compared, at_radius, [Alike(*each) for each in alike])


def nearest_radius(radius: float) -> float:
    return min(RADII, key=lambda each: abs(each - radius))


def survey(roles: Roles, report: Callable[[float], None] = lambda done: None) -> Findings:
    compared: list[int] = []
    most = int((roles.hierarchy.sizes >= FEWEST_DOCUMENTS).sum())

    def note(node: int) -> None:
        compared.append(node)
        report(len(compared) / most)

    transitions = count_transitions(roles, note)
    return Findings(sorted(compared), transitions, find_alike(roles)[:MOST_ALIKE])
