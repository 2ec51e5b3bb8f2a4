"""Reads the shop's log for training, and sets its latest part aside to judge by."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import NamedTuple, TypeVar

from sqlalchemy import func, select

from bot.catalog.column import Scores
from bot.catalog.loading import catalogue_version
from bot.gate import Mark, days_of
from bot.learning.customers import Customer, answers_of
from bot.personas.styles import load_personas
from bot.recommend.reading import LATEST_ORDERS
from bot.selling.orders import VOID
from bot.shop import Shop
from bot.store.tables.conversations import turns
from bot.store.tables.history import activity, order_lines, orders, survey_answers
from bot.store.tables.shoppers import profiles

# Training reads this many of the latest.
MOST_ORDERS, MOST_ROWS = 50_000, 300_000
# This share is held out, up to a limit.
HELD_OUT = 0.2
_ORDERS_HELD, _ROWS_HELD = 200, 3000

Entry = TypeVar("Entry")

_STAMP = (
    select(func.count(), func.count(orders.c.shopper_id), func.max(orders.c.sequence)),
    select(func.count()).where(orders.c.status.in_(VOID)),
    select(func.count(), func.max(activity.c.id)),
    select(func.max(turns.c.id)),
    select(func.count(), func.max(survey_answers.c.id)),
    select(func.count(profiles.c.shopper_id)),
)


class Order(NamedTuple):
    shopper_id: str | None
    placed_at: datetime | None
    product_ids: list[str]


@dataclass(frozen=True)
class Log:
    """Oldest first."""

    orders: Sequence[Order]
    # Who (a shopper, or failing that a visit), the product's id, the event and when.
    activity: Sequence[tuple[str, str, str, datetime | None]]
    # By shopper.
    answers: dict[str, frozenset]

    def split(self, learned: Sequence[Mark] = ()) -> tuple["Log", "Log"]:
        """Nothing before the `learned` marks is held out, however much old history has been imported."""
        seen = [mark.place_in(days) for mark, days in zip(learned, self._days(), strict=False)] or [0, 0]
        placed, rows = split(self.orders, _ORDERS_HELD, seen[0]), split(self.activity, _ROWS_HELD, seen[1])
        return Log(placed[0], rows[0], self.answers), Log(placed[1], rows[1], self.answers)

    def marks(self) -> list[Mark]:
        return [Mark.end_of(days) for days in self._days()]

    def _days(self) -> tuple[Scores, Scores]:
        return days_of([order.placed_at for order in self.orders]), days_of([row[3] for row in self.activity])

    def customers(self) -> dict[str, Customer]:
        found: dict[str, Customer] = defaultdict(Customer)
        for order in self.orders:
            if order.shopper_id:
                found[order.shopper_id].orders.append(order.product_ids)
        for who, product_id, event, _ in self.activity:
            found[who].events.append((product_id, event))
        for who, customer in found.items():
            customer.answers = self.answers.get(who, frozenset())
        return dict(found)


def split(entries: Sequence[Entry], most_held: int, seen: int = 0) -> tuple[Sequence[Entry], Sequence[Entry]]:
    """The cut only moves forward as a log grows, so the live model has not seen what is held out either."""
    cut = max(seen, len(entries) - min(int(HELD_OUT * len(entries)), most_held))
    return entries[:cut], entries[cut:]


def stamp(shop: Shop) -> str:
    """Changes when there is something new to learn from, or somebody has been erased."""
    with shop.database.reading() as connection:
        counts = [tuple(connection.execute(query).one()) for query in _STAMP]
        return str([catalogue_version(connection), *counts])


def read_log(shop: Shop) -> Log:
    lines, latest = load_personas(shop).lines, LATEST_ORDERS.limit(MOST_ORDERS)
    sold = (
        select(order_lines.c.order_id, order_lines.c.product_id)
        .where(order_lines.c.quantity > 0, order_lines.c.order_id.in_(select(latest.subquery().c.id)))
        .order_by(order_lines.c.order_id)
    )
    who = func.coalesce(activity.c.shopper_id, activity.c.visit_id)
    done = select(who, activity.c.product_id, activity.c.event, activity.c.at).order_by(
        activity.c.at.desc().nulls_last(), activity.c.id.desc()
    )
    with shop.database.reading() as connection:
        by_order = groupby(connection.execute(sold), lambda line: line[0])
        baskets = {order_id: [line[1] for line in basket] for order_id, basket in by_order}
        placed = connection.execute(latest).all()[::-1]
        answers = {
            shopper_id: answers_of(lines, profile)
            for table in (survey_answers, profiles)
            for shopper_id, profile in connection.execute(select(table.c.shopper_id, table.c.profile))
            if shopper_id and profile
        }
        return Log(
            [Order(one.shopper_id, one.placed_at, baskets[one.id]) for one in placed if one.id in baskets],
            connection.execute(done.limit(MOST_ROWS)).all()[::-1],
            answers,
        )
