from collections.abc import Set

from pipeline.evidence.domain_filter import domain_words
from pipeline.ontolearn.companions import companions
from pipeline.ontolearn.harvest import UPPER_TERMS, Harvest, harvest
from pipeline.ontolearn.induction import induce
from pipeline.ontolearn.rivals import Rivals
from pipeline.progress import Progress, Stage
from pipeline.proposal import Basis, Count, Origin, Settings
from pipeline.start import Learned, Start
from pipeline.terms.selection import Named, keyed, label_at


def learn_ontolearn(start: Start, settings: Settings, progress: Progress) -> Learned:
    terms = start.terms.keys() | start.roots.keys()

    progress(Stage.EVIDENCE, 0)
    found, upper = harvest_from(start, settings)
    taxonomy, pruning_counts = induce(found.graph, terms, upper, settings.recovery, progress)

    progress(Stage.CANDIDATES, 0)
    hypernyms = {
        key: Named(label_at(*place, key, start.extraction), Origin.HYPERNYM) for key, place in found.first_seen.items()
    }
    named = hypernyms | start.roots | start.terms
    mentions = start.mentions(named)
    rivals = Rivals(taxonomy, terms, found.evidence, companions(taxonomy, mentions))
    candidates = {key: rivals.candidates(key) for key in taxonomy if key not in start.roots}
    off_domain = sum(each.basis is Basis.OFF_DOMAIN for each in found.evidence)
    counts = [
        Count(Stage.EVIDENCE, "rounds", found.rounds),
        Count(Stage.EVIDENCE, "definitions kept", len(found.evidence) - off_domain),
        Count(Stage.EVIDENCE, "definitions outside the domain", off_domain),
        Count(Stage.EVIDENCE, "edges found", found.graph.size()),
        *pruning_counts,
    ]
    return Learned(taxonomy, named, mentions, found.evidence, candidates, counts)


def harvest_from(start: Start, settings: Settings) -> tuple[Harvest, Set[str]]:
    """The noisy graph, and the upper terms at which its chains end."""
    upper = (start.roots or keyed(UPPER_TERMS, Origin.HYPERNYM)).keys()
    terms = start.terms.keys() | start.roots.keys()
    domain = domain_words([*terms, *start.best])
    return harvest(terms, upper, start.terminology.struck - terms, start.definitions, domain, settings), upper
