"""SKOS as Skosmos wants it: one labelled scheme, and every link stated in both directions."""

from collections import defaultdict
from collections.abc import Iterator

from pyoxigraph import BlankNode, Literal, NamedNode

from curation.formats.rdf import Statement, metadata, name, other_labels
from curation.formats.vocabulary import Vocabulary, short_digest
from pipeline.proposal import Relation


def skos_statements(vocabulary: Vocabulary) -> Iterator[Statement]:
    language = vocabulary.language
    nodes = {concept.iri: NamedNode(concept.iri) for concept in vocabulary.concepts}
    broader, narrower, wholes = defaultdict(list), defaultdict(list), defaultdict(list)
    for edge in vocabulary.edges:
        if edge.relation == Relation.PART_OF:
            wholes[edge.child].append(nodes[edge.parent])
        else:
            broader[edge.child].append(nodes[edge.parent])
            narrower[edge.parent].append(nodes[edge.child])

    scheme = NamedNode(vocabulary.base_iri)
    yield scheme, "rdf:type", name("skos:ConceptScheme")
    yield scheme, "skos:prefLabel", Literal(vocabulary.title, language=language)
    yield from metadata(scheme, vocabulary)
    yield from ((scheme, "skos:hasTopConcept", node) for iri, node in nodes.items() if iri not in broader)

    sources = {}
    for concept in vocabulary.concepts:
        node = nodes[concept.iri]
        yield node, "rdf:type", name("skos:Concept")
        yield node, "skos:prefLabel", Literal(concept.label, language=language)
        yield from other_labels(node, concept)
        yield node, "skos:inScheme", scheme
        if concept.iri not in broader:
            yield node, "skos:topConceptOf", scheme
        yield from ((node, "skos:broader", parent) for parent in broader.get(concept.iri, ()))
        yield from ((node, "skos:narrower", child) for child in narrower.get(concept.iri, ()))
        yield from ((node, "dct:isPartOf", whole) for whole in wholes.get(concept.iri, ()))
        if quote := concept.definition:
            definition = BlankNode(f"d{short_digest(concept.iri)}")
            sources[quote.document] = NamedNode(f"{vocabulary.base_iri}s{short_digest(quote.document)}")
            yield node, "skos:definition", definition
            yield definition, "rdf:value", Literal(quote.text, language=language)
            yield definition, "dct:source", sources[quote.document]
    yield from ((source, "dct:title", Literal(document)) for document, source in sorted(sources.items()))
