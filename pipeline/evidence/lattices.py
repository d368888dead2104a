"""Word-Class Lattices (Velardi, Faralli and Navigli 2013, section 3.2): the model, and walking it."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

START, END = -1, -2
SHIPPED = Path(__file__).with_name("lattices.json")


@dataclass(frozen=True)
class Lattice:
    """One cluster's sentences, aligned. A node is a word class and whether it is a hypernym's head."""

    nodes: list[tuple[str, bool]]
    edges: list[tuple[int, int]]
    support: int


class Walker(NamedTuple):
    lattice: int
    node: int
    hypernyms: tuple[int, ...]


class State:
    """Everywhere that some sequence of word classes leads, in all of a field's lattices at once."""

    def __init__(self, field: "Field", walkers: frozenset[Walker], length: int) -> None:
        self._field, self._walkers, self._length = field, walkers, length
        self._after: dict[str, State | None] = {}
        # The best supported lattice that may end here, and which steps it took through hypernym nodes.
        self.match = max(
            ((field.lattices[each.lattice].support, each.hypernyms) for each in walkers if END in field.next[each[:2]]),
            default=None,
        )

    def after(self, symbol: str) -> "State | None":
        if symbol not in self._after:
            walkers = frozenset(
                Walker(lattice, node, (*marks, self._length) if self._field.lattices[lattice].nodes[node][1] else marks)
                for lattice, here, marks in self._walkers
                for node in self._field.next[lattice, here]
                if node != END and self._field.lattices[lattice].nodes[node][0] == symbol
            )
            self._after[symbol] = State(self._field, walkers, self._length + 1) if walkers else None
        return self._after[symbol]


class Field:
    """The lattices of one part of a definition. States are built as sentences reach them, and then reused."""

    def __init__(self, frequent: frozenset[str], lattices: list[Lattice]) -> None:
        self.frequent, self.lattices = frequent, lattices
        self.next: dict[tuple[int, int], list[int]] = defaultdict(list)
        for index, lattice in enumerate(lattices):
            for source, target in lattice.edges:
                self.next[index, source].append(target)
        self.start = State(self, frozenset(Walker(index, START, ()) for index in range(len(lattices))), 0)


class Model(NamedTuple):
    """WCL-3: "In arts, a TARGET" / "is" / "a monochrome picture"."""

    definiendum: Field
    definitor: Field
    definiens: Field

    def to_json(self) -> str:
        fields = {
            name: {"frequent": sorted(field.frequent), "lattices": [asdict(each) for each in field.lattices]}
            for name, field in self._asdict().items()
        }
        return json.dumps(fields, separators=(",", ":")).replace('{"nodes"', '\n{"nodes"') + "\n"

    @classmethod
    def from_json(cls, text: str) -> "Model":
        return cls(
            **{
                name: Field(frozenset(field["frequent"]), [Lattice(**each) for each in field["lattices"]])
                for name, field in json.loads(text).items()
            }
        )


@cache
def shipped_model() -> Model:
    """Learned by `python -m benchmarks.lattices`."""
    return Model.from_json(SHIPPED.read_text("utf-8"))
