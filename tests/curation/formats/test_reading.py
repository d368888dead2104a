import json
from dataclasses import replace

import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib.namespace import DCTERMS, SKOS

from curation.formats.registry import FORMATS
from curation.formats.snapshots import freeze, thaw
from curation.formats.soundness import LOOPS
from curation.formats.vocabulary import NOTE_KINDS, Concept, Edge, Label, Mapping, Note, Vocabulary
from curation.formats.workbooks import write_workbook
from pipeline.corpus.readers.characters import one_line
from pipeline.errors import UserError
from tests.curation.formats.samples import BASE, PREFIXES, RICH, edges, read

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")

TREE = {("mammal", "animal"), ("dog", "mammal"), ("bird", "animal")}
RDF_XML = '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:s="http://www.w3.org/2004/02/skos/core#">{}</rdf:RDF>'
CONCEPT = RDF_XML.format('<s:Concept rdf:about="urn:a"><s:prefLabel>{}</s:prefLabel></s:Concept>')


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Our animals\n\nPARENT;Child\nanimal;mammal\n;;\nMammal;dog\nanimal;bird\n"),
        ("a.tsv", "id\tname\tparent id\n1\tanimal\t\n3\tdog\t2\n2\tmammal\t1\n4\tbird\t1\n"),
        ("a.csv", "Code,Label,Broader\nA,animal,0\nM,mammal,animal\nD,dog,M\nB,bird,A\n"),
        ("a.csv", "Level 1,Level 2,Level 3\nanimal,mammal,dog\nanimal,bird,\n"),
        ("a.csv", "Category,Subcategory,Sub-subcategory\nanimal,,\n,mammal,\n,,dog\n,bird,\n"),
        ("a.csv", "animal,,\n,mammal,\n,,dog\n,bird,\n"),
        ("a.csv", "Path,Definition\nanimal / mammal / dog,A canid\nanimal / bird,\n"),
        ("a.txt", "# a comment\nanimal\nanimal > mammal > dog\nanimal > bird\n"),
        ("a.txt", "animal\r\n\tmammal\r\n\t\tdog\r\n\r\n\tbird\r\n"),
        ("a.md", "- animal\n  - mammal\n    - dog\n  - bird\n"),
        ("a.txt", "child\tparent\nmammal\tanimal\ndog\tmammal\nbird\tanimal\n"),
        ("a.taxo", "0\tmammal\tanimal\n1\tdog\tmammal\n2\tbird\tanimal\n"),
        (
            "a.csv",
            "Scheme,https://x.test/s\nPREFIX,x,https://x.test/\nURI,skos:prefLabel@en,skos:broader(lookupColumn=skos:prefLabel)\n"
            "x:1,animal,\nx:2,mammal,animal\nx:3,dog,mammal\nx:4,bird,animal\n",
        ),
        (
            "a.obo",
            "[Term]\nid: X:1\nname: animal\n[Term]\nid: X:2\nname: mammal\nis_a: X:1 ! animal\n\n[Term]\nid: X:3\n"
            "name: dog\nis_a: X:2\nrelationship: eats X:4\n\n[Term]\nid: X:4\nname: bird\nis_a: X:1\n",
        ),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_every_layout_gives_the_same_tree(name, text, encoding):
    vocabulary, _ = read(name, text.encode(encoding))
    assert (edges(vocabulary), len(vocabulary.concepts)) == (TREE, 4)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "dog,mammal\nmammal,animal\n", "no layout that is known"),
        ("a.csv", "child,parent\ndog, wild,mammal\n", "more cells in row 2"),
        ("a.csv", "id,label,parent id\n1,dog,7\n", "“7” in row 2, which no row is"),
        ("a.csv", "level 1,level 2,level 3\nanimal,,dog\n", "skips a level in row 2"),
        ("a.txt", "animal\n    mammal\n  bird\n", "line 3"),
        ("a.csv", "child,parent\n", "has no concepts"),
        ("a.ttl", "<urn:a> <urn:b> <urn:c> .", "has no concepts"),
        ("a.ttl", "<urn:a> <urn:b>", "not valid Turtle"),
        ("a.owl", "Prefix(:=<urn:a>)\nOntology()", "functional"),
        ("a.pdf", "x", "not a kind of vocabulary"),
        ("a.jsonld", '{"@context": "https://x.test/", "@id": "urn:a"}', "never fetched"),
        ("a.jsonld", '{"a":' * 100_000, "not valid JSON"),
    ],
    ids=lambda value: value[:30],
)
def test_a_file_that_can_not_be_read_is_refused_with_the_cause(name, text, cause):
    with pytest.raises(UserError, match=cause):
        read(name, text)


