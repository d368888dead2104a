from functools import cache, partial

import pytest

from pipeline.corpus.corpus import analyse_corpus
from pipeline.corpus.documents import Document
from pipeline.learning import learn
from pipeline.proposal import Method, Origin, Settings, Terminology
from pipeline.web import lookup
from pipeline.web.connection import Connection
from pipeline.web.wiki import Wiki
from tests.wikis import TERMS, TEXT, real_wiki


@cache
def corpus():
    return analyse_corpus([Document("zoo", TEXT)])


def learned(method=Method.ONTOLEARN, only=True, struck=(), **settings):
    terminology = Terminology(tuple(TERMS), ("animal",), frozenset(struck), only_given=only)
    look_up = partial(lookup.look_up, Wiki(Connection(real_wiki())), set())
    return learn(corpus(), terminology, Settings(method, **settings), look_up=look_up)


def edges(proposal):
    return {(term.key, each.parent) for term in proposal.terms for each in term.parents}


def titles(proposal):
    return {each.credit.title for each in proposal.pages}


@pytest.mark.parametrize("method", [Method.COMBINED, Method.ONTOLEARN])
def test_a_chain_is_closed_through_a_new_hypernym_and_each_link_quotes_its_page(method):
    proposal = learned(method, only=False)
    chain = {("stoat", "mustelid"): "Stoat", ("mustelid", "mammal"): "Mustelid", ("mammal", "animal"): "Mammal"}
    assert edges(proposal) >= chain.keys()
    documents = [*corpus().documents, *proposal.pages]
    for each in (each for each in proposal.evidence if (each.child, each.parent) in chain):
        page = documents[each.quotation.document]
        assert page.credit.title == chain.pop((each.child, each.parent))
        assert page.text[slice(*each.quotation.hypernym)] == each.parent
    assert not chain


def test_leads_give_no_terms_but_hypernyms():
    own = learn(corpus(), Terminology(tuple(TERMS), ("animal",)), Settings())
    new = {each.key: each.origin for each in learned(Method.COMBINED, only=False).terms}
    assert {key: new[key] for key in new.keys() - {each.key for each in own.terms}} == {"mustelid": Origin.HYPERNYM}


def test_each_term_gets_the_page_of_its_sense_and_no_namesakes():
    proposal = learned()
    assert titles(proposal) == {"Stoat", "Mustelid", "Mammal", "Cougar", "Snowy Owl", "Crane (bird)", "Turkey (bird)"}
    assert edges(proposal) >= {("crane", "bird"), ("turkey", "bird"), ("puma", "mammal"), ("snowy owl", "bird")}
    assert not {each.child for each in proposal.evidence} & {"ferret", "kit", "wombat"}


@pytest.mark.parametrize("options", [{"iterations": 1}, {"struck": ["mustelid"]}, {"method": Method.METRIC}])
def test_a_hypernym_that_the_run_cannot_use_is_not_looked_up(options):
    assert titles(learned(**options)) & {"Stoat", "Mustelid"} == {"Stoat"}


def test_terms_beyond_the_limit_cost_a_warning(monkeypatch):
    monkeypatch.setattr(lookup, "MOST_TERMS", 3)
    proposal = learned()
    assert titles(proposal) == {"Crane (bird)"}
    assert proposal.warning == "A run looks up 3 terms at most, which left out 9."
