"""XLSX files. Text is always written as text, and the same rows give the same bytes."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime

from xlsxwriter import Workbook

from curation.formats.tables import CREDIT, credit_cell, edge_header, edge_rows
from curation.formats.vocabulary import Vocabulary
from pipeline.errors import UserError

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_MOST_ROWS, _MOST_CHARACTERS = 1_048_575, 32_767

Sheet = tuple[Sequence[str], Iterable[Sequence[object]]]


def write_workbook(sheets: Mapping[str, Sheet], choices: Mapping[str, list[str]] | None = None) -> bytes:
    """`choices` gives some columns, by their heading, a list to pick from."""
    output = io.BytesIO()
    with Workbook(output, {"in_memory": True}) as workbook:
        workbook.set_properties({"created": datetime(2000, 1, 1)})
        bold, text = workbook.add_format({"bold": True}), workbook.add_format({"num_format": "@"})
        for title, (header, rows) in sheets.items():
            sheet, number = workbook.add_worksheet(title), 0
            sheet.set_column(0, len(header) - 1, 26 if len(header) > 1 else 120, text)
            sheet.write_row(0, 0, header, bold)
            sheet.freeze_panes(1, 0)
            for number, row in enumerate(rows, start=1):
                if number > _MOST_ROWS or any(len(str(cell)) > _MOST_CHARACTERS for cell in row):
                    raise UserError("That is more than a spreadsheet can hold. Use another format.")
                for column, cell in enumerate(row):
                    if cell not in ("", None):
                        (sheet.write_string if isinstance(cell, str) else sheet.write_number)(number, column, cell)
            for heading, allowed in (choices or {}).items():
                for column in (at for at, each in enumerate(header) if each == heading):
                    sheet.data_validation(1, column, max(number, 1), column, {"validate": "list", "source": allowed})
    return output.getvalue()


def vocabulary_workbook(vocabulary: Vocabulary) -> bytes:
    descriptions = (
        ("iri", "kind", "language", "text", *([CREDIT] if vocabulary.credits else [])),
        _descriptions(vocabulary),
    )
    return write_workbook({"Edges": (edge_header(vocabulary), edge_rows(vocabulary)), "Descriptions": descriptions})


def _descriptions(vocabulary: Vocabulary) -> Iterator[Sequence[object]]:
    for concept in (each for each in vocabulary.concepts if not each.deprecation):
        if concept.language or any(each.text == concept.label for each in concept.other_labels):
            yield concept.iri, "preferred", concept.language or vocabulary.language, concept.label
        yield from ((concept.iri, each.kind, each.language, each.text) for each in concept.other_labels)
        for note in concept.notes:
            yield concept.iri, note.kind, note.language, note.text, *credit_cell(vocabulary, note.source)
        yield from ((concept.iri, "related", "", iri) for iri in concept.related)
        yield from ((concept.iri, kind, "", iri) for kind, iri in concept.mappings)
