"""Imports orders. One that the shop already has is brought up to date, so files may overlap."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from pathlib import Path

from sqlalchemy import bindparam, delete, func, select, update
from sqlalchemy.engine import Connection
from sqlalchemy.exc import IntegrityError

from bot.errors import ShopError
from bot.files.opening import open_table
from bot.files.options import UNAIDED, ReadOptions
from bot.files.progress import step
from bot.files.table import LeftOut
from bot.history.matching import ProductFinder
from bot.history.order_files import OrderRow, columns_in, order_rows
from bot.history.order_layout import unpacked
from bot.history.past_orders import Order, line_rows, load_orders
from bot.history.report import HistoryReport, nothing_to_import
from bot.history.returns import Return, load_returns, match_returns, take_back
from bot.shop import Shop
from bot.store.bulk import insert_rows
from bot.store.tables.history import order_lines, order_returns, orders

# The lines of one order may be dated as they were sent out.
_LONGEST_ORDER = timedelta(days=30)
_RENUMBER = "Give each order a number of its own, such as with a letter in front."


def import_orders(
    shop: Shop, path: Path, *, options: ReadOptions = UNAIDED, dry_run: bool = False
) -> HistoryReport:
    table = open_table(path, options)
    table = unpacked(table, left_out := list(table.left_out))
    step(f"Matching {len(table.lines):,} rows to products")
    with shop.database.reading() as connection:
        finder = ProductFinder(connection)
        stored = load_orders(connection)
        earlier_returns = load_returns(connection)
    read, starts, credits = _gathered(order_rows(shop, table, finder, left_out), left_out)
    if not read and not credits:
        raise nothing_to_import("orders", left_out)
    unknown = {product for order in read.values() for product in order.items} - finder.ids
    take_back(read, (earlier for earlier in earlier_returns if earlier.order_id in read))
    for key in _reused_numbers(read, stored):
        del read[key]
        left_out.append(LeftOut(starts[key], "the shop has another order with this number"))
    merged = stored | {key: stored[key].updated_by(order) for key, order in read.items() if key in stored}
    merged |= {key: order for key, order in read.items() if key not in stored}
    returns = match_returns(merged, credits, earlier_returns, left_out)
    changed = {key: order for key, order in merged.items() if order != stored.get(key)}
    if changed and not dry_run:
        step(f"Saving {len(changed):,} orders")
        try:
            _save(shop, changed, stored, returns)
        except IntegrityError:
            raise ShopError(
                "The shop's orders changed during the import, so nothing was saved. Run it again."
            ) from None
    added = len(changed.keys() - stored.keys())
    unchanged = len(read.keys() - changed.keys())
    return HistoryReport("Orders", added, len(changed) - added, unchanged, left_out, unknown, columns_in(table))


def _reused_numbers(read: dict[str, Order], stored: dict[str, Order]) -> list[str]:
    """Two files that each number their orders from 1 must not be mixed into one another."""
    met = [key for key in read if key in stored]
    # A long export may be split in the middle of one order.
    clashes = [
        key
        for key in met
        if stored[key].is_other_than(read[key])
        or (len(met) > 1 and stored[key].has_other_goods_than(read[key]))
    ]
    if 2 * len(clashes) >= max(len(met), 1):
        raise ShopError(
            f"The shop already has an order {clashes[0]!r} with another customer, date or goods "
            f"(numbers that clash: {len(clashes):,}). {_RENUMBER}"
        )
    return clashes


def _gathered(
    rows: Iterable[OrderRow], left_out: list[LeftOut]
) -> tuple[dict[str, Order], dict[str, int], list[OrderRow]]:
    """The orders, the line on which each starts, and the returns."""
    read: dict[str, Order] = {}
    starts, credits, strays = {}, [], []
    for row in rows:
        line, order_id, shopper_id, placed_at, status, product_id, quantity = row
        if quantity < 0:
            credits.append(row)
            continue
        if (order := read.get(order_id)) is None:
            read[order_id] = Order(shopper_id, placed_at, status, {product_id: quantity})
            starts[order_id] = line
            continue
        began = order.placed_at
        is_far = placed_at != began and placed_at and began and abs(placed_at - began) > _LONGEST_ORDER
        if is_far or (shopper_id and order.shopper_id not in (None, shopper_id)):
            strays.append(row)
            continue
        order.shopper_id = order.shopper_id or shopper_id
        order.placed_at = order.placed_at or placed_at
        order.status = order.status or status
        order.items[product_id] = order.items.get(product_id, 0) + quantity
    if len(strays) > max(1, len(read) / 10):
        line, order_id = strays[0][:2]
        raise ShopError(
            f"Line {line}: order {order_id!r} has another customer or date on line {starts[order_id]} "
            f"(rows that clash: {len(strays):,}). {_RENUMBER}"
        )
    left_out += [
        LeftOut(row.line, "its order has another customer or date on an earlier line") for row in strays
    ]
    return read, starts, credits


def _save(shop: Shop, changed: dict[str, Order], stored: dict[str, Order], returns: list[Return]) -> None:
    # All that can be is made ready first, since the clerk cannot answer while the write lock is held.
    new = sorted(
        (key for key in changed if key not in stored), key=lambda key: changed[key].placed_at or datetime.min
    )
    renewed = [
        {"key": key, "shopper_id": order.shopper_id, "placed_at": order.placed_at, "status": order.status}
        for key, order in changed.items()
        if key in stored
    ]
    lines = [row for key in sorted(changed) for row in line_rows(key, changed[key].items)]
    with shop.database.writing() as connection:
        _add_orders(connection, {key: changed[key] for key in new})
        if renewed:
            connection.execute(update(orders).where(orders.c.id == bindparam("key")), renewed)
            connection.execute(delete(order_lines).where(order_lines.c.order_id == bindparam("key")), renewed)
        insert_rows(connection, order_lines, lines)
        if returns:
            connection.execute(order_returns.insert(), [taken._asdict() for taken in returns])


def _add_orders(connection: Connection, new: dict[str, Order]) -> None:
    latest = connection.execute(select(func.max(orders.c.sequence))).scalar() or 0
    rows = [
        {
            "id": key,
            "sequence": sequence,
            "shopper_id": order.shopper_id,
            "placed_at": order.placed_at,
            "status": order.status,
        }
        for sequence, (key, order) in enumerate(new.items(), latest + 1)
    ]
    if rows:
        connection.execute(orders.insert(), rows)
