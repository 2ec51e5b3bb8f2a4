"""Reads the order exports of several platforms into one shape."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import cache
from itertools import repeat
from typing import NamedTuple

from bot.files.options import DecimalMark
from bot.files.table import LeftOut, Table
from bot.history.matching import ProductFinder
from bot.history.people import NO_VALUE, customer_header, shoppers_in
from bot.history.statuses import statuses_in
from bot.shop import Shop

# The number that a shopper sees comes first, since the order webhook reports that one.
_ORDER = (
    "order_number", "order_id", "order no", "order", "order ref", "order reference", "amazon order id",
    "invoice_no", "invoice", "invoice number", "invoice_id", "basket_id", "basket", "transaction_id",
    "transaction no", "transaction number", "receipt", "receipt no", "receipt number", "receipt id", "sale id",
    "num", "bestellnummer",
)  # fmt: skip
_CODES = (
    (
        "product_id", "item_product_id", "item_id", "stock_code", "product code", "item code",
        "inventory item code", "product", "product/service", "item", "artikelnummer",
    ),
    ("variation_id", "variant_id"),
    ("sku", "lineitem sku", "item_sku", "product sku", "seller sku", "custom label"),
)  # fmt: skip
_NAME = (
    "lineitem name", "item name", "product name", "product title", "item title", "item description",
    "description", "products", "items", "order lines/product",
)  # fmt: skip
_QUANTITY = (
    "quantity", "lineitem quantity", "item_quantity", "quantity (- refund)", "quantity purchased",
    "quantity ordered", "quantity sold", "qty", "qty ordered", "qty sold", "units",
    "order lines/quantity", "menge",
)  # fmt: skip
_DATE = (
    "date", "order_date", "created at", "date created", "invoice_date", "event_date", "placed_at", "ordered_at",
    "purchase date", "sale date", "transaction date", "date of order", "date ordered", "sold on", "date/time",
    "datum", "bestelldatum", "timestamp", "time",
)  # fmt: skip
_LISTED = re.compile(r"\s*[,;|\n]\s*")
_COUNTED = re.compile(r"(?:(?P<before>\d+) ?[x×] )?(?P<name>.*?)(?: [x×] ?(?P<after>\d+))?", re.IGNORECASE)
_CODED_NAME = re.compile(r"\[([^\]]+)\] (.+)")
_FEE = re.compile(
    r"(?:(?:next day|dotcom|standard|express) )?(?:postage|carriage|shipping|delivery)"
    r"(?: (?:fee|charge|cost)s?)?"
    r"|(?:\w+ )?(?:fees?|charges?|commission)|discount|manual|samples|tip|custom amount"
    r"|adjust(?:ment| bad debt)",
    re.IGNORECASE,
)


class OrderRow(NamedTuple):
    line: int
    order_id: str
    shopper_id: str | None
    placed_at: datetime | None
    status: str | None
    product_id: str
    # Below zero for goods that were cancelled or sent back.
    quantity: float


def columns_in(table: Table) -> dict[str, str | None]:
    """For the report, since a header that is not recognised would otherwise pass unseen."""
    return {
        "order number": _order_header(table),
        "customer": customer_header(table),
        "date": table.find(*_DATE),
        "quantity": table.find(*_QUANTITY),
    }


def order_rows(shop: Shop, table: Table, finder: ProductFinder, left_out: list[LeftOut]) -> Iterator[OrderRow]:
    order_header = _order_header(table)
    if not table.find(*_NAME, *(name for names in _CODES for name in names)):
        table.require("product_id")
    # Invoices list fees among the goods, so a catalogue that was made from them lists the fees too.
    is_invoices = table.has("stock_code")

    @cache
    def product(name: str, *codes: str) -> str | None:
        """Empty if the row names none, and None for a fee."""
        codes = tuple(code for code in codes if code.lower() not in NO_VALUE)
        if coded := _CODED_NAME.fullmatch(name):
            codes, name = (*codes, coded[1]), coded[2]
        found = finder.find(codes, name)
        if (is_invoices or not found) and _FEE.fullmatch(name or "".join(codes)):
            return None
        return found or next(iter(codes), name)

    @cache
    def goods(product_id: str) -> list[tuple[str, int]]:
        """A cell that names no product may list several: "Kettle, 2 x Mug"."""
        if product_id not in finder.ids:
            parts = [found for part in _LISTED.split(product_id) if (found := _COUNTED.fullmatch(part))]
            listed = [
                (finder.find([one["name"]]) or "", int(one["before"] or one["after"] or 1)) for one in parts
            ]
            if all(found for found, _ in listed):
                return listed
        return [(product_id, 1)]

    products = map(product, table.cells(*_NAME), *(table.ids(*names) for names in _CODES))
    shoppers = shoppers_in(shop, table, by_name=True)
    quantities = table.numbers(*_QUANTITY)
    prices = table.numbers("unit_price", "price", fallback=DecimalMark.POINT) if is_invoices else repeat(None)
    dates = table.dates(*_DATE)
    order_ids = _order_ids(table, order_header) if order_header else _made_order_ids(shop, shoppers, dates)
    rows = zip(table.lines, order_ids, shoppers, dates, statuses_in(table), strict=True)
    texts = zip(table.cells(*_QUANTITY), table.cells(*_DATE), prices, strict=False)
    # An order's customer and status may stand on a row that has no goods, such as its total or its postage.
    heads: dict[str, tuple[str | None, str | None]] = {}
    for row, product_id, quantity, (count, date, price) in zip(rows, products, quantities, texts, strict=True):
        line, order_id, shopper_id, placed_at, status = row
        if head := heads.get(order_id):
            row = (line, order_id, shopper_id or head[0], placed_at, status or head[1])
        if not order_id:
            reason = "no order id" if order_header else "no order id, nor a customer and date to stand for one"
        elif not product_id:
            heads[order_id] = row[2], row[4]
            reason = "a fee, postage or adjustment" if product_id is None else "no product"
        elif count and not quantity:
            reason = f"the quantity is {count[:20]!r}"
        elif not placed_at and date.lower() not in NO_VALUE:
            reason = f"{date[:30]!r} is not a date"
        elif price == 0 and not shopper_id:
            reason = "a stock correction, with no price and no customer"
        else:
            for listed_id, times in goods(product_id):
                yield OrderRow(*row, listed_id, times * (quantity or 1.0))
            continue
        left_out.append(LeftOut(line, reason))


def _order_header(table: Table) -> str | None:
    if table.has("name", "lineitem name"):
        return table.require("name")
    is_sales_book = customer_header(table) and table.find(*_DATE) and not table.find("event", "event_type")
    return table.find(*_ORDER, "id") or (None if is_sales_book else table.require("order_id"))


def _order_ids(table: Table, header: str) -> list[str]:
    """A report may give an order's number, date and customer on its first row alone."""
    ids, beside = table.ids(header), table.find(*_DATE) or customer_header(table)
    if all(ids) or not beside:
        return ids
    filled, above = [], ""
    for order_id, cell in zip(ids, table.columns[beside], strict=True):
        above = (cell and order_id) if order_id or cell else above
        filled.append(order_id or above)
    return filled


def _made_order_ids(shop: Shop, shoppers: list[str | None], dates: list[datetime | None]) -> list[str]:
    """In a sales book without numbers, an order is what one customer bought at one time."""
    return [
        f"{at:%Y%m%d}-{shop.sign('order', f'{shopper} {at}')[:10]}" if shopper and at else ""
        for shopper, at in zip(shoppers, dates, strict=True)
    ]
