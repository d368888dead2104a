from pipeline import limits
from pipeline.corpus.documents import ENTRY_SEPARATOR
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
    if any(len(term) > limits.TERM_CHARACTERS for term, definition in entries if definition):
        raise UserError(f"has a term of more than {limits.TERM_CHARACTERS} characters; are its columns swapped?")
    return [
        term.rstrip(":").replace(ENTRY_SEPARATOR, ":") + ENTRY_SEPARATOR + definition
        for term, definition in entries
        if term and definition
    ]


def _headed(table: Table) -> list[tuple[str, str]]:
    table.refuse_extra_cells()
    return list(zip(table.column("term"), table.column("definition"), strict=True))


def _bare(table: Table) -> list[tuple[str, str]]:
    """With no header, a glossary is exactly two columns, of which the second reads like definitions."""
    filled = [column for column in zip(*table.rows, strict=True) if any(column)]
    if len(filled) != 2:
        return []
    terms, definitions = (sum(len(cell.split()) for cell in column) for column in filled)
    return list(zip(*filled, strict=True)) if definitions > 1.5 * terms else []
