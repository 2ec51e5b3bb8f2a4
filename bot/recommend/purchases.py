"""Orders as arrays, which is all that a scorer sees of a shop. An *item* is a product's number in them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from bot.catalog.column import Mask, Positions, Scores
from bot.recommend.rows import Rows

GUEST = -1
NO_ITEMS: Positions = np.zeros(0, dtype=np.intp)
HALF_LIFE = 60
# Where orders have no dates, a customer's are taken to be this many days apart.
UNDATED_GAP = 14.0
# An order counts this much of the one after it, as a guide to what its customer wants now.
ORDER_DECAY = 0.8
LONGEST_PROFILE = 50
LARGE_ORDER = 40
# A customer is known by this many of their latest orders.
LONGEST_HISTORY = 30


@dataclass(frozen=True)
class Purchases:
    """Orders, oldest first and none empty: a whole shop's, or one customer's."""

    # A row for each order, with each item's quantity, in the order of its lines.
    baskets: Rows
    customers: Positions
    # Days since 1970, or NaN.
    days: Scores
    # By item: its name, and the number of its kind (see kinds.py).
    names: Sequence[str] = ()
    kinds: Positions = field(default_factory=lambda: NO_ITEMS)

    def __len__(self) -> int:
        return len(self.days)

    @property
    def item_count(self) -> int:
        return self.baskets.width

    def only(self, orders: Positions) -> "Purchases":
        return replace(
            self, baskets=self.baskets.take(orders), customers=self.customers[orders], days=self.days[orders]
        )

    @cached_property
    def latest_day(self) -> float:
        return float(np.fmax.reduce(self.days, initial=0))

    @cached_property
    def grouped(self) -> Positions:
        """The orders of known customers, one customer after another."""
        known = np.flatnonzero(self.customers != GUEST)
        return known[np.argsort(self.customers[known], kind="stable")]

    @cached_property
    def orders_since(self) -> Positions:
        """By order: how many its customer has placed after it."""
        customers = self.customers[self.grouped]
        since = np.zeros(len(self), dtype=np.intp)
        since[self.grouped] = (
            np.searchsorted(customers, customers, side="right") - np.arange(len(customers)) - 1
        )
        return since

    @cached_property
    def ages(self) -> Scores:
        """By order: days before the latest. The clock plays no part, so an old export works like a new one."""
        ages = self.latest_day - self.days
        if (undated := np.isnan(ages)).any():
            ages[undated] = ages[~undated].max(initial=0) + UNDATED_GAP * self.orders_since[undated]
        return ages

    def recency(self, half_life: float) -> Scores:
        return 0.5 ** (self.ages / half_life)

    @cached_property
    def weights(self) -> Scores:
        """By order: how much it says about what goes together. An old or a very large order says less."""
        return (self.recency(HALF_LIFE) + 0.02) / np.sqrt(self.baskets.sizes)

    @cached_property
    def damping(self) -> Scores:
        """By order: 1, or less for one so large that it would drown the others."""
        return np.minimum(1, LARGE_ORDER / self.baskets.sizes)

    @cached_property
    def closeness(self) -> Scores:
        """By order of one customer: its share as a guide to what they want now."""
        weights = ORDER_DECAY**self.orders_since
        return weights / weights.sum()

    def shares(self, weights: Scores) -> Scores:
        """By item: the weighted share of orders that hold it."""
        return self.baskets.sum_by_column((weights / weights.sum())[self.baskets.row_of])

    @cached_property
    def kind_counts(self) -> sparse.csr_matrix:
        """By order and kind: how many different products."""
        lines = (self.baskets.row_of, self.kinds[self.baskets.columns])
        return sparse.csr_matrix((np.ones(len(lines[0])), lines), (len(self), self.kinds.max() + 1))

    def by_customer(self) -> dict[int, Positions]:
        customers, starts = np.unique(self.customers[self.grouped], return_index=True)
        return dict(zip(customers.tolist(), np.split(self.grouped, starts[1:]), strict=False))

    def split(self, share: float) -> tuple["Purchases", "Purchases"]:
        """The earlier orders, and the latest `share`. Without dates, each customer's last are the latest."""
        latest = np.zeros(len(self), dtype=bool)
        latest[np.argsort(-self.ages, kind="stable")[len(self) - round(share * len(self)) :]] = True
        return self.only(np.flatnonzero(~latest)), self.only(np.flatnonzero(latest))


@dataclass(frozen=True, eq=False)
class Query:
    """What is known of one shopper: their cart, their own past orders, or both."""

    cart: Positions
    history: Purchases

    @cached_property
    def profile(self) -> tuple[Positions, Scores]:
        """Items that stand for the shopper's taste, and their weights: the cart, or else recent purchases."""
        if len(self.cart) or not len(self.history):
            cart = self.cart[-LONGEST_PROFILE:]
            return cart, np.ones(len(cart))
        shares = self.history.shares(self.history.closeness)
        items = best(shares, LONGEST_PROFILE)
        return items, shares[items]


def best(scores: Scores, count: int, allowed: Mask | None = None) -> Positions:
    """The places of the highest scores above zero, highest first."""
    # The best of a sample set a floor for the best of all, which spares sorting a whole catalogue.
    sample = scores[::32] if allowed is None else scores[::32] * allowed[::32]
    floor = np.sort(sample)[-count] if 0 < count < len(sample) else 0
    passed = scores >= floor if floor > 0 else scores > 0
    places = np.flatnonzero(passed if allowed is None else passed & allowed)
    if len(places) > count:
        places = np.sort(places[np.argpartition(-scores[places], count)[:count]])
    return places[np.argsort(-scores[places], kind="stable")]
