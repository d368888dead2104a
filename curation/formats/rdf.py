"""What SKOS and OWL have in common."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cache

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, serialize

from curation.formats.vocabulary import Concept, Vocabulary, is_iri

PREFIXES = {
    "dct": "http://purl.org/dc/terms/",
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "taxoapp": "urn:taxoapp:",
}
LABEL_PROPERTIES = {"preferred": "skos:prefLabel", "alternative": "skos:altLabel", "hidden": "skos:hiddenLabel"}

Node = NamedNode | BlankNode
# A subject, a property by its prefixed name, and a value.
Statement = tuple[Node, str, Node | Literal]


@cache
def name(prefixed: str) -> NamedNode:
    prefix, local = prefixed.split(":")
    return NamedNode(PREFIXES[prefix] + local)


def write_rdf(statements: Iterable[Statement], syntax: RdfFormat) -> bytes:
    triples = (Triple(subject, name(prefixed), value) for subject, prefixed, value in statements)
    return serialize(triples, format=syntax, prefixes=PREFIXES) or b""


def metadata(subject: NamedNode, vocabulary: Vocabulary) -> Iterator[Statement]:
    yield subject, "dct:title", Literal(vocabulary.title, language=vocabulary.language)
    if vocabulary.description:
        yield subject, "dct:description", Literal(vocabulary.description, language=vocabulary.language)
    if licence := vocabulary.licence:
        yield subject, "dct:license", NamedNode(licence) if is_iri(licence) else Literal(licence)


def description(subject: NamedNode, concept: Concept) -> Iterator[Statement]:
    """Other labels, links and deprecation, which SKOS and OWL state alike."""
    for kind, text, language in concept.other_labels:
        yield subject, LABEL_PROPERTIES[kind], Literal(text, language=language)
    yield from ((subject, "skos:related", NamedNode(iri)) for iri in concept.related)
    yield from ((subject, f"skos:{kind}", NamedNode(iri)) for kind, iri in concept.mappings)
    if deprecation := concept.deprecation:
        yield subject, "owl:deprecated", Literal(True)
        if deprecation.replacement:
            yield subject, "dct:isReplacedBy", NamedNode(deprecation.replacement)
        if deprecation.at:
            yield subject, "dct:modified", moment(deprecation.at)


def moment(at: datetime) -> Literal:
    return Literal(at.isoformat(timespec="seconds"), datatype=name("xsd:dateTime"))
