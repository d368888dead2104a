"""Sheets in the xls2rdf convention: a scheme's IRI in B1, PREFIX rows, a title row of properties, a concept a row."""

import re
from collections.abc import Iterator
from typing import Any

from pyoxigraph import Literal, NamedNode

from curation.formats.rdf import PREFIXES, name
from curation.formats.vocabulary import checked_language, is_iri
from pipeline.corpus.readers.tables import Table
from pipeline.errors import UserError
from pipeline.terms.keys import fold

_TITLE = re.compile(
    r"(?P<reverse>\^)?(?P<property>[\w-]*:[\w-]+|<\S+>)(?:@(?P<language>[\w-]+))?(?:\^\^(?P<type>[\w:-]+))?\s*(?:\((?P<options>.*)\))?"
)
_OPTION = re.compile(r"(\w+)\s*=\s*(?:[\"“]([^\"”]*)[\"”]|([^\s,]+))")
_KNOWN = PREFIXES | {
    "dcterms": PREFIXES["dct"],
    "dc": "http://purl.org/dc/elements/1.1/",
    "skosxl": "http://www.w3.org/2008/05/skos-xl#",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "schema": "http://schema.org/",
}
_TEXT_PROPERTIES = re.compile("label$|note$|definition$|example$|notation$|title$|description$|comment$", re.I)

Triple = tuple[NamedNode, NamedNode, Any]


def title_row(table: Table) -> int | None:
    """The first row with a property in each of its cells after the first, one of them of SKOS."""
    for place, row in enumerate(table.rows[:200]):
        titles = [cell for cell in row[1:] if _TITLE.fullmatch(cell)]
        if any(each.lstrip("^").startswith("skos") for each in titles) and not _TITLE.fullmatch(row[0]):
            return place
    return None


def sheet_triples(tables: list[Table]) -> Iterator[Triple]:
    declared = (
        row for table in tables for row in table.rows[:200] if row[0].lower() in ("prefix", "@prefix") and len(row) > 2
    )
    prefixes = _KNOWN | {row[1].rstrip(":"): row[2].strip("<>") for row in declared}
    for table in tables:
        if (place := title_row(table)) is not None:
            yield from _Sheet(table, place, prefixes).triples()


class _Sheet:
    def __init__(self, table: Table, place: int, prefixes: dict[str, str]) -> None:
        self._prefixes, self._above, self._titles = prefixes, table.rows[:place], table.rows[place]
        self._rows = list(zip(table.numbers, table.rows, strict=True))[place + 1 :]
        self._lookups: dict[str, dict[str, set[str]]] = {}

    def triples(self) -> Iterator[Triple]:
        scheme = (
            self._node(self._above[0][1])
            if self._above and self._above[0][0].lower() not in ("prefix", "@prefix")
            else None
        )
        if scheme:
            yield scheme, name("rdf:type"), name("skos:ConceptScheme")
            for row in self._above[1:]:
                yield from self._cell(scheme, row[0], row[1], 0)
        is_typed = any(title.startswith("rdf:type") for title in self._titles)
        for number, row in self._rows:
            if (subject := self._node(row[0])) is None:
                raise UserError(f"has no IRI in column A of row {number}")
            if not is_typed:
                yield subject, name("rdf:type"), name("skos:Concept")
            for title, cell in zip(self._titles[1:], row[1:], strict=True):
                yield from self._cell(subject, title, cell, number)

    def _cell(self, subject: NamedNode, title: str, cell: str, number: int) -> Iterator[Triple]:
        if not cell or not (column := _TITLE.fullmatch(title)):
            return
        if (predicate := self._node(column["property"])) is None:
            raise UserError(f"uses {column['property']}, whose prefix no PREFIX row declares")
        options = {key: quoted or bare for key, quoted, bare in _OPTION.findall(column["options"] or "")}
        is_text = column["language"] or column["type"] or _TEXT_PROPERTIES.search(column["property"])
        is_list = not is_text and "lookupColumn" not in options and self._node(cell.split(",")[0].strip())
        separator = options.get("separator") or ("," if is_list else "")
        for text in filter(None, map(str.strip, cell.split(separator) if separator else [cell])):
            value: Any = self._looked_up(options["lookupColumn"], text, number) if "lookupColumn" in options else None
            value = value or (not is_text and self._node(text))
            if not value and column["language"]:
                value = Literal(text, language=checked_language(column["language"]))
            elif not value:
                value = Literal(text, datatype=self._node(column["type"] or ""))
            yield (
                (value, predicate, subject)
                if column["reverse"] and isinstance(value, NamedNode)
                else (subject, predicate, value)
            )

    def _looked_up(self, title: str, text: str, number: int) -> NamedNode | None:
        if title not in self._lookups:
            by_letter = [ord(title) - ord("A")] if re.fullmatch("[A-Z]", title) else []
            places = by_letter or [at for at, each in enumerate(self._titles) if each.startswith(title)]
            self._lookups[title] = {}
            for _, row in self._rows:
                for cell in (row[at] for at in places if at < len(row)):
                    self._lookups[title].setdefault(fold(cell), set()).add(row[0])
        found = self._lookups[title].get(fold(text), ())
        if len(found) != 1:
            raise UserError(
                f"names “{text}” in row {number}, which {'several rows have' if found else 'no row has'} in {title}"
            )
        return self._node(next(iter(found)))

    def _node(self, text: str) -> NamedNode | None:
        prefix, colon, local = text.strip("<>").partition(":")
        is_whole = local.startswith("//") or prefix in ("urn", "mailto")
        iri = (
            text.strip("<>")
            if is_whole
            else self._prefixes[prefix] + local
            if colon and prefix in self._prefixes
            else ""
        )
        return NamedNode(iri) if is_iri(iri) else None
