"""From a verb to its template, and the verbs that a corpus uses most."""

import re
from dataclasses import dataclass

import numpy as np

from pipeline.entailment.index import Index
from pipeline.entailment.paths import infinitive
from pipeline.errors import UserError

_PREPOSITIONS = (
    "about|across|after|against|among|around|as|at|before|between|by|down|during|for|from|in|into|near|of|off|on|"
    "onto|out|over|through|to|toward|under|up|upon|with|within|without"
)
_SHAPES = [
    re.compile(rf"X (?P<verb>[^\W\dXY][\w-]*)(?P<rest>(?: (?:{_PREPOSITIONS})){{0,2}}) Y"),
    re.compile(rf"(?P<verb>[^\W\dXY][\w-]*) X(?P<rest> (?:{_PREPOSITIONS})) Y"),
]
_VERB = re.compile(r"[^\W\d_]+(?:[ -][^\W\d_]+){0,3}")
_FORMS_OF_BE = ("be", "is", "are", "was", "were")
# They take any subject and object, so they name no relation.
_LIGHT_VERBS = frozenset({"be", "have", "do", "get", "make", "take", "give", "call"})
LONGEST_VERB = 60


@dataclass(frozen=True)
class Suggestion:
    """`pairs` counts the different pairs of phrases that the verb links."""

    verb: str
    template: str
    pairs: int


def checked_verb(text: str) -> str:
    """
    >>> checked_verb(" X Leads  to Y")
    'leads to'
    """
    verb = " ".join(word for word in text.lower().split() if word not in ("x", "y", "a", "an", "the"))
    if len(verb) > LONGEST_VERB or not _VERB.fullmatch(verb):
        raise UserError(f"“{text[:LONGEST_VERB]}” is not a verb. Give one such as “cause” or “lead to”.")
    return verb


def pivot_template(index: Index, verb: str) -> str:
    """The verb with a subject and an object or, if the corpus seldom uses it so, with its usual preposition."""
    (first, *rest), uses = verb.split(), _uses(index)
    if rest and first in ("to", *_FORMS_OF_BE):
        is_passive = rest[0] not in uses and infinitive(rest[0]) in uses
        if first != "to" and not is_passive:
            return f"X be {' '.join(rest)} Y"
        first, *rest = rest
    # The lemmatiser takes a second to load.
    stem = first if first in uses else infinitive(first)
    tail = [] if rest == ["by"] and stem != first else rest
    named = " ".join([stem, *tail])
    fitting = [each for each in uses.get(stem, []) if not tail or each.verb == named]
    return _usual(fitting).template if fitting else f"X {named} Y"


def suggest_pivots(index: Index, count: int = 24) -> list[Suggestion]:
    usual = (_usual(uses) for verb, uses in _uses(index).items() if verb not in _LIGHT_VERBS)
    return sorted(usual, key=lambda each: (-each.pairs, each.verb))[:count]


def _usual(uses: list[Suggestion]) -> Suggestion:
    return max(uses, key=lambda each: (each.pairs * (1 if " " in each.verb else 3), each.template))


def _uses(index: Index) -> dict[str, list[Suggestion]]:
    uses: dict[str, list[Suggestion]] = {}
    for number in np.flatnonzero(index.template_frequencies).tolist():
        template = index.templates[number]
        if found := _SHAPES[0].fullmatch(template) or _SHAPES[1].fullmatch(template):
            use = Suggestion(found["verb"] + found["rest"], template, int(index.template_frequencies[number]))
            uses.setdefault(found["verb"], []).append(use)
    return uses
