"""A small neural network, trained and served with numpy alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from bot.catalog.column import Mask, Positions
from bot.recommend.rows import Arrays

Floats = NDArray[np.float32]

HIDDEN = (48, 24)
MEMBERS, FOLDS, MOST_HELD = 3, 6, 40
FEWEST_CASES, CASES_PER_BATCH = 100, 16
LEARNING_RATE, WEIGHT_DECAY = 0.01, 0.3
# The weights that are kept are a moving average of the steps, which is steadier than any one of them.
AVERAGING = 0.02
STEPS_PER_CHECK, PATIENCE, MOST_STEPS = 30, 120, 900
MOST_NEWTON_STEPS, SETTLED, CONSTANT = 20, 0.002, 10


@dataclass(frozen=True)
class Batch:
    inputs: Floats
    # 1 for what was bought, else 0.
    labels: Floats
    # Added to the output, so that the network learns only to correct a guess that is already fair.
    offsets: Floats
    # Where each case's candidates start, if rows compete within cases. Otherwise each row is a yes or no.
    starts: Positions | None = None

    @classmethod
    def contest(cls, cases: Sequence["Batch"]) -> "Batch":
        """Joins batches that each hold one case's candidates."""
        sizes = [len(case.labels) for case in cases]
        return cls(
            np.concatenate([case.inputs for case in cases]),
            np.concatenate([case.labels for case in cases]),
            np.concatenate([case.offsets for case in cases]),
            np.cumsum([0, *sizes[:-1]]),
        )

    def loss(self, outputs: Floats) -> tuple[float, Floats]:
        """Cross-entropy, and its slope by output."""
        logits = outputs + self.offsets
        if self.starts is None:
            return float((np.logaddexp(0, logits) - self.labels * logits).sum()), sigmoid(logits) - self.labels
        sizes = np.diff(self.starts, append=len(logits))
        logits -= np.maximum.reduceat(logits, self.starts).repeat(sizes)
        logits -= np.log(np.add.reduceat(np.exp(logits), self.starts)).repeat(sizes)
        bought = np.add.reduceat(self.labels, self.starts).repeat(sizes)
        return -float(self.labels @ logits), np.exp(logits) * bought - self.labels


def sigmoid(logits: Floats) -> Floats:
    return np.exp(-np.logaddexp(0, -logits))


