"""A whole run, from an analysed corpus to a proposal."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import replace

import networkx as nx

from pipeline.corpus.corpus import Corpus
from pipeline.corpus.documents import Quotation
from pipeline.corpus.mentions import Mentions
from pipeline.corpus.sentences import NOUNS, Sentence, Span
from pipeline.embeddings import Embedder, embed
from pipeline.metric.method import learn_metric
from pipeline.ontolearn.method import learn_ontolearn
from pipeline.processes import collector_paused
from pipeline.progress import Progress, Stage, silent
from pipeline.proposal import Candidate, Count, Method, Proposal, Settings, Term, Terminology
from pipeline.ranking.method import learn_combined
from pipeline.start import Learned, Start, begin
from pipeline.terms.lookalikes import spelled_alike
from pipeline.terms.selection import Named

LookUp = Callable[[Start, Settings, Progress], Start]

_SMALLEST_TOP_BRANCH, _TOP_BRANCH_SHARE = 5, 0.03


@collector_paused()
def find_terms(corpus: Corpus, terminology: Terminology, settings: Settings, progress: Progress = silent) -> Proposal:
    """The terms that `learn` would start from, for the user to look over."""
    start = begin(corpus, terminology, settings, progress)
    describer = _Describer(start, start.terms, start.mentions(start.terms))
    return Proposal([describer.term(key) for key in start.terms], counts=start.counts)


@collector_paused()
def learn(
    corpus: Corpus,
    terminology: Terminology,
    settings: Settings,
    progress: Progress = silent,
    embed: Embedder = embed,
    look_up: LookUp | None = None,
) -> Proposal:
    start = begin(corpus, terminology, settings, progress)
    if look_up:
        start = look_up(start, settings, progress)
    if settings.method is Method.ONTOLEARN:
        learned = learn_ontolearn(start, settings, progress)
    elif settings.method is Method.METRIC:
        learned = learn_metric(start, settings.relation, progress)
    else:
        learned = learn_combined(start, settings, embed, progress)
    pages = start.corpus.documents[len(corpus.documents) :]
    return replace(proposal_of(start, learned), pages=pages, warning=start.warning)


def proposal_of(start: Start, learned: Learned) -> Proposal:
    taxonomy, describer = learned.taxonomy, _Describer(start, learned.named, learned.mentions)
    tops = start.roots.keys() or _top_concepts(taxonomy)
    placed = [
        describer.term(key, in_taxonomy=True, is_top=key in tops, candidates=learned.candidates.get(key, ()))
        for key in _reading_order(taxonomy, tops)
    ]
    counts = [
        *start.counts,
        *learned.counts,
        Count(Stage.CANDIDATES, "concepts", len(taxonomy)),
        Count(Stage.CANDIDATES, "terms left unplaced", sum(key not in tops for key in nx.isolates(taxonomy))),
    ]
    rivals = [describer.term(key) for key in learned.named if key not in taxonomy]
    return Proposal(
        placed + rivals, learned.evidence, counts, learned.leads, [*spelled_alike(placed), *learned.lookalikes]
    )


def _top_concepts(taxonomy: nx.DiGraph) -> set[str]:
    """With no roots given: the roots of the largest branches."""
    least = max(_SMALLEST_TOP_BRANCH, _TOP_BRANCH_SHARE * taxonomy.size())
    roots = (node for node, degree in taxonomy.in_degree if not degree and taxonomy[node])
    return {root for root in roots if len(nx.descendants(taxonomy, root)) >= least}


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

    def __init__(self, start: Start, named: Mapping[str, Named], mentions: Mentions) -> None:
        self._named, self._extraction = named, start.extraction
        self._scores = {each.key: each.score for each in start.extraction.ranked}
        self._definitions = {each.key: each for each in reversed(start.definitions)}
        self._mentions = mentions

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
            frequency=usage.frequency if usage else len(self._mentions.get(key, ())),
            context=self._context(key),
            in_taxonomy=in_taxonomy,
            is_top=is_top,
            candidates=candidates,
        )

    def _context(self, key: str) -> Quotation | None:
        if definition := self._definitions.get(key):
            return definition.sentence.quote(definition.term)
        return _plainest(self._mentions[key]) if key in self._mentions else None


def _plainest(mentions: Sequence[tuple[Sentence, Span]]) -> Quotation:
    """A whole sentence of readable length, with the term as near its start as can be found."""

    def awkwardness(mention: tuple[Sentence, Span]) -> tuple[bool, bool, int]:
        tags, (start, end) = mention[0].tags, mention[1]
        is_modifier = set(tags[end : end + 1]) <= set(NOUNS)
        return "V" not in tags or not 8 <= len(tags) <= 45, is_modifier, start

    sentence, span = min(mentions[:200], key=awkwardness)
    return sentence.quote(span)
