import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

# Stands between the term and its definition on each line of a glossary's text.
ENTRY_SEPARATOR = ": "


@dataclass(frozen=True)
class Document:
    """Clean text, a paragraph (or glossary entry) to a line. All offsets count characters of `text`."""

    name: str
    text: str
    is_glossary: bool = False
    # A glossary that gives evidence about terms, and no terms.
    is_reference: bool = False

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()


@dataclass(frozen=True)
class Skipped:
    """A file that gave no document, and why."""

    name: str
    cause: str


@dataclass(frozen=True)
class Quotation:
    """A sentence of the document at that index, and where in the document it names the term and the hypernym."""

    document: int
    start: int
    end: int
    term: tuple[int, int]
    hypernym: tuple[int, int] | None = None


def in_run_order(documents: Iterable[Document]) -> list[Document]:
    """By name, so that neither the order of uploading nor a database's collation changes a result."""
    return sorted(documents, key=lambda document: (document.name, document.digest))
