from dataclasses import replace
from types import SimpleNamespace

import pytest

from pipeline.corpus import analysis
from pipeline.corpus.caching import analysed
from pipeline.corpus.corpus import analyse_corpus
from pipeline.corpus.documents import Document
from pipeline.corpus.model import locate_model
from pipeline.errors import UserError
from pipeline.learning import learn
from pipeline.proposal import Basis, Method, Settings, Terminology
from tests import animals

GIVEN = Terminology(tuple(animals.TERMS), ("animal",), only_given=True)


def learned(text=animals.TEXT, terminology=GIVEN, is_glossary=False, **settings):
    return learn(
        analyse_corpus([Document("a", text, is_glossary)]), terminology, Settings(Method.ONTOLEARN, **settings)
    )


def edges(proposal):
    labels = {term.key: term.label for term in proposal.terms}
    return {(term.label, labels[each.parent]) for term in proposal.terms for each in term.parents}


def test_given_terms_are_placed_by_definitions_and_wording():
    assert edges(learned()) == animals.EDGES


def test_with_no_terms_given_it_finds_terms_and_a_top_concept():
    proposal = learned(terminology=Terminology())
    assert {("ferret", "mustelid"), ("mustelid", "mammal"), ("mammal", "animal")} <= edges(proposal)
    assert [term.label for term in proposal.terms if term.is_top] == ["animal"]


def test_an_unplaced_term_stays_with_context_and_five_candidates():
    wombat = next(term for term in learned().terms if term.key == "wombat")
    assert (wombat.in_taxonomy, wombat.parents) == (True, [])
    assert animals.TEXT[wombat.context.start : wombat.context.end] == "The wombat digs long burrows."
    assert len(wombat.candidates) >= 5


def test_a_quotation_marks_its_term_and_hypernym():
    quotation = next(each.quotation for each in learned().evidence if each.child == "ferret")
    spans = (quotation.start, quotation.end), quotation.term, quotation.hypernym
    assert [animals.TEXT[start:end] for start, end in spans] == [
        "The ferret is a domesticated mustelid that hunts rabbits.", "ferret", "mustelid",
    ]  # fmt: skip


def test_a_struck_term_is_neither_term_nor_hypernym():
    proposal = learned(terminology=replace(GIVEN, struck=frozenset({"mustelid"})))
    assert "mustelid" not in {term.key for term in proposal.terms}


def test_hypernyms_are_followed_for_the_given_number_of_rounds():
    ferret = Terminology(("ferret",), ("animal",), only_given=True)
    assert edges(learned(terminology=ferret, iterations=1, domain_threshold=0)) == {("ferret", "mustelid")}
    assert ("mammal", "animal") in edges(learned(terminology=ferret, iterations=3, domain_threshold=0))


def test_a_definition_from_another_domain_is_kept_only_as_a_rival():
    text = animals.TEXT + "\nThe wombat is a software tool for the analysis of spreadsheets and invoices."
    proposal = learned(text)
    [evidence] = [each for each in proposal.evidence if each.child == "wombat"]
    assert (evidence.basis, evidence.domain_weight) == (Basis.OFF_DOMAIN, 0)
    assert edges(proposal) == animals.EDGES
    assert ("wombat", "tool") in edges(learned(text, domain_threshold=0))


def test_glossary_entries_define_their_terms():
    text = "ferret: small mustelid that hunts\notter: An otter is a mustelid that swims.\nmustelid: a kind of mammal"
    proposal = learned(text, Terminology(), is_glossary=True)
    assert edges(proposal) == {("ferret", "mustelid"), ("otter", "mustelid"), ("mustelid", "mammal")}
    assert {each.basis for each in proposal.evidence} == {Basis.GLOSSARY}


def test_a_word_that_only_refers_back_is_not_defined():
    text = "Gout is a disease. Measles is a disease. Asthma is a disease. The disease is a sarcoma of the bone."
    assert ("disease", "sarcoma") not in edges(learned(text, Terminology(("disease", "sarcoma"))))


def test_text_with_no_terms_is_an_error():
    with pytest.raises(UserError, match="No terms"):
        learned("It is so.", Terminology())


def test_several_processes_analyse_as_one_does(monkeypatch):
    texts = {text: text for text in animals.TEXT.splitlines()}
    monkeypatch.setenv("TAXOAPP_PROCESSES", "2")
    shared = analysed(list(texts.items()), analysis.analyse, 10, "", None)
    assert list(shared) == list(analysis.analyse(locate_model(), texts).values())


def test_what_another_worker_has_analysed_meanwhile_is_not_analysed_again():
    def analyse(model, group):
        stored["c"] = b"theirs"
        return dict.fromkeys(group, b"ours")

    stored = {}
    cache = SimpleNamespace(fetch=lambda names: {n: stored[n] for n in names if n in stored}, store=stored.update)
    assert list(analysed([(name, "x") for name in "abc"], analyse, 1, "m", cache)) == [b"ours", b"ours", b"theirs"]


def test_a_glossary_term_keeps_its_long_form_and_one_with_no_definition_is_still_a_term():
    text = "PLC (programmable logic controller): computer that runs a machine\nrelay: —"
    terms = {term.label: term.variants for term in learned(text, Terminology(), is_glossary=True).terms}
    assert (terms["programmable logic controller"], terms["relay"]) == (("PLC",), ())
