"""SKOS as Skosmos wants it: one labelled scheme, and every link stated in both directions."""

from collections import defaultdict
from collections.abc import Iterator

from pyoxigraph import BlankNode, Literal, NamedNode

from curation.formats.rdf import Statement, description, metadata, name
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

    tops = {each.iri for each in vocabulary.concepts if each.iri not in broader and not each.deprecation}
    scheme = NamedNode(vocabulary.base_iri)
    yield scheme, "rdf:type", name("skos:ConceptScheme")
    yield scheme, "skos:prefLabel", Literal(vocabulary.title, language=language)
    yield from metadata(scheme, vocabulary)
    yield from ((scheme, "skos:hasTopConcept", node) for iri, node in nodes.items() if iri in tops)

    sources = {}
    for concept in vocabulary.concepts:
        node = nodes[concept.iri]
        yield node, "rdf:type", name("skos:Concept")
        yield node, "skos:prefLabel", Literal(concept.label, language=language)
        yield from description(node, concept)
        yield node, "skos:inScheme", scheme
        if concept.iri in tops:
            yield node, "skos:topConceptOf", scheme
        yield from ((node, "skos:broader", parent) for parent in broader.get(concept.iri, ()))
        yield from ((node, "skos:narrower", child) for child in narrower.get(concept.iri, ()))
        yield from ((node, "dct:isPartOf", whole) for whole in wholes.get(concept.iri, ()))
        for note in concept.notes:
            text = Literal(note.text, language=note.language)
            if not note.source:
                yield node, f"skos:{note.kind}", text
                continue
            sourced = BlankNode(f"d{short_digest(repr((concept.iri, *note)))}")
            sources[note.source] = NamedNode(f"{vocabulary.base_iri}s{short_digest(note.source)}")
            yield node, f"skos:{note.kind}", sourced
            yield sourced, "rdf:value", text
            yield sourced, "dct:source", sources[note.source]
    yield from ((source, "dct:title", Literal(document)) for document, source in sorted(sources.items()))
