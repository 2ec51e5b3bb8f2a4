"""Predicts a product's rank for a customer from its price, quality, guarantee and brand.

A back-propagation network gives each segment's ranks. A customer starts there, and their own records fit a
small layer on top of it: log rank = log segment's rank + weights of the levels + weight of the brand.
"""

from collections.abc import Sequence

import numpy as np

from bot.catalog.column import Positions, Scores
from bot.learning.customers import TOP_RANK, Record
from bot.learning.traits import SCALES, Traits
from bot.recommend.network import Batch, Floats, Network, sigmoid

# The network needs this many records with a rank above zero, and as many without.
_FEWEST_RECORDS = 60
_MOST_RECORDS, _RECORDS_PER_BATCH, _FEWEST_BATCHES = 100_000, 256, 12
# How firmly a customer is held to their segment, in choices: in how much they like anything, in their leaning
# towards one end of a scale, in their liking for its middle, and in each brand.
_FIRM_OVERALL, _FIRM_LEANING, _FIRM_MIDDLE, _FIRM_BRAND = 10, 2.5, 12, 2.5
# From each scale's low, medium and high to its leaning and its middle. What a click on a cheap product says of
# the dear ones is then learned at once.
_SHAPES = np.kron(np.eye(len(SCALES)), [[-1, -0.5], [0, 1], [1, -0.5]]).astype(np.float32)
_NEWTON_STEPS = 4


def fit_network(inputs: Floats, ranks: Scores) -> tuple[Network | None, float]:
    """The network, and the log-odds of the usual rank, which it learns to correct."""
    shares = (ranks / TOP_RANK).clip(max=1).astype(np.float32)
    usual = (shares.sum() + 0.5) / (len(shares) + 10)
    offset = float(np.log(usual / (1 - usual)))
    if min(np.count_nonzero(ranks), np.count_nonzero(ranks == 0)) < _FEWEST_RECORDS:
        return None, offset
    rows = np.random.default_rng(0).permutation(len(ranks))[:_MOST_RECORDS]
    parts = np.array_split(rows, max(_FEWEST_BATCHES, len(rows) // _RECORDS_PER_BATCH))
    batches = [Batch(inputs[part], shares[part], np.full(len(part), offset, np.float32)) for part in parts]
    return Network.fit(batches), offset


def inputs_for(products: Floats, centres: Scores) -> Floats:
    segments = np.broadcast_to(centres, (len(products), centres.shape[-1]))
    return np.hstack((products, segments)).astype(np.float32)


def log_ranks(logits: Floats) -> Floats:
    return np.log(TOP_RANK * sigmoid(logits))


def own_shift(traits: Traits, start: Floats, positions: Positions, records: Sequence[Record]) -> Floats:
    """By product: what a customer's records, which are of these positions, add to the log ranks `start`.

    A Poisson regression of their ranks, with each weight drawn towards zero.
    """
    brands = np.unique(traits.brands[positions])
    brands = brands[brands > 0]
    levels = traits.levels[positions] @ _SHAPES
    inputs = np.column_stack((np.ones(len(records)), levels, traits.brands[positions, None] == brands))
    ranks, expected = np.minimum([record.rank for record in records], TOP_RANK), np.exp(start[positions])
    # A purchase brings five points at once. It says more than a click, but is still only one choice.
    ranks = np.sqrt(ranks) * ranks.sum() / np.sqrt(ranks).sum()
    lump = max(1, ranks @ ranks / ranks.sum())
    firmness = lump * np.array(
        [_FIRM_OVERALL, *[_FIRM_LEANING, _FIRM_MIDDLE] * len(SCALES), *[_FIRM_BRAND] * len(brands)]
    )
    weights = np.zeros(len(firmness))
    weights[0] = np.log((ranks.sum() + 1) / (expected.sum() + 1))
    for _ in range(_NEWTON_STEPS):
        predicted = expected * np.exp(inputs @ weights)
        slope = inputs.T @ (ranks - predicted) - firmness * weights
        weights += np.linalg.solve(inputs.T * predicted @ inputs + np.diag(firmness), slope).clip(-1, 1)
    overall, by_level, by_brand = np.split(weights.astype(np.float32), [1, 1 + levels.shape[1]])
    by_code = np.full(traits.brands.max() + 1, overall[0])
    by_code[brands] += by_brand
    return traits.levels @ (_SHAPES @ by_level) + by_code.take(traits.brands)
