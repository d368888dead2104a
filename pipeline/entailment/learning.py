"""Template extraction (TE), and the whole method for one pivot."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from pipeline.entailment import ranking
from pipeline.entailment.anchors import AnchorSet, find_anchor_sets
from pipeline.entailment.index import LEAST_SENTENCES, Index
from pipeline.entailment.paths import swapped
from pipeline.entailment.statements import Template, describe

# A template with one anchor set needs this many sentences.
LEAST_FOR_ONE_SET = 4
# Of the mean of the three best scores, since one close synonym may stand far above the rest.
LEAST_SHARE_OF_BEST = 1 / 3
MOST_TEMPLATES = 50
# With fewer, users are shown where the candidates were lost.
FEW_TEMPLATES = 5
_ANCHOR_SETS_SHOWN = 30

STEPS = (
    "Sentences with the verb and both its slots",
    "Pairs of phrases that it links",
    "Pairs without a very common phrase",
    "Pairs that occur together again, but not everywhere",
    "Anchor sets: pairs that often occur without the verb",
    "Templates that link an anchor set",
    "Templates in two sentences or more",
    "Templates with two anchor sets, or four sentences",
    "Templates that do not repeat the verb or reverse another",
    "Templates that score at least a third of the best three",
)


@dataclass(frozen=True)
class Anchors:
    x: str
    y: str
    context: str
    with_pivot: int
    frequency: int


@dataclass(frozen=True)
class Learned:
    """`templates` come best first. `survivors` counts the candidates left after each of `STEPS`."""

    pivot: Template
    templates: list[Template]
    anchors: list[Anchors]
    survivors: dict[str, int]

    @property
    def is_sparse(self) -> bool:
        return len(self.templates) < FEW_TEMPLATES


@dataclass
class _Support:
    number: int = 0
    is_swapped: bool = False
    pairs: set[ranking.Pair] = field(default_factory=set)
    sentences: set[int] = field(default_factory=set)


def learn_templates(index: Index, pivot: str, kept: Collection[str] = ()) -> Learned:
    """The templates that the pivot's anchor sets lead to, and then the `kept` ones that they no longer do."""
    sample = index.paths_of(pivot)
    sets, counts = find_anchor_sets(index, sample)
    found = _gather(index, sets)
    repeated = [key for key, each in found.items() if len(each.sentences) >= LEAST_SENTENCES]
    supported = [key for key in repeated if len(found[key].pairs) > 1 or len(found[key].sentences) >= LEAST_FOR_ONE_SET]
    opposed = {key: len(found.get(swapped(key), _Support()).pairs) for key in supported}
    new = [key for key in supported if len(found[key].pairs) >= opposed[key] and not _repeats(key, pivot)]
    scores = {}
    for key in new:
        each = found[key]
        scores[key] = ranking.score(
            index, index.template_numbers[pivot], each.number, each.is_swapped, each.pairs, opposed[key]
        )
    least = LEAST_SHARE_OF_BEST * np.mean(sorted(scores.values())[-3:] or [0])
    best = sorted((key for key in new if scores[key] >= least), key=lambda key: (-scores[key], key))[:MOST_TEMPLATES]
    listed = {key: found.get(key, _Support()) for key in [*best, *sorted(kept)]}
    said = len(set(sample["sentence"].tolist()))
    survivors = [said, *counts, *map(len, (found, repeated, supported, new, best))]
    return Learned(
        describe(index, pivot, {(each.x, each.y) for each in sets}, said),
        [describe(index, key, each.pairs, len(each.sentences)) for key, each in listed.items()],
        [_named(index, each) for each in sets[:_ANCHOR_SETS_SHOWN]],
        dict(zip(STEPS, survivors, strict=True)),
    )


def _gather(index: Index, sets: list[AnchorSet]) -> dict[str, _Support]:
    """Each path between an anchor set's phrases, with X and Y where the pivot has them."""
    elsewhere = {(each.x, each.y): each.elsewhere for each in sets}
    near = index.paths[np.isin(index.paths["sentence"], [number for each in sets for number in each.elsewhere])]
    found: dict[str, _Support] = defaultdict(_Support)
    for sentence, number, x, y in near[["sentence", "template", "x", "y"]].tolist():
        for pair, is_swapped in (((x, y), False), ((y, x), True)):
            if sentence in elsewhere.get(pair, ()):
                support = found[swapped(index.templates[number]) if is_swapped else index.templates[number]]
                support.number, support.is_swapped = number, is_swapped
                support.pairs.add(pair)
                support.sentences.add(sentence)
    return dict(found)


def _repeats(template: str, pivot: str) -> bool:
    """Whether it is the pivot again, reversed or with a longer phrase in a slot.

    >>> [_repeats(each, "X cause Y") for each in ("Y cause X", "X cause loss of Y", "X be cause of Y")]
    [True, True, False]
    """
    return bool(re.search(re.escape(pivot.removesuffix("Y")).replace("X", "[XY]"), template))


def _named(index: Index, anchors: AnchorSet) -> Anchors:
    context = "" if anchors.context is None else index.phrases[anchors.context]
    return Anchors(index.phrases[anchors.x], index.phrases[anchors.y], context, anchors.with_pivot, anchors.frequency)
