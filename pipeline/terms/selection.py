"""The initial terminology: the terms that a run sets out to place."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import networkx as nx

from pipeline.corpus.sentences import Sentence, Span
from pipeline.evidence.definitions import Definition, Source
from pipeline.proposal import Origin, Terminology
from pipeline.terms.extraction import Extraction
from pipeline.terms.keys import singular_label, term_key

# A defined term that is less pertinent than this is an everyday word: "the male is a larger bird".
_LEAST_PERTINENCE = 0.3
_ALL_KEPT_UP_TO = 2000


@dataclass(frozen=True)
class Named:
    label: str
    origin: Origin


def keyed(labels: Iterable[str], origin: Origin) -> dict[str, Named]:
    """Of two labels that are variants of each other, the first is kept."""
    found: dict[str, Named] = {}
    for label in labels:
        if key := term_key(label):
            found.setdefault(key, Named(label, origin))
    return found


def best_extracted(extraction: Extraction, count: int | None) -> list[str]:
    """The best terms that occur at least twice. Vocabulary grows as the root of a corpus's size, and so do these."""
    count = count or round(1.2 * extraction.words**0.5)
    return [term.key for term in extraction.ranked if term.frequency > 1][:count]


def select_terms(
    terminology: Terminology, extraction: Extraction, best: Sequence[str], definitions: Sequence[Definition]
) -> dict[str, Named]:
    """The user's terms and, unless those are to be all, the best extracted and the defined ones.

    A local corpus often defines a term in the only document that mentions it, where consensus can't find it. So a
    phrase also counts when a glossary lists it, or when it is pertinent and defined as a kind of another term.
    """
    terms = dict(sorted(keyed(terminology.given, Origin.GIVEN).items()))
    if not terminology.only_given:
        for key in best:
            terms.setdefault(key, Named(extraction.usages[key].label(), Origin.EXTRACTED))
        anchors = (terms.keys() | keyed(terminology.roots, Origin.ROOT).keys()) - terminology.struck
        waiting = [each for each in definitions if each.key not in terms]
        while found := [e for e in waiting if e.source is Source.GLOSSARY or _is_kind_of(e, anchors, extraction)]:
            for each in found:
                label = label_at(each.sentence, each.term, each.key, extraction)
                if each.source is Source.GLOSSARY and each.sentence.key(each.term) == each.key:
                    label = each.sentence.text(each.term)
                terms.setdefault(each.key, Named(label, Origin.DEFINED))
            anchors = {each.key for each in found} - terminology.struck
            waiting = [each for each in waiting if each.key not in terms]
    roots = keyed(terminology.roots, Origin.ROOT)
    kept = {key: Named(label, Origin.KEPT) for key, label in _kept(terminology, extraction).items() if key not in roots}
    return {key: named for key, named in (kept | terms).items() if key not in terminology.unwanted}


def _kept(terminology: Terminology, extraction: Extraction) -> Mapping[str, str]:
    """Of a large vocabulary, only the terms that the corpus uses and those above them can gain anything from it."""
    if len(terminology.kept) <= _ALL_KEPT_UP_TO:
        return terminology.kept
    upwards = nx.DiGraph([tuple(each) for each in terminology.accepted])
    used = [key for key in terminology.kept if key in extraction.usages]
    wanted = {*used, *(key for layer in nx.bfs_layers(upwards, [e for e in used if e in upwards]) for key in layer)}
    return {key: label for key, label in terminology.kept.items() if key in wanted}


def label_at(sentence: Sentence, span: Span, key: str, extraction: Extraction) -> str:
    usage = extraction.usages.get(key)
    return usage.label() if usage else singular_label(sentence.text(span))


def _is_kind_of(definition: Definition, anchors: set[str], extraction: Extraction) -> bool:
    return extraction.pertinence(definition.key) >= _LEAST_PERTINENCE and any(
        definition.sentence.key((start, end)) in anchors
        for first, end in definition.hypernyms
        for start in range(first, end)
    )
