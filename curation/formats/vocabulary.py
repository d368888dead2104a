"""A vocabulary as plain values: what every format is written from."""

import base64
import hashlib
import re
from dataclasses import dataclass
from datetime import datetime

from pyoxigraph import NamedNode

from pipeline.errors import UserError
from pipeline.proposal import Relation
from pipeline.terms.keys import fold


@dataclass(frozen=True)
class Text:
    value: str
    language: str


@dataclass(frozen=True)
class Quote:
    text: str
    document: str


@dataclass(frozen=True)
class Concept:
    iri: str
    label: str
    # Each with its kind: "preferred", "alternative" or "hidden".
    other_labels: tuple[tuple[str, Text], ...] = ()
    definition: Quote | None = None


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
