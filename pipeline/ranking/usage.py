"""How the corpus uses each term. A class is plural, follows "other" and "types of", and takes many modifiers."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from pipeline.corpus.mentions import Mentions
from pipeline.corpus.sentences import PLURALS, Sentence, Span
from pipeline.start import Start
from pipeline.terms.ranking import general_frequency
from pipeline.terms.vague import CLASSIFIERS

_MENTIONS_READ = 100
_QUANTIFIERS = frozenset({"other", "some", "many", "certain", "most", "all", "several"})
_MARKS = ("plural", "capital", "quantified", "classified", "indefinite", "definite", "modified", "modifier", "subject")


def usage_features(start: Start, keys: Sequence[str], mentions: Mentions) -> dict[str, np.ndarray]:
    """A value for each term. Phrases that are no terms count too, so a short list of terms loses nothing."""
    modifiers = Counter(key.partition(" ")[2] for key in start.extraction.usages)
    defined = defaultdict(set)
    for each in start.definitions:
        for first, end in each.hypernyms:
            for place in range(first, end):
                defined[each.sentence.key((place, end))].add(each.key)
    heads = [key.rpartition(" ")[2] for key in keys]
    alike, of_roots = Counter(heads), {word for root in start.roots for word in root.split()}
    marks = np.sqrt([_shares(mentions.get(key, ())) for key in keys])
    return {
        **{f"usage: {name}": marks[:, place] for place, name in enumerate(_MARKS)},
        "usage: modifiers": np.log1p([modifiers[key] for key in keys]),
        "usage: defines": np.log1p([len(defined[key]) for key in keys]),
        "usage: unmentioned": np.array([key not in mentions for key in keys]),
        "wording: shared head": np.log([alike[head] for head in heads]),
        "wording: the root's head": np.array([head in of_roots for head in heads]),
        "wording: letters": np.log([len(key) for key in keys]),
        "wording: rarest word": np.log10([min(map(general_frequency, key.split())) for key in keys]),
    }


def _shares(mentions: Sequence[tuple[Sentence, Span]]) -> np.ndarray:
    read = mentions[:: len(mentions) // _MENTIONS_READ + 1]
    return np.array([_marks(*each) for each in read]).reshape(-1, len(_MARKS)).sum(axis=0) / (len(read) + 2)


def _marks(sentence: Sentence, span: Span) -> tuple[bool, ...]:
    (start, end), tags = span, sentence.tags
    earlier, before = ["", "", *sentence.keys[max(start - 2, 0) : start]][-2:]
    return (
        tags[end - 1] in PLURALS,
        start > 0 and sentence.words[start][0].isupper(),
        before in _QUANTIFIERS or earlier in _QUANTIFIERS,
        before == "of" and earlier in CLASSIFIERS,
        before in ("a", "an"),
        before == "the",
        tags[start - 1 : start] in ("J", "N"),
        tags[end : end + 1] in ("N", "S") or tags[end - 1] == "J",
        start < 2,
    )
