"""The method of "Greedy Algorithm Based Deep Learning Strategy for User Behavior Prediction": greedy selection
narrows the inputs and their pairs, and a neural network gives the chance of a purchase."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bot.catalog.column import Mask, Positions, Scores
from bot.recommend.network import Floats, Network, sigmoid
from bot.recommend.purchases import best
from bot.recommend.rows import Arrays

BINS = 12
# An input must remove this share of the squared error, beyond what any noise would.
LEAST_GAIN = 0.0003
QUANTILES = np.linspace(0, 1, 11)
PAIRS_PER_INPUT, RIDGE = 16, 2


def select_inputs(table: Scores, bought: Mask) -> list[int]:
    """Takes in turn the input whose binned means best explain what the others have left, by squared error."""
    edges = np.quantile(table[:: len(table) // 2000 + 1], np.linspace(0, 1, BINS + 1)[:-1], axis=0)
    bins = [np.searchsorted(np.unique(edge), column) for edge, column in zip(edges.T, table.T, strict=True)]
    sizes = [np.bincount(column) for column in bins]
    error = bought - bought.mean()
    least_gain = LEAST_GAIN * error @ error
    chosen: list[int] = []
    left = list(range(table.shape[1]))
    while left:
        sums = {index: np.bincount(bins[index], error) for index in left}
        noise = error.var()
        gains = {index: (sums[index] ** 2 / np.maximum(sizes[index], 1) - noise).sum() for index in left}
        index = max(left, key=gains.__getitem__)
        if chosen and gains[index] < least_gain:
            break
        error -= (sums[index] / np.maximum(sizes[index], 1))[bins[index]]
        chosen.append(index)
        left.remove(index)
    return chosen


class Ramps(NamedTuple):
    """Each input as ramps from 0 to 1 between its quantiles, so that sharp bends and long tails come easily."""

    columns: Positions
    lows: Scores
    widths: Scores

    @classmethod
    def over(cls, table: Scores, inputs: Sequence[int]) -> "Ramps":
        edges = [_edges(table[:, index]) for index in inputs]
        return cls(
            np.repeat(inputs, [len(one) - 1 for one in edges]),
            np.concatenate([one[:-1] for one in edges]),
            np.concatenate([np.diff(one) for one in edges]),
        )

    def __call__(self, table: Scores) -> Floats:
        return np.clip((table[:, self.columns] - self.lows) / self.widths, 0, 1).astype(np.float32)


class Buying:
    """A network with a hidden unit for each ramp, and one for each selected pair, which fires when both are up.

    Newton's method solves its output layer in a few passes, each costing the square of the number of units, so
    an input that selection drops is time saved. Cross-entropy makes its output a calibrated chance.
    """

    def __init__(self, arrays: Arrays) -> None:
        self._ramps = Ramps(*(arrays[name] for name in Ramps._fields))
        self._usual, self._network = arrays["usual_logit"], Network(arrays)
        self.inputs: list[int] = list(dict.fromkeys(arrays["columns"].tolist()))

    @staticmethod
    def learn(table: Scores, bought: Mask, inputs: Sequence[int], rows_per_visit: float = 1) -> Arrays:
        ramps = Ramps.over(table, inputs)
        rows, usual = ramps(table), np.array(np.log(bought.sum() / (~bought).sum()), dtype=np.float32)
        # One visit's rows all end alike, and so are little more evidence than one of them.
        ridge = RIDGE * rows_per_visit**2
        singles, biases = np.eye(len(ramps.columns), dtype=np.float32), np.zeros(len(ramps.columns), np.float32)
        chances = sigmoid(usual + Network.solve(rows, bought, usual, (singles, biases), ridge)(rows))
        pairs = _select_pairs(rows, ramps.columns, bought, chances, PAIRS_PER_INPUT * len(inputs))
        hidden = np.hstack((singles, pairs / 2)), np.pad(biases, (0, pairs.shape[1]), constant_values=-1 / 2)
        network = Network.solve(rows, bought, usual, hidden, ridge)
        return {**network.arrays, **ramps._asdict(), "usual_logit": usual}

    def chances(self, table: Scores) -> Floats:
        return sigmoid(self._usual + self._network(self._ramps(table)))


def _edges(column: Scores) -> Scores:
    """Many inputs are mostly zero, which must not use up the quantiles."""
    above = column[column > column.min()]
    return np.unique([column.min(), *(np.quantile(above, QUANTILES) if len(above) else ())])


def _select_pairs(rows: Floats, columns: Positions, bought: Mask, chances: Floats, count: int) -> Floats:
    """By ramp and unit: 1 for its two ramps, those whose product best explains what `chances` has left."""
    firmness = chances * (1 - chances)
    centred = rows - firmness @ rows / firmness.sum()
    squares = centred**2
    gains = ((centred.T * (bought - chances)) @ centred) ** 2 / ((squares.T * firmness) @ squares + 1)
    gains = np.triu(gains) * (columns[:, None] != columns)
    first, second = np.unravel_index(best(gains.ravel(), count), gains.shape)
    each = np.eye(len(columns), dtype=np.float32)
    return each[:, first] + each[:, second]
