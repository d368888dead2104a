"""From users' files to documents. Whatever gives no document is reported by name and cause."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import PurePath

from pipeline import limits
from pipeline.corpus.documents import DUPLICATE, Document, Skipped
from pipeline.corpus.readers.archives import File, unpack
from pipeline.corpus.readers.characters import one_line
from pipeline.corpus.readers.failures import reported_as_broken
from pipeline.corpus.readers.glossary import is_glossary_text, read_glossary
from pipeline.corpus.readers.json_lines import read_json_lines
from pipeline.corpus.readers.language import foreign_language
from pipeline.corpus.readers.markup import read_html, read_markdown
from pipeline.corpus.readers.office import read_docx
from pipeline.corpus.readers.pdf import read_pdf
from pipeline.corpus.readers.plain import read_plain
from pipeline.corpus.readers.tables import TABLES
from pipeline.errors import UserError
from pipeline.isolation import Isolation

_PROSE: dict[str, Callable[[bytes], list[str]]] = {
    "": read_plain,
    ".txt": read_plain,
    ".text": read_plain,
    ".md": read_markdown,
    ".markdown": read_markdown,
    ".html": read_html,
    ".htm": read_html,
    ".xhtml": read_html,
    ".pdf": read_pdf,
    ".docx": read_docx,
}
# All but the formats that take only decoding and splitting.
_PARSED_APART = {*_PROSE, *TABLES} - {"", ".txt", ".text", ".csv", ".tsv"}


def read_documents(files: Iterable[File | Skipped], known: dict[str, str]) -> Iterator[Document | Skipped]:
    """Read the files in order. `known` maps digests to the names of documents already there, and gains the new."""
    members = (each for file in files for each in ([file] if isinstance(file, Skipped) else unpack(file)))
    with closing(Isolation()) as isolation:
        for member in members:
            for item in [member] if isinstance(member, Skipped) else _read_apart(member, isolation):
                item = replace(item, name=_printable(item.name))
                if isinstance(item, Skipped):
                    yield item
                elif cause := _fault(item, known):
                    yield Skipped(item.name, cause)
                else:
                    known[item.digest] = item.name
                    yield item


def read_glossary_file(file: File) -> Document:
    return Document(_printable(file.name), "\n".join(read_glossary(file.name, file.data)), is_glossary=True)


def _read_apart(file: File, isolation: Isolation) -> Iterable[Document | Skipped]:
    if PurePath(file.name).suffix.lower() not in _PARSED_APART:
        return _read(file)
    seconds = limits.READER_SECONDS + limits.READER_SECONDS_PER_MEGABYTE * len(file.data) / limits.MEGABYTE
    try:
        return isolation.call(seconds, _read_whole, file)
    except UserError as error:
        return [Skipped(file.name, str(error))]


def _read_whole(file: File) -> list[Document | Skipped]:
    return list(_read(file))


def _read(file: File) -> Iterator[Document | Skipped]:
    suffix = PurePath(file.name).suffix.lower()
    try:
        # Parsers fail on damaged files in ways that they don't document, and one file must not cost the others.
        with reported_as_broken(Exception):
            if not file.data.strip():
                raise UserError("is empty")
            if suffix in (".jsonl", ".ndjson"):
                yield from read_json_lines(file.name, file.data)
            elif suffix in TABLES or (suffix == ".txt" and is_glossary_text(file.data)):
                yield read_glossary_file(file)
            elif suffix in _PROSE:
                yield Document(file.name, "\n".join(filter(None, _PROSE[suffix](file.data))))
            else:
                raise UserError(f"is a {suffix} file, which can't be read; save it as text, HTML, PDF or DOCX")
    except UserError as error:
        yield Skipped(file.name, str(error))


def _fault(document: Document, known: dict[str, str]) -> str | None:
    if not re.search(r"[^\W\d_]", document.text):
        return "is empty: it has no words"
    if len(document.text) > limits.DOCUMENT_CHARACTERS:
        return f"has more than {limits.DOCUMENT_CHARACTERS:,} characters; split it"
    if original := known.get(document.digest):
        return DUPLICATE + original
    if language := foreign_language(document.text):
        return f"is not in English (it reads as language “{language}”)"
    return None


def _printable(name: str) -> str:
    return one_line(name)[:500]