class Network:
    """The mean of a few networks, each trained with other batches held back."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self._parameters = [arrays[key] for key in sorted(filter(str.isdigit, arrays))]

    def __call__(self, inputs: Floats) -> Floats:
        scaled = (inputs - self.arrays["mean"]) / self.arrays["spread"]
        return _forward(self._parameters, scaled)[-1][..., 0].mean(axis=0)

    @classmethod
    def fit(cls, batches: Sequence[Batch]) -> "Network":
        sample = np.concatenate([batch.inputs for batch in batches[:50]])
        mean, spread = sample.mean(axis=0), sample.std(axis=0)
        # An input that never varied has taught nothing, and must not sway the output when it does.
        spread = np.where(spread > 1e-3, np.maximum(spread, 1), np.inf).astype(np.float32)
        scaled = [replace(batch, inputs=(batch.inputs - mean) / spread) for batch in batches]
        members = [
            _train(
                [one for index, one in enumerate(scaled) if index % FOLDS != fold], scaled[fold::FOLDS], fold
            )
            for fold in range(MEMBERS)
        ]
        stacked = {str(index): np.stack(parts) for index, parts in enumerate(zip(*members, strict=True))}
        return cls({"mean": mean, "spread": spread, **stacked})

    @classmethod
    def solve(
        cls, inputs: Floats, labels: Mask, offset: Floats, hidden: tuple[Floats, Floats], ridge: float
    ) -> "Network":
        """One network for a yes or no, with the weights and biases of its hidden layer given."""
        units = np.maximum(inputs @ hidden[0] + hidden[1], 0)
        means = units.mean(axis=0)
        units -= means
        # A large constant leaves the bias all but free of the ridge.
        units = np.pad(units, ((0, 0), (0, 1)), constant_values=CONSTANT)
        weights, held = np.zeros(units.shape[1], np.float32), ridge * np.eye(units.shape[1])

        def loss(weights: Floats) -> float:
            logits = units @ weights + offset
            return float((np.logaddexp(0, logits) - labels * logits).sum() + ridge * weights @ weights / 2)

        least = loss(weights)
        for _ in range(MOST_NEWTON_STEPS):
            chances = sigmoid(units @ weights + offset)
            slope = (chances - labels) @ units + ridge * weights
            weighted = units * np.sqrt(chances * (1 - chances))[:, None]
            step = np.linalg.solve(weighted.T @ weighted + held, slope).astype(np.float32)
            # Where purchases are rare, a whole step overshoots.
            while (reached := loss(weights - step)) > least:
                step /= 2
            weights, gain, least = weights - step, least - reached, reached
            if gain < SETTLED * least:
                break
        output = (weights[:-1, None], np.array([CONSTANT * weights[-1] - means @ weights[:-1]], np.float32))
        layers = {str(index): np.atleast_2d(part)[None] for index, part in enumerate((*hidden, *output))}
        return cls({"mean": np.zeros(1, np.float32), "spread": np.ones(1, np.float32), **layers})


def fit_ranker(cases: Sequence[Batch]) -> Network | None:
    """Learns to put first what was bought. None if too few cases have such a candidate to learn from."""
    cases = [case for case in cases if case.labels.any()]
    if len(cases) < FEWEST_CASES:
        return None
    starts = range(0, len(cases), CASES_PER_BATCH)
    return Network.fit([Batch.contest(cases[start : start + CASES_PER_BATCH]) for start in starts])


def _train(taught: Sequence[Batch], held: Sequence[Batch], seed: int) -> list[Floats]:
    """AdamW, until it no longer does better on the batches held back."""
    random = np.random.default_rng(seed)
    shapes = [shape for n, m in pairwise((taught[0].inputs.shape[1], *HIDDEN, 1)) for shape in ((n, m), (1, m))]
    ends = np.cumsum([n * m for n, m in shapes])

    def unpack(flat: Floats) -> list[Floats]:
        return [part.reshape(shape) for part, shape in zip(np.split(flat, ends[:-1]), shapes, strict=True)]

    def held_loss(parameters: list[Floats]) -> float:
        return sum(batch.loss(_forward(parameters, batch.inputs)[-1][:, 0])[0] for batch in held[:MOST_HELD])

    flat = np.zeros(ends[-1], dtype=np.float32)
    parameters = unpack(flat)
    for weights in parameters[:-2:2]:
        weights[:] = random.normal(size=weights.shape) / np.sqrt(len(weights))
    average, momentum, energy = flat.copy(), np.zeros_like(flat), np.zeros_like(flat)
    kept, least, kept_at = flat.copy(), held_loss(parameters), 0
    for step, index in enumerate(np.resize(random.permutation(len(taught)), MOST_STEPS), 1):
        slope = _slope(parameters, taught[index])
        momentum += 0.1 * (slope - momentum)
        energy += max(0.01, 1 / step) * (slope**2 - energy)
        flat -= LEARNING_RATE * (momentum / (np.sqrt(energy) + 1e-6) + WEIGHT_DECAY * flat)
        average += AVERAGING * (flat - average)
        if step % STEPS_PER_CHECK == 0 and (loss := held_loss(unpack(average))) < least:
            kept, least, kept_at = average.copy(), loss, step
        if step - kept_at >= PATIENCE:
            break
    return unpack(kept)


def _forward(parameters: Sequence[Floats], inputs: Floats) -> list[Floats]:
    layers = [inputs]
    for index in range(0, len(parameters), 2):
        layer = layers[-1] @ parameters[index] + parameters[index + 1]
        layers.append(layer if index + 2 == len(parameters) else np.maximum(layer, 0, out=layer))
    return layers


def _slope(parameters: Sequence[Floats], batch: Batch) -> Floats:
    *layers, outputs = _forward(parameters, batch.inputs)
    error = batch.loss(outputs[:, 0])[1][:, None]
    slopes: list[Floats] = []
    for index in reversed(range(len(layers))):
        slopes[:0] = (layers[index].T @ error).ravel(), error.sum(axis=0)
        if index:
            error = error @ parameters[2 * index].T
            error *= layers[index] > 0
    return np.concatenate(slopes)
