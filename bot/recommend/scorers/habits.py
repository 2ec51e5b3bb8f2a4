"""When a customer is due to buy a product again, and whether its season has come or gone since they did."""

import numpy as np
from scipy import sparse

from bot.catalog.column import Positions, Scores
from bot.recommend.purchases import GUEST, Purchases, Query
from bot.recommend.rows import Arrays, Rows
from bot.recommend.scorers.base import Scorer
from bot.recommend.scorers.repeats import Repeats

# Sales are counted in spells of this many days. The last spell holds all that is older.
SPELL, SPELLS = 14, 27
HALF_LIVES = (21, 7, 60)
# Added to every share of orders, so that a rare product's rise or fall counts for little.
FLOOR = 0.001


class Habits(Scorer):
    """As repeat purchases, with each order weighed by how the item's sales have moved since."""

    name = "habits and seasons"
    trust = 0.5

    def __init__(self, arrays: Arrays) -> None:
        self._latest_day, self._spells = float(arrays["latest_day"]), Rows.stored(arrays, "spells")
        self._shares, self._facts, self._rates = arrays["shares"], arrays["facts"], arrays["rates"]

    @staticmethod
    def learn(purchases: Purchases) -> Arrays:
        lines, spells = purchases.baskets, _spell_of(purchases.ages)
        # Guests may buy quite other things than those who return.
        weights = purchases.damping * np.where(purchases.customers == GUEST, 0.01, 1)
        members = sparse.csr_matrix(
            (weights / np.bincount(spells, weights)[spells], (spells, np.arange(len(purchases)))),
            (SPELLS, len(purchases)),
        )
        oldest, newest = np.zeros(lines.width), np.full(lines.width, purchases.ages.max())
        np.maximum.at(oldest, lines.columns, purchases.ages[lines.row_of])
        np.minimum.at(newest, lines.columns, purchases.ages[lines.row_of])
        amounts = lines.sum_by_column(np.log1p(lines.values) * weights[lines.row_of])
        amounts /= lines.sum_by_column(weights[lines.row_of]) + 0.1
        shares = [purchases.shares((purchases.recency(days) + 1e-9) * weights) for days in HALF_LIVES]
        return {
            "rates": Repeats.learn(purchases)["rates"].astype(np.float32),
            "latest_day": np.array(purchases.latest_day),
            **Rows.of((members @ lines.pattern()).T).store("spells"),
            "shares": np.array(shares, dtype=np.float32),
            "facts": np.array([1 / (1 + oldest), 1 / (1 + newest), amounts], dtype=np.float32),
        }

    def score(self, query: Query) -> Scores:
        history = query.history
        lines = history.baskets
        items, item_of = np.unique(lines.columns, return_inverse=True)
        then = self._sales_then(history, items)[lines.row_of, item_of]
        growth = (self._shares[0, lines.columns] + FLOOR) / then
        return lines.sum_by_column(
            history.closeness[lines.row_of] * np.sqrt(growth * self._rates[lines.columns])
        )

    def details(self, query: Query, items: Positions) -> list[Scores]:
        history, (now, lately, long_run) = query.history, self._shares[:, items] + FLOOR
        newness, freshness, usual_amount = self._facts[:, items]
        figures = [now, lately, 0.1 * lately / long_run, newness, freshness, usual_amount / 10]
        if not len(history):
            return figures + [np.zeros(len(items))] * 13
        ages, amounts = self._ages(history), np.log1p(history.baskets.dense(items))
        held = amounts > 0
        times, first, last = held.sum(axis=0), held.argmax(axis=0), len(held) - 1 - held[::-1].argmax(axis=0)
        gap = np.abs(ages[first] - ages[last]) / np.maximum(times - 1, 1)
        own_gap = np.abs(ages[0] - ages[-1]) / max(len(ages) - 1, 1)
        amount = amounts[last, np.arange(len(items))]
        own_amount = np.log1p(history.baskets.values).mean()
        repeating = 1 - len(np.unique(history.baskets.columns)) / len(history.baskets.columns)
        if_bought = (
            1 / (1 + ages[last]),
            1 / (len(held) - last),
            1 / (1 + ages[first]),
            times / (len(held) - first),
            (times > 1) * 0.1 * (ages[last] + 20) / (gap + 10),
            0.1 * np.exp(amount - usual_amount),
            0.1 * np.exp(amount - own_amount),
            0.1 * np.exp(amount - amounts.sum(axis=0) / np.maximum(times, 1)),
        )
        of_customer = (1 / (1 + own_gap), 1 / (1 + ages[0]), repeating, own_amount / 10)
        return [
            *figures,
            0.1 * now / (history.closeness @ self._sales_then(history, items)),
            *((times > 0) * figure for figure in if_bought),
            *(np.full(len(items), figure) for figure in of_customer),
        ]

    def _ages(self, history: Purchases) -> Scores:
        return history.ages + (max(self._latest_day - history.latest_day, 0) if history.latest_day else 0)

    def _sales_then(self, history: Purchases, items: Positions) -> Scores:
        """By order and item: the item's share of the shop's orders at that time."""
        return self._spells.take(items).dense(np.arange(SPELLS)).T[_spell_of(self._ages(history))] + FLOOR


def _spell_of(ages: Scores) -> Positions:
    return np.minimum(ages // SPELL, SPELLS - 1).astype(np.intp)
