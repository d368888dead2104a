from dataclasses import dataclass

from pipeline.embeddings import Embedder
from pipeline.evidence.gathering import Gathered, gather
from pipeline.progress import Progress, Stage, silent
from pipeline.proposal import Count, Recovery, Settings
from pipeline.ranking.choosing import Choice
from pipeline.ranking.features import Features, first_look
from pipeline.ranking.leads import leads, lookalikes
from pipeline.ranking.pairs import Pairs
from pipeline.ranking.ranker import Chances, shipped_ranker
from pipeline.ranking.usage import usage_features
from pipeline.start import Learned, Start


@dataclass(frozen=True)
class Described:
    """Everything about a corpus that does not depend on the ranker's weights."""

    found: Gathered
    pairs: Pairs
    features: Features


def learn_combined(start: Start, settings: Settings, embed: Embedder, progress: Progress) -> Learned:
    described = describe(gather(start, settings.relation, progress), embed)
    progress(Stage.PRUNING, 0)
    chances = shipped_ranker(settings.relation).chances(described.pairs, described.features)
    return decide(described, chances, settings.recovery, progress)


def describe(found: Gathered, embed: Embedder) -> Described:
    pairs = Pairs(found, embed)
    return Described(found, pairs, first_look(pairs, usage_features(found.start, found.keys, found.mentions)))


def decide(described: Described, chances: Chances, recovery: Recovery, progress: Progress = silent) -> Learned:
    found = described.found
    choice = Choice(found, described.pairs, described.features, chances)
    progress(Stage.RECOVERY, 0)
    taxonomy = choice.taxonomy(recovery)
    progress(Stage.CANDIDATES, 0)
    candidates = choice.candidates(taxonomy)
    counts = [
        Count(Stage.EVIDENCE, "sentences that state an edge", len(found.evidence)),
        Count(Stage.PRUNING, "pairs weighed", len(described.pairs.children)),
        Count(Stage.RECOVERY, "edges", taxonomy.size()),
        Count(Stage.RECOVERY, "edges with a quotation", len(found.quoted.keys() & taxonomy.edges)),
        Count(Stage.RECOVERY, "concepts with a second parent", sum(degree > 1 for _, degree in taxonomy.in_degree)),
    ]
    extras = leads(described.pairs, choice.promise), lookalikes(described.pairs)
    return Learned(taxonomy, found.named, found.mentions, found.evidence, candidates, counts, *extras)
