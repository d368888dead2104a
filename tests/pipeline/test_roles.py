from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.corpus.corpus import Corpus, analyse_corpus
from pipeline.corpus.documents import Document, Skipped
from pipeline.corpus.readers.archives import File
from pipeline.corpus.reading import read_documents
from pipeline.corpus.sentences import Sentence
from pipeline.errors import UserError
from pipeline.roles.analysis import find_roles
from pipeline.roles.categories import by_folder, by_table, read_categories
from pipeline.roles.findings import Findings, survey
from pipeline.roles.nodes import Node
from pipeline.roles.regions import Region
from pipeline.roles.storage import pack, unpack
from pipeline.roles.units import Unit

WORDS = ["ball", "goal", "racket", "melody", "stage"]


def corpus_of(texts):
    """Each word is a noun in a sentence and a paragraph of its own, so no tagger is needed."""
    sentences = [
        Sentence(document, place, [word], [word], "N", np.zeros((1, 2), np.int32))
        for document, words in enumerate(texts)
        for place, word in enumerate(words)
    ]
    return Corpus([Document(str(place), " ".join(words)) for place, words in enumerate(texts)], sentences)


def points(roles, node):
    contrast = roles.contrast(node)
    return {each.label: each for each in contrast.points(contrast.by_delta(), 0.1)}


@st.composite
def collections(draw):
    """Documents, and a hierarchy in which a node may have two parents, and a document any number of nodes."""
    texts = draw(st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=5), min_size=12, max_size=20))
    nodes = []
    for place in range(draw(st.integers(4, 8))):
        parents = draw(st.sets(st.integers(0, min(place - 1, 2)), max_size=2)) if place > 1 else set()
        documents = draw(st.sets(st.integers(0, len(texts) - 1), min_size=3))
        nodes.append(Node(str(place), str(place), parents, documents))
    return texts, nodes


def naive_parents(nodes, node):
    def ancestors(each):
        return {far for parent in nodes[each].parents for far in {parent} | ancestors(parent)}

    return set(nodes[node].parents).difference(*map(ancestors, nodes[node].parents))


def naive_shares(texts, nodes, node):
    """p and q of each word, straight from the definitions, or None."""

    def documents(each):
        below = (documents(child) for child, other in enumerate(nodes) if each in other.parents)
        return set(nodes[each].documents).union(*below)

    mine = naive_parents(nodes, node)
    others = ((each, naive_parents(nodes, each)) for each in range(len(nodes)) if each != node)
    sides = documents(node), set().union(*(documents(e) for e, theirs in others if mine & theirs or mine == theirs))
    if min(map(len, sides)) < 5:
        return None
    return {word: [Fraction(sum(word in texts[e] for e in side), len(side)) for side in sides] for word in WORDS}


def naive_region(p, q, radius):
    phi, delta = p + q - 1, p - q
    if phi**2 + delta**2 < Fraction(str(radius)) ** 2:
        return Region.UNDECIDED
    if abs(delta) > abs(phi):
        return Region.MARKER if delta > 0 else Region.SIBLING_MARKER
    return Region.STOPWORD if phi >= abs(delta) else Region.RARE


@given(collections())
def test_phi_and_delta_match_a_naive_count(collection):
    texts, nodes = collection
    roles = unpack(pack(find_roles(corpus_of(texts), nodes)))
    for node in range(len(nodes)):
        if (shares := naive_shares(texts, nodes, node)) is None:
            assert roles.contrast(node) is None
            continue
        found = points(roles, node)
        assert found.keys() == {word for word, (p, q) in shares.items() if p or q}
        for word, point in found.items():
            p, q = shares[word]
            assert (point.phi, point.delta) == pytest.approx((float(p + q - 1), float(p - q)))
            assert point.region == naive_region(p, q, 0.1)
            assert roles.journey(point.term, node, 0.1)[0].point == point


@given(collections(), st.sampled_from([0, 0.1, 0.3, 0.5]))
def test_transitions_match_a_naive_count_at_any_radius(collection, radius):
    texts, nodes = collection
    shares = [naive_shares(texts, nodes, node) for node in range(len(nodes))]
    expected = Counter(
        (naive_region(*shares[node][word], radius), naive_region(*shares[parent][word], radius))
        for node in range(len(nodes))
        for parent in naive_parents(nodes, node)
        if shares[node] and shares[parent]
        for word in WORDS
        if any(shares[node][word])
    )
    findings = Findings.from_json(survey(find_roles(corpus_of(texts), nodes)).to_json())
    assert {(each.start, each.end): each.count for each in findings.transitions_at(radius)} == expected


def test_counts_stay_exact_over_thousands_of_documents():
    texts = [["ball"], ["ball", "goal"], ["goal"]] * 900
    nodes = [Node("a", "a", documents=range(0, 2700, 3)), Node("b", "b", documents=range(2700))]
    ball = points(find_roles(corpus_of(texts), nodes), 0)["ball"]
    assert (ball.inside, ball.outside) == (900, 1800)


