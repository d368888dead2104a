"""Sets of numbers and lists of strings, in forms that are read from bytes with no parsing."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

NUMBERS = np.dtype("<i4")
# Few enough to stay in the processor's cache, which about doubles the speed.
_ROWS_AT_ONCE = 1000


class Strings:
    """Strings without line breaks, each decoded when it is asked for."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self._breaks = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n"))

    @classmethod
    def of(cls, strings: Iterable[str]) -> "Strings":
        return cls("".join(f"\n{each}" for each in strings).encode() + b"\n")

    def __len__(self) -> int:
        return len(self._breaks) - 1

    def __getitem__(self, place: int) -> str:
        return self.data[self._breaks[place] + 1 : self._breaks[place + 1]].decode()

    def all(self) -> list[str]:
        return self.data.decode().split("\n")[1:-1]

    def find(self, string: str) -> int | None:
        """The place of the first that equals it."""
        at = -1 if "\n" in string else self.data.find(f"\n{string}\n".encode())
        return bisect_left(self._breaks, at) if at >= 0 else None

    def containing(self, part: str) -> np.ndarray:
        starts = [found.start() for found in re.finditer(re.escape(part.encode()), self.data)]
        return np.unique(np.searchsorted(self._breaks, starts) - 1)


def incidence(rows: Sequence[Collection[int] | np.ndarray], width: int) -> csr_array:
    """A matrix with a one for each number of each row."""
    starts = np.cumsum([0, *map(len, rows)])
    matrix = from_parts(starts, np.fromiter(chain.from_iterable(rows), NUMBERS, starts[-1]), width)
    matrix.sort_indices()
    return matrix


def from_parts(starts: np.ndarray, columns: np.ndarray, width: int) -> csr_array:
    ones = np.ones(len(columns), np.int8)
    return csr_array((ones, columns, starts.astype(NUMBERS)), shape=(len(starts) - 1, width))


def row(matrix: csr_array, place: int) -> np.ndarray:
    return matrix.indices[matrix.indptr[place] : matrix.indptr[place + 1]]


def column(matrix: csr_array, place: int) -> np.ndarray:
    return np.searchsorted(matrix.indptr, np.flatnonzero(matrix.indices == place), side="right") - 1


def column_sums(matrix: csr_array, rows: np.ndarray) -> np.ndarray:
    sums = np.zeros(matrix.shape[1], np.int64)
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        some = matrix[rows[start : start + _ROWS_AT_ONCE]]
        sums += some.T @ np.ones(some.shape[0], np.int32)
    return sums
