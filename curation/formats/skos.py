"""SKOS as Skosmos wants it: labelled schemes, and every link stated in both directions."""

from collections import defaultdict
from collections.abc import Iterator

from pyoxigraph import BlankNode, Literal, NamedNode

from curation.formats.rdf import Statement, credited, description, kept_statements, metadata, name, page_nodes
from curation.formats.vocabulary import Concept, Vocabulary, short_digest, slug
from pipeline.proposal import Relation


def skos_statements(vocabulary: Vocabulary) -> Iterator[Statement]:
    nodes = {concept.iri: NamedNode(concept.iri) for concept in vocabulary.concepts}
    broader, narrower, wholes = defaultdict(list), defaultdict(list), defaultdict(list)
    for edge in vocabulary.edges:
        if edge.relation == Relation.PART_OF:
            wholes[edge.child].append(nodes[edge.parent])
        else:
            broader[edge.child].append(nodes[edge.parent])
            narrower[edge.parent].append(nodes[edge.child])
    main = vocabulary.scheme or vocabulary.base_iri
    tops: dict[str, list[NamedNode]] = defaultdict(list)
    for concept in vocabulary.concepts:
        for scheme in concept.schemes or [main]:
            tops[scheme] += [] if concept.iri in broader or concept.deprecation else [nodes[concept.iri]]
    yield from _schemes(vocabulary, main, tops)

    sources: dict[str, NamedNode] = {}
    pages = page_nodes(vocabulary)
    for concept in vocabulary.concepts:
        node, schemes = nodes[concept.iri], [NamedNode(each) for each in concept.schemes or [main]]
        yield node, "rdf:type", name("skos:Concept")
        yield node, "skos:prefLabel", Literal(concept.label, language=concept.language or vocabulary.language)
        yield from description(node, concept)
        yield from ((node, "skos:inScheme", scheme) for scheme in schemes)
        if concept.iri not in broader and not concept.deprecation:
            yield from ((node, "skos:topConceptOf", scheme) for scheme in schemes)
        yield from ((node, "skos:broader", parent) for parent in broader.get(concept.iri, ()))
        yield from ((node, "skos:narrower", child) for child in narrower.get(concept.iri, ()))
        yield from ((node, "dct:isPartOf", whole) for whole in wholes.get(concept.iri, ()))
        yield from _notes(node, concept, sources, pages, vocabulary.base_iri)
        yield from kept_statements(concept.extras)
    for document, source in sorted(sources.items()):
        credit = vocabulary.credits.get(document)
        yield from credited(source, credit) if credit else [(source, "dct:title", Literal(document))]


def _schemes(vocabulary: Vocabulary, main: str, tops: dict[str, list[NamedNode]]) -> Iterator[Statement]:
    kept = list(kept_statements(vocabulary.extras))
    typed = {subject.value for subject, _, value in kept if value == name("skos:ConceptScheme")}
    labelled = {subject.value for subject, predicate, _ in kept if predicate == name("skos:prefLabel")}
    titles = {s.value: value for s, predicate, value in kept if predicate in (name("dct:title"), name("rdfs:label"))}
    for iri in sorted(tops.keys() | typed or {main}, key=lambda each: (each != main, each)):
        scheme = NamedNode(iri)
        if iri not in typed:
            yield scheme, "rdf:type", name("skos:ConceptScheme")
        if iri == main:
            yield scheme, "skos:prefLabel", Literal(vocabulary.title, language=vocabulary.language)
            yield from metadata(scheme, vocabulary)
        elif iri not in labelled:
            title = titles.get(iri) or Literal(iri)
            yield (
                scheme,
                "skos:prefLabel",
                Literal(title.value, language=getattr(title, "language", None) or vocabulary.language),
            )
        yield from ((scheme, "skos:hasTopConcept", top) for top in tops.get(iri, ()))
    yield from kept


def _notes(
    node: NamedNode, concept: Concept, sources: dict[str, NamedNode], pages: dict[str, NamedNode], base_iri: str
) -> Iterator[Statement]:
    sourced = {note: BlankNode(f"d{short_digest(repr((concept.iri, *note)))}") for note in concept.notes if note.source}
    for note in concept.notes:
        yield node, f"skos:{note.kind}", sourced.get(note) or Literal(note.text, language=note.language)
    for note, resource in sourced.items():
        yield resource, "rdf:value", Literal(note.text, language=note.language)
        if note.is_linked:
            yield resource, "dct:source", NamedNode(note.source)
        else:
            source = pages.get(note.source) or NamedNode(f"{base_iri}s{short_digest(note.source)}")
            yield resource, "dct:source", sources.setdefault(note.source, source)


def skosmos_stanza(vocabulary: Vocabulary) -> bytes:
    """For Skosmos's config.ttl, whose own prefixes it uses. The endpoint is that of its default Fuseki."""
    own = {each.language or vocabulary.language for each in vocabulary.concepts}
    translated = {e.language for concept in vocabulary.concepts for e in concept.other_labels if e.kind == "preferred"}
    scheme, short = NamedNode(vocabulary.scheme or vocabulary.base_iri), slug(vocabulary.title)
    iris = [each.iri for each in vocabulary.concepts]
    shared = min(iris)[
        : next((at for at, (a, b) in enumerate(zip(min(iris), max(iris), strict=False)) if a != b), None)
    ]
    lines = [
        f":{short} a skosmos:Vocabulary, void:Dataset",
        f"dc:title {Literal(vocabulary.title, language=vocabulary.language)}",
        f"skosmos:shortName {Literal(short)}",
        f"void:uriSpace {Literal(shared[: max(map(shared.rfind, '/#:')) + 1] or vocabulary.base_iri)}",
        f"skosmos:language {', '.join(str(Literal(each)) for each in sorted(own | translated))}",
        f"skosmos:defaultLanguage {Literal(vocabulary.language if vocabulary.language in own else min(own))}",
        "skosmos:showTopConcepts true",
        f"skosmos:mainConceptScheme {scheme}",
        f"skosmos:sparqlGraph {scheme}",
        "void:sparqlEndpoint <http://localhost:3030/skosmos/sparql>",
    ]
    return (" ;\n    ".join(lines) + " .\n").encode()
