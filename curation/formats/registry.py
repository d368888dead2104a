"""The formats that a vocabulary can be written in, by file extension."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pyoxigraph import RdfFormat

from curation.formats.owl import owl_statements
from curation.formats.rdf import write_rdf
from curation.formats.skos import skos_statements
from curation.formats.tables import edge_table
from curation.formats.vocabulary import Vocabulary
from curation.formats.workbooks import XLSX, vocabulary_workbook


@dataclass(frozen=True)
class Format:
    title: str
    purpose: str
    media_type: str
    write: Callable[[Vocabulary], bytes]


def _skos(syntax: RdfFormat, vocabulary: Vocabulary) -> bytes:
    return write_rdf(skos_statements(vocabulary), syntax)


def _owl(vocabulary: Vocabulary) -> bytes:
    return write_rdf(owl_statements(vocabulary), RdfFormat.RDF_XML)


FORMATS = {
    "ttl": Format(
        "SKOS, Turtle", "For Skosmos and most vocabulary tools", "text/turtle", partial(_skos, RdfFormat.TURTLE)
    ),
    "rdf": Format("SKOS, RDF/XML", "For tools that want XML", "application/rdf+xml", partial(_skos, RdfFormat.RDF_XML)),
    "jsonld": Format("SKOS, JSON-LD", "For web applications", "application/ld+json", partial(_skos, RdfFormat.JSON_LD)),
    "owl": Format("OWL", "For Protégé, with each edge's evidence", "application/rdf+xml", _owl),
    "xlsx": Format("Workbook, XLSX", "The edges, and a sheet of labels and notes", XLSX, vocabulary_workbook),
    "tsv": Format("Table, TSV", "A row for each edge", "text/tab-separated-values; charset=utf-8", edge_table),
    "csv": Format("Table, CSV", "The same, with commas", "text/csv; charset=utf-8", partial(edge_table, separator=",")),
}
