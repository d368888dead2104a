"""All that the corpus shows of the terms, gathered into tables. Terms are numbered by their place in `keys`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

import numpy as np

from pipeline.corpus.corpus import Corpus
from pipeline.corpus.mentions import Mentions
from pipeline.corpus.sentences import Sentence
from pipeline.evidence.contexts import Words
from pipeline.evidence.definitions import Definition
from pipeline.evidence.statements import Mention, Statements, read_statements
from pipeline.matrices import Table, best, present, scaled, shares, table
from pipeline.proposal import Relation
from pipeline.terms.keys import term_key

_OPENING_MENTIONS = 25


@dataclass(frozen=True)
class Observations:
    """A sentence that the corpus repeats is a row of the sentence tables once."""

    said: Statements
    # The sentences that mention a term, each with its mentions.
    mentioning: list[tuple[Sentence, list[Mention]]]
    # Sentences by words, by paragraphs and by documents, and how far into its document each sentence starts.
    words: Words
    paragraphs: Table
    documents: Table
    words_before: np.ndarray
    # Terms by sentences, and then terms by documents.
    in_sentences: Table
    in_documents: Table
    in_openings: Table
    titles: Table

    @property
    def descriptions(self) -> list[str]:
        return self.said.descriptions

    @cached_property
    def in_paragraphs(self) -> Table:
        return present(self.in_sentences @ self.paragraphs)

    @cached_property
    def prominence(self) -> Table:
        """A term's count in a document, as a share of that of the document's commonest term."""
        return scaled(self.in_documents, columns=1 / np.maximum(self.in_documents.max(axis=0).toarray(), 1))

    @cached_property
    def about(self) -> Table:
        """The few documents that are about each term."""
        return shares(best(self.prominence.power(3) + 2 * self.titles, 5), prior=0.3)


def observe(
    corpus: Corpus, keys: Sequence[str], mentions: Mentions, definitions: Sequence[Definition], relation: Relation
) -> Observations:
    index = {key: number for number, key in enumerate(keys)}
    found: dict[int, list[Mention]] = defaultdict(list)
    for key in keys:
        for sentence, span in mentions.get(key, ()):
            found[id(sentence)].append((span, index[key]))
    by_document: dict[int, list[int]] = defaultdict(list)
    for sentence in corpus.sentences:
        if spans := found.get(id(sentence)):
            spans.sort()
            by_document[sentence.document] += [term for _, term in spans]
    distinct = corpus.distinct
    mentioning = [(sentence, found[id(sentence)]) for sentence in distinct if id(sentence) in found]
    openings = (
        (term, document, 1 / (1 + place) ** 0.5)
        for document, terms in by_document.items()
        for place, term in enumerate(list(dict.fromkeys(terms))[:_OPENING_MENTIONS])
    )
    titles = (
        (index[key], number, 1)
        for number, document in enumerate(corpus.documents)
        for key in {term_key(PurePosixPath(document.name).stem), term_key(document.text[:200].partition("\n")[0])}
        if key in index
    )
    in_sentences = ((term, row, 1) for row, each in enumerate(distinct) for _, term in found.get(id(each), ()))
    size, documents = len(keys), len(corpus.documents)
    document_of = np.array([each.document for each in distinct])
    _, paragraph_of = np.unique(document_of * 2**32 + [each.paragraph for each in distinct], return_inverse=True)
    before = np.cumsum([0, *(len(each.words) for each in distinct[:-1])])
    return Observations(
        read_statements(index, mentioning, definitions, relation, corpus.model),
        mentioning,
        Words([each.keys for each in distinct]),
        _one_in_each_row(paragraph_of, paragraph_of.max() + 1),
        _one_in_each_row(document_of, documents),
        before - before[np.searchsorted(document_of, document_of)],
        present(table(in_sentences, size, len(distinct))),
        table(((term, n, 1) for n, terms in by_document.items() for term in terms), size, documents),
        table(openings, size, documents),
        table(titles, size, documents),
    )


def _one_in_each_row(columns: np.ndarray, width: int) -> Table:
    return Table((np.ones(len(columns), np.float32), columns, np.arange(len(columns) + 1)), (len(columns), width))
