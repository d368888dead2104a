"""Patterns for hypernyms, parts, siblings and synonyms, after Hearst (1992) and Yang and Callan (2009)."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import combinations, product

from pipeline.corpus.sentences import Sentence, Span
from pipeline.evidence.chunks import Chunks, chunk
from pipeline.proposal import Relation
from pipeline.terms.vague import CLASSIFIERS, RELATIONS


class Kind(Enum):
    LATTICE = auto()
    COPULA = auto()
    PARSED = auto()
    FAMILY = auto()
    EXAMPLE = auto()
    AND_OTHER = auto()
    APPOSITION = auto()
    NAMING = auto()
    PART = auto()
    CONSISTS = auto()
    HAS = auto()
    OF = auto()
    POSSESSIVE = auto()
    # The rest hint at a relation without stating one, so they are never quoted as support.
    LOOSE_EXAMPLE = auto()
    IN_DEFINITION = auto()
    SYNONYM = auto()
    SIBLING = auto()
    MODIFIER = auto()


STATING = {
    Relation.IS_A: (
        Kind.LATTICE,
        Kind.COPULA,
        Kind.PARSED,
        Kind.FAMILY,
        Kind.EXAMPLE,
        Kind.AND_OTHER,
        Kind.APPOSITION,
        Kind.NAMING,
    ),
    Relation.PART_OF: (Kind.PART, Kind.CONSISTS, Kind.HAS, Kind.OF, Kind.POSSESSIVE),
}
_OF_A_SUBJECT = (Kind.COPULA, Kind.FAMILY, Kind.MODIFIER, Kind.IN_DEFINITION)
_RANKS = frozenset({"family", "subfamily", "superfamily", "order", "suborder", "genus", "tribe", "class", "group"})
_PORTIONS = frozenset(
    "part portion component region section segment division subdivision layer branch element unit area end".split()
)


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
    (Kind.CONSISTS, rf"(?<![op])(?P<upper>N),?i?m(?:N[:,])?(?P<lower>{_LIST})"),
    (Kind.HAS, rf"(?<![op])(?P<upper>N)h(?P<lower>{_LIST})"),
    (Kind.PART, rf"(?P<lower>{_LIST}),?i?qa?(?P<upper>N)"),
    (Kind.POSSESSIVE, r"(?P<upper>N)'(?P<lower>N)"),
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
# "The cortex is the outer layer of the kidney", and "the parts of the eye are…". `portion` must name a part.
_PORTION_PATTERNS = [
    re.compile(rf"(?P<lower>{_LIST})(?:,?i|,)a?(?:o|ko)?(?P<portion>N)oa?(?P<upper>N)"),
    re.compile(rf"(?P<portion>N)oa?(?P<upper>N),?(?:i?c|[is]):?(?P<lower>{_LIST})"),
]
_SIBLINGS = re.compile(r"N(?:,a?N){0,15},?&a?N|N(?:,a?N){2,15}")


def find_hits(sentence: Sentence, mentions: Sequence[Span]) -> list[Hit]:
    if sentence.words[-1] == "?":
        return []
    plain = chunk(sentence, mentions, brackets=False)
    whole = chunk(sentence, mentions, brackets=True) if "(" in sentence.words else plain
    hits = [*_matches(sentence, plain, whole), *_in_definition(sentence, plain), *_portions(sentence, plain)]
    for found in _SIBLINGS.finditer(plain.symbols):
        hits += [Hit(Kind.SIBLING, *pair) for pair in combinations(_phrases(plain, found, 0), 2)]
    # What is said of "the puma (cougar)" is said of the cougar.
    other_names = {hit.lower: hit.upper for hit in hits if hit.kind is Kind.SYNONYM}
    defining = (hit for hit in hits if hit.kind in _OF_A_SUBJECT and hit.lower in other_names)
    return hits + [Hit(hit.kind, other_names[hit.lower], hit.upper) for hit in defining]


def _matches(sentence: Sentence, plain: Chunks, whole: Chunks) -> Iterator[Hit]:
    for chunks, patterns in ((plain, _PATTERNS[False]), (whole, _PATTERNS[True])):
        for kind, pattern in patterns:
            for found in pattern.finditer(chunks.symbols):
                for lower, upper in product(_phrases(chunks, found, "lower"), _phrases(chunks, found, "upper")):
                    if head := _kind_named(sentence, upper):
                        yield Hit(kind, lower, head)
                        if kind in (Kind.COPULA, Kind.EXAMPLE, Kind.APPOSITION) and head[1] - head[0] > 1:
                            yield Hit(Kind.MODIFIER, lower, (head[0], head[1] - 1))


def _in_definition(sentence: Sentence, plain: Chunks) -> Iterator[Hit]:
    """Every phrase of a definition is a hint, and "in the finch family" a statement."""
    if found := _DEFINITION.match(plain.symbols):
        for lower, (start, end) in product(_phrases(plain, found, "lower"), _phrases(plain, found, "upper")[:6]):
            yield Hit(Kind.IN_DEFINITION, lower, (start, end))
            if {"in", "of", "to"} & set(sentence.keys[start - 2 : start]):
                ranks = (place for place in range(start + 1, end) if sentence.keys[place] in _RANKS)
                yield from (Hit(Kind.FAMILY, lower, (start, place)) for place in ranks)


def _portions(sentence: Sentence, plain: Chunks) -> Iterator[Hit]:
    for found in (each for pattern in _PORTION_PATTERNS for each in pattern.finditer(plain.symbols)):
        if sentence.keys[plain.spans[found.start("portion")][1] - 1] in _PORTIONS:
            upper = plain.spans[found.start("upper")]
            yield from (Hit(Kind.PART, lower, upper) for lower in _phrases(plain, found, "lower"))


def _phrases(chunks: Chunks, found: re.Match[str], group: str | int) -> list[Span]:
    return [chunks.spans[place] for place in range(*found.span(group)) if chunks.symbols[place] == "N"]


def _kind_named(sentence: Sentence, phrase: Span) -> Span | None:
    """ "A dog breed" names the kind "dog", and "a cause" names none."""
    start, end = phrase
    if sentence.keys[end - 1] in CLASSIFIERS:
        return (start, end - 1) if end - start > 1 else None
    return None if sentence.keys[end - 1] in RELATIONS and end - start == 1 else phrase
