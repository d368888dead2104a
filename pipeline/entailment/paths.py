"""Every template in a sentence. With two slots, the smallest spanning template is the path between them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, product

import simplemma

from pipeline.corpus.parsing import Tree
from pipeline.corpus.sentences import Sentence, Span
from pipeline.entailment.roles import COMPLEMENT, OBJECT, SUBJECT, VERBS, Roles

MOST_CONTENT_WORDS = 3
_LONGEST_WORD = 30
_ROOT = "<root>"
_ORDER = {SUBJECT: 0, OBJECT: 1, COMPLEMENT: 2}
# Where the lemmatiser, which knows no part of speech, gives a noun or another verb.
_INFINITIVES = {"left": "leave", "leaves": "leave", "lives": "live", "bound": "bind", "found": "find", "born": "bear"}


@dataclass(frozen=True, slots=True)
class Path:
    """X is the slot that comes first in `key`, which is in the active voice.

    `wording` is passive where the sentence is and names no agent, and `grown` has the nouns' modifiers too.
    """

    key: str
    wording: str
    grown: str
    x: Span
    y: Span


@dataclass(frozen=True, slots=True)
class _Branch:
    """Words that lead down to one slot, which stands in them as "{}". `size` counts the content words."""

    words: str
    grown: str
    size: int
    slot: Span | None = None


@lru_cache(maxsize=100_000)
def infinitive(verb: str) -> str:
    verb = verb.lower()
    return _INFINITIVES.get(verb) or simplemma.lemmatize(verb, lang="en").lower()


def swapped(template: str) -> str:
    """
    >>> swapped("X result from Y")
    'Y result from X'
    """
    return " ".join({"X": "Y", "Y": "X"}.get(word, word) for word in template.split())


def find_paths(sentence: Sentence, tree: Tree) -> list[Path]:
    reader = _Reader(sentence, tree)
    return list(dict.fromkeys(path for root in reader.roles.of for path in reader.paths_under(root)))


class _Reader:
    def __init__(self, sentence: Sentence, tree: Tree) -> None:
        self.roles, self._sentence = Roles(sentence, tree), sentence
        self._phrases = {token: span for span in sentence.noun_phrases() for token in range(*span)}

    def paths_under(self, root: int) -> Iterator[Path]:
        roles = sorted(self.roles.of[root], key=lambda role: (_ORDER.get(role[0], 3), role[0] != "of", role))
        is_verb = self._sentence.tags[root] in VERBS
        if len(roles) < 2 or not (top := self._word(root, _ROOT)):
            return
        left = MOST_CONTENT_WORDS - top.size
        below = [(role, list(self._branches(role, filler, left))) for role, filler in roles]
        for (first, ones), (second, others) in combinations(below, 2):
            if first == second or (is_verb and first not in (SUBJECT, OBJECT)):
                continue
            between = self._object(root) if OBJECT not in (first, second) else _Branch("", "", 0)
            if between is None or (is_verb and self._is_cut_short(root, second)):
                continue
            is_passive = first == OBJECT and self.roles.is_passive(root)
            for one, other in product(ones, others):
                size = top.size + one.size + between.size + other.size
                if one.slot and other.slot and one.slot != other.slot and 0 < size <= MOST_CONTENT_WORDS:
                    parts = [one, top, between, other] if first == SUBJECT else [top, one, between, other]
                    said = [one, self._passive(root, top), other] if is_passive else parts
                    texts = [e.words for e in parts], [e.words for e in said], [e.grown for e in said]
                    key, wording, grown = (_joined(*each).format("X", "Y") for each in texts)
                    yield Path(key, wording, grown, one.slot, other.slot)

    def _branches(self, role: str, token: int, left: int) -> Iterator[_Branch]:
        lead = "" if role in _ORDER else f"{role} "
        if token in self._phrases:
            yield _Branch(lead + "{}", lead + "{}", 0, self._phrases[token])
        if not left or not (word := self._word(token, role)):
            return
        for inner, filler in self.roles.of.get(token, ()):
            between = _Branch("", "", 0) if inner == OBJECT else self._object(token)
            if inner != SUBJECT and between and (rest := left - 1 - between.size) >= 0:
                for each in self._branches(inner, filler, rest):
                    words = _joined(lead + word.words, between.words, each.words)
                    grown = _joined(lead + word.grown, between.grown, each.grown)
                    yield _Branch(words, grown, 1 + between.size + each.size, each.slot)

    def _word(self, token: int, role: str) -> _Branch | None:
        """None for a name, a number or the like, which no template holds."""
        sentence = self._sentence
        tag, word = sentence.tags[token], sentence.words[token].lower()
        if tag not in VERBS + "NSJ" or not word.replace("-", "").isalpha() or len(word) > _LONGEST_WORD:
            return None
        if tag in VERBS:
            is_participle = tag != "V" and role != _ROOT
            particles = [sentence.keys[each] for each in self.roles.children(token, "prt")[:1]]
            verb = _joined(word if is_participle else infinitive(word), *particles)
            # "Hearing loss", misread as a clause.
            is_noun = tag == "G" and role == _ROOT and verb == word
            return None if is_noun else _Branch(verb, verb, int(verb != "be"))
        start = self._phrases.get(token, (token,))[0]
        is_plain = token - start <= 2 and not set(sentence.tags[start:token]) - set("NJ")
        return _Branch(sentence.keys[token], sentence.key((start if is_plain else token, token + 1)), 1)

    def _object(self, verb: int) -> _Branch | None:
        """A verb keeps its object even where the path passes it by: "X play in Y" says nothing without "role"."""
        objects = [filler for role, filler in self.roles.of.get(verb, ()) if role == OBJECT]
        return self._word(objects[0], OBJECT) if objects else _Branch("", "", 0)

    def _is_cut_short(self, verb: int, role: str) -> bool:
        """Whether the verb's sense lies in a clause that the path leaves out."""
        return role not in (OBJECT, COMPLEMENT, "to") and bool(self.roles.children(verb, "xcomp", "ccomp"))

    def _passive(self, verb: int, active: _Branch) -> _Branch:
        words = _joined("be", self._sentence.words[verb].lower(), *active.words.split()[1:])
        return _Branch(words, words, 1)


def _joined(*words: str) -> str:
    return " ".join(filter(None, words))
