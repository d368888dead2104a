"""A vocabulary as plain values: what every format is written from."""

import base64
import hashlib
import re
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from pyoxigraph import Literal, NamedNode

from pipeline.errors import UserError
from pipeline.proposal import Relation
from pipeline.terms.keys import fold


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
    iri: str
    label: str
    other_labels: tuple[Label, ...] = ()
    notes: tuple[Note, ...] = ()
    related: tuple[str, ...] = ()
    mappings: tuple[Mapping, ...] = ()
    deprecation: Deprecation | None = None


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


def short_digest(text: str) -> str:
    return base64.b32encode(hashlib.sha256(text.encode()).digest())[:12].decode().lower()


def mint_iri(base_iri: str, term_key: str) -> str:
    """Opaque, and the same whenever the same term first becomes a concept. The letter keeps it a legal XML name."""
    return f"{base_iri}c{short_digest(term_key)}"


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


def checked_language(text: str) -> str:
    """A BCP 47 tag, in the small letters in which RDF compares them."""
    tag = text.strip().lower().replace("_", "-")
    try:
        if re.fullmatch("[a-z]{2,3}(-.{1,31})?", tag) and Literal("", language=tag):
            return tag
    except ValueError:
        pass
    raise UserError(f"“{text[:40]}” is not a language code. Use one such as en, de or pt-BR.")
