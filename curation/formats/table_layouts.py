"""The layouts in which people keep a hierarchy in a table."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from curation.formats.outlines import Outline, path_separator, split_path
from curation.formats.vocabulary import MAPPING_KINDS, NOTE_KINDS, Label, Mapping, Note, Quote, checked_language, is_iri
from pipeline.corpus.readers.tables import ROWS_ABOVE_HEADER, Row, Table, find_columns
from pipeline.errors import UserError
from pipeline.evaluation.reading import EDGE_HEADINGS, MISSING
from pipeline.proposal import Relation

_IDS = ("id", "unique id", "identifier", "code", "concept id", "term id", "category id", "iri", "uri", "notation")
_LABELS = (
    "label",
    "preferred label",
    "pref label",
    "preflabel",
    "name",
    "term",
    "concept",
    "title",
    "category",
    "category name",
)
_PARENT_IDS = ("parent id", "parentid", "parent code", "broader id", "parent iri", "parent uri", "parent", "broader")
_PATHS = ("path", "full path", "category path", "breadcrumb", "hierarchy", "taxonomy", "category")
_LEVEL = re.compile(r"(?:level|tier|l|lvl|category|cat)[ _-]*(\d+)(?:[ _-]*(?:name|label))?|(sub[ -]?)*category", re.I)
_OPTIONAL = {
    "definition": ("definition", "description"),
    "scopeNote": ("scope note", "note"),
    "synonyms": ("synonym", "alternative label", "alt label", "altlabel"),
    **{
        each: (each.replace("_", " "),)
        for each in ("child_iri", "parent_iri", "status", "relation", "confidence", "evidence", "part_of")
    },
}
_NO_PARENT = (*MISSING, "0", "-", "-1", "None", "null", "none")


@dataclass(frozen=True)
class _Headed:
    header: Row
    columns: dict[str, int]
    rows: list[tuple[int, Row]]

    def cell(self, row: Row, name: str) -> str:
        return row[self.columns[name]] if name in self.columns else ""


def read_layout(table: Table, outline: Outline, language: str, separate: bool) -> bool:
    """False if the table is in no layout that we know."""
    layouts: list[tuple[Callable[[Row], dict[str, int]], Callable[[_Headed], None]]] = [
        (
            lambda row: find_columns(
                row, {"iri": ["iri"], "kind": ["kind"], "language": ["language"], "text": ["text"]}
            ),
            lambda t: _descriptions(t, outline),
        ),
        (
            lambda row: find_columns(row, {"id": _IDS, "label": _LABELS, "parent": _PARENT_IDS}),
            lambda t: _by_id(t, outline, language),
        ),
        (
            lambda row: find_columns(row, EDGE_HEADINGS | {"child": (*EDGE_HEADINGS["child"], *_LABELS)}),
            lambda t: _by_pair(t, outline, language),
        ),
        (_level_columns, lambda t: _by_paths(t, _level_paths(t), outline, language, separate)),
        (
            lambda row: find_columns(row, {"path": _PATHS}),
            lambda t: _by_paths(t, _split_paths(t), outline, language, separate),
        ),
    ]
    numbered = list(zip(table.numbers, table.rows, strict=True))
    for find, read in layouts:
        for place, row in enumerate(table.rows[:ROWS_ABOVE_HEADER]):
            if columns := find(row):
                optional = {
                    name: at for name, words in _OPTIONAL.items() for at in find_columns(row, {name: words}).values()
                }
                headed = _Headed(row, optional | columns, [each for each in numbered[place + 1 :] if each[1] != row])
                # A heading may stand in a row above the others.
                whole = [max(cells) for cells in zip(*table.rows[: place + 1], strict=True)]
                Table(whole, {}, table.rows[place:], table.numbers[place:]).refuse_extra_cells()
                read(headed)
                return True
    return _without_header(table, outline, separate)


def _by_pair(table: _Headed, outline: Outline, language: str) -> None:
    for number, row in table.rows:
        child, parent, status = (table.cell(row, name) for name in ("child", "parent", "status"))
        if parent and not child:
            raise UserError(f"has a parent with no child in row {number}")
        if not child:
            continue
        iri = outline.concept(child, table.cell(row, "child_iri"))
        _describe(table, row, iri, outline, language)
        for whole in table.cell(row, "part_of").split():
            outline.edge(iri, outline.concept("", whole), relation=Relation.PART_OF)
        if status.casefold() == "rejected":
            outline.remarks.add("Rejected edges, which are left out", f"row {number}")
        elif parent not in MISSING or table.cell(row, "parent_iri"):
            confidence, evidence = table.cell(row, "confidence").replace(",", "."), table.cell(row, "evidence")
            outline.edge(
                iri,
                outline.concept(parent, table.cell(row, "parent_iri")),
                "proposed" if status.casefold() == "proposed" else "accepted",
                confidence=float(confidence) if re.fullmatch(r"0?\.\d+|[01](\.0)?", confidence) else None,
                evidence=(Quote(evidence, ""),) if evidence else (),
                relation=Relation.PART_OF if re.match("part.?of", table.cell(row, "relation"), re.I) else Relation.IS_A,
            )


def _by_id(table: _Headed, outline: Outline, language: str) -> None:
    iris: dict[str, str] = {}
    labels: dict[str, str] = {}
    for number, row in table.rows:
        identifier, label = table.cell(row, "id"), table.cell(row, "label")
        if not identifier:
            raise UserError(f"has no id in row {number}")
        if labels.setdefault(identifier, label).casefold() != label.casefold():
            raise UserError(f"gives the id {identifier} a second label in row {number}")
        iris[identifier] = outline.concept(label, identifier)
        _describe(table, row, iris[identifier], outline, language)
    named: dict[str, list[str]] = {}
    for identifier, label in labels.items():
        named.setdefault(label.casefold(), []).append(identifier)
    levels = _level_columns(table.header)
    for number, row in table.rows:
        identifier, cell = table.cell(row, "id"), table.cell(row, "parent")
        if cell in _NO_PARENT:
            outline.tops.add(iris[identifier])
        is_one = cell and (cell in iris or cell.casefold() in named)
        for parent in (
            [cell]
            if is_one
            else [each for each in map(str.strip, re.split("[|;,]", cell)) if each in iris or each not in _NO_PARENT]
        ):
            found = [parent] if parent in iris else named.get(parent.casefold(), [])
            if len(found) != 1:
                raise UserError(
                    f"names the parent “{parent}” in row {number}, which {'several rows are' if found else 'no row is'}"
                )
            outline.edge(iris[identifier], iris[found[0]])
            above = [row[at].casefold() for at in levels.values() if row[at]][-2:-1]
            if levels and above != [labels[found[0]].casefold()]:
                outline.remarks.add(
                    "Parent ids that contradict the level columns; the ids were followed",
                    f"{labels[identifier]} ({identifier})",
                )


def _level_columns(row: Row) -> dict[str, int]:
    found = [
        (int(e[1]) if e[1] else e[0].lower().count("sub"), at)
        for at, cell in enumerate(row)
        if (e := _LEVEL.fullmatch(cell))
    ]
    return {f"level {n}": at for n, (_, at) in enumerate(sorted(found))} if len(found) > 1 else {}


def _level_paths(table: _Headed) -> list[list[str]]:
    """A blank at the start of a row repeats the cell above it."""
    places, paths = [at for name, at in table.columns.items() if name.startswith("level ")], []
    path: list[str] = []
    for number, row in table.rows:
        cells = [row[at] for at in places]
        filled = [at for at, cell in enumerate(cells) if cell]
        if filled and (filled[0] > len(path) or len(filled) != filled[-1] - filled[0] + 1):
            raise UserError(f"skips a level in row {number}")
        path = path[: filled[0]] + [cells[at] for at in filled] if filled else path
        paths.append(path if filled else [])
    return paths


def _split_paths(table: _Headed) -> list[list[str]]:
    cells = [table.cell(row, "path") for _, row in table.rows]
    return [
        split_path(cell, separator)
        for separator in [path_separator([each for each in cells if each]) or ">"]
        for cell in cells
    ]


def _by_paths(table: _Headed, paths: Sequence[list[str]], outline: Outline, language: str, separate: bool) -> None:
    rows = [row for (_, row), path in zip(table.rows, paths, strict=True) if path]
    for row, iri in zip(rows, outline.paths(filter(None, paths), separate), strict=True):
        _describe(table, row, iri, outline, language)


def _without_header(table: Table, outline: Outline, separate: bool) -> bool:
    """Paths need no header, nor do levels that step to the right. Two bare columns could run either way."""
    for column in zip(*table.rows, strict=True):
        if separator := path_separator(cells := [each for each in column if each]):
            outline.paths(filter(None, (split_path(cell, separator) for cell in cells)), separate)
            return True
    if all(sum(map(bool, row)) == 1 for row in table.rows) and not all(row[0] for row in table.rows):
        columns = {f"level {at}": at for at in range(len(table.rows[0])) if any(row[at] for row in table.rows)}
        outline.paths(_level_paths(_Headed([], columns, list(zip(table.numbers, table.rows, strict=True)))), separate)
        return True
    return False


def _describe(table: _Headed, row: Row, iri: str, outline: Outline, language: str) -> None:
    for kind in ("definition", "scopeNote"):
        if text := table.cell(row, kind):
            outline.describe(iri, Note(kind, text, language))
    for synonym in filter(None, map(str.strip, re.split("[|;]", table.cell(row, "synonyms")))):
        outline.describe(iri, Label("alternative", synonym, language))


def _descriptions(table: _Headed, outline: Outline) -> None:
    """The second sheet of our own workbooks."""
    for number, row in table.rows:
        identity, kind, language, text = (table.cell(row, name) for name in ("iri", "kind", "language", "text"))
        iri = outline.concept("", identity)
        if kind in ("preferred", "alternative", "hidden", *NOTE_KINDS):
            outline.describe(
                iri, (Note if kind in NOTE_KINDS else Label)(kind, text, language and checked_language(language))
            )
        elif kind in (*MAPPING_KINDS, "related") and is_iri(text):
            outline.describe(iri, text if kind == "related" else Mapping(kind, text))
        else:
            raise UserError(f"has an unknown kind or a bad IRI in row {number} of its descriptions")
