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
    credited,
    description,
    kept_statements,
    metadata,
    moment,
    name,
    page_nodes,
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
    kinds |= {"dct:isVersionOf", "dct:rights"} if vocabulary.credits else set()
    annotating = [name(each) for each in dict.fromkeys([*_ANNOTATION_PROPERTIES, *sorted(kinds)])]
    yield from ((each, "rdf:type", name("owl:AnnotationProperty")) for each in annotating)
    kept = list(kept_statements(vocabulary.extras + "".join(each.extras for each in vocabulary.concepts)))
    yield from fit_for_dl(kept, annotating, {each.iri for each in vocabulary.concepts})
    if any(edge.relation == Relation.PART_OF for edge in vocabulary.edges):
        yield PART_OF, "rdf:type", name("owl:ObjectProperty")
        yield PART_OF, "rdfs:label", Literal("part of", language="en")
    pages = page_nodes(vocabulary)
    quoted = {quote.document for edge in vocabulary.edges for quote in edge.evidence}
    for title in sorted(pages.keys() & (quoted | {note.source for each in vocabulary.concepts for note in each.notes})):
        yield from credited(pages[title], vocabulary.credits[title])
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
            yield from _axiom(edge, vocabulary.language, pages)
        for note in (each for each in concept.notes if each.source in pages):
            axiom = BlankNode(f"n{short_digest(repr((concept.iri, *note)))}")
            yield from _annotating(axiom, node, f"skos:{note.kind}", Literal(note.text, language=note.language))
            yield axiom, "dct:source", pages[note.source]


def _superclass(edge: Edge) -> Node:
    """A part is no subclass of its whole, but of "that which is part of some such whole"."""
    return NamedNode(edge.parent) if edge.relation == Relation.IS_A else BlankNode(f"p{_pair_digest(edge)}")


def _pair_digest(edge: Edge) -> str:
    return short_digest(f"{edge.child} {edge.parent}")


def _annotating(axiom: BlankNode, subject: NamedNode, predicate: str, value: Node | Literal) -> Iterator[Statement]:
    yield axiom, "rdf:type", name("owl:Axiom")
    yield axiom, "owl:annotatedSource", subject
    yield axiom, "owl:annotatedProperty", name(predicate)
    yield axiom, "owl:annotatedTarget", value


def _axiom(edge: Edge, language: str, pages: dict[str, NamedNode]) -> Iterator[Statement]:
    superclass = _superclass(edge)
    axiom = BlankNode(f"{'a' if edge.relation == Relation.IS_A else 'b'}{_pair_digest(edge)}")
    if edge.relation == Relation.PART_OF:
        yield superclass, "rdf:type", name("owl:Restriction")
        yield superclass, "owl:onProperty", PART_OF
        yield superclass, "owl:someValuesFrom", NamedNode(edge.parent)
    yield from _annotating(axiom, NamedNode(edge.child), "rdfs:subClassOf", superclass)
    yield axiom, "taxoapp:status", Literal(edge.status)
    if edge.confidence is not None:
        yield axiom, "taxoapp:confidence", Literal(f"{edge.confidence:.3f}", datatype=name("xsd:decimal"))
    for text in dict.fromkeys(quote.text for quote in edge.evidence if quote.text):
        yield axiom, "taxoapp:evidence", Literal(text, language=language)
    for document in dict.fromkeys(quote.document for quote in edge.evidence if quote.document):
        yield axiom, "dct:source", pages.get(document) or Literal(document)
    if edge.decided_at:
        yield axiom, "dct:modified", moment(edge.decided_at)
