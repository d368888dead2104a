"""The workbook in which an outside expert reviews a branch."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from curation.formats.workbooks import write_workbook
from pipeline import limits
from pipeline.corpus.readers.archives import File
from pipeline.corpus.readers.tables import TABLES, read_table
from pipeline.errors import UserError

HEADER = (
    "Concept", "Broader", "Quotation", "Status", "Verdict", "New broader", "New label", "New definition", "Comment",
    "Key",
)  # fmt: skip
_READ = ("concept", "broader", "verdict", "new broader", "new label", "new definition", "comment", "key")
_VERDICTS = {
    **dict.fromkeys(("accept", "accepted", "yes", "y", "ok", "correct", "true", "✓"), "accept"),
    **dict.fromkeys(("reject", "rejected", "no", "n", "wrong", "incorrect", "false"), "reject"),
    **dict.fromkeys(("", "?", "unsure"), ""),
}
_INSTRUCTIONS = (
    "Each row of the sheet Review says that a concept is a kind of a broader one, or in a hierarchy of parts, a part.",
    "Leave a row alone if you are unsure.",
    "Verdict: accept or reject that statement.",
    "New broader: the name of the concept that it belongs under instead. A name that is not known is added.",
    "New label, New definition and Comment: fill in any that you like.",
    "To add a concept, add a row with its name under Concept and its place under Broader.",
    "You may sort and filter the rows. Don't change the column Key, by which they are recognised.",
)


@dataclass(frozen=True)
class Answer:
    """One row that asks for something. `key` is empty in a row that was added."""

    row: int
    concept: str
    broader: str
    verdict: str
    new_broader: str
    new_label: str
    new_definition: str
    comment: str
    key: str


def write_branch(rows: Iterable[Sequence[object]]) -> bytes:
    sheets = {"Review": (HEADER, rows), "Instructions": (("How to fill this in",), [[each] for each in _INSTRUCTIONS])}
    return write_workbook(sheets, {"Verdict": ["accept", "reject"]})


def read_answers(file: File) -> list[Answer]:
    if PurePath(file.name).suffix.lower() not in TABLES:
        raise UserError("is not a workbook; use XLSX, ODS, CSV or TSV")
    table, answers = read_table(file.name, file.data, {name: [name] for name in _READ}), []
    for number, concept, broader, verdict, *edits, key in zip(table.numbers, *map(table.column, _READ), strict=True):
        if (known := _VERDICTS.get(verdict.casefold().rstrip("."))) is None:
            raise UserError(f"has the verdict “{verdict[:40]}” in row {number}; use accept or reject")
        if known or any(edits) or (concept and not key):
            answers.append(Answer(number, concept, broader, known, *edits, key))  # type: ignore[call-arg]
    if not 0 < len(answers) <= limits.EDGES_AT_ONCE:
        raise UserError(f"has more than {limits.EDGES_AT_ONCE:,} answers" if answers else "has no verdicts or edits")
    return answers
