"""Classifying a sentence with WCL-3, and reading off its hypernyms."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from pipeline.corpus.sentences import NOUNS, Sentence, Span
from pipeline.evidence.genus import genus_at
from pipeline.evidence.lattices import Field, Model, State
from pipeline.evidence.word_classes import TARGET, outside_brackets, plain_word, repeats, word_class
from pipeline.terms.vague import CLASSIFIERS, RELATIONS

_LONGEST_DEFINIENDUM = 30
_NEGATIONS = frozenset({"not", "n't", "n’t", "never", "no", "neither", "nor", "once", "formerly", "mistakenly"})
_BEFORE_PREPOSITIONS = {
    "as": {"defined", "described", "classified", "considered"},
    "to": {"refer", "used", "given"},
    "for": {"name", "term", "word"},
}


@dataclass(frozen=True)
class Predicate:
    """A definitor and a definiens that follow one another. `start` and `end` count tokens outside brackets."""

    start: int
    end: int
    support: int
    heads: tuple[int, ...]


class Reading:
    """One sentence as the lattices see it. The costly half, what is said of the term, is found once for all terms."""

    def __init__(self, sentence: Sentence, model: Model) -> None:
        self.sentence, self._model = sentence, model
        self._places = outside_brackets(sentence) if "V" in sentence.tags else []
        self.predicates = list(self._predicates())

    def hypernyms(self, target: Span) -> list[Span] | None:
        """The hypernyms in the match with the best coverage · log(support + 1), or None if nothing matches."""
        best, best_score = None, 0.0
        for predicate in self.predicates:
            if support := self._definiendum_support(target, predicate.start):
                score = predicate.end / len(self._places) * math.log(support + predicate.support + 1)
                if score > best_score:
                    best, best_score = predicate, score
        if best is None:
            return None
        return list(dict.fromkeys(span for head in best.heads if (span := genus_at(self.sentence, head))))

    def _predicates(self) -> Iterator[Predicate]:
        sentence, places, definitor = self.sentence, self._places, self._model.definitor
        for start, place in enumerate(places[1:_LONGEST_DEFINIENDUM], start=1):
            if sentence.tags[place] not in "VM" or not definitor.start.after(plain_word(sentence, place)):
                continue
            for middle, verb_support, _ in self._walk(definitor, start):
                for end, support, heads in self._walk(self._model.definiens, middle):
                    if heads and self._says_is_a(
                        places[start:middle], [each for each in places[middle:end] if each < heads[-1]]
                    ):
                        yield Predicate(start, end, verb_support + support, heads)

    def _says_is_a(self, definitor: list[int], definiens: list[int]) -> bool:
        """Word classes let "is located in a" and "is the tip of a" pass for "is defined as a" and "is a type of a".

        The training set has few such sentences and real documents have many, so this rules them out.
        """
        sentence, tags = self.sentence, self.sentence.tags
        for place in definitor + definiens:
            word, tag = plain_word(sentence, place), tags[place]
            if word in _NEGATIONS:
                return False
            if tag == "I" and word == "of":
                fits = sentence.keys[place - 1] in CLASSIFIERS or tags[place - 1] in "D9"
            elif tag == "I":
                fits = sentence.keys[place - 1] in _BEFORE_PREPOSITIONS.get(word, ())
            elif (tag in "VE" and place in definitor) or (tag in "EG" and tags[place - 1] in "VR"):
                fits = word in self._model.definitor.frequent
            elif tag == "9":
                fits = word == "one" or sentence.keys[place + 1] in CLASSIFIERS
            else:
                fits = tag not in "VWO" and word not in RELATIONS - {"one"}
            if not fits:
                return False
        return True

    def _walk(self, field: Field, start: int) -> Iterator[tuple[int, int, tuple[int, ...]]]:
        """Each end that the field's lattices reach from `start`, with the support and the hypernyms' heads."""
        sentence, places = self.sentence, self._places
        state: State | None = field.start
        symbols: list[str] = []
        last_places: list[int] = []
        for index in range(start, len(places)):
            symbol = word_class(sentence, places[index], field.frequent)
            if repeats(symbols, symbol):
                last_places[-1] = places[index]
            else:
                state = state and state.after(symbol)
                symbols.append(symbol)
                last_places.append(places[index])
            if state is None:
                return
            following = sentence.tags[places[index] + 1 : places[index] + 2]
            if state.match and not (following and following in NOUNS and sentence.tags[places[index]] in NOUNS):
                yield index + 1, state.match[0], tuple(last_places[step] for step in state.match[1])

    def _definiendum_support(self, target: Span, end: int) -> int:
        field = self._model.definiendum
        state: State | None = field.start
        symbols: list[str] = []
        for place in self._places[:end]:
            in_target = target[0] <= place < target[1]
            symbol = TARGET if in_target else word_class(self.sentence, place, field.frequent)
            if state and not (repeats(symbols, symbol) or (in_target and TARGET in symbols)):
                state = state.after(symbol)
                symbols.append(symbol)
        return state.match[0] if state and state.match else 0
