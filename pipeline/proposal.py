"""What a run is asked for, and what it proposes. Terms are named by their keys."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cached_property
from typing import Any

from pipeline.corpus.documents import Document, Quotation
from pipeline.errors import UserError
from pipeline.progress import Stage
from pipeline.terms.keys import term_key


class Method(StrEnum):
    COMBINED = "combined"
    ONTOLEARN = "ontolearn"
    METRIC = "metric"


class Relation(StrEnum):
    IS_A = "is-a"
    PART_OF = "part-of"


class Recovery(StrEnum):
    """Which discarded edges come back as further parents, by the difference in depth between their ends."""

    TREE = "tree"
    NEAR = "dag-1-3"
    ANY = "dag-0-99"


@dataclass(frozen=True)
class Settings:
    method: Method = Method.COMBINED
    recovery: Recovery = Recovery.NEAR
    domain_threshold: float = 0.38
    iterations: int = 5
    # How many of the best extracted terms to start from. None suits the number to the corpus's size.
    term_count: int | None = None
    relation: Relation = Relation.IS_A

    def __post_init__(self) -> None:
        if self.method is Method.ONTOLEARN and self.relation is Relation.PART_OF:
            raise UserError("The method ontolearn reads definitions, which give no parts. Use combined or metric.")

    @classmethod
    def from_plain(cls, values: Mapping[str, Any]) -> "Settings":
        """From a form, a command or a stored run. What is missing or empty takes its default."""
        choices: dict[str, Callable[[str], Any]] = {"method": Method, "recovery": Recovery, "relation": Relation}
        given = {each.name: values[each.name] for each in fields(cls) if values.get(each.name) not in (None, "")}
        return cls(**given | {name: choice(given[name]) for name, choice in choices.items() if name in given})


@dataclass(frozen=True)
class Terminology:
    """What the user says of terms. `given` and `roots` are labels, and the rest are keys.

    `kept` are the terms, with their labels, of concepts that people have worked on. `accepted` and `rejected` are
    their decisions, as (child, parent).
    """

    given: tuple[str, ...] = ()
    roots: tuple[str, ...] = ()
    struck: frozenset[str] = frozenset()
    only_given: bool = False
    kept: Mapping[str, str] = field(default_factory=dict)
    accepted: Sequence[Sequence[str]] = ()
    rejected: Sequence[Sequence[str]] = ()

    @cached_property
    def unwanted(self) -> frozenset[str]:
        """The struck terms, and a root's unlisted head: "instrument" is "musical instrument" again, or above it."""
        heads = {term_key(root).partition(" ")[2] for root in self.roots}
        return self.struck | (heads - {term_key(label) for label in (*self.given, *self.roots)} - self.kept.keys())


class Origin(StrEnum):
    GIVEN = "given"
    ROOT = "root"
    EXTRACTED = "extracted"
    DEFINED = "defined"
    HYPERNYM = "hypernym"
    KEPT = "kept"


class Basis(StrEnum):
    """Why a parent is a candidate. Only the first four come with quotations."""

    DEFINITION = "definition"
    GLOSSARY = "glossary"
    PATTERN = "example"
    OFF_DOMAIN = "off-domain definition"
    HEAD_WORD = "head word"
    HINT = "hint"
    SHARED_WORDS = "shared words"
    LIKE_TERMS = "like terms"
    MEANING = "meaning"
    ANCESTOR = "ancestor"
    COOCCURRENCE = "co-occurrence"
    POPULAR = "common parent"
    DISTANCE = "distance"
    DECIDED = "decided"


# The bases that a sentence supports, the strongest first.
QUOTED = (Basis.GLOSSARY, Basis.DEFINITION, Basis.PATTERN)


@dataclass(frozen=True)
class Evidence:
    child: str
    parent: str
    quotation: Quotation
    basis: Basis
    domain_weight: float | None


@dataclass(frozen=True)
class Candidate:
    parent: str
    confidence: float
    basis: Basis
    chosen: bool


@dataclass(frozen=True)
class Leads:
    """For re-ranking a term's parents as people decide: more candidates, with their merits, and the likest terms."""

    merits: Mapping[str, float]
    alike: Mapping[str, float]
    # How many children the run expects the term to have: the sum of its merits as a parent.
    expected: float = 0


class Likeness(StrEnum):
    SPELLING = "spelled alike"
    NAMED = "given as another name"
    MEANING = "close in meaning"


@dataclass(frozen=True)
class Lookalike:
    one: str
    other: str
    likeness: Likeness


@dataclass(frozen=True)
class Term:
    """`context` shows the term in use and supports no edge. `candidates` are best first, the chosen before the rest."""

    key: str
    label: str
    origin: Origin
    variants: tuple[str, ...] = ()
    score: float = 0
    frequency: int = 0
    context: Quotation | None = None
    in_taxonomy: bool = False
    is_top: bool = False
    candidates: tuple[Candidate, ...] = ()

    @property
    def parents(self) -> list[Candidate]:
        return [candidate for candidate in self.candidates if candidate.chosen]


@dataclass(frozen=True)
class Count:
    """One figure of what a stage kept."""

    stage: Stage
    what: str
    number: int


@dataclass(frozen=True)
class Proposal:
    """`terms` are in reading order: branch by branch, each term before those below it.

    `pages` are the leads that were looked up. Quotations count them after the documents that the run was given.
    """

    terms: list[Term]
    evidence: list[Evidence] = field(default_factory=list)
    counts: list[Count] = field(default_factory=list)
    leads: Mapping[str, Leads] = field(default_factory=dict)
    lookalikes: Sequence[Lookalike] = ()
    pages: Sequence[Document] = ()
    warning: str = ""
