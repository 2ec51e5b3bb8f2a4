"""Reads orders from the database."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

import numpy as np
import orjson
from sqlalchemy import bindparam, func, select

from bot.catalog.column import Scores
from bot.catalog.loading import load_attributes
from bot.catalog.model import Role
from bot.recommend.kinds import Kind, kind_from
from bot.recommend.purchases import GUEST, LONGEST_HISTORY, Purchases
from bot.recommend.rows import Rows
from bot.selling.orders import VOID
from bot.store.database import Database
from bot.store.tables.catalogue import products
from bot.store.tables.history import order_lines, orders

# Training reads this many of the latest orders.
MOST_ORDERS = 200_000

LATEST_ORDERS = (
    select(orders.c.id, orders.c.shopper_id, orders.c.placed_at)
    .where(*(func.coalesce(orders.c.status, "") != status for status in VOID))
    .order_by(orders.c.placed_at.desc().nulls_last(), orders.c.sequence.desc())
)
_LINES = select(order_lines.c.order_id, order_lines.c.product_id, order_lines.c.quantity).where(
    order_lines.c.quantity > 0
)
_OWN_ORDERS = LATEST_ORDERS.where(orders.c.shopper_id == bindparam("shopper")).limit(LONGEST_HISTORY)
_OWN_LINES = _LINES.where(order_lines.c.order_id.in_(bindparam("orders", expanding=True)))


@dataclass(frozen=True)
class Sales:
    purchases: Purchases
    # By item.
    product_ids: list[str]
    kinds: list[Kind]

    def fingerprint(self) -> str:
        purchases = self.purchases
        digest = hashlib.sha256(orjson.dumps([self.product_ids, self.kinds, purchases.names]))
        for array in (
            *purchases.baskets.store("").values(),
            purchases.customers,
            purchases.days,
            purchases.kinds,
        ):
            digest.update(array.tobytes())
        return digest.hexdigest()


def read_sales(database: Database) -> Sales:
    """Products that are sold out or gone are items too: their orders still say what goes with the rest."""
    with database.reading() as connection:
        levels = [
            attribute.key for attribute in load_attributes(connection) if attribute.role is Role.SUBCATEGORY
        ]
        listed = select(products.c.id, products.c.name, products.c.category, products.c.attributes)
        rows = connection.execute(listed.order_by(products.c.id)).all()
        placed = connection.execute(LATEST_ORDERS.limit(MOST_ORDERS)).all()[::-1]
        order_of = {order.id: number for number, order in enumerate(placed)}
        item_of = {row.id: item for item, row in enumerate(rows)}
        lines = np.fromiter(
            (
                (order_of[order], item_of.setdefault(product, len(item_of)), quantity, place or 0)
                for order, product, quantity, place in connection.execute(
                    _LINES.add_columns(order_lines.c.place)
                )
                if order in order_of
            ),
            dtype="i4,i4,f4,i4",
        )
    lines = lines[np.lexsort((lines["f1"], lines["f3"], lines["f0"]))]
    starts = np.searchsorted(lines["f0"], np.arange(len(placed) + 1))
    kind_number: dict[Kind, int] = {}
    kinds = [
        kind_number.setdefault(kind_from(row.category, row.attributes, levels), len(kind_number))
        for row in rows
    ]
    gone = len(item_of) - len(rows)
    # What the catalogue no longer has is of a kind of its own, unless the shop has only one.
    kinds += [
        0 if len(kind_number) == 1 else kind_number.setdefault(("",), len(kind_number)) for _ in range(gone)
    ]
    customer_of = {None: GUEST}
    purchases = Purchases(
        Rows(starts, lines["f1"], lines["f2"], len(item_of)),
        np.array(
            [customer_of.setdefault(order.shopper_id, len(customer_of)) for order in placed], dtype=np.intp
        ),
        _days([order.placed_at for order in placed]),
        [row.name for row in rows] + [""] * gone,
        np.array(kinds, dtype=np.intp),
    )
    return Sales(purchases.only(np.flatnonzero(purchases.baskets.sizes)), list(item_of), list(kind_number))


def read_history(database: Database, shopper_id: str | None, item_of: Mapping[str, int]) -> Purchases:
    """Read at the time of asking, so that an order counts at once, and an erased customer is gone at once."""
    baskets: list[list[tuple[int, float]]] = []
    times = []
    if shopper_id is not None:
        with database.reading() as connection:
            placed_at = {
                order.id: order.placed_at for order in connection.execute(_OWN_ORDERS, {"shopper": shopper_id})
            }
            lines = connection.execute(_OWN_LINES, {"orders": list(placed_at)}).all() if placed_at else []
        bought = defaultdict(list)
        for order, product, quantity in lines:
            if product in item_of:
                bought[order].append((item_of[product], quantity))
        baskets = [bought[order] for order in reversed(placed_at) if order in bought]
        times = [placed_at[order] for order in reversed(placed_at) if order in bought]
    entries = np.array([line for basket in baskets for line in basket], dtype="i4,f4")
    rows = Rows(np.cumsum([0, *map(len, baskets)]), entries["f0"], entries["f1"], len(item_of))
    return Purchases(rows, np.zeros(len(baskets), dtype=np.intp), _days(times))


def _days(times: Sequence[datetime | None]) -> Scores:
    return np.array([time and (time - datetime(1970, 1, 1)) / timedelta(days=1) for time in times], dtype=float)
