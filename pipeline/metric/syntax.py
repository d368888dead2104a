"""The syntactic features of section 3, from spaCy's dependencies in place of Minipar and Assert."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from pipeline.corpus.parsing import LONGEST_PARSED, Tree, parse
from pipeline.corpus.sentences import Sentence
from pipeline.evidence.statements import Mention
from pipeline.matrices import Table, present, table
from pipeline.metric.words import Words

_ROLES = ("modifier", "subject", "object", "verb")
# A sentence is parsed only while one of its terms, or pairs of terms, has had fewer than this.
_SENTENCES_OF_A_TERM, _SENTENCES_OF_A_PAIR = 10, 2


@dataclass(frozen=True)
class Syntax:
    """`nearness` is 1 over the mean length of the paths between two terms. `roles` are terms by words."""

    nearness: Table
    roles: dict[str, Table]


def read_syntax(mentioning: Sequence[tuple[Sentence, list[Mention]]], size: int, model: str) -> Syntax:
    chosen = list(_enough(mentioning))
    lengths = defaultdict(list)
    words: dict[str, list[list[str]]] = {role: [[] for _ in range(size)] for role in _ROLES}
    for (sentence, mentions), tree in zip(chosen, parse([each for each, _ in chosen], model), strict=True):
        heads = sorted({term: span[1] - 1 for span, term in mentions}.items())
        for (one, here), (other, there) in combinations(heads, 2):
            lengths[one, other].append(tree.distance(here, there))
        for term, head in heads:
            for role, places in zip(_ROLES, _roles(sentence, tree, head), strict=True):
                words[role][term] += [sentence.keys[place] for place in places if place != head]
    nearness = table(((*pair, len(each) / sum(each)) for pair, each in lengths.items()), size)
    return Syntax(nearness + nearness.T, {role: present(Words(each).counts) for role, each in words.items()})


def _enough(mentioning: Sequence[tuple[Sentence, list[Mention]]]) -> Iterator[tuple[Sentence, list[Mention]]]:
    read: Counter[object] = Counter()
    for sentence, mentions in mentioning:
        if len(sentence.words) <= LONGEST_PARSED and "V" in sentence.tags:
            terms = sorted({term for _, term in mentions})
            pairs = list(combinations(terms, 2))
            if any(read[e] < _SENTENCES_OF_A_TERM for e in terms) or any(read[e] < _SENTENCES_OF_A_PAIR for e in pairs):
                read.update([*terms, *pairs])
                yield sentence, mentions


def _roles(sentence: Sentence, tree: Tree, head: int) -> tuple[list[int], ...]:
    """The term's modifiers, and the subjects, objects and verb of its clause."""
    verbs = [place for place in tree.way_up(head)[1:] if sentence.tags[place] in "VEG"][:1]
    subjects, objects = (
        [each for verb in verbs for each in tree.children(verb, *labels)]
        for labels in (("nsubj", "nsubjpass"), ("dobj", "attr"))
    )
    return tree.children(head, "amod", "compound"), subjects, objects, verbs
