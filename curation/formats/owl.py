"""OWL 2 DL: a class for each concept, and for each edge one axiom that holds all that is known of it."""

from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import quote as escaped

from pyoxigraph import BlankNode, Literal, NamedNode

from curation.formats.owl_extras import fit_for_dl
from curation.formats.rdf import (
    LABEL_PROPERTIES,
    PART_OF,
    Node,
    Statement,
    description,
    kept_statements,
    metadata,
    moment,
    name,
)
from curation.formats.vocabulary import Edge, Vocabulary, short_digest
from pipeline.proposal import Relation

# The OWL API silently drops annotations whose property is not declared.
_ANNOTATION_PROPERTIES = (
    *LABEL_PROPERTIES.values(), "skos:definition", "dct:title", "dct:description", "dct:license", "dct:source",
    "dct:modified", "taxoapp:status", "taxoapp:confidence", "taxoapp:evidence", "dct:isReplacedBy", "skos:related",
    "dct:issued", "skos:inScheme",
)  # fmt: skip


def owl_statements(vocabulary: Vocabulary) -> Iterator[Statement]:
    ontology = NamedNode(vocabulary.base_iri.rstrip("#"))
    yield ontology, "rdf:type", name("owl:Ontology")
    if vocabulary.version:
        yield (
            ontology,
            "owl:versionIRI",
            NamedNode(f"{vocabulary.base_iri.rstrip('#/')}/releases/{escaped(vocabulary.version, safe='')}"),
        )
    yield from metadata(ontology, vocabulary)
    kinds = {f"skos:{each.kind}" for concept in vocabulary.concepts for each in concept.notes + concept.mappings}
    annotating = [name(each) for each in dict.fromkeys([*_ANNOTATION_PROPERTIES, *sorted(kinds)])]
    yield from ((each, "rdf:type", name("owl:AnnotationProperty")) for each in annotating)
    kept = list(kept_statements(vocabulary.extras + "".join(each.extras for each in vocabulary.concepts)))
    yield from fit_for_dl(kept, annotating, {each.iri for each in vocabulary.concepts})
    if any(edge.relation == Relation.PART_OF for edge in vocabulary.edges):
        yield PART_OF, "rdf:type", name("owl:ObjectProperty")
        yield PART_OF, "rdfs:label", Literal("part of", language="en")
    above = defaultdict(list)
    for edge in vocabulary.edges:
        above[edge.child].append(edge)
    for concept in vocabulary.concepts:
        node = NamedNode(concept.iri)
        yield node, "rdf:type", name("owl:Class")
        yield node, "rdfs:label", Literal(concept.label, language=concept.language or vocabulary.language)
        yield from ((node, "skos:inScheme", NamedNode(each)) for each in concept.schemes)
        yield from description(node, concept)
        yield from ((node, f"skos:{note.kind}", Literal(note.text, language=note.language)) for note in concept.notes)
        yield from ((node, "rdfs:subClassOf", _superclass(edge)) for edge in above[concept.iri])
        for edge in above[concept.iri]:
            yield from _axiom(edge, vocabulary.language)


def _superclass(edge: Edge) -> Node:
    """A part is no subclass of its whole, but of "that which is part of some such whole"."""
    return NamedNode(edge.parent) if edge.relation == Relation.IS_A else BlankNode(f"p{_pair_digest(edge)}")


def _pair_digest(edge: Edge) -> str:
    return short_digest(f"{edge.child} {edge.parent}")


def _axiom(edge: Edge, language: str) -> Iterator[Statement]:
    superclass = _superclass(edge)
    axiom = BlankNode(f"{'a' if edge.relation == Relation.IS_A else 'b'}{_pair_digest(edge)}")
    if edge.relation == Relation.PART_OF:
        yield superclass, "rdf:type", name("owl:Restriction")
        yield superclass, "owl:onProperty", PART_OF
        yield superclass, "owl:someValuesFrom", NamedNode(edge.parent)
    yield axiom, "rdf:type", name("owl:Axiom")
    yield axiom, "owl:annotatedSource", NamedNode(edge.child)
    yield axiom, "owl:annotatedProperty", name("rdfs:subClassOf")
    yield axiom, "owl:annotatedTarget", superclass
    yield axiom, "taxoapp:status", Literal(edge.status)
    if edge.confidence is not None:
        yield axiom, "taxoapp:confidence", Literal(f"{edge.confidence:.3f}", datatype=name("xsd:decimal"))
    for text in dict.fromkeys(quote.text for quote in edge.evidence if quote.text):
        yield axiom, "taxoapp:evidence", Literal(text, language=language)
    for document in dict.fromkeys(quote.document for quote in edge.evidence if quote.document):
        yield axiom, "dct:source", Literal(document)
    if edge.decided_at:
        yield axiom, "dct:modified", moment(edge.decided_at)
