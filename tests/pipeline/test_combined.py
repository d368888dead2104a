import numpy as np
import pytest

from pipeline.corpus.corpus import analyse_corpus
from pipeline.corpus.documents import Document
from pipeline.corpus.parsing import parse
from pipeline.embeddings import embed
from pipeline.errors import UserError
from pipeline.evidence.parsed import parsed_hits
from pipeline.evidence.patterns import STATING, Kind, find_hits
from pipeline.evidence.rows import analyse_texts
from pipeline.learning import learn
from pipeline.matrices import Table, best_of_product, nearest
from pipeline.proposal import Basis, Recovery, Relation, Settings, Terminology
from pipeline.ranking.fitting import Lesson, fit_network
from pipeline.ranking.network import Network, mean_chances
from tests import animals
from tests.pipeline.test_learning import GIVEN, edges


def learned(text=animals.TEXT, terminology=GIVEN, **settings):
    return learn(analyse_corpus([Document("a", text)]), terminology, Settings(**settings))


def hits(text, kinds=STATING[Relation.IS_A]):
    [[sentence]] = analyse_texts([text])
    found = (hit for hit in find_hits(sentence, []) if hit.kind in kinds)
    return {(sentence.keys[hit.lower[1] - 1], sentence.keys[hit.upper[1] - 1]) for hit in found}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("They hunt rodents, such as rats and voles.", {("rat", "rodent"), ("vole", "rodent")}),
        ("Owls, hawks and other birds nest here.", {("owl", "bird"), ("hawk", "bird")}),
        ("Rats and voles are small, shy rodents.", {("rat", "rodent"), ("vole", "rodent")}),
        ("Tulips are a genus of hardy plants.", {("tulip", "plant")}),
        ("He kept the ferret, a small hunter, in a box.", {("ferret", "hunter")}),
        ("The body makes a hormone called insulin.", {("insulin", "hormone")}),
        ("It makes lymphocytes (a type of blood cell).", {("lymphocyte", "cell")}),
        ("The whale is not a fish.", set()),
        ("The whale may be a fish.", set()),
        ("The whale was once a fish.", set()),
        ("Some birds are swimmers.", set()),
        ("The whale is a fish?", set()),
    ],
)
def test_patterns_find_what_is_stated_and_nothing_denied_or_hedged(text, expected):
    assert hits(text) == expected


def test_lists_give_siblings_and_other_names_give_synonyms():
    assert hits("We saw rats, voles and mice.", [Kind.SIBLING]) == {
        ("rat", "vole"),
        ("rat", "mouse"),
        ("vole", "mouse"),
    }
    assert hits("The puma, also called the cougar, hunts deer.", [Kind.SYNONYM]) == {("puma", "cougar")}


def test_plain_definitions_hold_even_in_a_tiny_corpus():
    assert edges(learned()) >= animals.EDGES
    assert ("guinea pig", "pig") not in edges(learned())


def test_an_example_places_a_term_that_has_no_definition_and_is_quoted():
    text = animals.TEXT + "\nFarmers dislike mammals such as wombats and pigs. Wombats and other mammals dig."
    proposal = learned(text)
    [parent] = next(term for term in proposal.terms if term.key == "wombat").parents
    assert (parent.parent, parent.basis) == ("mammal", Basis.PATTERN)
    quotation = next(each.quotation for each in proposal.evidence if each.child == "wombat")
    assert [text[slice(*span)] for span in (quotation.term, quotation.hypernym)] == ["wombats", "mammals"]


def test_a_second_parent_with_its_own_definition_is_kept_unless_a_tree_is_wanted():
    text = animals.TEXT + "\nThe ferret is a pet that needs much play. A pet is an animal kept at home."
    terminology = Terminology((*animals.TERMS, "pet"), ("animal",), only_given=True)
    assert {("ferret", "mustelid"), ("ferret", "pet")} <= edges(learned(text, terminology))
    assert all(len(term.parents) <= 1 for term in learned(text, terminology, recovery=Recovery.TREE).terms)


def test_from_scratch_every_edge_has_a_sentence_or_a_head_word():
    proposal = learned(terminology=Terminology())
    bases = {each.basis for term in proposal.terms for each in term.parents}
    assert Basis.DEFINITION in bases
    assert bases <= {Basis.DEFINITION, Basis.PATTERN, Basis.HEAD_WORD}


@pytest.mark.parametrize(
    ("terms", "roots"), [(("quagga",), ()), (("animal",), ("animal",)), (("quagga", "okapi"), ("beast", "plant"))]
)
def test_very_few_terms_that_no_document_mentions_are_kept(terms, roots):
    proposal = learned(terminology=Terminology(terms, roots, only_given=True))
    assert {term.key for term in proposal.terms if term.in_taxonomy} == {*terms, *roots}


