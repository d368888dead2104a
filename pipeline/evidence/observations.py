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
from pipeline.evidence.definitions import Definition
from pipeline.evidence.statements import Mention, Statements, read_statements
from pipeline.matrices import Table, best, scaled, shares, table
from pipeline.proposal import Relation
from pipeline.terms.keys import term_key

_OPENING_MENTIONS = 25


@dataclass(frozen=True)
class Observations:
    """A sentence that the corpus repeats is in `mentioning` once."""

    said: Statements
    # The sentences that mention a term, each with its mentions.
    mentioning: list[tuple[Sentence, list[Mention]]]
    # Terms by those sentences, by their paragraphs, and by documents.
    in_sentences: Table
    in_paragraphs: Table
    in_documents: Table
    in_openings: Table
    titles: Table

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
    mentioning = [(sentence, found[id(sentence)]) for sentence in corpus.distinct if id(sentence) in found]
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
    paragraphs: dict[tuple[int, int], int] = {}
    in_paragraphs = {
        (term, paragraphs.setdefault((sentence.document, sentence.paragraph), len(paragraphs)), 1)
        for sentence, spans in mentioning
        for _, term in spans
    }
    size, documents = len(keys), len(corpus.documents)
    return Observations(
        read_statements(index, mentioning, definitions, relation, corpus.model),
        mentioning,
        table({(term, n, 1) for n, (_, spans) in enumerate(mentioning) for _, term in spans}, size, len(mentioning)),
        table(in_paragraphs, size, len(paragraphs)),
        table(((term, n, 1) for n, terms in by_document.items() for term in terms), size, documents),
        table(openings, size, documents),
        table(titles, size, documents),
    )
