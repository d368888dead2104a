"""Ratings and edges from users' tables."""

from pathlib import PurePath

import numpy as np

from pipeline import limits
from pipeline.corpus.readers.archives import File
from pipeline.corpus.readers.tables import TABLES, Headings, Table, read_table
from pipeline.errors import UserError
from pipeline.evaluation.hierarchy import Hierarchy
from pipeline.evaluation.ratings import Ratings
from pipeline.terms.keys import fold

_RATING_HEADINGS = {
    "item": ("item", "item id", "unit", "subject"),
    "annotator": ("annotator", "annotator id", "rater", "judge", "coder"),
    "label": ("label", "answer", "rating", "judgment", "judgement", "verdict"),
}
EDGE_HEADINGS = {
    "child": ("child", "narrower", "hyponym", "subclass", "term", "concept"),
    "parent": ("parent", "broader", "hypernym", "superclass"),
}
# As R and spreadsheets write an empty cell.
MISSING = ("", "NA", "#N/A", "NaN", "NULL")


def read_ratings(file: File) -> tuple[Ratings, int]:
    """The answers, and the number of rows that had none. Labels and annotators are matched in any case."""
    table = _table(file, _RATING_HEADINGS)
    items: dict[str, int] = {}
    annotators: dict[str, int] = {}
    labels: dict[str, int] = {}
    names: dict[int, str] = {}
    answers: dict[tuple[int, int], int] = {}
    missing = 0
    for number, item, name, label in zip(table.numbers, *map(table.column, _RATING_HEADINGS), strict=True):
        if label in MISSING:
            missing += 1
            continue
        if not item or not name:
            raise UserError(f"has a label in row {number} with no {'annotator' if item else 'item'}")
        annotator = annotators.setdefault(name.casefold(), len(annotators))
        names.setdefault(annotator, name)
        code = labels.setdefault(fold(label).rstrip("."), len(labels))
        if answers.setdefault((items.setdefault(item, len(items)), annotator), code) != code:
            raise UserError(f"has a second, different label in row {number} from {name} for the item {item}")
    if not answers:
        raise UserError("has no ratings")
    if len(labels) > limits.RATING_LABELS:
        raise UserError(f"has more than {limits.RATING_LABELS} different labels; they should be categories")
    cells = np.array(list(answers))
    return Ratings(cells[:, 0], cells[:, 1], np.array(list(answers.values())), list(names.values())), missing


def read_edges(file: File) -> list[tuple[str, str]]:
    """Rows of child and parent. The header is needed, since nothing else tells which way the edges run."""
    table = _table(file, EDGE_HEADINGS)
    rows = list(zip(table.column("child"), table.column("parent"), strict=True))
    for number, (child, parent) in zip(table.numbers, rows, strict=True):
        if parent and not child:
            raise UserError(f"has a parent with no child in row {number}")
    return [(child, "" if parent in MISSING else parent) for child, parent in rows if child]


def checked_gold(rows: list[tuple[str, str]]) -> Hierarchy:
    gold = Hierarchy.from_labels(rows)
    if not gold.edges:
        raise UserError("has no edges")
    return gold


def _table(file: File, headings: Headings) -> Table:
    if PurePath(file.name).suffix.lower() not in (*TABLES, ".txt"):
        raise UserError(f"is not a table; use CSV, TSV or XLSX with the columns {', '.join(headings)}")
    table = read_table(file.name, file.data, headings)
    table.refuse_extra_cells()
    return table