def test_a_concept_gets_the_documents_that_mention_it_and_is_not_marked_by_its_own_name():
    texts = [f"The sea lion eats a fish at {n}." for n in range(5)] + [f"A lion hunts zebras at {n}." for n in range(6)]
    corpus = analyse_corpus([Document(text, text) for text in texts])
    roles = find_roles(corpus, [Node("a", "sea lion", terms=["sea lion"]), Node("b", "lion", terms=["lion"])])
    assert roles.hierarchy.sizes.tolist() == [5, 6]
    found = points(roles, 0)
    assert found.keys().isdisjoint({"sea lion", "sea", "lion"})
    assert (found["fish"].delta, found["zebra"].delta) == (1, -1)
    assert points(roles, 1)["sea lion"].region == Region.SIBLING_MARKER


def test_few_long_documents_are_counted_by_passage_unless_the_user_says_otherwise():
    corpus = corpus_of([["ball"] * 1200, ["melody"] * 1000])
    nodes = [Node("a", "a", documents=[0]), Node("b", "b", documents=[1])]
    roles = find_roles(corpus, nodes)
    assert roles.in_passages and roles.hierarchy.sizes.tolist() == [6, 5]
    assert find_roles(corpus, nodes, Unit.DOCUMENTS).contrast(0) is None


def test_siblings_that_differ_only_in_their_names_are_pointed_out():
    texts = [["puma", "cat", "forest"]] * 20 + [["cougar", "cat", "forest"]] * 20 + [["cheetah", "cat", "plain"]] * 20
    nodes = [Node(name, name, terms=[name]) for name in ("puma", "cougar", "cheetah")]
    assert [(each.first, each.second) for each in survey(find_roles(corpus_of(texts), nodes)).alike] == [(0, 1)]


def test_selected_features_leave_out_stopwords_and_what_may_be_chance():
    texts = [["the", "ball", "goal"]] * 30 + [["ball", "racket"]] * 12 + [["ball", "stage"]] + [["ball"]] * 47
    nodes = [Node("a", "a", documents=range(43)), Node("b", "b", documents=range(43, 90))]
    contrast = find_roles(corpus_of(texts), nodes).contrast(0)
    assert [each.label for each in contrast.points(contrast.features(0.1), 0.1)] == ["goal", "racket"]


NAMES = ["corpus/AC_DC.txt", "corpus/old/Café.pdf", "corpus/a/notes.md", "corpus/b/notes.md", "news.jsonl: Rock/Pop"]


def filed(table, name="categories.csv"):
    found = by_table([Document(each, each) for each in NAMES], [], read_categories(name, table.encode()))
    members = {node.id: [found.documents[each].name for each in sorted(node.documents)] for node in found.nodes}
    return members, " ".join(found.warnings)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("AC_DC.txt", 0),
        ("ac dc", 0),
        ("./corpus/AC_DC.TXT", 0),
        (r"C:\Texts\corpus\old\Cafe.pdf", 1),
        ("Cafe\u0301", 1),
        ("b/notes", 3),
        ("Rock/Pop", 4),
    ],
)
def test_a_document_is_found_by_its_name_as_people_type_it(typed, meant):
    assert filed(f"document,category\n{typed},Music")[0] == {"Music": [NAMES[meant]]}


def test_names_that_match_nothing_or_too_much_are_reported():
    members, warnings = filed("File name;Category\nAC_DC;Music\nnotes.md;Music\nc/notes.md;Music")
    assert members == {"Music": [NAMES[0]]}
    assert "no document: 1 (“c/notes.md”)" in warnings and "(add the folder): 1 (“notes.md”)" in warnings
    assert "no category: 4" in warnings


@pytest.mark.parametrize(
    "table",
    [
        "document,category\nAC_DC,Music > Rock\nAC_DC,music>Live",
        "document,categories\nAC_DC,Music/Rock | Music/Live",
        "Our files\n\nTitle\tCategory\tSubcategory\nAC_DC\tMusic\tRock\nAC_DC\tMUSIC\tLive\nCafé\t\t",
    ],
)
def test_a_document_may_be_in_several_categories_however_they_are_written(table):
    assert filed(table)[0] == {"Music": [], "Music > Live": [NAMES[0]], "Music > Rock": [NAMES[0]]}


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("AC_DC,Music", "no header row with the columns document, category"),
        ("document,category\nAC_DC,", "gives no document a category"),
        ("document,category\n,Music", "names no document in row 2"),
        ("document,category\nAC,DC,Music", "more cells in row 2"),
        ("document,category\nQueen,Music", "names none of the documents"),
        ("document,category\nAC_DC," + "a>" * 21, "more than 20 levels"),
    ],
)
def test_a_table_that_cannot_be_used_is_refused_with_the_cause(table, cause):
    with pytest.raises(UserError, match=cause):
        filed(table)


def test_folders_are_categories_and_a_copy_in_a_second_folder_is_in_both():
    files = {"all/Sport/Chess/a.txt": b"Chess is old.", "all/Games/a.txt": b"Chess is old.", "all/b.txt": b"Loose."}
    items = list(read_documents([File(*each) for each in files.items()], {}))
    found = by_folder(*([each for each in items if isinstance(each, kind)] for kind in (Document, Skipped)))
    assert {node.id: set(node.documents) for node in found.nodes} == {
        "Games": {0},
        "Sport": set(),
        "Sport > Chess": {0},
    }
    assert "all/b.txt" in found.warnings[0]
