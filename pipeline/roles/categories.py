"""The user's own categories of documents, from a table or from the folders that the documents are in."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from pipeline import limits
from pipeline.corpus.documents import Document, Skipped
from pipeline.corpus.readers.tables import TABLES, find_columns, read_table
from pipeline.errors import UserError
from pipeline.roles.filenames import NameIndex, folders_of
from pipeline.roles.nodes import SEPARATOR, Node
from pipeline.terms.keys import fold

MOST_ROWS = 500_000
MOST_LEVELS = 20

_HEADINGS = {
    "document": ("document", "document name", "file", "file name", "filename", "doc", "name", "title", "path", "id"),
    "category": ("category", "categories", "category path", "concept", "class", "topic", "subject", "label", "folder"),
}
_SECOND_LEVEL = {"subcategory": ("subcategory", "sub category", "subcategories", "subtopic", "subclass")}

# A document's name, and the names from the top down to one of its categories.
Filing = tuple[str, Sequence[str]]


@dataclass(frozen=True)
class Categories:
    """The documents that have a category, which the nodes refer to by place, and what the user should know."""

    documents: list[Document]
    nodes: list[Node]
    warnings: list[str]


def read_categories(name: str, data: bytes) -> list[Filing]:
    """A document in several categories has a row for each, or one row with "|" or ";" between them."""
    if PurePath(name).suffix.lower() not in (*TABLES, ".txt"):
        raise UserError(f"is not a table; save it as {', '.join(TABLES)}")
    table = read_table(name, data, _HEADINGS)
    table.refuse_extra_cells()
    if len(table.rows) > MOST_ROWS:
        raise UserError(f"has more than {MOST_ROWS:,} rows")
    cells, second = table.column("category"), find_columns(table.header, _SECOND_LEVEL).values()
    # A slash may belong to a name, as in "TCP/IP", so it parts levels only where nothing else does and most have one.
    has_slashes = 2 * sum("/" in each or "\\" in each for each in cells) > sum(map(bool, cells))
    between = r"[/\\]" if has_slashes and not any(">" in each for each in cells) else "-?>|[›»→]"
    filings: list[Filing] = []
    for number, document, cell, row in zip(table.numbers, table.column("document"), cells, table.rows, strict=True):
        for category in re.split("[|;]", cell):
            path = [each.strip() for each in (*re.split(between, category), *(row[e] for e in second)) if each.strip()]
            if path and not document:
                raise UserError(f"names no document in row {number}")
            if len(path) > MOST_LEVELS or any(len(each) > limits.TERM_CHARACTERS for each in path):
                most = f"{MOST_LEVELS} levels or {limits.TERM_CHARACTERS} characters a level"
                raise UserError(f"has a category of more than {most} in row {number}")
            filings += [(document, path)] if path else []
    if not filings:
        raise UserError("gives no document a category")
    return filings


def by_table(documents: Sequence[Document], skipped: Iterable[Skipped], filings: Iterable[Filing]) -> Categories:
    index = NameIndex(documents, skipped)
    found, missing, ambiguous = [], dict[str, None](), dict[str, None]()
    for name, path in filings:
        match list(index.find(name)):
            case [document]:
                found.append((document, path))
            case []:
                missing[name] = None
            case _:
                ambiguous[name] = None
    faults = {"Names that match no document": missing, "Names that match several documents (add the folder)": ambiguous}
    warnings = [counted(fault, list(names)) for fault, names in faults.items() if names]
    if not found:
        raise UserError(f"names none of the documents, which have names like “{documents[0].name}”. {warnings[0]}")
    return _categories(documents, found, warnings)


def by_folder(documents: Sequence[Document], skipped: Iterable[Skipped]) -> Categories:
    """A folder that holds all the others is no category."""
    found = [(place, path) for name, place in NameIndex(documents, skipped).names if (path := folders_of(name))]
    while len({path[0] for _, path in found}) == 1:
        found = [(place, path[1:]) for place, path in found if path[1:]]
    if not found:
        raise UserError("The documents are not sorted into folders. Give their categories in a table.")
    return _categories(documents, found, [])


def counted(what: str, names: Sequence[str]) -> str:
    examples = ", ".join(f"“{each[:80]}”" for each in names[:3])
    return f"{what}: {len(names):,} ({examples}{', …' if names[3:] else ''})."


def _categories(
    documents: Sequence[Document], found: Sequence[tuple[int, Sequence[str]]], warnings: list[str]
) -> Categories:
    """Categories that differ only in case or accents are one, spelled as it first appears."""
    places = {document: place for place, document in enumerate(sorted({document for document, _ in found}))}
    spelled: dict[tuple[str, ...], tuple[str, ...]] = {(): ()}
    members = defaultdict(set)
    for document, path in found:
        key = tuple(map(fold, path))
        for depth, name in enumerate(path):
            spelled.setdefault(key[: depth + 1], (*spelled[key[:depth]], name))
        members[key].add(places[document])
    order = {key: place for place, key in enumerate(sorted(spelled)[1:])}
    nodes = [
        Node(SEPARATOR.join(spelled[key]), spelled[key][-1], [order[key[:-1]]] if key[1:] else [], members[key])
        for key in order
    ]
    if left_out := [each.name for place, each in enumerate(documents) if place not in places]:
        warnings = [*warnings, counted("Documents left out for having no category", left_out)]
    return Categories([documents[each] for each in places], nodes, warnings)
