from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Ratings:
    """Three arrays with an entry for each answer given. Items and labels count from 0; annotators index `names`."""

    items: np.ndarray
    annotators: np.ndarray
    labels: np.ndarray
    names: Sequence[str]

    def counts(self, items: int, labels: int) -> np.ndarray:
        """For each item, how many annotators gave each label."""
        return np.bincount(self.items * labels + self.labels, minlength=items * labels).reshape(items, labels)
