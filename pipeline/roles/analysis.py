"""From a corpus and a hierarchy to all that the roles of its terms follow from."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from statistics import median

from pipeline.corpus.corpus import Corpus
from pipeline.corpus.mentions import TermFinder
from pipeline.processes import collector_paused
from pipeline.roles.arrays import incidence
from pipeline.roles.contrasts import FEWEST_DOCUMENTS, Roles
from pipeline.roles.nodes import Node, build_hierarchy
from pipeline.roles.occurrences import PASSAGE_WORDS, Occurrences, find_occurrences, in_passages
from pipeline.roles.units import Unit

# A long document mentions much that it is not about, which only a great many documents make up for.
_ENOUGH_FOR_MENTIONS = 1_000
_LONG_WORDS = 3 * PASSAGE_WORDS


@collector_paused()
def find_roles(corpus: Corpus, nodes: Sequence[Node], unit: Unit = Unit.AUTOMATIC) -> Roles:
    is_cut = unit is Unit.PASSAGES or (unit is Unit.AUTOMATIC and _are_few_and_long(corpus, nodes))
    corpus, sources = in_passages(corpus) if is_cut else (corpus, list(range(len(corpus.documents))))
    parts = defaultdict(list)
    for part, source in enumerate(sources):
        parts[source].append(part)
    mentions = _mentions(corpus, {key for node in nodes for key in node.terms})
    own = [
        set().union(*(parts[each] for each in node.documents), *(mentions.get(key, ()) for key in node.terms))
        for node in nodes
    ]
    occurrences = find_occurrences(corpus)
    names = incidence(_names(nodes, occurrences), len(occurrences.keys))
    return Roles(occurrences, build_hierarchy(nodes, own, len(sources)), names, is_cut)


def _are_few_and_long(corpus: Corpus, nodes: Sequence[Node]) -> bool:
    sizes = [len(node.documents) for node in nodes if node.documents]
    are_few = median(sizes) < FEWEST_DOCUMENTS if sizes else len(corpus.documents) < _ENOUGH_FOR_MENTIONS
    return are_few and sum(len(each.words) for each in corpus.sentences) > _LONG_WORDS * len(corpus.documents)


def _mentions(corpus: Corpus, keys: Collection[str]) -> dict[str, set[int]]:
    finder, found = TermFinder(keys, {}), defaultdict(set)
    for sentence in corpus.sentences if keys else ():
        for key, _ in finder.find(sentence):
            found[key].add(sentence.document)
    return found


def _names(nodes: Sequence[Node], occurrences: Occurrences) -> list[set[int]]:
    """Each node's terms and their parts: whatever mentions "sea lion" has "sea" and "lion" too."""
    places = {key: place for place, key in enumerate(occurrences.keys.all())}
    return [
        {
            places[part]
            for words in map(str.split, node.terms)
            for end in range(1, len(words) + 1)
            for start in range(end)
            if (part := " ".join(words[start:end])) in places
        }
        for node in nodes
    ]
