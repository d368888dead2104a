"""The rhombus and its five regions (Armano, Fanni and Giuliani, sections 3 and 4).

Of a node's documents a share `p` has the term, and of its siblings' a share `q`. Then δ = p − q and φ = p + q − 1.
"""

from enum import IntEnum

import numpy as np

RADIUS = 0.1
LARGEST_RADIUS = 0.5
RADIUS_STEP = 0.02

# A term tells two sides apart when δ is this large, and this many standard errors from nothing.
TELLING_DELTA = 0.2
_TELLING_ERRORS = 3.5


class Region(IntEnum):
    MARKER = 0
    SIBLING_MARKER = 1
    STOPWORD = 2
    RARE = 3
    UNDECIDED = 4

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")

    @property
    def slug(self) -> str:
        return self.label.replace(" ", "-")

    @property
    def symbol(self) -> str:
        return ("δ+", "δ−", "φ+", "φ−", "O")[self]


def regions(p: np.ndarray, q: np.ndarray, radius: float) -> np.ndarray:
    """The borders are the diagonals |δ| = |φ|. They are where p or q is a half, which floats can test exactly.

    >>> [Region(each).symbol for each in regions(np.array([0.9, 0.1, 0.9, 0.1, 0.5]), np.array([0, 1, 1, 0, 0.5]), 0.1)]
    ['δ+', 'δ−', 'φ+', 'φ−', 'O']
    """
    rules = {
        # The margin keeps a term that lies on the circle outside it, however it was rounded.
        Region.UNDECIDED: (p + q - 1) ** 2 + (p - q) ** 2 < radius**2 - 1e-12,
        Region.MARKER: (p > 0.5) & (q < 0.5),
        Region.SIBLING_MARKER: (p < 0.5) & (q > 0.5),
        Region.STOPWORD: (p >= 0.5) & (q >= 0.5),
    }
    return np.select(list(rules.values()), list(rules), Region.RARE)


def tells_apart(
    p: np.ndarray,
    q: np.ndarray,
    size: int | np.ndarray,
    others: int | np.ndarray,
    errors: float | np.ndarray = _TELLING_ERRORS,
) -> np.ndarray:
    """Whether δ is large and more than chance, by the two-proportion z test.

    The paper has no such test. Among thousands of terms and a few documents, some δ is always large.
    """
    pooled = (p * size + q * others) / (size + others)
    variance = pooled * (1 - pooled) * (1 / size + 1 / others)
    return (np.abs(p - q) >= TELLING_DELTA) & ((p - q) ** 2 >= errors**2 * variance)
