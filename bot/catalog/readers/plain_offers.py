"""The price and the stock on each row of a plain table."""

import math
import re

from bot.catalog.readers.listing import ListedVariant
from bot.catalog.readers.offers import apply_stock
from bot.catalog.readers.plain_listing import PRICES
from bot.files.table import Table, flag

# Stands in for the price on a row that only updates something else.
NO_PRICE = math.nan

_SOLD_OUT = re.compile(
    r"out.?of.?stock|sold.?out|unavailable|not.(in.stock|available)|no.stock|discontinued|coming.soon"
    r"|^(none|nil|out|oos|sold|reserved)$|^(due|expected|back (in|on|soon))\b",
    re.IGNORECASE,
)
_ON_SALE = re.compile(
    r"in.?stock|available|(pre|back|to).?order|low|limited|few|plenty|many|high|left|ships"
    r"|lieferbar|auf lager|\d (days|weeks)"
    r"|^(\d+\+|> ?\d+|n/?a|-|∞)$",
    re.IGNORECASE,
)
_COUNT = re.compile(
    r"(?:only )?(\d+) (?:in stock|left|available|pcs|pieces|units?)(?: in stock)?", re.IGNORECASE
)


def read_offers(
    table: Table, fields: dict[str, str], currency: str | None, is_update: bool
) -> list[ListedVariant | str]:
    """Each row as a variant that has no id yet, or the reason why it cannot be bought."""
    headers = [fields[field] for field in PRICES if field in fields]
    amounts = [table.numbers(header, money=True, currency=currency) for header in headers]
    # The first filled cell is what the shopper pays. Shops write a sale price of 0 where there is no sale.
    offers: list[ListedVariant | str] = []
    if len(headers) == 1:
        offers = [ListedVariant("", price) if price and price > 0 else "" for price in amounts[0]]
    else:
        for prices in zip(*amounts, strict=True) if headers else [()] * len(table.lines):
            offers.append(_reduced([price for price in prices if price and price > 0], "sale_price" in fields))
    for index, offer in enumerate(offers):
        if not offer:
            cell = next(filter(None, (table.columns[header][index] for header in headers)), "")
            unpriced = ListedVariant("", NO_PRICE) if is_update else "no price"
            offers[index] = f"{cell[:30]!r} is not a price" if cell else unpriced
    if "regular_price" in fields and "price" in fields:
        _refuse_unread_prices(offers, table.columns[fields["price"]], amounts[-2])
    for field in ("stock", "availability", "sold_out"):
        if field in fields:
            _apply_states(offers, table, fields[field], field)
    return offers


def _reduced(prices: list[float], has_sale: bool) -> ListedVariant | str:
    if not prices:
        return ""
    price = min(prices[:2]) if has_sale else prices[0]
    return ListedVariant("", price, regular_price=max(prices) if max(prices) > price else None)


def _refuse_unread_prices(
    offers: list[ListedVariant | str], cells: list[str], prices: list[float | None]
) -> None:
    """The list price is no substitute for a price that cannot be read."""
    for index, (cell, price) in enumerate(zip(cells, prices, strict=True)):
        if cell and not (price and price > 0):
            offers[index] = f"{cell[:30]!r} is not a price"


def _apply_states(offers: list[ListedVariant | str], table: Table, header: str, field: str) -> None:
    cells = table.columns[header]
    counts = table.numbers(header, whole=True)
    # Under "In stock", 1 means yes, unless other rows count higher.
    is_counted = field == "stock" or any(count and count > 1 for count in set(counts))
    states = {cell: stock_state(cell) for cell in set(cells)}
    for index, (offer, cell, count) in enumerate(zip(offers, cells, counts, strict=True)):
        if isinstance(offer, str) or not cell:
            continue
        state = count if is_counted and count is not None else states[cell]
        if state is None:
            offers[index] = f"{header} {cell[:30]!r} does not say whether it is in stock"
        elif isinstance(state, bool):
            offer.available &= state != (field == "sold_out" and flag(cell) is not None)
        else:
            apply_stock(offer, state)


def stock_state(cell: str) -> bool | float | None:
    if flag(cell) is not None:
        return flag(cell)
    if count := _COUNT.fullmatch(cell):
        return float(count[1])
    return False if _SOLD_OUT.search(cell) else True if _ON_SALE.search(cell) else None