def test_entities_are_expanded_but_runaway_ones_and_other_files_are_refused(tmp_path):
    assert read("a.rdf", '<!DOCTYPE r [<!ENTITY e "dog">]>' + CONCEPT.format("&e;"))[0].concepts[0].label == "dog"
    nested = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    with pytest.raises(UserError, match="entities that expand"):
        read("a.rdf", f'<!DOCTYPE r [<!ENTITY e0 "ha">{nested}]>' + CONCEPT.format("&e12;"))
    (tmp_path / "other").write_text("dog")
    with pytest.raises(UserError, match="never read"):
        read("a.rdf", f'<!DOCTYPE r [<!ENTITY e SYSTEM "{(tmp_path / "other").as_uri()}">]>' + CONCEPT.format("&e;"))


def test_xml_in_another_encoding_and_a_context_in_a_second_file_are_read():
    latin = ('<?xml version="1.0" encoding="ISO-8859-1"?>' + CONCEPT.format("crème")).encode("latin-1")
    assert read("a.rdf", latin)[0].concepts[0].label == "crème"
    document = json.dumps({"@context": "https://x.test/", "@id": "a", "@type": "Concept", "prefLabel": "dog"})
    [found] = read("a.jsonld", document, context=json.dumps({"@context": {"@vocab": str(SKOS)}}).encode())[0].concepts
    assert (found.iri, found.label, found.language) == (f"{BASE}a", "dog", "")


def test_a_loop_is_named_and_the_edge_that_closes_it_is_held():
    vocabulary, remarks = read("a.csv", "child,parent\nA,B\nB,C\nC,A\n")
    assert edges(vocabulary.without_held()) == {("A", "B"), ("B", "C")}
    assert remarks.listed() == [(LOOPS, 1, ["C → A → B → C"])]


def test_a_label_under_several_parents_is_one_concept_unless_the_user_says_otherwise():
    text = "fruit > other\nnut > other\n"
    assert [len(read("a.txt", text, separate=each)[0].concepts) for each in (False, True)] == [3, 4]
    assert read("a.txt", text)[1].listed()[0][1:] == (1, ["other"])


def test_two_concepts_of_one_label_keep_their_own_iris_and_parents():
    text = f'{PREFIXES} :a skos:prefLabel "bank" ; skos:broader :x . :b skos:prefLabel "bank" ; skos:broader :y .'
    again, _ = read("a.tsv", FORMATS["tsv"].write(read("a.ttl", text)[0]))
    assert {(each.child[-1], each.parent[-1]) for each in again.edges} == {("a", "x"), ("b", "y")}


def test_a_workbook_is_read_sheet_by_sheet_and_numbers_are_ids():
    rows = [(1, "animal", ""), (2, "mammal", 1), (3, "dog", 2), (4, "bird", 1)]
    vocabulary, remarks = read(
        "a.xlsx", write_workbook({"About": (["Read me"], []), "T": (["ID", "Name", "Parent"], rows)})
    )
    assert (edges(vocabulary), len(remarks.listed())) == (TREE, 1)


