"""A parse, normalised so that the same fact has the same shape: who does what to what, whatever the voice."""

import re
from collections import defaultdict
from collections.abc import Iterator

from pipeline.corpus.parsing import Tree
from pipeline.corpus.sentences import NOUNS, Sentence
from pipeline.terms.vague import CLASSIFIERS

# Any other role is named after its preposition.
SUBJECT, OBJECT, COMPLEMENT = "<subject>", "<object>", "<complement>"
VERBS = "VEG"

Role = tuple[str, int]

_EXEMPLIFYING = frozenset({"such as", "including", "like"})
_PREPOSITION = re.compile("[a-z ]{1,30}")
_NAMING = frozenset({"called", "named", "termed"})
_QUANTITIES = frozenset("number range lot amount percent percentage half third majority many most few several".split())
_TRANSPARENT = (CLASSIFIERS - {"example", "name", "member", "term", "word", "order"}) | _QUANTITIES
_NEGATIVE = frozenset({"no", "not", "never", "neither", "nor", "cannot"})


class Roles:
    """`of[token]` lists the roles that a verb, noun or adjective governs. A negated clause has none."""

    def __init__(self, sentence: Sentence, tree: Tree) -> None:
        self._tags, self._keys, self._tree = sentence.tags, sentence.keys, tree
        self._words = [word.lower() for word in sentence.words]
        self._below: dict[int, list[int]] = defaultdict(list)
        for token, head in enumerate(tree.heads):
            if token != head:
                self._below[head].append(token)
        self.of = {
            token: [(role, each) for role, filler in self._roles(token) for each in self._standing_for(filler)]
            for token, tag in enumerate(self._tags)
            if tag in VERBS + NOUNS + "J" and not self._is_negated(token) and self._words[token] not in _NAMING
        }

    def children(self, head: int, *labels: str) -> list[int]:
        return [token for token in self._below.get(head, ()) if self._tree.labels[token] in labels]

    def is_passive(self, verb: int) -> bool:
        if self._tags[verb] != "E" or self.children(verb, "dobj"):
            return False
        label = self._tree.labels[verb]
        if label == "conj" and not self.children(verb, "aux", "auxpass", "nsubj", "nsubjpass"):
            return self.is_passive(self._tree.heads[verb])
        return label == "acl" or bool(self.children(verb, "auxpass", "nsubjpass", "agent"))

    def _roles(self, token: int) -> Iterator[Role]:
        if self._tags[token] in VERBS:
            yield from ((OBJECT if self.is_passive(token) else SUBJECT, each) for each in self._subjects(token))
            yield from ((OBJECT, each) for each in self._objects(token))
            yield from ((COMPLEMENT, each) for each in self.children(token, "oprd"))
        for child in self.children(token, "xcomp", "advcl", "acl"):
            if self._tags[child] == "V" and not self.children(child, "nsubj", "nsubjpass", "mark"):
                if self._words[child - 1] == "to":
                    yield "to", child
                elif self._tree.labels[child] == "xcomp":
                    yield COMPLEMENT, child
        for child in self.children(token, "prep", "agent"):
            name, fillers = self._preposition(child)
            if name not in _EXEMPLIFYING and _PREPOSITION.fullmatch(name):
                is_agent = name == "by" and self.is_passive(token)
                yield from ((SUBJECT if is_agent and self._tags[each] != "G" else name, each) for each in fillers)

    def _subjects(self, verb: int) -> list[int]:
        label, head = self._tree.labels[verb], self._tree.heads[verb]
        own = self.children(verb, "nsubj", "nsubjpass")
        if label == "relcl" and own and self._words[own[0]] in ("that", "which", "who"):
            return self._described(head)
        if not own and label == "acl" and self._tags[verb] in "EG":
            return self._described(head)
        return self._subjects(head) if not own and label == "conj" and not self._is_negated(head) else own

    def _described(self, noun: int) -> list[int]:
        """In "gout is a disease that causes pain", gout causes pain."""
        is_predicate = self._tree.labels[noun] == "attr"
        named = self.children(self._tree.heads[noun], "nsubj") if is_predicate else []
        return [each for each in named if self._tags[each] in NOUNS] or [noun]

    def _objects(self, verb: int) -> list[int]:
        own = self.children(verb, "dobj", "attr", "acomp")
        if self._tree.labels[verb] == "relcl":
            own = [self._tree.heads[verb] if self._words[each] in ("that", "which") else each for each in own]
        # "Prevent or treat infections"
        shared = (self._objects(each) for each in self.children(verb, "conj") if each == verb + 2)
        return own or next(shared, [])

    def _preposition(self, token: int) -> tuple[str, list[int]]:
        """Its name, which may be two words such as "due to", and its objects."""
        name, fillers = self._words[token], self.children(token, "pobj", "pcomp")
        if name == "as" and self._words[token - 1] == "such":
            name = "such as"
        for second in self.children(token, "pcomp", "prep"):
            if second == token + 1 and self._tags[second] == "I":
                name, fillers = f"{name} {self._words[second]}", fillers + self.children(second, "pobj")
        return name, [each for each in fillers if self._tags[each] in NOUNS + "G9DJO"]

    def _standing_for(self, token: int) -> Iterator[int]:
        """The token, and all that share its role: conjuncts, appositives, examples and other names."""
        if self._is_negated(token):
            return
        phrases = [self._preposition(each) for each in self.children(token, "prep")]
        is_verb = self._tags[token] in VERBS
        is_transparent = self._keys[token] in _TRANSPARENT or self._tags[token] in "9DK"
        inner = [each for name, fillers in phrases if name == "of" and is_transparent for each in fillers]
        if not inner:
            yield token
        others = inner + [
            each for each in self.children(token, "conj", "appos") if (self._tags[each] in VERBS) == is_verb
        ]
        if not is_verb:
            others += [each for name, fillers in phrases if name in _EXEMPLIFYING for each in fillers]
            naming = (each for each in self.children(token, "acl") if self._words[each] in _NAMING)
            others += [name for each in naming for name in self.children(each, "oprd")]
        for other in others:
            yield from self._standing_for(other)

    def _is_negated(self, token: int) -> bool:
        return any(self._words[each] in _NEGATIVE for each in self.children(token, "neg", "det", "preconj", "aux"))
