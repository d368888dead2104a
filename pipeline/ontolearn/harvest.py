"""Building the noisy hypernym graph (sections 3.2 and 3.3)."""

from collections import defaultdict
from collections.abc import Iterable, Set
from dataclasses import dataclass

import networkx as nx

from pipeline.corpus.sentences import Sentence, Span
from pipeline.evidence.definitions import Definition, Source
from pipeline.evidence.domain_filter import domain_weight
from pipeline.proposal import Basis, Evidence, Settings

# Where chains end when the user names no top concepts: general nouns, in the manner of the paper's table 2.
UPPER_TERMS = (
    "ability", "abstraction", "act", "code", "communication", "concept", "data", "device", "discipline", "entity",
    "event", "expression", "instrumentality", "knowledge", "knowledge domain", "language", "methodology", "model",
    "organization", "person", "phenomenon", "process", "property", "quality", "quantity", "relation",
    "representation", "research", "science", "system", "technique", "theory",
)  # fmt: skip


@dataclass(frozen=True)
class Harvest:
    """Each edge of `graph` has `support`, its number of definitions. `evidence` has the filtered-out ones too."""

    graph: nx.DiGraph
    evidence: list[Evidence]
    first_seen: dict[str, tuple[Sentence, Span]]
    rounds: int


def harvest(
    terms: Set[str],
    upper: Set[str],
    struck: Set[str],
    definitions: Iterable[Definition],
    domain: Set[str],
    settings: Settings,
) -> Harvest:
    """Add each term's hypernyms, then theirs, until an upper term, the last round, or a round that adds nothing."""
    by_term = defaultdict(list)
    for definition in definitions:
        by_term[definition.key].append(definition)
    known = {*terms, *upper}
    graph = nx.DiGraph()
    graph.add_nodes_from(sorted(terms))
    evidence = []
    first_seen: dict[str, tuple[Sentence, Span]] = {}
    pending, rounds = sorted(terms), 0
    while pending and rounds < settings.iterations:
        rounds += 1
        new = set()
        for definition in (each for term in pending if term not in upper for each in by_term.get(term, ())):
            term, sentence, weight = definition.key, definition.sentence, domain_weight(definition, domain)
            for phrase in definition.hypernyms:
                span = _hypernym_span(sentence, phrase, term, known, struck)
                if span is None:
                    continue
                hypernym = sentence.key(span)
                basis = _basis(definition, weight >= settings.domain_threshold or hypernym in terms)
                evidence.append(Evidence(term, hypernym, sentence.quote(definition.term, span), basis, weight))
                first_seen.setdefault(hypernym, (sentence, span))
                if basis is not Basis.OFF_DOMAIN:
                    if hypernym not in graph:
                        new.add(hypernym)
                    support = graph.get_edge_data(hypernym, term, {}).get("support", 0)
                    graph.add_edge(hypernym, term, support=support + 1)
        pending = sorted(new)
    return Harvest(graph, evidence, first_seen, rounds)


def _basis(definition: Definition, in_domain: bool) -> Basis:
    """A glossary is the user's own word on the domain, so the filter does not apply to it."""
    if definition.source is Source.GLOSSARY:
        return Basis.GLOSSARY
    return Basis.DEFINITION if in_domain or definition.source is Source.LEAD else Basis.OFF_DOMAIN


def _hypernym_span(sentence: Sentence, phrase: Span, term: str, known: Set[str], struck: Set[str]) -> Span | None:
    """The longest ending of the phrase that is a known term, perhaps with "of" ("bird of prey"), or else its head."""
    first, end = phrase
    ends = [end + 3, end + 2, end] if sentence.keys[end : end + 1] == ["of"] else [end]
    ends = [each for each in ends if each <= len(sentence.keys) and sentence.keys[each - 1]]
    endings = [(start, last) for last in ends for start in range(first, end) if sentence.keys[start]]
    span = next((span for span in endings if sentence.key(span) in known), (end - 1, end))
    key = sentence.key(span)
    # "A cat is a domestic cat" says nothing, and the other way round is already in the words.
    return None if key in struck or f" {key}".endswith(f" {term}") or len(key) < 2 else span
