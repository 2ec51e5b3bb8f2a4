"""What is bought by the customers whose purchases, taken over all their orders, look like this cart."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy import sparse

from bot.catalog.column import Positions, Scores
from bot.recommend.purchases import GUEST, LONGEST_HISTORY, Purchases, Query, best
from bot.recommend.rows import Arrays, Rows
from bot.recommend.scorers.base import Scorer
from bot.recommend.scorers.nearby import CLOSE, Nearness

# It holds the latest orders up to this many lines, so that a suggestion's cost has a bound.
MOST_LINES = 400_000
HALF_LIFE = 150
# The tastes of this many customers are mixed, and the orders of the likest few are read one by one.
LOOKALIKES, CLOSEST = 30, 6
# A customer's taste is worked out as if they had bought this many more things, of which nothing is known.
DOUBT = 10
# A cart's products are not independent evidence, so n of them count as this times the root of n.
EVIDENCE = 3
# Six bags of one range say little more than one: each is discounted by this times its nearness to the rest.
KINSHIP = 10


class _Match(NamedTuple):
    customers: Positions
    chances: Scores
    tastes: Rows
    mixed: Scores
    # The log of how much likelier the cart is from the likest customer than from anyone.
    strength: float


class Lookalikes(Scorer):
    """A customer is taken to choose each product by their own taste or by the shop's, with even odds. Bayes'
    rule then gives the chance that each would fill this cart, and their tastes are mixed by those chances.
    """

    name = "like customers"
    trust = 4.0

    def __init__(self, arrays: Arrays) -> None:
        self._tastes, self._evidence = Rows.stored(arrays, "tastes"), Rows.stored(arrays, "evidence")
        self._orders, self._placed = Rows.stored(arrays, "orders"), Rows.stored(arrays, "placed")
        self._nearness = Nearness(arrays, "close")
        recent_orders = np.bincount(self._placed.row_of, self._placed.values)
        self._priors = 0.25 * np.log(arrays["amounts"]) + 0.7 * np.log(recent_orders + 0.1)
        self._surprises = np.log1p(arrays["amounts"] / (arrays["amounts"] + DOUBT))
        self._match = lru_cache(maxsize=1)(self._find)

    @staticmethod
    def learn(purchases: Purchases) -> Arrays:
        kept = np.flatnonzero((purchases.customers != GUEST) & (purchases.orders_since < 2 * LONGEST_HISTORY))
        kept = kept[np.argsort(purchases.ages[kept], kind="stable")]
        kept = kept[purchases.baskets.sizes[kept].cumsum() <= MOST_LINES]
        orders, recency = purchases.baskets.take(kept), purchases.recency(HALF_LIFE)[kept] + 0.01
        people, customers = np.unique(purchases.customers[kept], return_inverse=True)
        placed = sparse.csr_matrix((recency, (customers, np.arange(len(kept)))), (len(people), len(kept)))
        bought = (placed @ orders.pattern(np.sqrt(30 / (orders.sizes + 10)))).power(0.8)
        amounts, usual = bought.sum(axis=1).A1, bought.sum(axis=0).A1
        usual = (usual + 0.05 * usual.mean() + 1e-9) ** 0.8
        tastes = sparse.diags(1 / (amounts + DOUBT)) @ bought
        return {
            **Rows.of(tastes).store("tastes"),
            **Rows.of((tastes @ sparse.diags(usual.sum() / usual)).log1p().T).store("evidence"),
            **Rows.of(orders.pattern()).store("orders"),
            **Rows.of(placed).store("placed"),
            **Nearness.learn(purchases, "close", *CLOSE),
            "amounts": amounts,
        }

    def score(self, query: Query) -> Scores:
        return self._match(query).mixed

    def details(self, query: Query, items: Positions) -> list[Scores]:
        match, cart = self._match(query), query.profile[0]
        both = np.concatenate((items, cart))
        owned, familiar = np.split(match.chances @ np.sign(match.tastes.dense(both)), [len(items)])
        placed = self._placed.take(match.customers[:CLOSEST])
        orders = self._orders.take(placed.columns.astype(np.intp))
        held, shared = np.split(orders.dense(both), [len(items)], axis=1)
        likeness = shared.sum(axis=1) ** 2 / (orders.sizes + 5) / (len(cart) + 2)
        near = self._nearness.shares.take(cart).dense(items)
        facts = (match.strength / 100, match.chances.max(initial=0), familiar.sum() / max(len(cart), 1))
        return [
            owned,
            (likeness * placed.values * match.chances[placed.row_of]) @ held,
            # What is new to such a customer says more of what else is new.
            (1 - familiar) @ near,
            self._nearness.reaching(items, match.mixed),
            *(np.full(len(items), fact) for fact in facts),
        ]

    def _find(self, query: Query) -> _Match:
        cart, weights = query.profile
        weights = weights / (1 + KINSHIP * self._nearness.shares.take(cart).dense(cart).sum(axis=0))
        evidence = self._evidence.take(cart).total(weights)
        buyers = np.flatnonzero(evidence)
        logits = evidence[buyers] - weights.sum() * self._surprises[buyers]
        logits = logits * EVIDENCE / np.sqrt(weights.sum() or 1) + self._priors[buyers]
        strength = logits.max(initial=0)
        chances = np.exp(logits - strength)
        likest = best(chances, LOOKALIKES)
        chances, tastes = chances[likest] / chances[likest].sum(), self._tastes.take(buyers[likest])
        return _Match(buyers[likest], chances, tastes, tastes.total(chances), strength)
