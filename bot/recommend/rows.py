"""A sparse matrix to read a few rows of at a time, for which scipy's checks cost more than the work."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from bot.catalog.column import Positions, Scores

Arrays = Mapping[str, NDArray[Any]]


@dataclass(frozen=True)
class Rows:
    # A row's entries run from its own start up to the next.
    starts: Positions
    columns: NDArray[np.integer]
    values: NDArray[np.floating]
    width: int

    @classmethod
    def of(cls, matrix: Any) -> "Rows":
        rows = sparse.csr_matrix(matrix, dtype=np.float32)
        return cls(rows.indptr.astype(np.intp), rows.indices, rows.data, rows.shape[1])

    @classmethod
    def stored(cls, arrays: Arrays, name: str) -> "Rows":
        starts, columns, values, width = (arrays[f"{name}.{part}"] for part in cls.__dataclass_fields__)
        return cls(starts, columns, values, int(width))

    def store(self, name: str) -> Arrays:
        return {f"{name}.{part}": np.asarray(getattr(self, part)) for part in self.__dataclass_fields__}

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, row: int) -> Positions:
        return self.columns[self.starts[row] : self.starts[row + 1]].astype(np.intp)

    @cached_property
    def sizes(self) -> Positions:
        return self.starts[1:] - self.starts[:-1]

    @cached_property
    def row_of(self) -> Positions:
        return np.repeat(np.arange(len(self)), self.sizes)

    def take(self, rows: Positions) -> "Rows":
        sizes = self.sizes[rows]
        starts = np.concatenate(([0], sizes.cumsum()))
        entries = np.arange(starts[-1]) + np.repeat(self.starts[rows] - starts[:-1], sizes)
        return Rows(starts, self.columns.take(entries), self.values.take(entries), self.width)

    def total(self, weights: Scores) -> Scores:
        """By column: the weighted sum of the rows."""
        return self.sum_by_column(self.values * np.repeat(weights, self.sizes))

    def sum_by_column(self, entries: Scores) -> Scores:
        return np.bincount(self.columns, entries, self.width).astype(float, copy=False)

    def dense(self, columns: Positions) -> Scores:
        """Every row's entries in these few columns."""
        place = np.zeros(self.width, dtype=np.int16)
        place[columns] = np.arange(1, len(columns) + 1)
        table = np.zeros((len(self), len(columns) + 1))
        table[self.row_of, place[self.columns]] = self.values
        return table[:, 1:]

    def peak(self, weights: Scores) -> Scores:
        """By column: the greatest weighted entry, or zero."""
        peaks, entries = np.zeros(self.width), self.values * np.repeat(weights, self.sizes)
        columns = self.columns
        # Each pass keeps one entry of a column. A few passes take less time than `np.maximum.at`.
        while len(higher := np.flatnonzero(entries > peaks[columns])):
            columns, entries = columns[higher], entries[higher]
            peaks[columns] = entries
        return peaks

    def matrix(self) -> sparse.csr_matrix:
        return sparse.csr_matrix((self.values, self.columns, self.starts), (len(self), self.width), copy=True)

    def pattern(self, weights: Scores | None = None) -> sparse.csr_matrix:
        """The matrix with 1, or its row's weight, in place of every entry."""
        pattern = self.matrix()
        pattern.data[:] = 1 if weights is None else weights[self.row_of]
        return pattern


def strongest(matrix: Any, count: int) -> sparse.csr_matrix:
    """Keeps each row's `count` entries of greatest size."""
    kept = sparse.csr_matrix(matrix)
    for row in np.flatnonzero(np.diff(kept.indptr) > count):
        entries = kept.data[kept.indptr[row] : kept.indptr[row + 1]]
        entries[np.argpartition(np.abs(entries), -count)[:-count]] = 0
    kept.eliminate_zeros()
    return kept


def within(arrays: Arrays, name: str) -> Arrays:
    """The arrays that `under` filed by this name."""
    return {key.removeprefix(f"{name}/"): array for key, array in arrays.items() if key.startswith(f"{name}/")}


def under(name: str, arrays: Arrays) -> Arrays:
    return {f"{name}/{key}": array for key, array in arrays.items()}
