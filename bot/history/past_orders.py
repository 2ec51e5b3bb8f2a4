"""An order as the importer compares it, and how a file's account of it joins the stored one."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from sqlalchemy import select
from sqlalchemy.engine import Connection

from bot.shoppers.identity import customer
from bot.store.tables.history import order_lines, orders

# An older export, imported late, must not take an order back to an earlier stage.
_STAGES = {
    None: 0, "pending": 1, "failed": 1, "on-hold": 2, "on hold": 2, "placed": 2, "processing": 3,
    "partly shipped": 4, "cancelled": 6, "refunded": 6,
}  # fmt: skip
_OTHER_STAGE = 5
# How far apart two exports can date one order.
_TIME_ZONES = timedelta(days=1)
_HASHED = re.compile(customer("[0-9a-f]{32}"))
LINES_IN_ORDER = select(order_lines.c.order_id, order_lines.c.product_id, order_lines.c.quantity).order_by(
    order_lines.c.order_id, order_lines.c.place, order_lines.c.product_id
)


@dataclass(slots=True)
class Order:
    shopper_id: str | None
    placed_at: datetime | None
    status: str | None
    # Quantities by product id, in the order of the lines.
    items: dict[str, float]

    def is_other_than(self, read: "Order") -> bool:
        """Whether another customer or another day shows that the two only share a number."""
        are_alike = self.items.keys() == read.items.keys()
        ours, theirs = self.placed_at, read.placed_at
        is_far = bool(ours and theirs and abs(ours - theirs) > _TIME_ZONES and not _are_swapped(ours, theirs))
        if _are_strangers(self.shopper_id, read.shopper_id):
            # The same goods on the same day are an order whose customer has been corrected.
            return is_far or not (are_alike and ours and theirs)
        return is_far and not (are_alike and self.shopper_id and read.shopper_id)

    def has_other_goods_than(self, read: "Order") -> bool:
        """Unless its customer and day, or its very minute, show it to be the same order, edited."""
        if self.placed_at and read.placed_at:
            is_same_minute = self.placed_at == read.placed_at and self.placed_at.time() != time.min
            if is_same_minute or (self.shopper_id and self.shopper_id == read.shopper_id):
                return False
        return not (self.items.keys() <= read.items.keys() or read.items.keys() <= self.items.keys())

    def updated_by(self, read: "Order") -> "Order":
        """Items that the file lacks stay, since a long export may be split in the middle of an order."""
        is_later = _STAGES.get(read.status, _OTHER_STAGE) >= _STAGES.get(self.status, _OTHER_STAGE)
        # An order that came through the chat stays with whoever placed it there.
        is_from_chat = self.shopper_id and not self.shopper_id.startswith(customer(""))
        return Order(
            self.shopper_id if is_from_chat else read.shopper_id or self.shopper_id,
            read.placed_at or self.placed_at,
            read.status if is_later else self.status,
            self.items | read.items,
        )


def _are_strangers(one: str | None, other: str | None) -> bool:
    """One person may be known by an id in one export, by an address in another, and as a member in the chat."""
    if not (one and other and one.startswith(customer(""))):
        return False
    return one != other and bool(_HASHED.fullmatch(one)) == bool(_HASHED.fullmatch(other))


def _are_swapped(one: datetime, other: datetime) -> bool:
    """As when a file is imported again with the other `--dates`."""
    return (one.year, one.month, one.day) == (other.year, other.day, other.month)


def line_rows(order_id: str, items: Mapping[str, float]) -> list[tuple[str, str, float, int]]:
    """Rows for `order_lines`, sorted by its key, which is the quickest way to insert them."""
    return sorted((order_id, *line, place) for place, line in enumerate(items.items()))


def load_orders(connection: Connection) -> dict[str, Order]:
    heads = select(orders.c.id, orders.c.shopper_id, orders.c.placed_at, orders.c.status).order_by(
        orders.c.sequence
    )
    stored = {key: Order(shopper, at, status, {}) for key, shopper, at, status in connection.execute(heads)}
    for order_id, product_id, quantity in connection.execute(LINES_IN_ORDER):
        stored[order_id].items[product_id] = quantity
    return stored
