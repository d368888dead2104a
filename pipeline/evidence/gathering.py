"""The terms to place and all that the corpus shows of them, for the methods that weigh pairs of terms."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pipeline.corpus.mentions import Mentions
from pipeline.corpus.sentences import Sentence, Span
from pipeline.evidence.observations import Observations, observe
from pipeline.matrices import Table, table
from pipeline.progress import Progress, Stage, silent
from pipeline.proposal import QUOTED, Basis, Evidence, Origin, Relation
from pipeline.start import Start
from pipeline.terms.selection import Named, label_at

# A hypernym that is no extracted term becomes a concept when this many terms are defined by it.
_TERMS_BELOW_A_NEW_CONCEPT = 4


@dataclass(frozen=True)
class Gathered:
    start: Start
    relation: Relation
    named: dict[str, Named]
    mentions: Mentions
    seen: Observations

    @cached_property
    def keys(self) -> list[str]:
        return list(self.named)

    @cached_property
    def is_root(self) -> np.ndarray:
        return np.array([key in self.start.roots for key in self.named])

    def table_of(self, pairs: Iterable[Sequence[str]]) -> Table:
        """1 for each (child, parent) of which both are terms."""
        index = {key: number for number, key in enumerate(self.keys)}
        return table({(index[a], index[b], 1) for a, b in pairs if a in index and b in index}, len(index))

    @property
    def evidence(self) -> list[Evidence]:
        return self.seen.said.evidence

    @cached_property
    def quoted(self) -> dict[tuple[str, str], Basis]:
        """The strongest basis of each (parent, child) that has a quotation."""
        weakest_first = sorted(self.evidence, key=lambda each: -QUOTED.index(each.basis))
        return {(each.parent, each.child): each.basis for each in weakest_first}


def gather(start: Start, relation: Relation, progress: Progress = silent) -> Gathered:
    progress(Stage.EVIDENCE, 0)
    hypernyms = _common_hypernyms(start) if relation is Relation.IS_A else {}
    named = dict(sorted((hypernyms | start.roots | start.terms).items()))
    mentions = start.mentions(named)
    seen = observe(start.corpus, list(named), mentions, start.definitions, relation)
    progress(Stage.EVIDENCE, 0.5)
    return Gathered(start, relation, named, mentions, seen)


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
    return {**start.defined_hypernyms} | {
        key: Named(label_at(*places[key], key, start.extraction), Origin.HYPERNYM)
        for key, terms in defined.items()
        if len(terms) >= _TERMS_BELOW_A_NEW_CONCEPT and key not in start.terminology.unwanted
    }
