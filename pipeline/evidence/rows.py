"""Deciding, for given pairs of a term and a sentence, whether the one defines the other."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pipeline.corpus.corpus import analyse_corpus
from pipeline.corpus.documents import Document
from pipeline.corpus.mentions import TermFinder
from pipeline.corpus.readers.characters import one_line
from pipeline.corpus.sentences import Sentence
from pipeline.evidence.copula import copular_genus
from pipeline.evidence.definitions import hypernyms_of
from pipeline.evidence.lattices import Model
from pipeline.progress import Progress, silent
from pipeline.terms.keys import term_key

_TEXTS_PER_DOCUMENT = 200


def analyse_texts(texts: Sequence[str], spacy_model: str = "", progress: Progress = silent) -> list[list[Sentence]]:
    """The sentences of each short text. Many go into one document, because the tagger is slow on small batches."""
    batches = [texts[start : start + _TEXTS_PER_DOCUMENT] for start in range(0, len(texts), _TEXTS_PER_DOCUMENT)]
    documents = [Document("", "\n".join(map(one_line, batch))) for batch in batches]
    found: dict[int, list[Sentence]] = defaultdict(list)
    for sentence in analyse_corpus(documents, spacy_model, progress=progress).sentences:
        line = documents[sentence.document].text.count("\n", 0, sentence.offsets[0, 0])
        found[sentence.document * _TEXTS_PER_DOCUMENT + line].append(sentence)
    return [found[index] for index in range(len(texts))]


def defining_hypernyms(term: str, sentences: list[Sentence], model: Model) -> list[str] | None:
    """The hypernyms from the first sentence that defines the term, or None if none does.

    A sentence counts if it plainly says what the term is, or if the lattices match it.
    """
    finder = TermFinder([term_key(term)], {})
    for sentence in _rejoined(sentences):
        spans = hypernyms_of(finder, sentence, model)
        if genus := next(filter(None, (copular_genus(sentence, span) for _, span in finder.find(sentence))), None):
            spans = [genus, *(span for span in spans or () if span[0] >= genus[1])]
        if spans is not None:
            return [sentence.text(span) for span in spans]
    return None


def _rejoined(sentences: list[Sentence]) -> list[Sentence]:
    """An abbreviation in brackets, as in "(syn. Amygdalus)", ends no sentence."""
    whole: list[Sentence] = []
    for each in sentences:
        if whole and whole[-1].words.count("(") > whole[-1].words.count(")"):
            last = whole.pop()
            words, keys, tags = last.words + each.words, last.keys + each.keys, last.tags + each.tags
            each = replace(last, words=words, keys=keys, tags=tags, offsets=np.vstack([last.offsets, each.offsets]))
        whole.append(each)
    return whole
