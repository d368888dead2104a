"""OBO, as the triples of its standard mapping to OWL."""

import io
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from obonet.read import get_sections
from pyoxigraph import BlankNode, Literal, NamedNode

from curation.formats.rdf import PART_OF, name
from curation.formats.rdf_reading import OBO, OBO_IN_OWL
from curation.formats.remarks import Remarks
from curation.formats.vocabulary import is_iri
from pipeline.corpus.readers.characters import decode
from pipeline.errors import UserError

_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(\w*)')
_LITERALS = {"name": name("rdfs:label"), "comment": name("rdfs:comment"), "is_obsolete": name("owl:deprecated")}
_LINKS = {
    "is_a": name("rdfs:subClassOf"),
    "replaced_by": name("dct:isReplacedBy"),
    "disjoint_from": name("owl:disjointWith"),
}
_RENAMED = {"xref": "hasDbXref", "alt_id": "hasAlternativeId", "subset": "inSubset", "namespace": "hasOBONamespace"}
_SCOPES = ("EXACT", "BROAD", "NARROW", "RELATED")
_LOGICAL = ("intersection_of", "union_of", "equivalent_to")


def obo_triples(data: bytes, language: str, remarks: Remarks) -> Iterator[tuple[Any, NamedNode, Any]]:
    # obonet takes stanzas to be set apart by blank lines, which the format does not require.
    text = re.sub(r"(?m)^(?=\[\w+\])", "\n", re.sub(r"\n\s*\n", "\n", "\n".join(decode(data).splitlines())))
    try:
        _, terms, instances, header = get_sections(io.StringIO(text.lstrip()))
    except ValueError as error:
        raise UserError(f"is not valid OBO: {' '.join(str(error).split())[:200]}") from error
    for each in instances:
        remarks.add("Instances, which are not kept", each.get("id", ""))

    def node(identifier: str) -> NamedNode:
        prefix, colon, local = identifier.partition(":")
        if local.startswith("//") and is_iri(identifier):
            return NamedNode(identifier)
        return NamedNode(
            f"{OBO}{quote(prefix)}_{quote(local)}"
            if colon
            else f"{OBO}{quote(header.get('ontology', 'local'))}#{quote(prefix)}"
        )

    for term in terms:
        if "id" not in term:
            raise UserError(f"has a term with no id: {term.get('name', '')[:100]}")
        subject = node(term.pop("id"))
        yield subject, name("rdf:type"), name("owl:Class")
        for tag, value in (
            (tag, e) for tag, values in term.items() for e in (values if isinstance(values, list) else [values])
        ):
            quoted = _QUOTED.match(value)
            words = Literal(_unescaped(quoted[1] if quoted and tag in ("def", "synonym") else value), language=language)
            if tag in _LINKS:
                yield subject, _LINKS[tag], node(value)
            elif tag in _LITERALS or tag == "def":
                yield subject, _LITERALS.get(tag, name("skos:definition")), words
            elif tag == "synonym":
                scope = quoted[2] if quoted and quoted[2] in _SCOPES else "RELATED"
                yield subject, NamedNode(f"{OBO_IN_OWL}has{scope.capitalize()}Synonym"), words
            elif tag == "relationship" and len(ends := value.split()) > 1:
                restriction = BlankNode()
                yield subject, name("rdfs:subClassOf"), restriction
                yield restriction, name("rdf:type"), name("owl:Restriction")
                yield restriction, name("owl:onProperty"), PART_OF if ends[0] == "part_of" else node(ends[0])
                yield restriction, name("owl:someValuesFrom"), node(ends[1])
            else:
                if tag in _LOGICAL:
                    remarks.add("Logical definitions, which are kept as text only", f"{subject.value} {tag}")
                yield subject, NamedNode(OBO_IN_OWL + quote(_RENAMED.get(tag, tag))), Literal(value)


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda found: {"n": "\n", "t": " ", "W": " "}.get(found[1], found[1]), text)
