"""Learning WCL-3 from annotated definitions (Velardi, Faralli and Navigli 2013, section 3.2.1)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby, pairwise

from pipeline.corpus.sentences import Sentence, Span
from pipeline.evidence.lattices import END, START, Field, Lattice, Model
from pipeline.evidence.word_classes import TARGET, is_word, outside_brackets, plain_word, repeats, word_class

Node = tuple[str, bool]

# The paper gives no threshold. Only function words can be frequent outside the definitor, or the lattices would
# learn the training set's subjects ("in mathematics").
_FREQUENT = 3
_FUNCTION_TAGS = "DICWMx"


@dataclass(frozen=True)
class Example:
    """A definition, with its three fields, its term, and the head of each hypernym, all in tokens."""

    sentence: Sentence
    fields: tuple[Span, Span, Span]
    target: Span
    hypernyms: frozenset[int]


def learn_model(examples: Sequence[Example]) -> Model:
    return Model(*(_learn_field(examples, field) for field in range(3)))


def _learn_field(examples: Sequence[Example], field: int) -> Field:
    def places(example: Example) -> list[int]:
        return [place for place in outside_brackets(example.sentence) if place in range(*example.fields[field])]

    counts = Counter(
        plain_word(example.sentence, place)
        for example in examples
        for place in places(example)
        if place not in range(*example.target)
        and example.sentence.tags[place] in (_FUNCTION_TAGS + "VENSR" if field == 1 else _FUNCTION_TAGS)
    )
    frequent = frozenset(word for word, count in counts.items() if count >= _FREQUENT)
    clusters: dict[tuple[str, ...], list[list[Node]]] = defaultdict(list)
    for example in examples:
        nodes = _generalise(example, places(example), frequent)
        pattern = star_pattern(symbol for symbol, _ in nodes)
        # A definitor with no word of its own would let any verb define.
        if (TARGET in pattern, pattern[:1] not in ((), ("*",)), any(marked for _, marked in nodes))[field]:
            clusters[pattern].append(nodes)
    return Field(frequent, [build_lattice(cluster) for _, cluster in sorted(clusters.items())])


def _generalise(example: Example, places: list[int], frequent: frozenset[str]) -> list[Node]:
    symbols: list[str] = []
    marks: list[bool] = []
    for place in places:
        in_target = place in range(*example.target)
        symbol = TARGET if in_target else word_class(example.sentence, place, frequent)
        if not (repeats(symbols, symbol) or (in_target and TARGET in symbols)):
            symbols.append(symbol)
            marks.append(False)
        marks[-1] |= place in example.hypernyms
    return list(zip(symbols, marks, strict=True))


def star_pattern(symbols: Iterable[str]) -> tuple[str, ...]:
    """
    >>> star_pattern(["in", "<noun>", ",", "a", "<target>", "is", "a", "<adjective>", "<noun>"])
    ('in', '*', ',', 'a', '<target>', 'is', 'a', '*')
    """
    return tuple(part for words, run in groupby(symbols, is_word) for part in (run if words else "*"))


def build_lattice(cluster: list[list[Node]]) -> Lattice:
    """Add each sentence along its best alignment with an earlier one, sharing the nodes that align."""
    nodes: list[Node] = []
    edges: set[tuple[int, int]] = set()
    paths: list[list[int]] = []
    for sentence in dict.fromkeys(map(tuple, cluster)):
        shared = max((_align(sentence, path, nodes) for path in paths), key=len, default={})
        path = []
        for place, node in enumerate(sentence):
            if place not in shared:
                nodes.append(node)
            path.append(shared.get(place, len(nodes) - 1))
        paths.append(path)
        edges.update(pairwise([START, *path, END]))
    return Lattice(nodes, sorted(edges), len(cluster))


def _align(sentence: Sequence[Node], path: list[int], nodes: list[Node]) -> dict[int, int]:
    """The earlier path's node for each place in the sentence that aligns with it."""
    matcher = SequenceMatcher(None, sentence, [nodes[node] for node in path], autojunk=False)
    return {a + step: path[b + step] for a, b, size in matcher.get_matching_blocks() for step in range(size)}
