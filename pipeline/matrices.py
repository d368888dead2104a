"""Sparse term-by-term tables. Products are made a block of rows at a time and cut to their best entries."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from scipy import sparse

Table: TypeAlias = sparse.csr_array
_ROWS_AT_ONCE, _MOST_LINKS = 500, 400


def table(cells: Iterable[tuple[int, int, float]], rows: int, columns: int | None = None) -> Table:
    """Values in the same cell add up."""
    row, column, value = np.array(list(cells), dtype=float).reshape(-1, 3).T
    return Table((value, (row.astype(int), column.astype(int))), (rows, rows if columns is None else columns))


def ranks_in_rows(rows: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Each value's place among those of its row, from 0 for the largest. Ties keep their order."""
    order = np.lexsort((-values, rows))
    ranks = np.empty(len(rows), dtype=int)
    ranks[order] = np.arange(len(rows)) - np.searchsorted(rows[order], rows[order])
    return ranks


def best(whole: Table, count: int) -> Table:
    """The `count` largest entries of each row."""
    # Sorting is the cost, so long rows first lose all that is plainly too small.
    floors = np.zeros(whole.shape[0])
    lengths = np.diff(whole.indptr)
    for row in np.flatnonzero(lengths > 2 * count + 50):
        floors[row] = np.partition(whole.data[whole.indptr[row] : whole.indptr[row + 1]], -count)[-count]
    whole = whole.copy()
    whole.data[whole.data < floors.repeat(lengths)] = 0
    whole.eliminate_zeros()
    cells = whole.sorted_indices().tocoo()
    kept = (ranks_in_rows(cells.row, cells.data) < count) & (cells.data > 0)
    return Table((cells.data[kept], (cells.row[kept], cells.col[kept])), whole.shape)


def best_of_product(left: Table, right: Table, count: int) -> Table:
    """A word or document that links thousands of terms keeps its strongest links, so that work stays near linear."""
    right = best(right.tocsr(), _MOST_LINKS)
    blocks = (left[start : start + _ROWS_AT_ONCE] @ right for start in range(0, left.shape[0], _ROWS_AT_ONCE))
    return sparse.vstack([best(block, count) for block in blocks], format="csr")


def nearest(queries: np.ndarray, targets: np.ndarray, count: int) -> Table:
    """The cosine of each query with its nearest targets, other than the one of its own index."""
    count = min(count, len(targets))
    blocks = []
    for start in range(0, len(queries), _ROWS_AT_ONCE):
        cosines = queries[start : start + _ROWS_AT_ONCE] @ targets.T
        rows = np.arange(len(cosines))
        cosines[rows, rows + start] = 0
        columns = np.argpartition(-cosines, count - 1, axis=1)[:, :count].ravel()
        blocks.append(Table((cosines[rows.repeat(count), columns], (rows.repeat(count), columns)), cosines.shape))
    return best(sparse.vstack(blocks, format="csr"), count)


def scaled(whole: Table, rows: np.ndarray | float = 1, columns: np.ndarray | float = 1) -> Table:
    height, width = whole.shape
    return Table(sparse.diags_array(rows * np.ones(height)) @ whole @ sparse.diags_array(columns * np.ones(width)))


def shares(whole: Table, prior: float = 1e-9) -> Table:
    """Each row as shares of its sum. A `prior` keeps a row with little in it from looking sure."""
    return scaled(whole, rows=1 / (whole.sum(axis=1) + prior))


def present(whole: Table) -> Table:
    """1 wherever there is anything."""
    return Table(whole > 0).astype(np.float32)


def without_diagonal(whole: Table) -> Table:
    cells = whole.tocoo()
    kept = (cells.row != cells.col) & (cells.data > 0)
    return Table((cells.data[kept], (cells.row[kept], cells.col[kept])), whole.shape)


def values_at(whole: Table, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    whole.sort_indices()
    return np.asarray(whole[rows, columns], dtype=np.float32) if len(rows) else np.zeros(0, np.float32)


def row_products(left: np.ndarray, right: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Some cells of `left @ right.T`."""
    cuts = (slice(start, start + _ROWS_AT_ONCE) for start in range(0, len(rows) + 1, _ROWS_AT_ONCE))
    return np.concatenate([np.einsum("ij,ij->i", left[rows[cut]], right[columns[cut]]) for cut in cuts])
