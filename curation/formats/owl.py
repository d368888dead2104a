"""OWL 2 DL: a class for each concept, and for each edge one axiom that holds all that is known of it."""

from collections import defaultdict
from collections.abc import Iterator

from pyoxigraph import BlankNode, Literal, NamedNode

from curation.formats.rdf import LABEL_PROPERTIES, Statement, metadata, name, other_labels
from curation.formats.vocabulary import Edge, Vocabulary, short_digest

# The OWL API silently drops annotations whose property is not declared.
_ANNOTATION_PROPERTIES = (
    *LABEL_PROPERTIES.values(), "skos:definition", "dct:title", "dct:description", "dct:license", "dct:source",
    "dct:modified", "taxoapp:status", "taxoapp:confidence", "taxoapp:evidence",
)  # fmt: skip


def owl_statements(vocabulary: Vocabulary) -> Iterator[Statement]:
    ontology = NamedNode(vocabulary.base_iri.rstrip("#"))
    yield ontology, "rdf:type", name("owl:Ontology")
    yield from metadata(ontology, vocabulary)
    for prefixed in _ANNOTATION_PROPERTIES:
        yield name(prefixed), "rdf:type", name("owl:AnnotationProperty")
    above = defaultdict(list)
    for edge in vocabulary.edges:
        above[edge.child].append(edge)
    for concept in vocabulary.concepts:
        node = NamedNode(concept.iri)
        yield node, "rdf:type", name("owl:Class")
        yield node, "rdfs:label", Literal(concept.label, language=vocabulary.language)
        yield from other_labels(node, concept)
        if concept.definition:
            yield node, "skos:definition", Literal(concept.definition.text, language=vocabulary.language)
        yield from ((node, "rdfs:subClassOf", NamedNode(edge.parent)) for edge in above[concept.iri])
        for edge in above[concept.iri]:
            yield from _axiom(edge, vocabulary.language)


def _axiom(edge: Edge, language: str) -> Iterator[Statement]:
    axiom = BlankNode(f"a{short_digest(f'{edge.child} {edge.parent}')}")
    yield axiom, "rdf:type", name("owl:Axiom")
    yield axiom, "owl:annotatedSource", NamedNode(edge.child)
    yield axiom, "owl:annotatedProperty", name("rdfs:subClassOf")
    yield axiom, "owl:annotatedTarget", NamedNode(edge.parent)
    yield axiom, "taxoapp:status", Literal(edge.status)
    if edge.confidence is not None:
        yield axiom, "taxoapp:confidence", Literal(f"{edge.confidence:.3f}", datatype=name("xsd:decimal"))
    for text in dict.fromkeys(quote.text for quote in edge.evidence):
        yield axiom, "taxoapp:evidence", Literal(text, language=language)
    for document in dict.fromkeys(quote.document for quote in edge.evidence):
        yield axiom, "dct:source", Literal(document)
    if edge.decided_at:
        when = edge.decided_at.isoformat(timespec="seconds")
        yield axiom, "dct:modified", Literal(when, datatype=name("xsd:dateTime"))
