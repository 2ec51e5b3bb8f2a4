"""The two questions that scorers answer, and how later orders become cases to learn from or to be judged on."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bot.catalog.column import Positions
from bot.recommend.purchases import LONGEST_HISTORY, LONGEST_PROFILE, NO_ITEMS, Purchases, Query
from bot.recommend.scorers.base import Scorer
from bot.recommend.scorers.bestsellers import Bestsellers
from bot.recommend.scorers.categories import Categories
from bot.recommend.scorers.ease import Ease
from bot.recommend.scorers.habits import Habits
from bot.recommend.scorers.itemset_rules import ItemsetRules
from bot.recommend.scorers.lookalikes import Lookalikes
from bot.recommend.scorers.nearby import Nearby
from bot.recommend.scorers.pairs import Pairs
from bot.recommend.scorers.repeats import Repeats
from bot.recommend.scorers.sequences import Sequences
from bot.recommend.scorers.text import Text

# An order is used up to this many times, with another item hidden each time.
ROUNDS = 3


@dataclass(frozen=True)
class Case:
    query: Query
    bought: Positions


@dataclass(frozen=True)
class Task:
    name: str
    scorers: tuple[type[Scorer], ...]
    # How many candidates the blend looks at closely.
    shortlist: int
    # From the earlier orders and the later, up to a number; and how many the blend is fitted on.
    cases: Callable[[Purchases, Purchases, int], list[Case]]
    most_cases: int
    # How it is judged: the hits among those shown, as a share of the most that there could be.
    measure: str
    shown: int
    most_hits: int


def hidden_items(earlier: Purchases, later: Purchases, most: int) -> list[Case]:
    """An order with one item hidden. In one case of four the customer is known, as if signed in."""
    random = np.random.default_rng(0)
    sizes, histories = later.baskets.sizes, earlier.by_customer()
    orders = random.permutation(np.flatnonzero((sizes > 1) & (sizes <= LONGEST_PROFILE)))[:most]
    nobody = earlier.only(NO_ITEMS)
    cases: list[Case] = []
    for order in orders:
        items, own = random.permutation(later.baskets[order]), histories.get(later.customers[order], NO_ITEMS)
        for hidden in range(min(len(items), ROUNDS, most // len(orders))):
            is_known = len(own) and random.random() < 0.25
            history = earlier.only(own[-LONGEST_HISTORY:]) if is_known else nobody
            cases.append(Case(Query(np.delete(items, hidden), history), items[[hidden]]))
    return cases


def next_orders(earlier: Purchases, later: Purchases, most: int) -> list[Case]:
    """A customer's first later order, from their earlier ones."""
    histories = earlier.by_customer()
    returned = [(histories[who], orders[0]) for who, orders in later.by_customer().items() if who in histories]
    picked = (returned[index] for index in np.random.default_rng(0).permutation(len(returned))[:most])
    return [
        Case(Query(NO_ITEMS, earlier.only(own[-LONGEST_HISTORY:])), later.baskets[order])
        for own, order in picked
    ]


CART = Task(
    "cart",
    (Bestsellers, Categories, Pairs, ItemsetRules, Ease, Text, Repeats, Nearby, Lookalikes),
    shortlist=50,
    cases=hidden_items,
    most_cases=7000,
    measure="With a cart: how often an item hidden from an order is among 4 suggestions",
    shown=4,
    most_hits=1,
)
NEXT = Task(
    "next",
    (Bestsellers, Pairs, Ease, Text, Repeats, Sequences, Habits),
    shortlist=100,
    cases=next_orders,
    most_cases=1800,
    measure="For a returning customer: the share of 10 suggestions that are in their next order",
    shown=10,
    most_hits=10,
)
TASKS = (CART, NEXT)
SCORERS = tuple(dict.fromkeys(scorer for task in TASKS for scorer in task.scorers))
