"""What sentences say of pairs of terms, from definitions and patterns together."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pipeline.corpus.parsing import parse
from pipeline.corpus.sentences import Sentence, Span
from pipeline.evidence.definitions import Definition, Source
from pipeline.evidence.genus import names_members
from pipeline.evidence.parsed import may_define, parsed_hits
from pipeline.evidence.patterns import STATING, Hit, Kind, find_hits
from pipeline.matrices import Table, table
from pipeline.proposal import Basis, Evidence, Relation
from pipeline.terms.vague import without_vague_modifiers

# A term's place in a sentence, and its number.
Mention = tuple[Span, int]

# What is said of "the African elephant" says a little about "elephant".
_PARTIAL_WEIGHT = 0.3
_MOST_QUOTATIONS = 20
_DEFINING = (Kind.LATTICE, Kind.COPULA, Kind.PARSED)


@dataclass(frozen=True)
class Statements:
    """Tables run from child to parent. `stated` and `evidence` are of the relation that is being learned."""

    patterns: dict[Kind, Table]
    stated: Table
    genera: list[str]
    descriptions: list[str]
    evidence: list[Evidence]


def read_statements(
    index: Mapping[str, int],
    mentioning: Sequence[tuple[Sentence, list[Mention]]],
    definitions: Sequence[Definition],
    relation: Relation,
    model: str,
) -> Statements:
    reader, size = _Reader(index, relation), len(index)
    for definition in definitions:
        reader.add_definition(definition)
    unread = []
    for sentence, mentions in mentioning:
        if len(mentions) > 1 or "V" in sentence.tags[mentions[0][0][1] :]:
            hits = list(find_hits(sentence, [span for span, _ in mentions]))
            reader.add_hits(sentence, mentions, hits)
            is_read = relation is not Relation.IS_A or any(hit.kind is Kind.COPULA for hit in hits)
            if not is_read and len({term for _, term in mentions}) > 1 and may_define(sentence):
                unread.append((sentence, mentions))
    for (sentence, mentions), tree in zip(unread, parse([s for s, _ in unread], model), strict=True):
        reader.add_hits(sentence, mentions, list(parsed_hits(sentence, tree)))
    patterns = {kind: table(reader.cells[kind], size) for kind in Kind}
    stated = sum(patterns[kind] for kind in STATING[relation])
    if relation is Relation.IS_A:
        reader.quote_modifiers(stated)
    return Statements(
        patterns,
        stated,
        [", ".join(text for text, _ in reader.genera[term].most_common(2)) for term in range(size)],
        [reader.descriptions.get(term, "") for term in range(size)],
        [each for quoted in reader.quoted.values() for each in list(quoted.values())[:_MOST_QUOTATIONS]],
    )


class _Reader:
    def __init__(self, index: Mapping[str, int], relation: Relation) -> None:
        self._index, self._keys, self._quotable = index, list(index), STATING[relation]
        self.cells: dict[Kind, list[tuple[int, int, float]]] = defaultdict(list)
        self.genera: dict[int, Counter[str]] = defaultdict(Counter)
        self.descriptions: dict[int, str] = {}
        self.quoted: dict[tuple[int, int], dict[int, Evidence]] = defaultdict(dict)
        self._modifiers: list[tuple[Sentence, Mention, Mention, int]] = []

    def add_definition(self, definition: Definition) -> None:
        if (child := self._index.get(definition.key)) is None:
            return
        sentence = definition.sentence
        self.descriptions.setdefault(child, sentence.text((definition.term[0], len(sentence.words))))
        for phrase in definition.hypernyms:
            self.genera[child][sentence.text(phrase)] += 1
            if (ending := self._ending(sentence, phrase)) and ending[1] != child:
                self.cells[Kind.LATTICE].append((child, ending[1], 1))
                basis = Basis.GLOSSARY if definition.source is Source.GLOSSARY else Basis.DEFINITION
                self._quote(sentence, (definition.term, child), ending, Kind.LATTICE, basis)

    def add_hits(self, sentence: Sentence, mentions: list[Mention], hits: list[Hit]) -> None:
        by_end = {span[1]: (span, term) for span, term in mentions}
        for hit in hits:
            if (lower := by_end.get(hit.lower[1])) and not names_members(sentence, hit.lower, hit.upper):
                uppers = [by_end[hit.upper[1]]] if hit.upper[1] in by_end else []
                if hit.kind in (Kind.IN_DEFINITION, Kind.MODIFIER):
                    uppers = [each for each in mentions if hit.upper[0] < each[0][1] <= hit.upper[1]]
                uppers = [each for each in uppers if each[1] != lower[1]]
                self._add_hit(sentence, hit, lower, uppers)
                if hit.kind is Kind.MODIFIER and lower[0][0] <= hit.lower[0] and (head := by_end.get(hit.upper[1] + 1)):
                    self._modifiers += [(sentence, lower, each, head[1]) for each in uppers]

    def quote_modifiers(self, stated: Table) -> None:
        """A "passerine bird" is a passerine, as passerines are birds. A "bone cell" is no bone."""
        kinds = set(zip(*stated.nonzero(), strict=True))
        for sentence, lower, modifier, head in self._modifiers:
            if (modifier[1], head) in kinds:
                self._quote(sentence, lower, modifier, Kind.COPULA, Basis.DEFINITION)

    def _add_hit(self, sentence: Sentence, hit: Hit, lower: Mention, uppers: list[Mention]) -> None:
        is_whole = lower[0][0] <= hit.lower[0]
        if is_whole and hit.kind in STATING[Relation.IS_A]:
            self.genera[lower[1]][sentence.text(without_vague_modifiers(sentence, hit.upper))] += 1
        if is_whole and hit.kind is Kind.IN_DEFINITION:
            self.descriptions.setdefault(lower[1], sentence.text((hit.lower[0], len(sentence.words))))
        for upper in uppers:
            self.cells[hit.kind].append((lower[1], upper[1], 1 if is_whole else _PARTIAL_WEIGHT))
            if is_whole:
                basis = Basis.DEFINITION if hit.kind in _DEFINING else Basis.PATTERN
                self._quote(sentence, lower, upper, hit.kind, basis)

    def _ending(self, sentence: Sentence, phrase: Span) -> Mention | None:
        spans = ((start, phrase[1]) for start in range(*phrase) if sentence.keys[start])
        return next(((span, self._index[key]) for span in spans if (key := sentence.key(span)) in self._index), None)

    def _quote(self, sentence: Sentence, lower: Mention, upper: Mention, kind: Kind, basis: Basis) -> None:
        if kind in self._quotable:
            quotation = sentence.quote(lower[0], upper[0])
            evidence = Evidence(self._keys[lower[1]], self._keys[upper[1]], quotation, basis, None)
            self.quoted[lower[1], upper[1]].setdefault(id(sentence), evidence)
