"""A run's result written straight to files, with no project."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from curation.formats.vocabulary import Concept, Edge, Label, Quote, Vocabulary, default_base_iri, mint_iri
from pipeline.corpus.documents import Document
from pipeline.proposal import Basis, Proposal, Relation

CANDIDATE_HEADER = ("child", "parent", "confidence", "basis")


def proposed_vocabulary(
    proposal: Proposal, relation: Relation, documents: Sequence[Document], title: str
) -> Vocabulary:
    base_iri = default_base_iri(title)
    quotes, documents = defaultdict(list), [*documents, *proposal.pages]
    for each in proposal.evidence:
        if each.basis is not Basis.OFF_DOMAIN:
            document = documents[each.quotation.document]
            text = document.text[each.quotation.start : each.quotation.end]
            quotes[each.child, each.parent].append(
                Quote(text, document.credit.citation if document.credit else document.name)
            )
    terms = [term for term in proposal.terms if term.in_taxonomy]
    iris = {term.key: mint_iri(base_iri, term.key) for term in terms}
    concepts = [
        Concept(iris[term.key], term.label, tuple(Label("alternative", text, "en") for text in term.variants))
        for term in terms
    ]
    edges = [
        Edge(
            iris[term.key],
            iris[each.parent],
            "proposed",
            each.confidence,
            tuple(quotes[term.key, each.parent]),
            relation=relation,
        )
        for term in terms
        for each in term.parents
    ]
    credits = {each.credit.citation: each.credit for each in documents if each.credit}
    return Vocabulary(base_iri, title, concepts, edges, credits=credits)


def candidate_rows(proposal: Proposal) -> Iterator[Sequence[object]]:
    labels = {term.key: term.label for term in proposal.terms}
    for term in proposal.terms:
        for each in term.candidates:
            yield term.label, labels[each.parent], each.confidence, each.basis
        if term.in_taxonomy and not term.candidates and not term.is_top:
            yield term.label, "", "", ""
