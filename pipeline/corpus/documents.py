import hashlib
from dataclasses import dataclass

# Stands between the term and its definition on each line of a glossary's text.
ENTRY_SEPARATOR = ":\t"


@dataclass(frozen=True)
class Document:
    """Clean text, a paragraph (or glossary entry) to a line. All offsets count characters of `text`."""

    name: str
    text: str
    is_glossary: bool = False

    @property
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
