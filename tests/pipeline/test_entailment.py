import numpy as np
import pytest

from pipeline.corpus import parsing
from pipeline.corpus.corpus import analyse_corpus
from pipeline.corpus.documents import Document
from pipeline.entailment.anchors import find_anchor_sets
from pipeline.entailment.index import MENTION, PATH, PLACE, Index
from pipeline.entailment.indexing import index_corpus
from pipeline.entailment.learning import learn_templates
from pipeline.entailment.paths import find_paths
from pipeline.entailment.pivots import checked_verb, pivot_template, suggest_pivots
from pipeline.errors import UserError
from tests import facts


def corpus_of(*texts):
    return analyse_corpus([Document(str(number), text) for number, text in enumerate(texts)])


def links(text):
    [sentence] = corpus_of(text).sentences
    [tree] = parsing.parse([sentence])
    return {(sentence.key(each.x), each.key, sentence.key(each.y)) for each in find_paths(sentence, tree)}


@pytest.fixture(scope="module")
def index():
    return index_corpus(corpus_of(facts.TEXT))


@pytest.mark.parametrize(
    "text",
    [
        "The virus causes a fever.",
        "The fever is caused by a virus.",
        "She had a fever caused by a virus.",
        "It is a virus that causes a fever.",
        "The virus enters the blood and causes a fever.",
        "The virus causes a rash and a fever.",
        "The virus causes symptoms such as fever.",
        "The virus causes a type of fever.",
    ],
)
def test_one_fact_has_one_path_whatever_its_voice_or_clause(text):
    assert ("virus", "X cause Y", "fever") in links(text)


@pytest.mark.parametrize("text", ["The virus does not cause a fever.", "The virus causes no fever."])
def test_a_negated_clause_has_no_path(text):
    assert links(text) == set()


def test_a_verb_keeps_the_object_that_the_path_passes_by():
    keys = {key for x, key, y in links("The liver plays a role in digestion.") if (x, y) == ("liver", "digestion")}
    assert keys == {"X play role in Y"}


def test_templates_keep_the_order_of_their_slots(index):
    learned = learn_templates(index, "X cause Y")
    assert {(each.wording, each.anchor_sets, each.sentences) for each in learned.templates} == {
        ("X lead to Y", 4, 4),
        ("Y result from X", 4, 4),
    }
    for each in (statement for template in learned.templates for statement in template.statements[:4]):
        marked = each.text[slice(*each.x_span)].capitalize(), each.text[slice(*each.y_span)]
        assert marked in facts.FACTS
        assert facts.TEXT.splitlines()[each.paragraph - 1] == each.text


def test_a_repeated_sentence_counts_once(index):
    twice = index_corpus(corpus_of(facts.TEXT, f"{facts.TEXT}\nThat is all."))
    assert learn_templates(twice, "X cause Y").survivors == learn_templates(index, "X cause Y").survivors


def test_the_counts_show_where_the_candidates_were_lost(index):
    assert list(learn_templates(index, "X cause Y").survivors.values()) == [6, 6, 6, 5, 5, 2, 2, 2, 2, 2]
    assert set(learn_templates(index, "X zorble Y").survivors.values()) == {0}


def test_a_template_grows_by_the_words_that_all_its_sentences_share():
    more = "\n".join(f"{x} is a major cause of {y}." for x, y in facts.FACTS)
    learned = learn_templates(index_corpus(corpus_of(facts.TEXT, more)), "X cause Y")
    assert {each.key: each.wording for each in learned.templates}["X be cause of Y"] == "X be major cause of Y"


@pytest.mark.parametrize(
    ("together", "with_context", "expected"),
    [(1, 0, []), (2, 0, [(None, 2)]), (15, 0, [(None, 15)]), (16, 0, []), (16, 3, [(2, 3)])],
)
def test_an_anchor_set_recurs_without_the_pivot_and_a_loose_one_needs_a_context(together, with_context, expected):
    mentions = [(number, phrase) for number in range(together) for phrase in (0, 1)]
    mentions += [(number, 2) for number in range(with_context)]
    paths = np.zeros(1, PATH)
    paths["y"] = 1
    index = Index([], [""] * 100, list("xyc"), ["X cause Y"], np.zeros(100, PLACE), np.array(mentions, MENTION), paths)
    assert [(each.context, each.frequency) for each in find_anchor_sets(index, paths)[0]] == expected


@pytest.mark.parametrize(
    ("typed", "template"),
    [
        ("Causes", "X cause Y"),
        ("is caused by", "X cause Y"),
        ("is a cause of", "X be cause of Y"),
        ("lead", "X lead to Y"),
        ("X leads to Y", "X lead to Y"),
    ],
)
def test_a_verb_is_taken_in_any_form(index, typed, template):
    assert pivot_template(index, checked_verb(typed)) == template


@pytest.mark.parametrize("typed", ["", "42", "<b>", "one two three four five", "x" * 100])
def test_what_is_no_verb_is_refused(typed):
    with pytest.raises(UserError, match="is not a verb"):
        checked_verb(typed)


def test_the_verbs_that_link_most_pairs_are_suggested(index):
    assert [(each.verb, each.pairs) for each in suggest_pivots(index, 2)] == [("cause", 6), ("lead to", 6)]


def test_a_corpus_with_nothing_to_parse_has_an_empty_index():
    empty = Index.from_bytes(index_corpus(corpus_of("Hello there.")).to_bytes())
    assert (suggest_pivots(empty), learn_templates(empty, pivot_template(empty, "cause")).templates) == ([], [])
