"""A corpus's definitions, from its sentences and its glossaries."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

import numpy as np

from pipeline.corpus.corpus import Corpus
from pipeline.corpus.documents import ENTRY_SEPARATOR
from pipeline.corpus.mentions import TermFinder
from pipeline.corpus.sentences import NOUNS, PLURALS, Sentence, Span
from pipeline.evidence.genus import genus_from, names_members
from pipeline.evidence.lattices import Model
from pipeline.evidence.matching import Reading
from pipeline.progress import Progress, Stage, silent
from pipeline.terms.vague import is_vague

# "Some birds are swimmers" and "this bird is a swimmer" define no bird.
_GENERIC_DETERMINERS = frozenset({"a", "an", "the", "all", "every"})
_NAMING_WORDS = frozenset({"term", "word", "name"})


class Source(StrEnum):
    SENTENCE = "definition"
    GLOSSARY = "glossary"
    # Of a page that was looked up, and has passed the domain filter.
    LEAD = "lead"


@dataclass(frozen=True)
class Definition:
    """`sentence` defines the term with this key, which it names at `term`. It may give no usable hypernym."""

    key: str
    sentence: Sentence
    term: Span
    hypernyms: list[Span]
    source: Source


def find_definitions(
    corpus: Corpus, known: TermFinder, abbreviations: Mapping[str, str], model: Model, progress: Progress = silent
) -> list[Definition]:
    """Definitions of any noun phrase or known term. A sentence that the corpus repeats counts once."""
    found: dict[tuple[str, str], Definition] = {}
    paragraph = None
    for count, sentence in enumerate(corpus.distinct):
        if count % 5000 == 0:
            progress(Stage.DEFINITIONS, count / len(corpus.distinct))
        document = corpus.documents[sentence.document]
        if not document.is_glossary:
            source, defined = Source.SENTENCE, _defined_in(sentence, known, model)
        elif paragraph != (sentence.document, sentence.paragraph):
            source, defined = Source.GLOSSARY, _entry(sentence, document.text)
        else:
            continue
        paragraph = sentence.document, sentence.paragraph
        for span, hypernyms in defined:
            key = abbreviations.get(sentence.text(span)) or sentence.key(span)
            found.setdefault((key, " ".join(sentence.words)), Definition(key, sentence, span, hypernyms, source))
    return _without_back_references([definition for definition in found.values() if definition.key])


def hypernyms_of(term: TermFinder, sentence: Sentence, model: Model) -> list[Span] | None:
    """The term's hypernyms if the sentence defines it, or else None."""
    reading = Reading(sentence, model)
    spans = (span for _, span in term.find(sentence) if _is_whole_subject(sentence, span))
    return next((found for span in spans if (found := reading.hypernyms(span)) is not None), None)


def _defined_in(sentence: Sentence, known: TermFinder, model: Model) -> Iterator[tuple[Span, list[Span]]]:
    reading = Reading(sentence, model)
    if not reading.predicates:
        return
    mentions = [span for _, span in known.find(sentence)]
    phrases = [
        span
        for span in map(partial(_named, sentence), sentence.noun_phrases())
        if not any(start <= span[0] and span[1] <= end for start, end in mentions)
        and not any(is_vague(sentence, place) for place in range(span[0], span[1] - 1))
    ]
    for span in mentions + phrases:
        if _is_whole_subject(sentence, span) and (hypernyms := reading.hypernyms(span)):
            yield span, [each for each in hypernyms if not names_members(sentence, span, each)]


def _without_back_references(definitions: list[Definition]) -> list[Definition]:
    """In "the disease is a sarcoma", the subject is whichever disease the text is about.

    Such a subject shows itself by being the hypernym of more terms than its own supposed hypernym is.
    """
    pairs = {(each.key, each.sentence.keys[end - 1]) for each in definitions for _, end in each.hypernyms}
    breadth = Counter(head for _, head in pairs)

    def refers_back(each: Definition) -> bool:
        sentence, (start, end) = each.sentence, each.term
        is_plural = sentence.tags[end - 1] in PLURALS and start <= 1
        if each.source is Source.GLOSSARY or is_plural or sentence.keys[start - 1 : start] in (["a"], ["an"]):
            return False
        return breadth[each.key] > max([2, *(breadth[sentence.keys[end - 1]] for _, end in each.hypernyms)])

    return [each for each in definitions if not refers_back(each)]


def _named(sentence: Sentence, phrase: Span) -> Span:
    """In "the term tissue", the term is "tissue"."""
    start, end = phrase
    return (start + 1, end) if end - start > 1 and sentence.keys[start] in _NAMING_WORDS else phrase


def _is_whole_subject(sentence: Sentence, span: Span) -> bool:
    """Lattices allow modifiers round the term, but "the African elephant is…" does not define "elephant"."""
    start, end = span
    before, after = sentence.tags[start - 1 : start], sentence.tags[end : end + 1]
    if (after and after in NOUNS + "I'") or sentence.words[start - 1 : start] == [")"]:
        return False
    if not before or sentence.keys[start - 1] in _NAMING_WORDS:
        return True
    if before == "D":
        return sentence.keys[start - 1] in _GENERIC_DETERMINERS and (start < 2 or sentence.tags[start - 2] != "I")
    return before not in NOUNS + "JKGEI9'"


def _entry(sentence: Sentence, text: str) -> Iterator[tuple[Span, list[Span]]]:
    """A glossary entry is a definition by its place. It reads "small mammal…" or "A ferret is a small mammal…"."""
    separator = text.find(ENTRY_SEPARATOR, sentence.offsets[0, 0], sentence.offsets[-1, 1])
    if separator < 0:
        return
    end = int(np.searchsorted(sentence.offsets[:, 0], separator))
    start = int(np.searchsorted(sentence.offsets[:, 0], separator + len(ENTRY_SEPARATOR)))
    term = 0, sentence.words.index("(") if "(" in sentence.words[1:end] else end
    if not term[1]:
        return
    if sentence.words[start : start + 1] == ["("] and ")" in sentence.words[start:]:
        start = sentence.words.index(")", start) + 1
    for verb in range(start + 1, min(start + end + 3, len(sentence.words))):
        if sentence.words[verb] in ("is", "are") and sentence.key((start, verb)).endswith(sentence.key(term)):
            start = verb + 1
    genus = genus_from(sentence, start)
    yield term, [genus] if genus else []
