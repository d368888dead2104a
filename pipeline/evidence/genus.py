"""The noun phrase that names a definition's hypernym."""

import re
from itertools import pairwise

from pipeline.corpus.sentences import Sentence, Span
from pipeline.terms.vague import CLASSIFIERS, RELATIONS, VAGUE_MODIFIERS, without_vague_modifiers

# Over tags: determiners, numbers and modifiers, which commas and "and" may join, up to the end of a run of nouns.
_GENUS = re.compile(r"[D9R]{0,4}(?:[JKGER9](?:[xC]{1,2}(?=[JKGER9]))?|[NP](?=[JG][JNPS])|[NP]'){0,12}([NP]{0,8}[NSPQ])")
# With no verb before it, as in a glossary, the tagger often takes the noun for an adjective.
_MISTAGGED_GENUS = re.compile("D?[JGE]{0,4}J(?=[IW]|x?$)")
_QUANTIFIERS = frozenset({"any", "one", "each", "either"})


def genus_from(sentence: Sentence, start: int) -> Span | None:
    """The hypernym of a phrase such as "any of several small wading birds", read from `start`."""
    if sentence.keys[start : start + 1] and sentence.keys[start] in _QUANTIFIERS and _is_of(sentence, start + 1):
        start += 2
    found = _GENUS.match(sentence.tags, start) or _MISTAGGED_GENUS.match(sentence.tags, start)
    return genus_at(sentence, found.end() - 1) if found else None


def genus_at(sentence: Sentence, head: int) -> Span | None:
    """The hypernym phrase that ends at `head`, or the one that it points to, as in "a genus of birds"."""
    key = sentence.keys[head]
    if key in CLASSIFIERS and _is_of(sentence, head + 1) and sentence.tags[head - 1] != "N":
        return genus_from(sentence, head + 2)
    if key in RELATIONS or key in VAGUE_MODIFIERS or not key or sentence.tags[head + 1 : head + 2] == "'":
        return None
    phrase = next((span for span in sentence.noun_phrases() if span[0] <= head < span[1]), (head, head + 1))
    start, end = without_vague_modifiers(sentence, (phrase[0], head + 1))
    if key not in CLASSIFIERS:
        return start, end
    # "A dog breed" is a dog.
    is_noun = sentence.tags[head - 1] == "N" and not sentence.keys[head - 1].endswith(("ic", "al"))
    return (start, head) if start < head and is_noun else None


def names_members(sentence: Sentence, term: Span, hypernym: Span) -> bool:
    """Jacanas are a group of waders, and each is a wader. A tissue is a group of cells, and none is a cell."""
    between = sentence.keys[term[1] : hypernym[0]]
    is_one = sentence.tags[term[1] - 1] == "N" and sentence.tags[term[0] - 1 : term[0]] == "D"
    return is_one and ("group", "of") in pairwise(between)


def _is_of(sentence: Sentence, place: int) -> bool:
    return sentence.keys[place : place + 1] == ["of"]
