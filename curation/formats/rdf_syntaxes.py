"""From the bytes of an RDF file to triples, with no network request and no other file opened."""

import json
import re
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

from pyoxigraph import Quad, RdfFormat, parse

from curation.formats.entities import check_expansion
from pipeline.corpus.readers.characters import decode
from pipeline.errors import UserError

RDF_SUFFIXES = (".ttl", ".nt", ".n3", ".rdf", ".owl", ".xml", ".skos", ".jsonld", ".json")
# An XML file opens with a declaration, a comment or a tag with attributes. A Turtle file may open with "<iri> <iri>".
_XML = re.compile(r"\s*<(?:[?!]|[\w:.-]+\s+[\w:.-]+\s*=)")


def read_triples(suffix: str, data: bytes, base_iri: str, context: bytes | None = None) -> Iterator[Quad]:
    """The content says which syntax it is in: files named .owl and .rdf come in all of them."""
    text = decode(data)
    if _XML.match(text):
        text, syntax = _plain_xml(data, text), RdfFormat.RDF_XML
    elif suffix in (".jsonld", ".json") or text.lstrip().startswith("{"):
        text, syntax = _with_local_context(text, context), RdfFormat.JSON_LD
    elif re.match(r"\s*(?:#.*\s*)*(?:Prefix|Ontology)[(:]", text[:2000]):
        raise UserError("is in OWL's functional or Manchester syntax; save it as RDF/XML or Turtle")
    else:
        syntax = RdfFormat.TURTLE
    try:
        yield from parse(text, syntax, base_iri=base_iri)
    except (SyntaxError, ValueError) as error:
        raise UserError(f"is not valid {syntax.name}: {' '.join(str(error.args[0]).split())[:300]}") from error


def _plain_xml(data: bytes, text: str) -> str:
    """The RDF parser expands entities without limit and reads only UTF-8. Expat fetches nothing."""
    if re.search(r"<Ontology\b[^>]*ontologyIRI", text[:5000]):
        raise UserError("is in OWL/XML; save it as RDF/XML or Turtle")
    if "<!ENTITY" not in text.upper() and not re.match(r"[^>]*encoding=[\"'](?!(?i:utf-8))", text[:200]):
        return text
    check_expansion(data.lstrip(), text)
    try:
        return ElementTree.tostring(ElementTree.fromstring(data.lstrip()), encoding="unicode")
    except ElementTree.ParseError as error:
        raise UserError(
            f"is not valid XML, or has an entity from another file, which is never read: {error}"
        ) from error
    except (LookupError, ValueError) as error:
        raise UserError(f"is in an encoding that can't be read ({error}); save it as UTF-8") from error
    except RecursionError as error:
        raise UserError("is nested too deeply") from error


def _with_local_context(text: str, context: bytes | None) -> str:
    def local(value: Any) -> Any:
        if isinstance(value, list):
            return [local(each) for each in value]
        if isinstance(value, str) and context is None:
            raise UserError(f"takes its @context from {value[:200]}, which is never fetched; give it as a second file")
        if isinstance(value, str):
            given = json.loads(decode(context or b""))
            return given.get("@context", given) if isinstance(given, dict) else given
        return value

    try:
        return json.dumps(
            json.loads(text, object_hook=lambda o: o | {"@context": local(o["@context"])} if "@context" in o else o)
        )
    except (json.JSONDecodeError, RecursionError) as error:
        raise UserError(f"is not valid JSON, or its context is not: {error}") from error