@pytest.mark.parametrize("extension", ["ttl", "rdf", "jsonld"])
def test_what_is_modelled_and_what_is_not_both_survive_a_round_trip(extension):
    first, _ = read("a.ttl", RICH)
    second, remarks = read(f"a.{extension}", FORMATS[extension].write(first))
    assert remarks.listed() == []
    assert [replace(e, flaw="", is_top=False) for e in second.concepts] == [
        replace(e, flaw="", is_top=False) for e in first.concepts
    ]
    graph, old = rdflib.Graph().parse(data=FORMATS["ttl"].write(second)), rdflib.Namespace("https://old.test/")
    assert graph.value(graph.value(old.dog, old.size), old.metres).toPython() == 1
    assert (str(graph.value(old.dog, DCTERMS.created)), graph.value(old.cur, DCTERMS.isReplacedBy)) == (
        "2020-01-02",
        old.dog,
    )
    assert graph.value(old.mole, SKOS.prefLabel) == rdflib.Literal("Maulwurf", lang="de")
    assert set(graph.objects(None, SKOS.inScheme)) == {old.s}


AWKWARD = st.sampled_from(["=1+1", "'=1", "<b>x</b>", 'a "b", c;\\', "NA", "007", "_x0041_", "a > b"]) | st.text(
    max_size=12
).map(one_line).filter(bool)
LANGUAGES = st.sampled_from(["en", "de", "pt-br"])


@st.composite
def vocabularies(draw):
    iris = [
        f"{BASE}{name}"
        for name in draw(st.lists(st.sampled_from(["a", "é", "b%20c", "d#e", "1"]), min_size=1, unique=True))
    ]
    concepts = []
    for iri in iris:
        label, *others = draw(st.lists(AWKWARD, min_size=1, max_size=3, unique=True))
        labels = sorted(
            Label(draw(st.sampled_from(["alternative", "hidden"])), each, draw(LANGUAGES)) for each in others
        )
        notes = sorted(
            draw(st.sets(st.builds(Note, st.sampled_from(NOTE_KINDS), AWKWARD, LANGUAGES, st.just("")), max_size=2))
        )
        mappings = draw(st.sampled_from([(), (Mapping("closeMatch", "urn:other:1"),)]))
        concepts.append(
            Concept(iri, label, tuple(labels), tuple(notes), (), mappings, language=draw(st.sampled_from(["", "fr"])))
        )
    pairs = [(child, parent) for at, child in enumerate(iris) for parent in iris[:at] if draw(st.booleans())]
    relations = st.sampled_from(["is-a", "part-of"])
    return Vocabulary(BASE, "V", concepts, [Edge(*pair, "accepted", relation=draw(relations)) for pair in pairs])


@settings(max_examples=40)
@given(vocabularies())
def test_any_vocabulary_comes_back_from_each_format(vocabulary):
    def content(each, is_table):
        concepts = {(e.iri, e.label) if is_table else replace(e, is_top=False) for e in each.concepts}
        return concepts, set(each.edges)

    assert thaw(freeze(vocabulary)) == vocabulary
    for extension, format_ in FORMATS.items():
        again, is_table = read(f"a.{extension}", format_.write(vocabulary))[0], extension in ("tsv", "csv")
        assert content(again, is_table) == content(vocabulary, is_table), extension


def test_a_label_that_two_languages_share_keeps_both_in_a_workbook():
    first, _ = read("a.ttl", f'{PREFIXES} :a a skos:Concept ; skos:prefLabel "video"@en , "video"@it , "vídeo"@ca .')
    [concept] = read("a.xlsx", FORMATS["xlsx"].write(first))[0].concepts
    assert (concept.label, concept.language, concept.other_labels) == ("video", "", first.concepts[0].other_labels)


@pytest.mark.parametrize(
    ("name", "text", "tops"),
    [
        ("a.csv", "id,label,parent id\n1,law,\n2,art,\n3,film,2\n", {"law", "art"}),
        ("a.txt", "law\nart\n  film\n", {"law", "art"}),
        ("a.txt", "law\nart\n", set()),
    ],
)
def test_the_first_level_of_an_outline_is_on_top_even_with_nothing_below(name, text, tops):
    assert {each.label for each in read(name, text)[0].concepts if each.is_top} == tops
