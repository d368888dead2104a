"""Any file that holds a vocabulary, by its extension."""

from dataclasses import dataclass
from pathlib import PurePath

from curation.formats.obo import obo_triples
from curation.formats.outlines import Outline, indented_paths, path_separator, split_path
from curation.formats.rdf_reading import read_rdf
from curation.formats.rdf_syntaxes import RDF_SUFFIXES, read_triples
from curation.formats.remarks import Remarks
from curation.formats.soundness import made_sound
from curation.formats.table_layouts import read_layout
from curation.formats.vocabulary import Vocabulary
from curation.formats.xls2rdf import sheet_triples, title_row
from pipeline import limits
from pipeline.corpus.readers.archives import File
from pipeline.corpus.readers.characters import decode, one_line
from pipeline.corpus.readers.tables import TABLES, read_tables
from pipeline.errors import UserError
from pipeline.processes import collector_paused

READABLE = (*RDF_SUFFIXES, ".obo", ".taxo", *TABLES, ".txt", ".md")
_LAYOUTS = (
    "has no layout that is known. It needs a header row with the columns child and parent; or id, label and parent id; "
    "or level 1, level 2…; or else paths such as A > B > C, or indented lines"
)


@dataclass(frozen=True)
class Options:
    """`separate` makes a label that recurs under several parents a concept of its own under each."""

    context: bytes | None = None
    separate: bool = False


@collector_paused()
def read_vocabulary(file: File, blank: Vocabulary, options: Options) -> tuple[Vocabulary, Remarks]:
    """`blank` has the title, base and language that hold unless the file says otherwise."""
    suffix, remarks = PurePath(file.name).suffix.lower(), Remarks()
    check_vocabulary_file(file.name, len(file.data))
    if suffix in RDF_SUFFIXES:
        found = read_rdf(read_triples(suffix, file.data, blank.base_iri, options.context), blank, remarks)
    elif suffix == ".obo":
        found = read_rdf(obo_triples(file.data, blank.language, remarks), blank, remarks)
    elif suffix == ".taxo":
        found = _taxo(file, Outline(blank, remarks))
    else:
        found = _tabled(file, blank, options, remarks) if suffix in TABLES else _text(file, blank, options, remarks)
    return made_sound(found, remarks), remarks


def check_vocabulary_file(name: str, size: int) -> None:
    if PurePath(name).suffix.lower() not in READABLE:
        raise UserError(f"is not a kind of vocabulary that can be read; use {', '.join(READABLE)}")
    if not 0 < size <= limits.VOCABULARY_BYTES:
        raise UserError(f"is larger than {limits.VOCABULARY_BYTES // limits.MEGABYTE} MB" if size else "is empty")


def _tabled(file: File, blank: Vocabulary, options: Options, remarks: Remarks) -> Vocabulary:
    tables, outline = read_tables(file.name, file.data, {}), Outline(blank, remarks)
    if any(title_row(table) is not None for table in tables):
        return read_rdf(sheet_triples(tables), blank, remarks)
    unread = [table for table in tables if not read_layout(table, outline, blank.language, options.separate)]
    if len(unread) == len(tables):
        raise UserError(_LAYOUTS)
    for table in unread:
        remarks.add("Sheets in no known layout, which were not read", f"the one that starts “{max(table.rows[0])}”")
    return outline.vocabulary()


def _text(file: File, blank: Vocabulary, options: Options, remarks: Remarks) -> Vocabulary:
    lines = ["" if line.startswith("#") else line for line in decode(file.data).splitlines()]
    filled, outline = [line for line in lines if line.strip()], Outline(blank, remarks)
    if filled and all("\t" in line.lstrip() for line in filled[-5:]):
        return _tabled(file, blank, options, remarks)
    if not any(line[0].isspace() for line in filled) and (separator := path_separator(filled)):
        outline.paths(filter(None, (split_path(line, separator) for line in filled)), options.separate)
    else:
        outline.paths(indented_paths(lines), options.separate)
    return outline.vocabulary()


def _taxo(file: File, outline: Outline) -> Vocabulary:
    """SemEval's: a running number, the term and its hypernym, with tabs between."""
    for number, line in enumerate(decode(file.data).splitlines(), start=1):
        cells = [cell for cell in map(one_line, line.split("\t")) if cell]
        if cells and len(cells) not in (2, 3):
            raise UserError(
                f"has {len(cells)} fields on line {number}; it needs id, term and hypernym, with tabs between"
            )
        if cells:
            outline.edge(outline.concept(cells[-2]), outline.concept(cells[-1]))
    return outline.vocabulary()
