"""What lies near the cart's products in past orders. Shoppers add what belongs together one after another."""

import numpy as np
from scipy import sparse

from bot.catalog.column import Positions, Scores
from bot.recommend.purchases import Purchases, Query
from bot.recommend.rows import Arrays, Rows, strongest
from bot.recommend.scorers.base import Scorer

# How many lines apart two may be, the power by which distance tells, and the half-life in days.
CLOSE, WIDE = (2, 1.5, 90), (10, 0.5, 45)
NEIGHBOURS_PER_ITEM = 80
# An item's shares are worked out as if it had this part of the usual item's neighbours more.
DOUBT = 0.1


class Nearness:
    """For two items: the share of the lines around the first that hold the second."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self.shares, self._totals = Rows.stored(arrays, name), arrays[f"{name}.totals"]

    @staticmethod
    def learn(purchases: Purchases, name: str, reach: int, power: float, half_life: float) -> Arrays:
        items, orders = purchases.baskets.columns, purchases.baskets.row_of
        weights = ((purchases.recency(half_life) + 0.02) * purchases.damping).astype(np.float32)
        pairs = sparse.csr_matrix((purchases.item_count,) * 2, dtype=np.float32)
        for gap in range(1, reach + 1):
            lines = np.flatnonzero(orders[gap:] == orders[:-gap])
            pairs += sparse.csr_matrix(
                (weights[orders[lines]] * gap**-power, (items[lines], items[lines + gap])), pairs.shape
            )
        pairs += pairs.T
        totals = pairs.sum(axis=1).A1
        totals += DOUBT * totals.sum() / max(np.count_nonzero(totals), 1) + 1e-9
        shares = strongest(sparse.diags(1 / totals) @ pairs, NEIGHBOURS_PER_ITEM)
        return {**Rows.of(shares).store(name), f"{name}.totals": totals}

    def reaching(self, items: Positions, amounts: Scores) -> Scores:
        """What these few items get if every item shares out its amount. Nearness is mutual."""
        rows = self.shares.take(items)
        entries = rows.values * amounts[rows.columns] / self._totals[rows.columns]
        return np.bincount(rows.row_of, entries, len(items)) * self._totals[items]

    def figures(self, cart: Positions, items: Positions) -> list[Scores]:
        table = self.shares.take(cart).dense(np.concatenate((items, cart)))
        onward, among = table[:, : len(items)], table[:, len(items) :]
        back = onward * self._totals[cart, None] / self._totals[items]
        # A product that the rest of the cart does not account for is the likeliest to lack its partner.
        accounted = among.sum(axis=0) + 2 * self._totals[cart] / self._totals.sum()
        return [
            onward.sum(axis=0),
            onward.max(axis=0, initial=0),
            back.sum(axis=0),
            back.max(axis=0, initial=0),
            np.log1p(back / accounted[:, None]).sum(axis=0) / 10,
            0.1 / (among.sum(axis=1) + 0.1) @ onward,
        ]


class Nearby(Scorer):
    """Sums the shares over the cart, with more weight on one strong tie than on many weak ones.

    The order of the cart itself plays no part.
    """

    name = "nearby lines"
    trust = 1.0

    def __init__(self, arrays: Arrays) -> None:
        self._close, self._wide = Nearness(arrays, "close"), Nearness(arrays, "wide")

    @staticmethod
    def learn(purchases: Purchases) -> Arrays:
        return {**Nearness.learn(purchases, "close", *CLOSE), **Nearness.learn(purchases, "wide", *WIDE)}

    def score(self, query: Query) -> Scores:
        items, weights = query.profile
        rows = self._close.shares.take(items)
        return rows.sum_by_column(weights[rows.row_of] * rows.values * (0.4 + 2 * rows.values))

    def details(self, query: Query, items: Positions) -> list[Scores]:
        cart = query.profile[0]
        # Items are numbered in the order of their ids, and a range is usually given ids in a run.
        by_id = 0.1 / np.maximum(np.abs(cart[:, None] - items), 1)
        return [
            *self._close.figures(cart, items),
            *self._wide.figures(cart, items),
            by_id.sum(axis=0),
            by_id.max(axis=0, initial=0),
        ]
