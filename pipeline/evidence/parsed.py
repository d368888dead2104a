"""Definitions read from the dependency parse, which sees past the asides and long subjects that stop a pattern."""

from collections.abc import Iterator

from pipeline.corpus.parsing import LONGEST_PARSED, Tree
from pipeline.corpus.sentences import NOUNS, Sentence, Span
from pipeline.evidence.patterns import Hit, Kind
from pipeline.terms.vague import CLASSIFIERS

_COPULAS = frozenset({"is", "are", "was", "were"})
_CLASSIFYING = frozenset({"considered", "classified", "classed", "regarded", "defined"})
_NAMING = frozenset({"called", "termed", "known"})
_DOUBTS = frozenset("not n't never no once formerly possibly perhaps mistakenly almost if whether like".split())
_PARTICULAR = frozenset("some this these those its their his her your our".split())


def may_define(sentence: Sentence) -> bool:
    words = set(sentence.words)
    return len(sentence.words) <= LONGEST_PARSED and "?" not in words and not words.isdisjoint(_COPULAS | _NAMING)


def parsed_hits(sentence: Sentence, tree: Tree) -> Iterator[Hit]:
    for verb, word in enumerate(sentence.words):
        if (word in _COPULAS or word in _CLASSIFYING or word in _NAMING) and _is_asserted(sentence, tree, verb):
            subjects, complements = _subjects(tree, verb), _complements(sentence, tree, verb)
            lowers, uppers = (complements, subjects) if word in _NAMING else (subjects, complements)
            for lower in (each for each in lowers if _is_generic(sentence, tree, each)):
                for upper in (each for head in uppers for each in _past_classifiers(sentence, tree, head)):
                    if sentence.tags[lower] in NOUNS and sentence.tags[upper] in NOUNS:
                        yield Hit(Kind.PARSED, _phrase(tree, lower), _phrase(tree, upper))


def _is_asserted(sentence: Sentence, tree: Tree, verb: int) -> bool:
    around = tree.children(verb, "neg", "advmod", "mark", "aux")
    return not any(sentence.words[each].lower() in _DOUBTS or sentence.tags[each] == "M" for each in around)


def _subjects(tree: Tree, verb: int) -> list[int]:
    """With their other names and all of a list. A relative clause speaks of its noun, a second verb of the first's."""
    own = tree.children(verb, "nsubj", "nsubjpass")
    if tree.labels[verb] in ("relcl", "acl"):
        own = [tree.heads[verb]]
    elif not own and tree.labels[verb] == "conj":
        return _subjects(tree, tree.heads[verb])
    listed = [each for first in own for each in tree.with_conjuncts(first)]
    return listed + [name for each in listed for name in tree.children(each, "appos")]


def _complements(sentence: Sentence, tree: Tree, verb: int) -> list[int]:
    after_as = (each for each in tree.children(verb, "prep") if sentence.words[each] == "as")
    found = tree.children(verb, "attr", "oprd") + [noun for each in after_as for noun in tree.children(each, "pobj")]
    return [each for first in found for each in tree.with_conjuncts(first) if _is_generic(sentence, tree, each)]


def _past_classifiers(sentence: Sentence, tree: Tree, head: int) -> list[int]:
    """From "one of the largest species of owl" to "owl"."""
    if sentence.keys[head] not in CLASSIFIERS and sentence.keys[head] not in ("one", "any"):
        return [head]
    prepositions = (each for each in tree.children(head, "prep") if sentence.words[each] == "of")
    nouns = (noun for each in prepositions for noun in tree.children(each, "pobj"))
    return [each for noun in nouns for each in _past_classifiers(sentence, tree, noun)]


def _is_generic(sentence: Sentence, tree: Tree, noun: int) -> bool:
    words = {sentence.words[each].lower() for each in tree.children(noun, "det", "poss", "neg")}
    return words.isdisjoint(_PARTICULAR | _DOUBTS)


def _phrase(tree: Tree, head: int) -> Span:
    start = head
    while start and tree.labels[start - 1] in ("compound", "amod", "nmod") and tree.heads[start - 1] <= head:
        start -= 1
    return start, head + 1