def test_embeddings_put_like_meanings_close_and_a_wrong_folder_is_named(tmp_path):
    vectors = embed(["dog", "carburettor", "puppy", ""])
    assert nearest(vectors, vectors, 1).nonzero()[1][0] == 2
    assert not vectors[3].any()
    with pytest.raises(UserError, match="TAXOAPP_EMBEDDING_MODEL"):
        embed(["dog"], str(tmp_path))


def test_a_product_made_in_blocks_keeps_the_best_of_each_row():
    left, right = np.random.default_rng(0).random((1200, 5)), np.random.default_rng(1).random((5, 9))
    whole = left @ right
    expected = np.where(whole >= np.sort(whole)[:, -2:-1], whole, 0)
    assert best_of_product(Table(left), Table(right), 2).toarray() == pytest.approx(expected)


def test_the_network_learns_which_feature_marks_the_parent_and_survives_being_stored():
    chance, children = np.random.default_rng(0), np.repeat(np.arange(100), 5)
    is_parent = np.tile(np.arange(5), 100) == chance.integers(5, size=100)[children]
    features = {"signal": is_parent + chance.normal(0, 0.1, 500), "noise": chance.normal(size=500)}
    network = Network.from_plain(fit_network([Lesson(features, children, is_parent, is_parent)], 0).to_plain())
    parent, ancestor = mean_chances([network], features, children)
    assert ((parent > 0.5) == is_parent).all()
    assert ((ancestor > 0.5) == is_parent).all()


def test_the_head_word_of_a_root_does_not_become_a_rival_top():
    proposal = learned(terminology=Terminology(roots=("wild mammal",)))
    assert {"mammal", "mustelid"} & {term.key for term in proposal.terms} == {"mustelid"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "In many old tales of war the sling and the bow are feared weapons.",
            {("sling", "weapon"), ("bow", "weapon")},
        ),
        ("They fear the stoat, which is one of the fiercest species of mustelid.", {("stoat", "mustelid")}),
        ("By most authors the panda is classified as a bear.", {("panda", "bear")}),
        ("Such a tumour is called a sarcoma.", {("sarcoma", "tumor")}),
        ("They say that the whale is not a fish.", set()),
        ("The panda could be classified as a raccoon.", set()),
        ("The panda was formerly considered a raccoon.", set()),
    ],
)
def test_the_parse_finds_definitions_past_asides_and_none_that_is_denied(text, expected):
    [[sentence]] = analyse_texts([text])
    [tree] = parse([sentence])
    assert {
        (sentence.key(hit.lower), sentence.keys[hit.upper[1] - 1]) for hit in parsed_hits(sentence, tree)
    } == expected


def test_a_family_is_a_kind_and_a_name_in_brackets_shares_the_definition():
    found = hits("The siskin (Spinus spinus) is a bird in the finch family.")
    assert found == {(name, kind) for name in ("siskin", "spinus") for kind in ("bird", "finch")}


@pytest.mark.parametrize(
    "text", ["The eye consists of the lens.", "The lens is a part of the eye.", "The eye's lens is clear."]
)
def test_patterns_find_parts(text):
    assert hits(text, STATING[Relation.PART_OF]) >= {("lens", "eye")}
    assert ("lens", "eye") not in hits(text)


def test_what_one_thing_is_a_group_of_is_not_its_kind():
    text = "A flock is a group of birds that fly together. Waders are a group of birds that wade."
    proposal = learned(text, Terminology(("flock", "wader", "bird"), only_given=True))
    assert {(each.child, each.parent) for each in proposal.evidence} == {("wader", "bird")}


def test_among_extracted_terms_no_branch_is_put_under_a_top_concept_on_a_guess():
    kinds = ["yeast", "fungus"], ["mould", "fungus"], ["truffle", "fungus"]
    text = animals.TEXT + "".join(
        f"\nThe {child} is a {parent} that grows. We like the {child}." for child, parent in kinds
    )
    names = [
        f"{name} is an animal that moves." for name in ("A cat", "A dog", "A cow", "A hen", "A fox", "A yak", "A ram")
    ]
    terms = {each.key: each for each in learned("\n".join([text, *names]), Terminology(roots=("animal",))).terms}
    assert [each.parent for each in terms["yeast"].parents] == ["fungus"]
    [guess] = [each for each in terms["fungus"].candidates if each.parent == "animal"]
    assert (guess.chosen, guess.confidence < 0.5) == (False, True)
