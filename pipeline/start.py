"""What every method starts from, and what it must hand back."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import networkx as nx

from pipeline.corpus.corpus import Corpus
from pipeline.corpus.mentions import Mentions, TermFinder, index_mentions
from pipeline.errors import UserError
from pipeline.evidence.definitions import Definition, find_definitions
from pipeline.evidence.lattices import shipped_model
from pipeline.progress import Progress, Stage, silent
from pipeline.proposal import Candidate, Count, Evidence, Leads, Lookalike, Origin, Settings, Terminology
from pipeline.terms.extraction import Extraction, extract_terms
from pipeline.terms.keys import term_key
from pipeline.terms.selection import Named, best_extracted, keyed, select_terms


@dataclass(frozen=True)
class Start:
    """`best` are the best extracted terms, whether or not they are among the `terms` to place."""

    corpus: Corpus
    terminology: Terminology
    extraction: Extraction
    abbreviations: dict[str, str]
    best: list[str]
    definitions: list[Definition]
    terms: dict[str, Named]
    roots: dict[str, Named]
    counts: list[Count]
    # After a look-up: the new hypernyms that have a definition of their own there, and what went wrong.
    defined_hypernyms: Mapping[str, Named] = field(default_factory=dict)
    warning: str = ""

    def mentions(self, keys: Iterable[str]) -> Mentions:
        return index_mentions(self.corpus.sentences, TermFinder(keys, self.abbreviations))


@dataclass(frozen=True)
class Learned:
    """Edges run from parent to child. `named` has every node, and every rival parent that is not one."""

    taxonomy: nx.DiGraph
    named: Mapping[str, Named]
    mentions: Mentions
    evidence: list[Evidence]
    candidates: Mapping[str, tuple[Candidate, ...]]
    counts: list[Count]
    leads: Mapping[str, Leads] = field(default_factory=dict)
    lookalikes: Sequence[Lookalike] = ()


def begin(corpus: Corpus, terminology: Terminology, settings: Settings, progress: Progress = silent) -> Start:
    progress(Stage.TERMS, 0)
    is_own = [not each.is_reference for each in corpus.documents]
    extraction = extract_terms(replace(corpus, sentences=[each for each in corpus.sentences if is_own[each.document]]))
    best = best_extracted(extraction, settings.term_count)
    given = keyed([*terminology.given, *terminology.roots], Origin.GIVEN).keys() | terminology.kept.keys()
    # An abbreviation that the user lists stays a term of its own.
    abbreviations = {short: key for short, key in extraction.abbreviations.items() if term_key(short) not in given}
    definitions = find_definitions(corpus, TermFinder(given, abbreviations), abbreviations, shipped_model(), progress)
    terms = select_terms(
        terminology, extraction, best, [each for each in definitions if is_own[each.sentence.document]]
    )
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
    roots = keyed(terminology.roots, Origin.ROOT)
    return Start(corpus, terminology, extraction, abbreviations, best, definitions, terms, roots, counts)
