import re
from pathlib import PurePath

from pipeline import limits
from pipeline.corpus.readers.characters import decode, one_line
from pipeline.corpus.readers.glossary import TERM_HEADINGS
from pipeline.corpus.readers.tables import TABLES, read_tables
from pipeline.errors import UserError

_LIST_MARK = re.compile(r"\A(?:[-*•]|\d+[.)])\s+")
_QUOTED = re.compile(r'\A"([^"]*)"\Z')
# In a single column, any other heading is as likely to be a term.
_PLAIN_HEADINGS = ("term", "terms", "root", "roots")


def read_term_list(name: str, data: bytes) -> list[str]:
    """Terms as they are spelled: one to a line, or a table's only column or its `term` column."""
    suffix = PurePath(name).suffix.lower()
    if suffix in TABLES:
        return _checked(_column(name, data))
    if suffix not in ("", ".txt", ".text", ".md", ".lst", ".list", ".terms"):
        raise UserError("is not a term list; use a text file with a term on each line, or CSV, TSV or XLSX")
    return terms_on_lines(decode(data))


def terms_on_lines(text: str) -> list[str]:
    lines = [line.strip() for line in text.splitlines() if line.strip() and not line.lstrip().startswith("# ")]
    if any("\t" in line for line in lines):
        return _checked(_column("terms.tsv", text.encode()))
    terms = [_QUOTED.sub(r"\1", _LIST_MARK.sub("", one_line(line))) for line in lines]
    if len(terms) == 1 and len(re.findall("[,;] ", terms[0])) > 1:
        raise UserError("has all its terms on one line; put each on a line of its own")
    return _checked(terms[1:] if len(terms) > 1 and terms[0].casefold() in _PLAIN_HEADINGS else terms)


def _column(name: str, data: bytes) -> list[str]:
    tables = read_tables(name, data, {"term": _PLAIN_HEADINGS})
    if not any(table.columns for table in tables) and len(tables[0].rows[0]) > 1:
        tables = read_tables(name, data, {"term": TERM_HEADINGS})
    for table in tables:
        if table.columns:
            table.refuse_extra_cells()
            return table.column("term")
    filled = [column for column in zip(*tables[0].rows, strict=True) if any(column)]
    if len(filled) > 1:
        raise UserError("has several columns; head the one to use “term”")
    return list(filled[0])


def _checked(terms: list[str]) -> list[str]:
    terms = list(dict.fromkeys(term for term in terms if re.search(r"[^\W_]", term)))
    if not terms:
        raise UserError("has no terms")
    if len(terms) > limits.GIVEN_TERMS:
        raise UserError(f"has more than {limits.GIVEN_TERMS:,} terms")
    if long := next((term for term in terms if len(term) > limits.TERM_CHARACTERS), None):
        raise UserError(f"has a term of more than {limits.TERM_CHARACTERS} characters: “{long[:40]}…”")
    return terms
