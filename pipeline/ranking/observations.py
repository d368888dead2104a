"""All that the corpus shows of the terms, gathered into tables. Terms are numbered by their place in `keys`."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from pipeline.corpus.corpus import Corpus
from pipeline.corpus.mentions import Mentions
from pipeline.corpus.sentences import Sentence, Span
from pipeline.evidence.definitions import Definition, Source
from pipeline.evidence.patterns import STATING_IS_A, Hit, Kind, find_hits
from pipeline.proposal import Basis, Evidence
from pipeline.ranking.matrices import Table, table
from pipeline.terms.keys import term_key
from pipeline.terms.vague import without_vague_modifiers

# What is said of "the African elephant" says a little about "elephant".
_PARTIAL_WEIGHT = 0.3
_MOST_QUOTATIONS = 20
_OPENING_MENTIONS = 25


@dataclass(frozen=True)
class Observations:
    """Tables of terms by terms run from child to parent. The others are terms by sentences, paragraphs or documents."""

    defined: Table
    patterns: dict[Kind, Table]
    in_sentences: Table
    in_paragraphs: Table
    in_documents: Table
    in_openings: Table
    titles: Table
    genera: list[str]
    descriptions: list[str]
    evidence: list[Evidence]


def observe(corpus: Corpus, keys: Sequence[str], mentions: Mentions, definitions: Sequence[Definition]) -> Observations:
    index = {key: number for number, key in enumerate(keys)}
    found: dict[int, tuple[Sentence, list[tuple[Span, int]]]] = {}
    for key in keys:
        for sentence, span in mentions.get(key, ()):
            found.setdefault(id(sentence), (sentence, []))[1].append((span, index[key]))
    in_order = (found[id(sentence)] for sentence in corpus.sentences if id(sentence) in found)
    mentioning = [(sentence, sorted(spans)) for sentence, spans in in_order]
    # A sentence that the corpus repeats is evidence once.
    distinct = list({tuple(sentence.words): (sentence, spans) for sentence, spans in reversed(mentioning)}.values())[
        ::-1
    ]

    statements = _Statements(index)
    for definition in definitions:
        statements.add_definition(definition)
    for sentence, spans in distinct:
        if len(spans) > 1 or "V" in sentence.tags[spans[0][0][1] :]:
            statements.add_patterns(sentence, spans)

    paragraphs: dict[tuple[int, int], int] = {}
    in_paragraphs = {
        (term, paragraphs.setdefault((sentence.document, sentence.paragraph), len(paragraphs)), 1)
        for sentence, spans in distinct
        for _, term in spans
    }
    by_document: dict[int, list[int]] = defaultdict(list)
    for sentence, spans in mentioning:
        by_document[sentence.document] += [term for _, term in spans]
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
    size, documents = len(keys), len(corpus.documents)
    return Observations(
        table(statements.defined, size),
        {kind: table(statements.patterns[kind], size) for kind in Kind},
        table({(term, n, 1) for n, (_, spans) in enumerate(distinct) for _, term in spans}, size, len(distinct)),
        table(in_paragraphs, size, len(paragraphs)),
        table(((term, n, 1) for n, terms in by_document.items() for term in terms), size, documents),
        table(openings, size, documents),
        table(titles, size, documents),
        [", ".join(text for text, _ in statements.genera[term].most_common(2)) for term in range(size)],
        [statements.descriptions.get(term, "") for term in range(size)],
        [each for quoted in statements.quoted.values() for each in list(quoted.values())[:_MOST_QUOTATIONS]],
    )


class _Statements:
    """Collects what sentences say of pairs of terms."""

    def __init__(self, index: Mapping[str, int]) -> None:
        self._index, self._keys = index, list(index)
        self.defined: list[tuple[int, int, float]] = []
        self.patterns: dict[Kind, list[tuple[int, int, float]]] = defaultdict(list)
        self.genera: dict[int, Counter[str]] = defaultdict(Counter)
        self.descriptions: dict[int, str] = {}
        self.quoted: dict[tuple[int, int], dict[int, Evidence]] = defaultdict(dict)

    def add_definition(self, definition: Definition) -> None:
        if (child := self._index.get(definition.key)) is None:
            return
        sentence = definition.sentence
        self.descriptions.setdefault(child, sentence.text((definition.term[0], len(sentence.words))))
        for phrase in definition.hypernyms:
            self.genera[child][sentence.text(phrase)] += 1
            if (ending := self._ending(sentence, phrase)) and ending[1] != child:
                self.defined.append((child, ending[1], 1))
                basis = Basis.GLOSSARY if definition.source is Source.GLOSSARY else Basis.DEFINITION
                self._quote(sentence, (definition.term, child), ending, basis)

    def add_patterns(self, sentence: Sentence, mentions: list[tuple[Span, int]]) -> None:
        by_end = {span[1]: (span, term) for span, term in mentions}
        for hit in find_hits(sentence, [span for span, _ in mentions]):
            if lower := by_end.get(hit.lower[1]):
                uppers = [by_end[hit.upper[1]]] if hit.upper[1] in by_end else []
                if hit.kind is Kind.IN_DEFINITION:
                    uppers = [each for each in mentions if hit.upper[0] <= each[0][0] < hit.upper[1]]
                self._add_hit(sentence, hit, lower, [each for each in uppers if each[1] != lower[1]])

    def _add_hit(self, sentence: Sentence, hit: Hit, lower: tuple[Span, int], uppers: list[tuple[Span, int]]) -> None:
        is_whole = lower[0][0] <= hit.lower[0]
        if is_whole and hit.kind in STATING_IS_A:
            self.genera[lower[1]][sentence.text(without_vague_modifiers(sentence, hit.upper))] += 1
        if is_whole and hit.kind is Kind.IN_DEFINITION:
            self.descriptions.setdefault(lower[1], sentence.text((hit.lower[0], len(sentence.words))))
        for upper in uppers:
            self.patterns[hit.kind].append((lower[1], upper[1], 1 if is_whole else _PARTIAL_WEIGHT))
            if is_whole and hit.kind in STATING_IS_A:
                self._quote(sentence, lower, upper, Basis.DEFINITION if hit.kind is Kind.COPULA else Basis.PATTERN)

    def _ending(self, sentence: Sentence, phrase: Span) -> tuple[Span, int] | None:
        spans = ((start, phrase[1]) for start in range(*phrase) if sentence.keys[start])
        return next(((span, self._index[key]) for span in spans if (key := sentence.key(span)) in self._index), None)

    def _quote(self, sentence: Sentence, lower: tuple[Span, int], upper: tuple[Span, int], basis: Basis) -> None:
        evidence = Evidence(self._keys[lower[1]], self._keys[upper[1]], sentence.quote(lower[0], upper[0]), basis, None)
        self.quoted[lower[1], upper[1]].setdefault(id(sentence), evidence)
