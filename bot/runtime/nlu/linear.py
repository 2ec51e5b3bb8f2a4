"""Logistic regression on a message's dense features and its n-grams. Those of letters forgive typos."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]

_WORD = re.compile(r"\w+|\?")
_GRAM_SIZES = (2, 3, 4)
# Marks a gram of whole words. They are far fewer than the runs of letters, so each counts for more.
_WHOLE, _WHOLE_WEIGHT = "=", 2
_MOST_STEPS = 60


@dataclass(frozen=True)
class Vocabulary:
    grams: NDArray[np.str_]
    # Inverse document frequency, by gram.
    rarity: Vector

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Vocabulary":
        having = Counter(gram for text in texts for gram in _grams(text))
        rarity = 1 + np.log((1 + len(texts)) / (1 + np.array(list(having.values()), dtype=np.float32)))
        rarity[[gram.startswith(_WHOLE) for gram in having]] *= _WHOLE_WEIGHT
        return cls(np.array(list(having)), rarity)

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {gram: position for position, gram in enumerate(self.grams.tolist())}

    def weigh(self, text: str) -> tuple[list[int], Vector]:
        """The positions of the text's known grams, and their weights, of length 1."""
        known = self._positions
        positions = [known[gram] for gram in _grams(text) if gram in known]
        weights = self.rarity[positions]
        return positions, weights / (np.linalg.norm(weights) or 1)


@dataclass(frozen=True)
class LinearModel:
    labels: NDArray[np.str_]
    vocabulary: Vocabulary
    # A row for each dense feature or gram, and a column for each label.
    dense_weights: Vector
    gram_weights: Vector
    bias: Vector

    @classmethod
    def fit(
        cls, texts: Sequence[str], dense: Vector, labels: Sequence[str], strength: float, gram_share: float
    ) -> "LinearModel":
        from scipy import sparse

        vocabulary = Vocabulary.of(texts)
        positions, weights = zip(*map(vocabulary.weigh, texts), strict=True)
        starts = np.cumsum([0, *map(len, weights)])
        grams = sparse.csr_matrix((np.concatenate(weights) * gram_share, np.concatenate(positions), starts))
        names, truth = np.unique(labels, return_inverse=True)
        middle, width = dense.mean(axis=0), dense.shape[1]
        table = _regress((dense - middle).astype(np.float32), grams, truth, _kinship(names.tolist()), strength)
        return cls(names, vocabulary, table[:width], table[width:] * gram_share, -middle @ table[:width])

    def probabilities(self, text: str, dense: Vector) -> Vector:
        positions, weights = self.vocabulary.weigh(text)
        scores = dense @ self.dense_weights + weights @ self.gram_weights[positions] + self.bias
        odds = np.exp(scores - scores.max())
        return odds / odds.sum()

    def save(self, path: Path) -> None:
        vocabulary = (self.vocabulary.grams, self.vocabulary.rarity)
        np.savez(path, self.labels, *vocabulary, self.dense_weights, self.gram_weights, self.bias)

    @classmethod
    def load(cls, path: Path) -> "LinearModel":
        with np.load(path, allow_pickle=False) as saved:
            labels, grams, rarity, *weights = saved.values()
        return cls(labels, Vocabulary(grams, rarity), *weights)


def _kinship(labels: list[str]) -> Vector:
    """Labels that share a word, as `remove_alarm` and `remove_event` do, partly share their weights."""
    words = [set(re.split(r"[\W_]+", label.lower())) for label in labels]
    shared = np.array([[len(one & other) for other in words] for one in words])
    return np.linalg.cholesky(np.eye(len(labels)) + shared).T.astype(np.float32)


def _regress(dense: Vector, grams: Any, truth: NDArray[np.intp], kinship: Vector, strength: float) -> Vector:
    """The weights of a multinomial logistic regression: a row for each dense feature, then for each gram."""
    from scipy.optimize import minimize
    from scipy.special import log_softmax

    width, count = dense.shape[1], len(kinship)
    wanted = np.eye(count, dtype=np.float32)[truth]
    # Balanced, so that an intent does not win by having more examples.
    worth = (len(truth) / count / np.bincount(truth)[truth, None]).astype(np.float32)

    def loss_and_slope(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        table = flat.reshape(-1, count).astype(np.float32)
        chances = log_softmax((dense @ table[:width] + grams @ table[width:]) @ kinship, axis=1)
        errors = (worth * (np.exp(chances) - wanted)) @ kinship.T
        slope = np.vstack([dense.T @ errors, grams.T @ errors]).ravel() + flat / strength
        return float(flat @ flat / strength / 2 - (worth * wanted * chances).sum()), slope

    start = np.zeros((width + grams.shape[1]) * count)
    options = {"maxiter": _MOST_STEPS, "maxcor": 4, "ftol": 1e-4}
    best = minimize(loss_and_slope, start, jac=True, method="L-BFGS-B", options=options).x
    return best.reshape(-1, count).astype(np.float32) @ kinship


def _grams(text: str) -> list[str]:
    """Each once: the runs of letters within words, the words, and the pairs of words from the start on."""
    words = _WORD.findall(text.casefold())
    runs = (
        word[at : at + size]
        for word in map(" {} ".format, words)
        for size in _GRAM_SIZES
        for at in range(len(word) - size + 1)
    )
    pairs = (f"{_WHOLE}{first} {second}" for first, second in pairwise(["", *words]))
    return list(dict.fromkeys([*runs, *(_WHOLE + word for word in words), *pairs]))
