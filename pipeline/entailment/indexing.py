"""Reading a corpus once, for all pivots."""

import hashlib
import re
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

import numpy as np

from pipeline.corpus.caching import AnalysisCache
from pipeline.corpus.corpus import Corpus
from pipeline.corpus.parsing import LONGEST_PARSED, Tree, parse_groups
from pipeline.corpus.sentences import Sentence, Span
from pipeline.entailment.index import LEAST_SENTENCES, MENTION, PATH, PLACE, Index, Numbering
from pipeline.entailment.paths import find_paths
from pipeline.entailment.roles import VERBS
from pipeline.processes import collector_paused
from pipeline.terms.abbreviations import find_abbreviations
from pipeline.terms.vague import without_vague_modifiers

_LONGEST_KEY = 200


def corpus_digest(digests: Iterable[str]) -> str:
    return hashlib.sha256(" ".join(sorted(digests)).encode()).hexdigest()


@collector_paused()
def index_corpus(
    corpus: Corpus, trees: AnalysisCache | None = None, progress: Callable[[float], None] = lambda done: None
) -> Index:
    """Parses each different sentence once, and only if it could state something of two phrases."""
    sentences = [each for each in corpus.distinct if _may_relate(each)]
    groups = [list(group) for _, group in groupby(sentences, lambda each: each.document)]

    def parsed() -> Iterator[Tree]:
        done = 0
        for group in parse_groups(groups, corpus.model, trees):
            yield from group
            done += len(group)
            progress(done / len(sentences))

    return _index(corpus, zip(sentences, parsed(), strict=True), find_abbreviations(corpus.distinct))


def _may_relate(sentence: Sentence) -> bool:
    return (
        len(sentence.words) <= LONGEST_PARSED
        and sentence.words[-1] != "?"
        and any(tag in sentence.tags for tag in VERBS)
        and len(sentence.noun_phrases()) > 1
    )


def _index(corpus: Corpus, parsed: Iterable[tuple[Sentence, Tree]], abbreviations: Mapping[str, str]) -> Index:
    phrases, texts, places, mentions, found = Numbering(), [], [], [], []
    breaks = [[each.start() for each in re.finditer("\n", document.text)] for document in corpus.documents]
    for number, (sentence, tree) in enumerate(parsed):
        start, end = int(sentence.offsets[0, 0]), int(sentence.offsets[-1, 1])
        texts.append(corpus.documents[sentence.document].text[start:end])
        places.append((sentence.document, bisect(breaks[sentence.document], start) + 1))
        keys = {span: _keys(sentence, span, abbreviations) for span in sentence.noun_phrases()}
        slots = {span: phrases.of(pair) for span, pair in keys.items() if all(0 < len(e) <= _LONGEST_KEY for e in pair)}
        mentions += [(number, anchor) for anchor in sorted({anchor for anchor, _ in slots.values()})]
        offsets = (sentence.offsets - start).tolist()
        for path in find_paths(sentence, tree):
            x, y = slots.get(path.x), slots.get(path.y)
            if x and y and x[0] != y[0]:
                ends = (
                    offsets[path.x[0]][0],
                    offsets[path.x[1] - 1][1],
                    offsets[path.y[0]][0],
                    offsets[path.y[1] - 1][1],
                )
                found.append((number, (path.key, path.wording, path.grown), (x[0], y[0], x[1], y[1], *ends)))
    frequencies = Counter(key for _, key in {(number, forms[0]) for number, forms, _ in found})
    templates = Numbering()
    paths = [
        (number, *templates.of(forms), *rest)
        for number, forms, rest in found
        if frequencies[forms[0]] >= LEAST_SENTENCES
    ]
    digests = [each.digest for each in corpus.documents]
    arrays = np.array(places, PLACE), np.array(mentions, MENTION), np.array(paths, PATH)
    return Index(digests, texts, list(phrases), list(templates), *arrays)


def _keys(sentence: Sentence, phrase: Span, abbreviations: Mapping[str, str]) -> Sequence[str]:
    """The phrase as an anchor, and whole."""
    spans = without_vague_modifiers(sentence, phrase), phrase
    return [abbreviations.get(sentence.text(span)) or sentence.key(span) for span in spans]
