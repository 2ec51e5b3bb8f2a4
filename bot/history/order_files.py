"""Reads the order exports of several platforms into one shape."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import cache
from itertools import repeat
from typing import NamedTuple

from bot.errors import ShopError
from bot.files.options import DecimalMark
from bot.files.table import LeftOut, Table, header_key
from bot.history.matching import ProductFinder
from bot.history.people import NO_VALUE, customer_header, shoppers_in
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
    "description", "products", "items",
)  # fmt: skip
_QUANTITY = (
    "quantity", "lineitem quantity", "item_quantity", "quantity (- refund)", "quantity purchased",
    "quantity ordered", "quantity sold", "qty", "qty ordered", "qty sold", "units", "menge",
)  # fmt: skip
_DATE = (
    "date", "order_date", "created at", "date created", "invoice_date", "event_date", "placed_at", "ordered_at",
    "purchase date", "sale date", "transaction date", "date of order", "date ordered", "sold on", "date/time",
    "datum", "bestelldatum", "timestamp", "time",
)  # fmt: skip
_LISTED = re.compile(r"\s*[,;|\n]\s*")
_COUNTED = re.compile(r"(?:(?P<before>\d+) ?[x×] )?(?P<name>.*?)(?: [x×] ?(?P<after>\d+))?", re.IGNORECASE)
_PACKED = re.compile(r"lineitem(s|\d+)")
_FEE = re.compile(
    r"(?:(?:next day|dotcom|standard|express) )?(?:postage|carriage|shipping|delivery)"
    r"(?: (?:fee|charge|cost)s?)?"
    r"|(?:\w+ )?(?:fees?|charges?|commission)|discount|manual|samples|tip|adjust(?:ment| bad debt)",
    re.IGNORECASE,
)
_STATUSES = {
    "canceled": "cancelled", "voided": "cancelled", "void": "cancelled", "trash": "cancelled",
    "checkout-draft": "cancelled", "expired": "failed", "returned": "refunded", "pending payment": "pending",
    "draft": "cancelled", "deleted": "cancelled", "refund": "refunded",
}  # fmt: skip
_FULFILMENTS = {"fulfilled": "shipped", "partial": "partly shipped"}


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
    """The optional ones, since a header that is not recognised would otherwise pass unseen."""
    found = {"customer": customer_header(table), "date": table.find(*_DATE)}
    return found if _packed_columns(table) else found | {"quantity": table.find(*_QUANTITY)}


def order_rows(shop: Shop, table: Table, finder: ProductFinder, left_out: list[LeftOut]) -> Iterator[OrderRow]:
    is_shopify = table.has("name", "lineitem name")
    order_header = (
        table.require("name") if is_shopify else table.find(*_ORDER) or table.require("order_id", "id")
    )
    table = _unpacked(table, left_out)
    if not table.find(*_NAME, *(name for names in _CODES for name in names)):
        table.require("product_id")
    # Invoices list fees among the goods, so a catalogue that was made from them lists the fees too.
    is_invoices = table.has("stock_code")

    @cache
    def product(name: str, *codes: str) -> str | None:
        """Empty if the row names none, and None for a fee."""
        codes = tuple(code for code in codes if code.lower() not in NO_VALUE)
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
    shoppers = shoppers_in(shop, table)
    quantities = table.numbers(*_QUANTITY)
    prices = table.numbers("unit_price", "price", fallback=DecimalMark.POINT) if is_invoices else repeat(None)
    statuses = _shopify_statuses(table) if is_shopify else map(_status, table.cells("status", "order status"))
    rows = zip(
        table.lines, _order_ids(table, order_header), shoppers, table.dates(*_DATE), statuses, strict=True
    )
    texts = zip(table.cells(*_QUANTITY), table.cells(*_DATE), prices, strict=False)
    for row, product_id, quantity, (count, date, price) in zip(rows, products, quantities, texts, strict=True):
        line, order_id, shopper_id, placed_at, _ = row
        if not order_id:
            reason = "no order id"
        elif not product_id:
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


@cache
def _status(cell: str) -> str | None:
    status = cell.lower().removeprefix("wc-")[:50]
    is_cancelled = status.startswith(("cancelled ", "canceled "))
    return "cancelled" if is_cancelled else _STATUSES.get(status, status) or None


def _shopify_statuses(table: Table) -> Iterator[str | None]:
    """Only the first row of an order has one."""
    columns = map(table.cells, ("cancelled at", "financial status", "fulfillment status"))
    for cancelled_at, payment, fulfilment in zip(*columns, strict=True):
        status = "cancelled" if cancelled_at else _status(payment)
        if status in (None, "cancelled", "refunded", "failed"):
            yield status
        else:
            yield _FULFILMENTS.get(fulfilment.lower(), "placed")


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


def _packed_columns(table: Table) -> list[list[str]]:
    return [cells for header, cells in table.columns.items() if _PACKED.fullmatch(header_key(header))]


def _unpacked(table: Table, left_out: list[LeftOut]) -> Table:
    """A row for each item, where WooCommerce gives one for each order: `name:Cap|sku:c1|quantity:2`."""
    if not (packed := _packed_columns(table)):
        return table
    rows, items = [], []
    for row, cells in enumerate(zip(*packed, strict=True)):
        texts = [text for cell in cells for text in re.split(r";(?=(?:id|name):)", cell) if text]
        if not texts:
            left_out.append(LeftOut(table.lines[row], "no product"))
        for text in texts:
            item = dict(field.strip().partition(":")[::2] for field in text.split("|"))
            if not item.keys() & {"name", "sku", "product_id"}:
                raise ShopError(
                    f"Line {table.lines[row]}: an item is not in the form name:Cap|sku:c1|quantity:2."
                )
            rows.append(row)
            items.append(item)
    fields = {"product_id": "product_id", "sku": "sku", "item name": "name", "quantity": "quantity"}
    columns = {header: [item.get(key, "") for item in items] for header, key in fields.items()}
    for header, column in table.columns.items():
        if not _PACKED.fullmatch(header_key(header)):
            columns.setdefault(header, [column[row] for row in rows])
    return Table(columns, [table.lines[row] for row in rows], options=table.options)
