"""Whether a page's lead speaks of a term in the domain's sense (Velardi, Faralli and Navigli 2013, section 3.3).

The paper weighs the definition alone. That lets in "an English rock band" where the terms have rocks and bands, so the
lead as a whole is weighed too, and a page on something that is merely named so is refused.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pipeline.corpus.corpus import Corpus
from pipeline.corpus.mentions import TermFinder
from pipeline.corpus.sentences import Sentence
from pipeline.evidence.copula import copular_genus
from pipeline.evidence.definitions import Definition, Source, find_definitions
from pipeline.evidence.domain_filter import domain_weight, domain_words, passage_weight
from pipeline.evidence.genus import genus_at, names_members
from pipeline.evidence.lattices import shipped_model
from pipeline.start import Start
from pipeline.terms.keys import term_key
from pipeline.terms.ranking import general_frequency

_DEFINING_SENTENCES, _WEIGHED_SENTENCES = 3, 5
# The least weight of a lead, and of one that defines the term as a kind of another term or of a typical word.
_LEAD_WEIGHT, _ANCHORED_LEAD_WEIGHT = 0.6, 0.25
# How many times as often as English the corpus must have a word for it to be the domain's, and to be typical of it.
_OVERUSED, _TYPICAL = 2, 10
_COPULAS = frozenset({"is", "are", "was", "were"})
_PREDICATE = re.compile(r"D(?:[JKEGR9xC']*[NSPQ]+)+")
# What works, people, firms and places that borrow a word as their name are said to be.
_NAMESAKES = frozenset(
    """
    actor actress album band book brand character city comic company duo episode film footballer franchise hamlet
    magazine manufacturer movie municipality musician newspaper novel painter player politician rapper series ship
    singer single song studio submarine surname team town trio village wrestler writer
    """.split()
) | {"video game", "rock group", "pop group", "music group", "record label", "given name"}


@dataclass(frozen=True)
class Sense:
    """A lead that is in the domain. It need not define the term in a way that can be read."""

    weight: float
    definition: Definition | None


class Domain:
    """`words` are those of the terms and, since a small corpus gives few terms, those that the corpus overuses."""

    def __init__(self, start: Start, threshold: float) -> None:
        self._threshold = threshold
        terms = start.terms.keys() | start.roots.keys()
        counts, total = start.extraction.word_counts, start.extraction.words
        overuse = {word: count / total / general_frequency(word) for word, count in counts.items()}
        self.words = domain_words([*terms, *start.best]) | {e for e in overuse if overuse[e] > _OVERUSED}
        self._anchors = terms | {each for each in overuse if overuse[each] > _TYPICAL and counts[each] > 1}

    def sense(self, key: str, lead: Sequence[Sentence], corpus: Corpus) -> Sense | None:
        """`lead` starts with the page's title, which after a redirect is not the term."""
        title, *sentences = lead
        subject, opening = title.key((0, len(title.words))), replace(corpus, sentences=sentences[:_DEFINING_SENTENCES])
        definition = _definition(key, opening) or (_as_alias(key, _definition(subject, opening)))
        if not sentences or (subject != key and not definition) or _is_namesake(key, sentences[0]):
            return None
        weight = passage_weight(sentences[:_WEIGHED_SENTENCES], {*key.split(), *subject.split()}, self.words)
        if definition and self._is_anchored(definition):
            fits = weight >= _ANCHORED_LEAD_WEIGHT
        else:
            fits = weight >= _LEAD_WEIGHT and (not definition or self._passes(definition))
        return Sense(weight, definition) if fits else None

    def fit(self, title: str) -> int:
        """How many words of what is in brackets, as in "Crane (bird)", belong to the domain."""
        return len(self.words.intersection(term_key(title.partition("(")[2]).split()))

    def _passes(self, definition: Definition) -> bool:
        return domain_weight(definition, self.words) >= self._threshold

    def _is_anchored(self, definition: Definition) -> bool:
        endings = ((start, end) for first, end in definition.hypernyms for start in range(first, end))
        return any(definition.sentence.key(span) in self._anchors for span in endings)


def _definition(key: str, opening: Corpus) -> Definition | None:
    """By the lattices or else, since a lead is known to define its subject, by the grammar of plain definitions."""
    finder = TermFinder([key], {})
    matched = [each for each in find_definitions(opening, finder, {}, shipped_model()) if each.key == key]
    for sentence in opening.sentences:
        if found := next((each for each in matched if each.sentence is sentence and each.hypernyms), None):
            return replace(found, source=Source.LEAD)
        for _, span in finder.find(sentence):
            phrase = copular_genus(sentence, span)
            if phrase and (genus := genus_at(sentence, phrase[1] - 1)) and not names_members(sentence, span, genus):
                return Definition(key, sentence, span, [genus], Source.LEAD)
    return None


def _as_alias(key: str, definition: Definition | None) -> Definition | None:
    """In "the cougar, also called the puma, is a cat", the puma is one too."""
    if definition is None:
        return None
    for _, span in TermFinder([key], {}).find(definition.sentence):
        if span[0] >= definition.term[1] and _COPULAS.isdisjoint(definition.sentence.words[: span[0]]):
            return replace(definition, key=key, term=span)
    return None


def _is_namesake(key: str, sentence: Sentence) -> bool:
    """As in "The Eagles are an American band", and not in "A ligament is a band" or "Ligaments are bands"."""
    verb = next((place for place, word in enumerate(sentence.words) if word in _COPULAS), 0)
    mentions = [start for _, (start, _) in TermFinder([key], {}).find(sentence) if start < verb]
    predicate = _PREDICATE.match(sentence.tags, verb + 1)
    if not predicate or any(sentence.words[start].islower() for start in mentions):
        return False
    heads = [found.end() for found in re.compile("[NS](?![NS])").finditer(sentence.tags, *predicate.span())]
    return any(sentence.key((end - length, end)) in _NAMESAKES for end in heads for length in (1, 2))
