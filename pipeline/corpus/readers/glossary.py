from collections.abc import Sequence

from pipeline import limits
from pipeline.corpus.documents import ENTRY_SEPARATOR
from pipeline.corpus.readers.characters import decode
from pipeline.corpus.readers.tables import Table, read_tables
from pipeline.errors import UserError

TERM_HEADINGS = ("term", "preferred term", "headword", "label", "preflabel", "concept", "word", "name", "entry")
_HEADINGS = {"term": TERM_HEADINGS, "definition": ("definition", "meaning", "gloss", "description", "explanation")}


def read_glossary(name: str, data: bytes) -> list[str]:
    """A line for each entry, from every sheet that is a glossary."""
    tables = read_tables(name, data, _HEADINGS)
    headed = [table for table in tables if table.columns]
    entries = [entry for table in headed or tables for entry in (_headed if headed else _bare)(table)]
    if not any(term and definition for term, definition in entries):
        raise UserError("is not a glossary: it needs entries in two columns, headed “term” and “definition”")
    if any(len(term) > limits.TERM_CHARACTERS for term, _ in entries):
        raise UserError(f"has a term of more than {limits.TERM_CHARACTERS} characters; are its columns swapped?")
    return [
        term.rstrip(":").replace(ENTRY_SEPARATOR, ":") + ENTRY_SEPARATOR + (definition or "—")
        for term, definition in entries
        if term
    ]


def is_glossary_text(data: bytes) -> bool:
    """Whether a .txt file is a table, as Excel saves "Unicode Text"."""
    return any(_is_header(line.split("\t")) for line in decode(data)[:2000].splitlines()[:20])


def _is_header(row: Sequence[str]) -> bool:
    words = [set(cell.casefold().split()) for cell in row if len(cell.split()) <= 3]
    named = [{place for place, cell in enumerate(words) if cell & set(headings)} for headings in _HEADINGS.values()]
    return all(named) and len(named[0] | named[1]) > 1


def _headed(table: Table) -> list[tuple[str, str]]:
    table.refuse_extra_cells()
    return list(zip(table.column("term"), table.column("definition"), strict=True))


def _bare(table: Table) -> list[tuple[str, str]]:
    """With no header, a glossary is exactly two columns, of which the second reads like definitions."""
    filled = [column for column in zip(*table.rows, strict=True) if any(column)]
    if len(filled) != 2:
        return []
    terms, definitions = (sum(len(cell.split()) for cell in column) for column in filled)
    entries = list(zip(*filled, strict=True))
    # Headings that we don't know, such as "Term name", are still no entry; nor is a title above them.
    start = next((place + 1 for place, entry in enumerate(entries[:20]) if _is_header(entry)), 0)
    return entries[start:] if definitions > 1.5 * terms else []
