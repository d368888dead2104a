"""A vocabulary as plain values: what every format is written from."""

import base64
import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from itertools import count
from typing import NamedTuple

from pyoxigraph import Literal, NamedNode

from pipeline.corpus.documents import Credit
from pipeline.errors import UserError
from pipeline.proposal import Relation
from pipeline.terms.keys import fold

NOTE_KINDS = ("definition", "scopeNote", "example", "note", "editorialNote", "historyNote", "changeNote")
MAPPING_KINDS = ("exactMatch", "closeMatch", "broadMatch", "narrowMatch", "relatedMatch")


class Flaw(StrEnum):
    """What an imported concept's preferred label lacked."""

    UNTAGGED = "untagged"
    UNLABELLED = "unlabelled"

    @property
    def remark(self) -> str:
        if self is Flaw.UNTAGGED:
            return "Preferred labels with no language, which take the project's"
        return "Concepts with no preferred label, which are named by a synonym or their IRI"


class Label(NamedTuple):
    """`kind` is "preferred", "alternative" or "hidden"."""

    kind: str
    text: str
    language: str


class Note(NamedTuple):
    """`kind` is the name of a SKOS property, and `source` that of the document quoted."""

    kind: str
    text: str
    language: str
    source: str = ""

    @property
    def is_linked(self) -> bool:
        """Its source is an address, and not a document whose name merely has one in it."""
        return "://" in self.source and is_iri(self.source)


class Mapping(NamedTuple):
    kind: str
    iri: str


class Deprecation(NamedTuple):
    at: datetime | None
    replacement: str | None


@dataclass(frozen=True)
class Quote:
    text: str
    document: str


@dataclass(frozen=True)
class Concept:
    """`language` is that of `label` and `schemes` its schemes, where they are not the vocabulary's own.

    `extras` are the statements about it that we don't model, as N-Triples.
    """

    iri: str
    label: str
    other_labels: tuple[Label, ...] = ()
    notes: tuple[Note, ...] = ()
    related: tuple[str, ...] = ()
    mappings: tuple[Mapping, ...] = ()
    deprecation: Deprecation | None = None
    language: str = ""
    schemes: tuple[str, ...] = ()
    extras: str = ""
    is_top: bool = False
    flaw: str = ""


@dataclass(frozen=True)
class Edge:
    child: str
    parent: str
    status: str
    confidence: float | None = None
    evidence: tuple[Quote, ...] = ()
    decided_at: datetime | None = None
    relation: str = Relation.IS_A


@dataclass(frozen=True)
class Vocabulary:
    """Edges name concepts by IRI. Formats write both in the order given."""

    base_iri: str
    title: str
    concepts: list[Concept]
    edges: list[Edge]
    language: str = "en"
    description: str = ""
    licence: str = ""
    # The scheme's IRI, where it is not the base, and statements about anything but concepts.
    scheme: str = ""
    extras: str = ""
    # Of a release.
    version: str = ""
    issued: datetime | None = None
    # Of the quotations and notes that are from a wiki, by the name that they give as their document or source.
    credits: dict[str, Credit] = field(default_factory=dict)

    @property
    def extent(self) -> str:
        return f"{len(self.concepts):,} concepts and {len(self.edges):,} edges"

    def attribution(self, document: str) -> str:
        return self.credits[document].attribution if document in self.credits else ""

    def without_held(self) -> "Vocabulary":
        return replace(self, edges=[each for each in self.edges if each.status != "held"])

    def without_quotations(self) -> "Vocabulary":
        """With no sentence of the project's documents, neither as evidence nor as a definition."""
        concepts = [
            replace(c, notes=tuple(e for e in c.notes if not e.source or e.is_linked)) if c.notes else c
            for c in self.concepts
        ]
        edges = [replace(e, evidence=tuple(Quote("", each.document) for each in e.evidence)) for e in self.edges]
        return replace(self, concepts=concepts, edges=edges)


def short_digest(text: str) -> str:
    return base64.b32encode(hashlib.sha256(text.encode()).digest())[:12].decode().lower()


def mint_iri(base_iri: str, term_key: str) -> str:
    """Opaque, and the same whenever the same term first becomes a concept. The letter keeps it a legal XML name."""
    return f"{base_iri}c{short_digest(term_key)}"


def unused_iri(base_iri: str, term_key: str, is_taken: Callable[[str], bool]) -> str:
    """The term's own IRI or, for a homonym, the next in a sequence that is as repeatable."""
    iris = (mint_iri(base_iri, f"{term_key}\n{number}" if number else term_key) for number in count())
    return next(each for each in iris if not is_taken(each))


def slug(title: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", fold(title)))[:60] or "taxonomy"


def default_base_iri(title: str) -> str:
    return f"https://example.org/{slug(title)}/"


def is_iri(text: str) -> bool:
    try:
        NamedNode(text)
    except ValueError:
        return False
    return True


def checked_iri(text: str) -> str:
    if not is_iri(text) or len(text) > 400:
        raise UserError(f"“{text[:80]}” is not a usable IRI. It should look like https://example.org/animals/")
    return text


def checked_base_iri(text: str) -> str:
    iri = checked_iri(text.strip())
    return iri if re.search("[/#:_]$", iri) else f"{iri}/"


def checked_language(text: str) -> str:
    """A BCP 47 tag, in the small letters in which RDF compares them."""
    tag = text.strip().lower().replace("_", "-")
    try:
        if re.fullmatch("[a-z]{2,3}(-.{1,31})?", tag) and Literal("", language=tag):
            return tag
    except ValueError:
        pass
    raise UserError(f"“{text[:40]}” is not a language code. Use one such as en, de or pt-BR.")
