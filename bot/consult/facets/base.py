"""What every facet does, and the information that an answer is worth."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from bot.catalog.column import Column, Mask, Positions, Scores
from bot.catalog.wish import Wish
from bot.consult.steps import MOST_ANSWERS

# The share of taps that are taken to be wrong.
SLIP = 0.1
# With more belief than this on "something else", an option may name several values: "Acer, MSI or Razer".
LONG_TAIL = 0.25
MOST_NAMES = 3
# Unless this many want the first of them.
STANDS_ALONE = 1 / 8


@dataclass(frozen=True, slots=True)
class Sample:
    """Offers that stand for the whole belief."""

    offers: Positions
    # They sum to 1.
    weights: Scores
    # Every option must hold one of these: the full matches, or in doubt all that a page may hold.
    anchors: Mask
    # Over the whole catalogue: the full matches, drawn or not. Some option must hold each of them.
    to_cover: Mask
    # The ends of the range that a finer question is about.
    ends: tuple[float, float] | None = None


@dataclass(frozen=True, slots=True)
class Split:
    wishes: Sequence[Wish]
    bits: float
    labels: dict[Wish, str] = field(default_factory=dict)


class Facet(ABC):
    """An attribute as it occurs among `offers`, which are one category's or the whole shop's."""

    def __init__(self, column: Column, offers: Positions) -> None:
        self.column = column
        self.attribute = column.attribute
        self.key = column.attribute.key
        # By code.
        self.counts = np.bincount(column.codes.take(offers), minlength=len(column.values))

    @abstractmethod
    def split(self, sample: Sample, to_beat: float = 0.0) -> Split | None:
        """The most telling options, or None if they cannot give more than `to_beat` bits."""


def tally(codes: NDArray[np.integer], sample: Sample, size: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """By code: the belief's mass, and the number of anchors."""
    return np.bincount(codes, sample.weights, size), np.bincount(codes, sample.anchors, size)


def with_catch_all(wishes: Sequence[Wish]) -> list[Wish]:
    """These choices, and "something else"."""
    named = tuple(value for wish in wishes for value in wish.any_of)
    return [*wishes, Wish(wishes[0].attribute, none_of=named)]


def surprise(shares: Scores) -> Scores:
    """Each share's term of the entropy, in bits."""
    return -shares * np.log2(np.maximum(shares, 1e-12))


def information(masses: Sequence[float]) -> float:
    """I(product; answer) = H(answer) - H(answer | product), where a slip lands on any other option."""
    total, stray = sum(masses), SLIP / (len(masses) - 1)
    heard = [stray + (1 - SLIP - stray) * mass / total for mass in masses]
    return (1 - SLIP) * math.log2(1 - SLIP) + SLIP * math.log2(stray) - sum(p * math.log2(p) for p in heard)


MOST_BITS = information([1.0] * MOST_ANSWERS)
