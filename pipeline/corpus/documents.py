import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

# Stands between the term and its definition on each line of a glossary's text.
ENTRY_SEPARATOR = ": "
# The cause of skipping a text that was seen before. The first one's name follows.
DUPLICATE = "is a duplicate of "


@dataclass(frozen=True)
class Credit:
    """The wiki page that a text is from, and its licence. An address or licence that the wiki withheld is empty."""

    site: str
    title: str
    url: str
    revision: int
    revision_url: str
    licence: str
    licence_url: str

    @property
    def name(self) -> str:
        return f"{self.site}: {self.title}"

    @property
    def citation(self) -> str:
        return f"{self.name} (revision {self.revision})"

    @property
    def attribution(self) -> str:
        """All of it on one line, for a table's cell."""
        licence = f"{self.licence} {self.licence_url}".strip() or "no licence stated"
        return f"{self.citation} {self.revision_url} ({licence})"

    def after(self, quotation: str) -> str:
        """For where a quotation is plain text, with no place of its own for a credit."""
        return f"{quotation} — {self.attribution}"

    @property
    def subject(self) -> str:
        """The title without what tells it from its namesakes: "Crane" of "Crane (bird)"."""
        return self.title.partition(" (")[0]


@dataclass(frozen=True)
class Document:
    """Clean text, a paragraph (or glossary entry) to a line. All offsets count characters of `text`."""

    name: str
    text: str
    is_glossary: bool = False
    # It gives evidence about terms, and no terms: another vocabulary's glossary, or a lead that was looked up.
    is_reference: bool = False
    credit: Credit | None = None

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
