"""What SKOS and OWL have in common."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, parse, serialize

from curation.formats.vocabulary import Concept, Vocabulary, is_iri, short_digest
from pipeline.corpus.documents import Credit

PREFIXES = {
    "dct": "http://purl.org/dc/terms/",
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "taxoapp": "urn:taxoapp:",
}
# The namespaces of the languages themselves, in which nothing is a concept.
RESERVED = tuple(PREFIXES[each] for each in ("owl", "rdf", "rdfs", "xsd"))
LABEL_PROPERTIES = {"preferred": "skos:prefLabel", "alternative": "skos:altLabel", "hidden": "skos:hiddenLabel"}

Node = NamedNode | BlankNode
# A subject, a property or its prefixed name, and a value.
Statement = tuple[Node, str | NamedNode, Node | Literal]
# The Basic Formal Ontology's "part of", which the OBO ontologies share.
PART_OF = NamedNode("http://purl.obolibrary.org/obo/BFO_0000050")


@cache
def name(prefixed: str) -> NamedNode:
    prefix, local = prefixed.split(":")
    return NamedNode(PREFIXES[prefix] + local)


def write_rdf(statements: Iterable[Statement], syntax: RdfFormat) -> bytes:
    if syntax == RdfFormat.TURTLE:
        return _turtle(statements)
    triples = (
        Triple(subject, name(each) if isinstance(each, str) else each, value) for subject, each, value in statements
    )
    return serialize(triples, format=syntax, prefixes=PREFIXES) or b""


def _turtle(statements: Iterable[Statement]) -> bytes:
    """Each statement has a line to itself, so that a difference between two files is just the statements changed."""
    lines = [f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in PREFIXES.items()]
    for subject, own in groupby(statements, itemgetter(0)):
        lines += [f"\n{subject}\n", *(f"    {predicate} {value} ;\n" for _, predicate, value in own), "    .\n"]
    return "".join(lines).encode()


def kept_statements(extras: str) -> Iterator[Any]:
    return (tuple(quad)[:3] for quad in parse(extras, RdfFormat.N_TRIPLES)) if extras else iter(())


def metadata(subject: NamedNode, vocabulary: Vocabulary) -> Iterator[Statement]:
    yield subject, "dct:title", Literal(vocabulary.title, language=vocabulary.language)
    if vocabulary.description:
        yield subject, "dct:description", Literal(vocabulary.description, language=vocabulary.language)
    if licence := vocabulary.licence:
        yield subject, "dct:license", NamedNode(licence) if is_iri(licence) else Literal(licence)
    if vocabulary.version:
        yield subject, "owl:versionInfo", Literal(vocabulary.version)
    if vocabulary.issued:
        yield subject, "dct:issued", moment(vocabulary.issued)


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


def page_nodes(vocabulary: Vocabulary) -> dict[str, NamedNode]:
    """The revision of each wiki page that is quoted, by its name in the vocabulary."""
    return {
        title: NamedNode(each.revision_url if is_iri(each.revision_url) else f"urn:taxoapp:s{short_digest(title)}")
        for title, each in vocabulary.credits.items()
    }


def credited(page: NamedNode, credit: Credit) -> Iterator[Statement]:
    yield page, "dct:title", Literal(credit.citation)
    if is_iri(credit.url):
        yield page, "dct:isVersionOf", NamedNode(credit.url)
    if is_iri(credit.licence_url):
        yield page, "dct:license", NamedNode(credit.licence_url)
    if credit.licence:
        yield page, "dct:rights", Literal(credit.licence)


def moment(at: datetime) -> Literal:
    return Literal(at.isoformat(timespec="seconds"), datatype=name("xsd:dateTime"))


def scheme_title(vocabulary: Vocabulary) -> str:
    """As N-Triples."""
    return f"<{vocabulary.scheme}> {name('dct:title')} {Literal(vocabulary.title, language=vocabulary.language)} .\n"
