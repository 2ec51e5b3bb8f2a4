"""The method of "Greedy Algorithm Based Deep Learning Strategy for User Behavior Prediction": greedy selection
narrows the inputs, and a neural network gives the chance of a purchase."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bot.catalog.column import Mask, Positions, Scores
from bot.recommend.network import Floats, Network, sigmoid
from bot.recommend.rows import Arrays

BINS = 12
# An input must remove this share of the squared error, beyond what any noise would.
LEAST_GAIN = 0.0005
QUANTILES = np.linspace(0, 1, 13)
UNITS_PER_INPUT, STEEPNESS, RIDGE = 24, 2, 5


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
        edges = [np.unique(column) for column in np.quantile(table[:, inputs], QUANTILES, axis=0).T]
        return cls(
            np.repeat(inputs, [len(one) - 1 for one in edges]),
            np.concatenate([one[:-1] for one in edges]),
            np.concatenate([np.diff(one) for one in edges]),
        )

    def __call__(self, table: Scores) -> Floats:
        return np.clip((table[:, self.columns] - self.lows) / self.widths, 0, 1).astype(np.float32)


class Buying:
    """A network whose hidden units are drawn at random, and whose output layer is solved by Newton's method.

    That takes about five passes, each costing the square of the number of units, so an input that selection
    drops is time saved. It is fitted by cross-entropy, so that its output is a calibrated chance.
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
        network = Network.solve(rows, bought, usual, _hidden_layer(rows, ramps.columns), ridge)
        return {**network.arrays, **ramps._asdict(), "usual_logit": usual}

    def chances(self, table: Scores) -> Floats:
        return sigmoid(self._usual + self._network(self._ramps(table)))


def _hidden_layer(ramps: Floats, columns: Positions) -> tuple[Floats, Floats]:
    """Weights and biases: a unit that passes on each ramp, and units that bend along a mix of two inputs."""
    random = np.random.default_rng(0)
    # An input's ramps add up to its rank.
    ranking = (columns[:, None] == np.unique(columns)).astype(np.float32)
    ranking /= (ramps @ ranking).std(axis=0)
    count = ranking.shape[1]
    shape = (count, UNITS_PER_INPUT * count)
    mixes = random.normal(size=shape) * (random.random(shape).argsort(axis=0) < 2)
    weights = ranking @ (STEEPNESS * mixes / np.linalg.norm(mixes, axis=0))
    # Each bends at a row that was seen, so that the bends lie where the visits do.
    biases = -(ramps[random.integers(len(ramps), size=shape[1])] * weights.T).sum(axis=1)
    weights, biases = np.hstack((np.eye(len(columns)), weights)), np.pad(biases, (len(columns), 0))
    return weights.astype(np.float32), biases.astype(np.float32)
