"""Rows of cells from CSV, TSV and workbooks, however they were saved."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePath

from python_calamine import CalamineError, CalamineWorkbook

from pipeline import limits
from pipeline.corpus.readers.characters import decode, one_line
from pipeline.corpus.readers.failures import reported_as_broken
from pipeline.corpus.readers.office import check_package
from pipeline.errors import UserError

WORKBOOKS = (".xlsx", ".ods")
TABLES = (".csv", ".tsv", *WORKBOOKS)

_SEPARATORS = "\t;,|"
_SEPARATOR_HINT = re.compile(r"\A\"?sep=(.)\"?[\r\n]+", re.I)
# Our own CSV and TSV files put an apostrophe before what a spreadsheet would take for a formula.
_GUARDED_FORMULA = re.compile(r"\A'(?='*[=+\-@])")
ROWS_ABOVE_HEADER = 20

csv.field_size_limit(limits.DOCUMENT_CHARACTERS)

Row = list[str]
# For each wanted column, the headings that it may have.
Headings = Mapping[str, Collection[str]]


@dataclass(frozen=True)
class Table:
    """The rows below the header. With no header, `columns` is empty and `rows` has every row."""

    header: Row
    columns: dict[str, int]
    rows: list[Row]
    numbers: list[int]

    def column(self, name: str) -> list[str]:
        return [row[self.columns[name]] for row in self.rows]

    def refuse_extra_cells(self) -> None:
        """A cell beyond the header is most likely the rest of one that a separator cut in two."""
        named = max(place for place, heading in enumerate(self.header) if heading) + 1
        for number, row in zip(self.numbers, self.rows, strict=True):
            if any(row[named:]):
                raise UserError(f"has more cells in row {number} than in its header; put quotes round text with commas")


def read_tables(name: str, data: bytes, headings: Headings) -> list[Table]:
    """A table for each sheet that has cells. Rows above the header are left out; the rest have equal lengths."""
    suffix = PurePath(name).suffix.lower()
    with reported_as_broken(csv.Error, CalamineError):
        sheets = _sheets(data) if suffix in WORKBOOKS else [_delimited(decode(data), suffix, headings)]
        tables = [table for sheet in sheets if (table := _table(sheet, headings))]
    if not tables:
        raise UserError("is empty")
    return tables


def read_table(name: str, data: bytes, headings: Headings) -> Table:
    """The first sheet that has all the wanted columns."""
    for table in read_tables(name, data, headings):
        if table.columns:
            return table
    raise UserError(f"has no header row with the columns {', '.join(headings)}")


def _sheets(data: bytes) -> list[list[Row]]:
    check_package(data)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = (workbook.get_sheet_by_name(name, load_merged_cells=False) for name in workbook.sheet_names)
    return [[[_cell_text(cell) for cell in row] for row in sheet.iter_rows()] for sheet in sheets if sheet.height]


def _cell_text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _delimited(text: str, suffix: str, headings: Headings) -> list[Row]:
    """Split by the separator that reveals the header, or else by the one that splits the most rows."""

    def split(separator: str) -> Iterator[Row]:
        return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)

    def merit(separator: str) -> tuple[int, int, bool]:
        sample = [row for row in islice(split(separator), 200) if any(row)]
        header = next((row for row in sample[:ROWS_ABOVE_HEADER] if find_columns(row, headings)), [])
        usual = separator == ("," if suffix == ".csv" else "\t")
        return len(header), 0 if header else sum(len(row) > 1 for row in sample), usual

    if hint := _SEPARATOR_HINT.match(text):
        text, separator = text[hint.end() :], hint[1]
    else:
        separator = max(_SEPARATORS, key=merit)
    _refuse_runaway_quote(text, separator)
    return [[_GUARDED_FORMULA.sub("", cell) for cell in row] for row in split(separator)]


def _refuse_runaway_quote(text: str, separator: str) -> None:
    """A quotation mark that is never closed swallows the rows below it, which must not pass unnoticed."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    while True:
        try:
            if next(reader, None) is None:
                return
        except csv.Error as error:
            if reader.line_num > line or "end of data" in str(error):
                raise UserError(f"has a quotation mark on line {line} that is never closed") from error
        line = reader.line_num + 1


def _table(sheet: list[Row], headings: Headings) -> Table | None:
    cleaned = ([one_line(cell) for cell in row] for row in sheet)
    numbered = [(number, row) for number, row in enumerate(cleaned, start=1) if any(row)]
    if not numbered:
        return None
    width = max(len(row) for _, row in numbered)
    if width > limits.TABLE_COLUMNS:
        raise UserError(f"has more than {limits.TABLE_COLUMNS:,} columns")
    header: Row = []
    columns: dict[str, int] = {}
    for place, (_, row) in enumerate(numbered[:ROWS_ABOVE_HEADER]):
        if columns := find_columns(row, headings):
            header, numbered = row, [(number, below) for number, below in numbered[place + 1 :] if below != row]
            break
    rows = [row + [""] * (width - len(row)) for _, row in numbered]
    return Table(header, columns, rows, [number for number, _ in numbered])


def find_columns(row: Row, headings: Headings) -> dict[str, int]:
    """Where each wanted column is, if this row is the header. Earlier headings are preferred."""
    cells = [re.sub(r"[\W_]+", " ", cell).strip().casefold() for cell in row]
    found = {
        name: next((cells.index(form) for word in words for form in (word, word + "s") if form in cells), -1)
        for name, words in headings.items()
    }
    return found if -1 not in found.values() and len(set(found.values())) == len(found) else {}
