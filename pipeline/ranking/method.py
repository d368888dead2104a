from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from pipeline.corpus.mentions import Mentions
from pipeline.corpus.sentences import Sentence, Span
from pipeline.progress import Progress, Stage, silent
from pipeline.proposal import Count, Evidence, Origin, Recovery
from pipeline.ranking.choosing import Choice
from pipeline.ranking.features import Features, Pairs
from pipeline.ranking.observations import observe
from pipeline.ranking.ranker import Ranker, shipped_ranker
from pipeline.start import Learned, Start
from pipeline.terms.selection import Named, label_at

# A hypernym that is no extracted term becomes a concept when this many terms are defined by it.
_TERMS_BELOW_A_NEW_CONCEPT = 4


@dataclass(frozen=True)
class Gathered:
    """Everything about a corpus that does not depend on the ranker's weights."""

    start: Start
    named: dict[str, Named]
    mentions: Mentions
    evidence: list[Evidence]
    pairs: Pairs
    features: Features


def learn_combined(start: Start, recovery: Recovery, embedding_model: str, progress: Progress) -> Learned:
    return decide(gather(start, embedding_model, progress), shipped_ranker(), recovery, progress)


def gather(start: Start, embedding_model: str = "", progress: Progress = silent) -> Gathered:
    progress(Stage.EVIDENCE, 0)
    named = dict(sorted((_common_hypernyms(start) | start.roots | start.terms).items()))
    keys, mentions = list(named), start.mentions(named)
    seen = observe(start.corpus, keys, mentions, start.definitions)
    progress(Stage.EVIDENCE, 0.5)
    is_root = np.array([key in start.roots for key in keys])
    pairs = Pairs(keys, [each.label for each in named.values()], is_root, seen, embedding_model)
    return Gathered(start, named, mentions, seen.evidence, pairs, pairs.features())


def decide(found: Gathered, ranker: Ranker, recovery: Recovery, progress: Progress = silent) -> Learned:
    progress(Stage.PRUNING, 0)
    chances = ranker.chances(found.pairs, found.features)
    vetted = found.start.terminology.only_given
    choice = Choice(list(found.named), found.pairs, found.features, chances, found.evidence, vetted)
    progress(Stage.RECOVERY, 0)
    taxonomy = choice.taxonomy(recovery)
    progress(Stage.CANDIDATES, 0)
    candidates = choice.candidates(taxonomy)
    quoted = {(each.parent, each.child) for each in found.evidence}
    counts = [
        Count(Stage.EVIDENCE, "sentences that state an edge", len(found.evidence)),
        Count(Stage.PRUNING, "pairs weighed", len(found.pairs.children)),
        Count(Stage.RECOVERY, "edges", taxonomy.size()),
        Count(Stage.RECOVERY, "edges with a quotation", len(quoted.intersection(taxonomy.edges))),
        Count(Stage.RECOVERY, "concepts with a second parent", sum(degree > 1 for _, degree in taxonomy.in_degree)),
    ]
    return Learned(taxonomy, found.named, found.mentions, found.evidence, candidates, counts)


def _common_hypernyms(start: Start) -> dict[str, Named]:
    """Words such as "animal" and "structure" are too common in English to be extracted, yet head a domain."""
    if start.terminology.only_given and start.roots:
        return {}
    defined: dict[str, set[str]] = defaultdict(set)
    places: dict[str, tuple[Sentence, Span]] = {}
    for definition in start.definitions:
        for _, end in definition.hypernyms if definition.key in start.terms else ():
            head = definition.sentence.keys[end - 1]
            defined[head].add(definition.key)
            places.setdefault(head, (definition.sentence, (end - 1, end)))
    return {
        key: Named(label_at(*places[key], key, start.extraction), Origin.HYPERNYM)
        for key, terms in defined.items()
        if len(terms) >= _TERMS_BELOW_A_NEW_CONCEPT and key not in start.terminology.unwanted
    }
