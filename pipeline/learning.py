"""A whole run, from an analysed corpus to a proposal."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass

import networkx as nx

from pipeline.corpus.corpus import Corpus
from pipeline.corpus.documents import Quotation
from pipeline.corpus.mentions import TermFinder, index_mentions
from pipeline.corpus.sentences import NOUNS, Sentence, Span
from pipeline.errors import UserError
from pipeline.evidence.definitions import Definition, find_definitions
from pipeline.evidence.domain_filter import domain_words
from pipeline.evidence.lattices import shipped_model
from pipeline.ontolearn.harvest import UPPER_TERMS, harvest
from pipeline.ontolearn.induction import induce
from pipeline.progress import Progress, Stage, silent
from pipeline.proposal import Basis, Candidate, Count, Origin, Proposal, Settings, Term, Terminology
from pipeline.ranking.candidates import Ranker
from pipeline.ranking.companions import companions
from pipeline.terms.extraction import Extraction, extract_terms
from pipeline.terms.keys import term_key
from pipeline.terms.selection import Named, best_extracted, keyed, label_at, select_terms

_SMALLEST_TOP_BRANCH, _TOP_BRANCH_SHARE = 5, 0.03


@dataclass(frozen=True)
class _Start:
    """What is known once the initial terms are chosen."""

    extraction: Extraction
    best: list[str]
    definitions: list[Definition]
    terms: dict[str, Named]
    counts: list[Count]


def find_terms(corpus: Corpus, terminology: Terminology, settings: Settings, progress: Progress = silent) -> Proposal:
    """The terms that `learn` would start from, for the user to look over."""
    start = _begin(corpus, terminology, settings, progress)
    describer = _Describer(corpus, start, start.terms)
    return Proposal([describer.term(key) for key in start.terms], counts=start.counts)


def learn(corpus: Corpus, terminology: Terminology, settings: Settings, progress: Progress = silent) -> Proposal:
    start = _begin(corpus, terminology, settings, progress)
    roots = keyed(terminology.roots, Origin.ROOT)
    upper = roots or keyed(UPPER_TERMS, Origin.HYPERNYM)
    terms = start.terms.keys() | roots.keys()

    progress(Stage.HARVEST, 0)
    domain = domain_words([*terms, *start.best])
    found = harvest(terms, upper.keys(), terminology.struck - terms, start.definitions, domain, settings)
    taxonomy, pruning_counts = induce(found.graph, terms, upper.keys(), settings.recovery, progress)

    progress(Stage.CANDIDATES, 0)
    hypernyms = {
        key: Named(label_at(*place, key, start.extraction), Origin.HYPERNYM) for key, place in found.first_seen.items()
    }
    named = hypernyms | roots | start.terms
    describer = _Describer(corpus, start, named)
    ranker = Ranker(taxonomy, terms, found.evidence, companions(taxonomy, describer.mentions))
    tops = roots.keys() or _top_concepts(taxonomy, upper.keys())
    placed = [
        describer.term(
            key,
            in_taxonomy=True,
            is_top=key in tops,
            candidates=() if key in roots else ranker.candidates(key),
        )
        for key in _reading_order(taxonomy, tops)
    ]
    off_domain = sum(each.basis is Basis.OFF_DOMAIN for each in found.evidence)
    counts = [
        *start.counts,
        Count(Stage.HARVEST, "rounds", found.rounds),
        Count(Stage.HARVEST, "definitions kept", len(found.evidence) - off_domain),
        Count(Stage.HARVEST, "definitions outside the domain", off_domain),
        Count(Stage.HARVEST, "edges found", found.graph.size()),
        *pruning_counts,
        Count(Stage.CANDIDATES, "concepts", len(taxonomy)),
        Count(Stage.CANDIDATES, "terms left unplaced", sum(key not in roots for key in nx.isolates(taxonomy))),
    ]
    return Proposal(placed + [describer.term(key) for key in named if key not in taxonomy], found.evidence, counts)


def _begin(corpus: Corpus, terminology: Terminology, settings: Settings, progress: Progress) -> _Start:
    progress(Stage.TERMS, 0)
    extraction = extract_terms(corpus)
    best = best_extracted(extraction, settings.term_count)
    given = keyed([*terminology.given, *terminology.roots], Origin.GIVEN)
    abbreviations = _towards_given(extraction.abbreviations, given)
    definitions = find_definitions(corpus, TermFinder(given, abbreviations), abbreviations, shipped_model(), progress)
    terms = select_terms(terminology, extraction, best, definitions)
    if not terms:
        raise UserError("No terms were found. Add more documents, or give a list of terms.")
    counts = [
        Count(Stage.ANALYSIS, "documents", len(corpus.documents)),
        Count(Stage.ANALYSIS, "sentences", len(corpus.sentences)),
        Count(Stage.ANALYSIS, "words", extraction.words),
        Count(Stage.TERMS, "candidate terms", len(extraction.ranked)),
        Count(Stage.DEFINITIONS, "definitions", len(definitions)),
        Count(Stage.DEFINITIONS, "terms to place", len(terms)),
    ]
    return _Start(extraction, best, definitions, terms, counts)


def _towards_given(abbreviations: Mapping[str, str], given: Mapping[str, Named]) -> dict[str, str]:
    """An abbreviation that the user lists stays a term of its own."""
    return {short: key for short, key in abbreviations.items() if term_key(short) not in given}


def _top_concepts(taxonomy: nx.DiGraph, upper: Set[str]) -> set[str]:
    """With no roots given: the upper terms that were reached, and the roots of the largest branches."""
    least = max(_SMALLEST_TOP_BRANCH, _TOP_BRANCH_SHARE * taxonomy.size())
    roots = (node for node, degree in taxonomy.in_degree if not degree and taxonomy[node])
    return {root for root in roots if root in upper or len(nx.descendants(taxonomy, root)) >= least}


def _reading_order(taxonomy: nx.DiGraph, tops: Set[str]) -> list[str]:
    """Depth first: the top concepts' trees, then the loose branches from the widest down, then unplaced terms."""
    roots = [node for node, degree in taxonomy.in_degree if not degree]
    pending = sorted(roots, key=lambda node: (node not in tops, -taxonomy.out_degree(node), node), reverse=True)
    order: dict[str, None] = {}
    while pending:
        node = pending.pop()
        if node not in order:
            order[node] = None
            pending += sorted(taxonomy[node], reverse=True)
    return list(order)


