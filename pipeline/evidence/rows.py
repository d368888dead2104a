"""Deciding, for given pairs of a term and a sentence, whether the one defines the other."""

from collections import defaultdict
from collections.abc import Sequence

from pipeline.corpus.corpus import analyse_corpus
from pipeline.corpus.documents import Document
from pipeline.corpus.mentions import TermFinder
from pipeline.corpus.readers.characters import one_line
from pipeline.corpus.sentences import Sentence
from pipeline.evidence.definitions import hypernyms_of
from pipeline.evidence.lattices import Model
from pipeline.evidence.patterns import copular_genus
from pipeline.progress import Progress, silent
from pipeline.terms.keys import term_key
from pipeline.terms.vague import without_vague_modifiers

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

    The lattices decide first. A plain "is a" that they miss counts too, as it does for the method `combined`.
    """
    finder = TermFinder([term_key(term)], {})
    for sentence in sentences:
        spans = hypernyms_of(finder, sentence, model)
        if not spans and (
            genus := next(filter(None, (copular_genus(sentence, s) for _, s in finder.find(sentence))), None)
        ):
            spans = [without_vague_modifiers(sentence, genus)]
        if spans is not None:
            return [sentence.text(span) for span in spans]
    return None
