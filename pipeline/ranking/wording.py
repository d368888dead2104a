"""What terms' own words say of their parents."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pipeline.matrices import Table, best_of_product, scaled, table
from pipeline.ontolearn.recovery import head_words

_SHORTEST_ENDING = 3
_ALIKE = 60


@dataclass(frozen=True)
class Wording:
    """Terms by terms, from child to parent."""

    # 1 for the longest term that ends the child, 1/2 for the next, and so on.
    heads: Table
    # The share of the child's last word that the parent spells: "blackbird" and "bird".
    endings: Table
    # The share of the parent's words, weighted by rarity, that the child has too.
    covered: Table
    # The cosine of their weighted last letters: "gastritis" and "colitis".
    rhymes: Table


def read_wording(keys: Sequence[str]) -> Wording:
    index, size = {key: number for number, key in enumerate(keys)}, len(keys)
    heads = (
        (child, parent, 1 / place)
        for child, key in enumerate(keys)
        for place, parent in enumerate((index[head] for head in head_words(key) if head in index), start=1)
    )
    last_words = [key.rpartition(" ")[2] for key in keys]
    endings = (
        (child, index[word[cut:]], 1 - cut / len(word))
        for child, word in enumerate(last_words)
        for cut in range(2, len(word) - _SHORTEST_ENDING + 1)
        if word[cut:] in index
    )
    words = _weighted([set(key.split()) for key in keys])
    covered = best_of_product((words > 0).astype(float), scaled(words, rows=1 / words.sum(axis=1)).T, _ALIKE)
    tails = _weighted([{word[-length:] for length in (3, 4, 6, 30)} for word in last_words])
    tails = scaled(tails, rows=1 / np.sqrt(tails.power(2).sum(axis=1)))
    return Wording(table(heads, size), table(endings, size), covered, best_of_product(tails, tails.T, _ALIKE))


def _weighted(parts: list[set[str]]) -> Table:
    counts = Counter(part for each in parts for part in each)
    column = {part: number for number, part in enumerate(sorted(counts))}
    cells = (
        (row, column[part], math.log(1 + len(parts) / counts[part]))
        for row, each in enumerate(parts)
        for part in sorted(each)
    )
    return table(cells, len(parts), len(column))
