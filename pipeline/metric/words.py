from collections.abc import Sequence
from itertools import chain

import numpy as np

from pipeline.matrices import Table


class Words:
    """The words of many texts, counted once. `counts` is texts by `vocabulary`."""

    def __init__(self, texts: Sequence[Sequence[str]]) -> None:
        self.vocabulary = list(dict.fromkeys(chain.from_iterable(texts)))
        index = {word: number for number, word in enumerate(self.vocabulary)}
        columns = np.fromiter(map(index.__getitem__, chain.from_iterable(texts)), np.int32)
        ends = np.cumsum([0, *map(len, texts)], dtype=np.int32)
        self.counts = Table((np.ones(len(columns), np.float32), columns, ends), (len(texts), len(index)))
        self.counts.sum_duplicates()