class _Describer:
    """Gives each term its label, variants, scores and a sentence that shows it."""

    def __init__(self, corpus: Corpus, start: _Start, named: Mapping[str, Named]) -> None:
        self._named, self._extraction = named, start.extraction
        self._scores = {each.key: each.score for each in start.extraction.ranked}
        self._definitions = {each.key: each for each in reversed(start.definitions)}
        self.mentions = index_mentions(corpus.sentences, TermFinder(named, start.extraction.abbreviations))

    def term(
        self, key: str, in_taxonomy: bool = False, is_top: bool = False, candidates: tuple[Candidate, ...] = ()
    ) -> Term:
        label, origin = self._named[key].label, self._named[key].origin
        usage = self._extraction.usages.get(key)
        return Term(
            key,
            label,
            origin,
            variants=self._extraction.variants(key, label),
            score=self._scores.get(key, 0),
            frequency=usage.frequency if usage else len(self.mentions.get(key, ())),
            context=self._context(key),
            in_taxonomy=in_taxonomy,
            is_top=is_top,
            candidates=candidates,
        )

    def _context(self, key: str) -> Quotation | None:
        if definition := self._definitions.get(key):
            return definition.sentence.quote(definition.term)
        return _plainest(self.mentions[key]) if key in self.mentions else None


def _plainest(mentions: Sequence[tuple[Sentence, Span]]) -> Quotation:
    """A whole sentence of readable length, with the term as near its start as can be found."""

    def awkwardness(mention: tuple[Sentence, Span]) -> tuple[bool, bool, int]:
        tags, (start, end) = mention[0].tags, mention[1]
        is_modifier = set(tags[end : end + 1]) <= set(NOUNS)
        return "V" not in tags or not 8 <= len(tags) <= 45, is_modifier, start

    sentence, span = min(mentions[:200], key=awkwardness)
    return sentence.quote(span)
