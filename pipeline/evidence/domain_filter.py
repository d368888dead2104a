"""Keeping the definitions that belong to the domain (Velardi, Faralli and Navigli 2013, section 3.3)."""

from collections.abc import Iterable, Set

from pipeline.corpus.sentences import NOUNS, Sentence
from pipeline.evidence.definitions import Definition
from pipeline.terms.vague import CLASSIFIERS, RELATIONS


def domain_words(terms: Iterable[str]) -> frozenset[str]:
    """The words of the domain's terms, given as keys."""
    return frozenset(word for term in terms for word in term.split())


def domain_weight(definition: Definition, domain: Set[str]) -> float:
    """|B ∩ D| / |B|, where B is the definition's nouns.

    The defined term is left out of B, or every definition of a domain term would get a free hit. So are names and
    words such as "type", which belong to no domain.
    """
    sentence = definition.sentence
    in_hypernym = {place for span in definition.hypernyms for place in range(*span)}
    bag = {
        word
        for place, (key, tag) in enumerate(zip(sentence.keys, sentence.tags, strict=True))
        if place not in range(*definition.term) and tag in (NOUNS if place in in_hypernym else "NS")
        for word in key.split()
    }
    return _share(bag, domain)


def passage_weight(sentences: Iterable[Sentence], subject: Set[str], domain: Set[str]) -> float:
    """The same for the nouns of several sentences, without the words of their subject."""
    nouns = (key for each in sentences for key, tag in zip(each.keys, each.tags, strict=True) if tag in "NS")
    return _share(domain_words(nouns) - subject, domain)


def _share(words: Set[str], domain: Set[str]) -> float:
    bag = words - CLASSIFIERS - RELATIONS
    return len(bag & domain) / len(bag) if bag else 0.0
