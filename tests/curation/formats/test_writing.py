import csv
import io
import logging

import pytest
import rdflib
import skosify
from hypothesis import given
from hypothesis import strategies as st
from rdflib.compare import isomorphic
from rdflib.namespace import DCTERMS, OWL, RDF, RDFS, SKOS

from curation.actions.taxonomy import accept, reject
from curation.formats.registry import FORMATS
from curation.formats.vocabulary import Concept, Edge, Note, Vocabulary
from curation.queries.vocabulary import Scope, contents, draft
from pipeline.corpus.readers.characters import one_line
from pipeline.corpus.readers.tables import read_table
from tests import animals
from tests.curation.shortcuts import decide

SYNTAXES = {"ttl": "turtle", "rdf": "xml", "jsonld": "json-ld", "owl": "xml"}
TAXOAPP = rdflib.Namespace("urn:taxoapp:")

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def parsed(vocabulary, extension):
    return rdflib.Graph().parse(data=FORMATS[extension].write(vocabulary), format=SYNTAXES[extension])


def pairs(graph, link, label):
    return {(str(graph.value(a, label)), str(graph.value(b, label))) for a, b in graph.subject_objects(link)}


@pytest.fixture
def reviewed(project, editor):
    decide(accept, project, "ferret", "mustelid", editor)
    decide(reject, project, "bat", "bird", editor)
    return project


@pytest.mark.parametrize(
    ("scope", "expected"), [(Scope.ACCEPTED, {("ferret", "mustelid")}), (Scope.LIVE, animals.EDGES - {("bat", "bird")})]
)
def test_an_export_holds_what_its_counts_promised(reviewed, scope, expected):
    graph, counts = parsed(draft(reviewed, scope), "ttl"), contents(reviewed, scope)
    assert pairs(graph, SKOS.broader, SKOS.prefLabel) == expected
    assert pairs(graph, SKOS.narrower, SKOS.prefLabel) == {pair[::-1] for pair in expected}
    assert counts.edges == len(expected)
    assert counts.concepts == len(set(graph.subjects(RDF.type, SKOS.Concept)))
    assert counts.parentless == len(set(graph.subjects(SKOS.topConceptOf)))


def test_the_three_skos_syntaxes_say_the_same(reviewed):
    turtle, xml, json = (parsed(draft(reviewed, Scope.LIVE), extension) for extension in ("ttl", "rdf", "jsonld"))
    assert isomorphic(turtle, xml)
    assert isomorphic(turtle, json)
    [definition] = turtle.objects(None, SKOS.definition)
    assert str(turtle.value(definition, RDF.value)).startswith("The ferret is")
    assert str(turtle.value(turtle.value(definition, DCTERMS.source), DCTERMS.title)) == "animals.txt"


def test_skosify_neither_warns_nor_changes_anything(reviewed, caplog):
    vocabulary = draft(reviewed, Scope.LIVE)
    with caplog.at_level(logging.WARNING):
        result = skosify.skosify(parsed(vocabulary, "ttl"))
    assert caplog.messages == []
    assert isomorphic(result, parsed(vocabulary, "ttl"))


def test_owl_has_one_annotated_axiom_for_each_edge_and_declares_what_it_uses(reviewed):
    graph = parsed(draft(reviewed, Scope.LIVE), "owl")
    axioms = list(graph.subjects(RDF.type, OWL.Axiom))
    ends = [(graph.value(each, OWL.annotatedSource), graph.value(each, OWL.annotatedTarget)) for each in axioms]
    assert sorted(ends) == sorted(graph.subject_objects(RDFS.subClassOf))
    assert {end for pair in ends for end in pair} <= set(graph.subjects(RDF.type, OWL.Class))
    own = {each for each in graph.predicates() if not str(each).startswith((str(RDF), str(RDFS), str(OWL)))}
    assert own <= set(graph.subjects(RDF.type, OWL.AnnotationProperty))
    accepted = graph.value(None, TAXOAPP.status, rdflib.Literal("accepted"))
    assert str(graph.value(accepted, TAXOAPP.evidence)).startswith("The ferret is")


@pytest.mark.parametrize("extension", FORMATS)
def test_the_same_taxonomy_gives_the_same_bytes(reviewed, extension):
    first, second = (FORMATS[extension].write(draft(reviewed, Scope.LIVE)) for _ in range(2))
    assert first == second


AWKWARD = st.sampled_from(["=1+1", "'=1", "<b>x</b>", 'Crohn\'s "disease"']) | st.text().map(one_line).filter(bool)


@given(AWKWARD)
def test_an_awkward_label_stays_the_same_text_in_every_format(label):
    concepts = [Concept("https://example.org/a", label), Concept("https://example.org/b", "b")]
    vocabulary = Vocabulary("https://example.org/", "T", concepts, [Edge(concepts[0].iri, concepts[1].iri, "accepted")])
    for extension in SYNTAXES:
        link, name = (RDFS.subClassOf, RDFS.label) if extension == "owl" else (SKOS.broader, SKOS.prefLabel)
        assert pairs(parsed(vocabulary, extension), link, name) == {(label, "b")}
    table = FORMATS["tsv"].write(vocabulary)
    assert read_table("t.tsv", table, {"child": ["child"]}).column("child")[0] == label
    assert list(csv.reader(io.StringIO(table.decode()), delimiter="\t"))[1][0][0] not in "=+-@"


def test_a_definition_from_a_document_named_by_its_address_goes_with_the_quotations():
    notes = tuple(Note("definition", "Text.", "en", each) for each in ("a.jsonl: https://a.test/1", "https://b.test/2"))
    vocabulary = Vocabulary("https://example.org/", "T", [Concept("https://example.org/a", "a", notes=notes)], [])
    assert vocabulary.without_quotations().concepts[0].notes == notes[1:]
