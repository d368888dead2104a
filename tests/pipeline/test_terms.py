import math

import pytest

from pipeline.corpus.corpus import analyse_corpus
from pipeline.corpus.documents import Document
from pipeline.corpus.readers.term_lists import read_term_list
from pipeline.embeddings import embed
from pipeline.errors import UserError
from pipeline.terms.extraction import extract_terms
from pipeline.terms.keys import term_key
from pipeline.terms.listing import list_terms
from pipeline.terms.ranking import cohesion, consensus, pertinence
from tests.files import workbook


def extracted(text):
    return extract_terms(analyse_corpus([Document("a", text)]))


@pytest.mark.parametrize(
    "variants",
    [
        ("sea lion", "Sea-Lions"), ("tumour", "tumors"), ("mouse", "mice"), ("larva", "larvae"), ("leaf", "leaves"),
        ("Crohn's disease", "Crohn disease"), ("crème brûlée", "creme brulee"), ("ratite", "ratites"),
    ],
)  # fmt: skip
def test_variants_share_a_key(variants):
    assert term_key(variants[0]) == term_key(variants[1])


@pytest.mark.parametrize("pair", [("AIDS", "aid"), ("C++", "C"), ("building", "build"), ("bass", "bas")])
def test_different_terms_keep_different_keys(pair):
    assert term_key(pair[0]) != term_key(pair[1])


def test_the_three_measures_follow_their_formulas():
    assert consensus([1, 1, 2]) == pytest.approx(1.5 * math.log(2))
    assert cohesion(10, [10, 30]) == pytest.approx(2 * 10 * math.log(10) / 40)
    assert pertinence(1e-3, 1e-8) == 1 > pertinence(1e-3, 1e-4) > pertinence(1e-3, 1e-3)


def test_plurals_spellings_and_abbreviations_are_counted_as_one_term():
    extraction = extracted(
        "A brain tumour is rare. Most brain tumors grow slowly. Two brain tumors were seen.\n"
        "Doctors use magnetic resonance imaging (MRI). The MRI takes an hour. We repeated the MRI."
    )
    assert extraction.usages["brain tumor"].frequency == 3
    assert extraction.usages["magnetic resonance imaging"].frequency == 4
    assert extraction.variants("magnetic resonance imaging", "magnetic resonance imaging") == ("MRI",)


def test_domain_terms_outrank_everyday_words_and_names_are_no_terms():
    extraction = extracted("\n".join(f"In year {n} people in France saw an important mustelid." for n in range(9)))
    keys = [term.key for term in extraction.ranked]
    assert keys[0] == "mustelid"
    assert not {"france", "important mustelid"} & set(keys)


def test_a_repeated_phrase_is_counted_as_it_stands_each_time():
    usage = extracted("We saw a Labrador.\nWe saw a Labrador.\nWe saw the Labrador.").usages["labrador"]
    assert (usage.frequency, usage.alone, usage.counted, len(set(usage.units))) == (3, 3, 2, 3)


def test_a_heading_that_runs_into_its_sentence_makes_no_doubled_term():
    usages = extracted(
        "It hurts. Surgery Surgery is an option. Gene Therapy Gene therapy is new. We ate the mahi mahi."
    ).usages
    assert not {"surgery surgery", "gene therapy gene therapy", "therapy gene therapy"} & usages.keys()
    assert [usages[key].alone for key in ("surgery", "gene therapy", "mahi mahi")] == [1, 1, 1]


def test_the_listing_puts_a_rare_word_from_another_domain_below_a_commoner_one_of_this_one():
    nouns = ["subparagraph", "otter", "weasel", "badger", "ferret", "marten"]
    extraction = extracted("\n".join(f"They saw the {noun} again." for noun in nouns * 3))
    assert extraction.ranked[0].key == "subparagraph"
    scores = {term.key: score for score, term in list_terms(extraction, embed)}
    assert 1 == max(scores.values()) >= scores["otter"] > scores["subparagraph"]


def test_a_text_without_nouns_lists_no_terms():
    assert list_terms(extracted("It is."), embed) == []


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("t.txt", b"sea lion\n46,xy dysgenesis\n"),
        ("t.txt", "Terms\r\n\r\n- sea lion \r\n- 46,xy dysgenesis".encode("utf-16")),
        ("t.csv", b'id;Term\n1;sea lion\n2;"46,xy dysgenesis"\n'),
        ("t.csv", b'sea lion\n"46,xy dysgenesis"\n'),
        ("t.xlsx", workbook([["My list"], [], ["Term", "Note"], ["sea lion", "x"], ["46,xy dysgenesis"]])),
    ],
    ids=range(5),
)
def test_a_term_list_reads_the_same_however_it_was_saved(name, data):
    assert read_term_list(name, data) == ["sea lion", "46,xy dysgenesis"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [("t.txt", b"\n", "no terms"), ("t.csv", b"a,b\nc,d\n", "several columns"), ("t.txt", b"a, b, c", "one line")],
)
def test_an_unclear_term_list_is_refused(name, data, cause):
    with pytest.raises(UserError, match=cause):
        read_term_list(name, data)
