"""Lexico-syntactic patterns for hypernyms, siblings and synonyms, after Hearst (1992) and Yang and Callan (2009)."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import combinations, product

from pipeline.corpus.sentences import Sentence, Span
from pipeline.evidence.chunks import Chunks, chunk
from pipeline.terms.vague import CLASSIFIERS, RELATIONS


class Kind(Enum):
    COPULA = auto()
    EXAMPLE = auto()
    AND_OTHER = auto()
    APPOSITION = auto()
    NAMING = auto()
    # The rest hint at a relation without stating is-a, so they are never quoted as support.
    LOOSE_EXAMPLE = auto()
    IN_DEFINITION = auto()
    SYNONYM = auto()
    SIBLING = auto()
    OF = auto()


STATING_IS_A = (Kind.COPULA, Kind.EXAMPLE, Kind.AND_OTHER, Kind.APPOSITION, Kind.NAMING)


@dataclass(frozen=True, slots=True)
class Hit:
    """Two noun phrases. Where the pattern has a direction, `lower` is the narrower."""

    kind: Kind
    lower: Span
    upper: Span


_LIST = r"a?N(?:,a?N){0,15}(?:,?&a?N)?"
_GENUS = r"a?(?:ko[a]?){0,3}"
_SUBJECT = rf"^(?:p[^,i]{{1,5}},)?,?(?P<lower>{_LIST})(?:,[^i]{{1,12}},|y{_LIST})?"
_WITHOUT_BRACKETS = [
    (Kind.COPULA, rf"{_SUBJECT}(?:i{_GENUS}|b)(?P<upper>N(?:&aN)?)"),
    (Kind.EXAMPLE, rf"(?<![op])(?:ko)?(?P<upper>N),?s[,:]?(?P<lower>{_LIST})"),
    (Kind.EXAMPLE, rf"ko(?P<upper>N)(?:,?s|i|:):?(?P<lower>{_LIST})"),
    (Kind.LOOSE_EXAMPLE, rf"(?P<upper>N)(?:[op]d?a?N){{1,2}},?s[,:]?(?P<lower>{_LIST})"),
    (Kind.LOOSE_EXAMPLE, rf"(?P<upper>N),?(?:l|:)(?P<lower>{_LIST})"),
    (Kind.LOOSE_EXAMPLE, rf"(?<=[op])a?(?P<upper>N),?s[,:]?(?P<lower>{_LIST})"),
    (Kind.AND_OTHER, rf"(?P<lower>{_LIST}),?&t(?:ko)?(?P<upper>N)"),
    (Kind.AND_OTHER, r"^[lp]t(?P<upper>N),a?(?P<lower>N)"),
    (Kind.APPOSITION, r"(?<![,a])(?P<lower>N),(?:a|a?ko)(?P<upper>N)(?!,?&|,aN)"),
    (Kind.NAMING, rf"(?<![op])(?:ko)?(?P<upper>N),?c(?P<lower>{_LIST})"),
]
_WITH_BRACKETS = [
    (Kind.EXAMPLE, rf"(?P<upper>N)\(s,?(?P<lower>{_LIST})"),
    (Kind.APPOSITION, r"(?P<lower>N)\((?:a|a?ko)(?P<upper>N)"),
    (Kind.LOOSE_EXAMPLE, r"(?P<upper>N)\((?P<lower>N(?:,?&?N){1,15})\)"),
    (Kind.SYNONYM, r"(?P<lower>N)(?:[,(]?i?y|,&(?=N,)|\((?=N\)))a?(?P<upper>N)"),
    (Kind.OF, r"(?P<lower>N)(?=oa?(?P<upper>N))"),
]
_PATTERNS = {
    brackets: [(kind, re.compile(pattern)) for kind, pattern in patterns]
    for brackets, patterns in ((False, _WITHOUT_BRACKETS), (True, _WITH_BRACKETS))
}
_DEFINITION = re.compile(rf"{_SUBJECT}[ib](?P<upper>[atkN].*)")
_SIBLINGS = re.compile(r"N(?:,a?N){0,15},?&a?N|N(?:,a?N){2,15}")


def find_hits(sentence: Sentence, mentions: Sequence[Span]) -> Iterator[Hit]:
    if sentence.words[-1] == "?":
        return
    plain = chunk(sentence, mentions, brackets=False)
    for brackets, patterns in _PATTERNS.items():
        chunks = chunk(sentence, mentions, brackets=True) if brackets and "(" in sentence.words else plain
        for kind, pattern in patterns:
            for found in pattern.finditer(chunks.symbols):
                for lower, upper in product(_phrases(chunks, found, "lower"), _phrases(chunks, found, "upper")):
                    if head := _kind_named(sentence, upper):
                        yield Hit(kind, lower, head)
    if definition := _DEFINITION.match(plain.symbols):
        for lower, upper in product(_phrases(plain, definition, "lower"), _phrases(plain, definition, "upper")[:6]):
            yield Hit(Kind.IN_DEFINITION, lower, upper)
    for found in _SIBLINGS.finditer(plain.symbols):
        yield from (Hit(Kind.SIBLING, *pair) for pair in combinations(_phrases(plain, found, 0), 2))


def _phrases(chunks: Chunks, found: re.Match[str], group: str | int) -> list[Span]:
    return [chunks.spans[place] for place in range(*found.span(group)) if chunks.symbols[place] == "N"]


def _kind_named(sentence: Sentence, phrase: Span) -> Span | None:
    """ "A dog breed" names the kind "dog", and "a cause" names none."""
    start, end = phrase
    if sentence.keys[end - 1] in CLASSIFIERS:
        return (start, end - 1) if end - start > 1 else None
    return None if sentence.keys[end - 1] in RELATIONS and end - start == 1 else phrase
