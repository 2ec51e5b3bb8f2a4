"""Made-up orders, from which the clerk learns what goes with what, and who buys it."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import accumulate
from random import Random

from sqlalchemy import delete, insert

from bot.demo.customers import PREFIX, customers
from bot.demo.goods import LATEST_YEAR, Good
from bot.store.database import Database
from bot.store.tables.history import order_lines, orders
from bot.store.tables.shoppers import profiles

_ORDERS_PER_DEVICE = 8
_GUESTS_SHARE = 0.15
_PREFIX = "demo-order-"
# How often each kind of device is bought with each kind of accessory.
_COMPANIONS = {
    "tv": {"soundbar": 0.6, "mount": 0.45, "cable": 0.3},
    "laptop": {"sleeve": 0.6, "mouse": 0.45, "headphones": 0.15},
    "phone": {"case": 0.7, "charger": 0.45, "headphones": 0.15},
}


def save_orders(database: Database, devices: list[Good], accessories: list[Good], random: Random) -> None:
    baskets = [basket for device in devices for basket in _baskets(device, accessories, random)]
    random.shuffle(baskets)
    opening, people = datetime(LATEST_YEAR, 1, 1), customers(devices, random)
    likings = {device.id: list(accumulate(one.liking(device) for one in people)) for device in devices}
    placed = [
        {
            "id": f"{_PREFIX}{number}",
            "sequence": number,
            "placed_at": opening + timedelta(hours=2 * number),
            "shopper_id": buyer.shopper_id if random.random() > _GUESTS_SHARE else None,
        }
        for number, (device, *_) in enumerate(baskets)
        for buyer in random.choices(people, cum_weights=likings[device.id])
    ]
    lines = [
        {"order_id": order["id"], "product_id": good.id, "quantity": 1}
        for order, basket in zip(placed, baskets, strict=True)
        for good in basket
    ]
    with database.writing() as connection:
        connection.execute(delete(orders).where(orders.c.id.startswith(_PREFIX)))
        connection.execute(insert(orders), placed)
        connection.execute(insert(order_lines), lines)
        connection.execute(delete(profiles).where(profiles.c.shopper_id.startswith(PREFIX)))
        connection.execute(
            insert(profiles), [{"shopper_id": one.shopper_id, "profile": one.profile} for one in people]
        )


def _baskets(device: Good, accessories: list[Good], random: Random) -> Iterator[list[Good]]:
    """Buyers of one device favour the same few accessories, of its own tier."""
    favourites = [
        (
            random.choice([good for good in accessories if (good.shape, good.tier) == (shape, device.tier)]),
            share,
        )
        for shape, share in _COMPANIONS[device.shape].items()
    ]
    for _ in range(random.randint(_ORDERS_PER_DEVICE // 2, _ORDERS_PER_DEVICE * 3 // 2)):
        yield [device, *(good for good, share in favourites if random.random() < share)]
