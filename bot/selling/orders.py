"""Orders that the shop reports back, and what a shopper may be told of them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import orjson
from sqlalchemy import func, insert, or_, select, update
from sqlalchemy.engine import Connection, Row

from bot.catalog.loading import announce_change
from bot.errors import ShopError
from bot.office.figures import recording
from bot.selling.order_reports import OrderReport, ReportedLine
from bot.selling.signatures import SECRET_VARIABLE, is_signed
from bot.shop import Shop
from bot.shoppers import activity, cart
from bot.shoppers.identity import customer, customer_by_email
from bot.store.tables import now
from bot.store.tables.catalogue import variants
from bot.store.tables.history import order_lines, orders
from bot.store.tables.selling import checkouts

VOID = ("cancelled", "refunded", "failed")
# Platforms retry, so "placed" can arrive after "shipped". An order never goes back to one of these.
_EARLY = ("placed", "pending")


class UnsignedOrder(ShopError):
    pass


@dataclass(frozen=True)
class PastOrder:
    id: str
    placed_at: datetime | None
    status: str | None
    tracking_url: str | None
    product_ids: list[str]


def report_order(
    shop: Shop, body: bytes, signature: str, read: Callable[[Any], OrderReport] = OrderReport.parse_obj
) -> None:
    """Records a new order, or the new status of a known one. A repeat changes nothing."""
    if not is_signed(shop, body, signature):
        raise UnsignedOrder(
            f"The signature does not match. Both sides must have the secret in {SECRET_VARIABLE}."
        )
    try:
        report = read(orjson.loads(body))
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ShopError(f"This is not an order: {' '.join(str(error).split())}") from None
    with shop.database.writing() as connection:
        known = connection.execute(select(orders).where(orders.c.id == report.order_id)).first()
        if known is None:
            _record(shop, connection, report)
        else:
            status = known.status if known.status and report.status in _EARLY else report.status
            news = {"status": status, "tracking_url": report.tracking_url or known.tracking_url}
            connection.execute(update(orders).where(orders.c.id == known.id).values(news))


def latest_orders(shop: Shop, shopper_id: str, count: int) -> list[PastOrder]:
    query = select(orders.c.id, orders.c.placed_at, orders.c.status, orders.c.tracking_url)
    newest = (orders.c.placed_at.desc().nulls_last(), orders.c.sequence.desc())
    with shop.database.reading() as connection:
        rows = connection.execute(query.where(orders.c.shopper_id == shopper_id).order_by(*newest).limit(count))
        lines = select(order_lines.c.product_id).order_by(order_lines.c.product_id)
        return [
            PastOrder(
                row.id,
                row.placed_at,
                row.status,
                row.tracking_url,
                list(connection.scalars(lines.where(order_lines.c.order_id == row.id))),
            )
            for row in rows.all()
        ]


def _record(shop: Shop, connection: Connection, report: OrderReport) -> None:
    checkout = connection.execute(select(checkouts).where(checkouts.c.ref == (report.ref or ""))).first()
    sequence = (connection.execute(select(func.max(orders.c.sequence))).scalar() or 0) + 1
    connection.execute(
        insert(orders).values(
            id=report.order_id,
            sequence=sequence,
            shopper_id=checkout.shopper_id if checkout else _customer(shop, report),
            placed_at=now(),
            status=report.status,
            tracking_url=report.tracking_url,
        )
    )
    bought: Counter[tuple[str, str]] = Counter()
    by_product: dict[str, float] = {}
    for line in report.lines:
        variant = _variant(connection, line)
        product_id = variant.product_id if variant else line.sku or line.id
        by_product[product_id] = by_product.get(product_id, 0) + line.quantity
        if variant:
            bought[product_id, variant.id] += round(line.quantity)
    for place, (product_id, quantity) in enumerate(by_product.items()):
        connection.execute(
            insert(order_lines).values(
                order_id=report.order_id, product_id=product_id, quantity=quantity, place=place
            )
        )
    if report.status in VOID:
        return
    _lower_stock(connection, bought)
    if checkout:
        recording.note_order(shop.database, checkout.conversation_id)
        cart.remove_bought(shop.database, checkout.shopper_id, bought)
        activity.record(shop.database, checkout.conversation_id, checkout.shopper_id, "purchase", by_product)


def _customer(shop: Shop, report: OrderReport) -> str | None:
    if report.customer_id:
        return customer(report.customer_id)
    return customer_by_email(shop, report.email) if report.email else None


def _variant(connection: Connection, line: ReportedLine) -> Row | None:
    named = or_(variants.c.id.in_([line.id, line.sku or line.id]), variants.c.checkout_id == line.id)
    return connection.execute(select(variants.c.product_id, variants.c.id).where(named)).first()


def _lower_stock(connection: Connection, bought: Counter[tuple[str, str]]) -> None:
    for (product_id, variant_id), quantity in bought.items():
        counted = (variants.c.product_id == product_id, variants.c.id == variant_id, variants.c.stock > 0)
        sold_out = (
            update(variants).where(*counted, variants.c.stock <= quantity).values(stock=0, available=False)
        )
        if connection.execute(sold_out).rowcount:
            announce_change(connection)
        else:
            connection.execute(update(variants).where(*counted).values(stock=variants.c.stock - quantity))
