"""What the platforms' readers share: sale prices, variant ids, and the fate of a product without a price."""

from collections.abc import Callable, Iterable
from datetime import datetime, time, timedelta
from typing import Any

from bot.catalog.readers.listing import Cells, ListedProduct, ListedVariant, Listing, PriceChange
from bot.files.currencies import currency_in
from bot.files.table import LeftOut, Table
from bot.store.tables import now

# Its price, start and end.
Sale = tuple[float | None, datetime | None, datetime | None]


def empty_listing(format: str, table: Table, price_header: str) -> Listing:
    currency = currency_in(table.cells(table.require(price_header)), table.lines)
    return Listing(format, [], list(table.left_out), currency)


def firsts(listing: Listing, rows: Iterable[Any], key_of: Callable[[Any], str], called: str) -> dict[str, Any]:
    """The first row with each key. Those without one, and the later ones, are noted as left out."""
    found: dict[str, Any] = {}
    for row in rows:
        if not (key := key_of(row)):
            listing.left_out.append(LeftOut(row.line, f"no {called}"))
        elif found.setdefault(key, row) is not row:
            listing.left_out.append(LeftOut(row.line, f"the same {called} as an earlier row"))
    return found


def numbered_pairs(table: Table, name: str, value: str, numbers: Iterable[int]) -> list[tuple[Any, ...]]:
    """By row: the cells under `Option Name 1` and `Option Value 1`, then those of the next number."""
    pairs = (zip(table.cells(name.format(n)), table.cells(value.format(n)), strict=True) for n in numbers)
    return list(zip(*pairs, strict=True))


def sales_in(table: Table, prices: list[float | None], starts: str, ends: str) -> list[Sale]:
    """A date that cannot be read is no ground for quoting the lower price, and so voids the sale."""
    columns = (prices, table.dates(starts), table.dates(ends), table.cells(starts), table.cells(ends))
    return [
        (None if (first_cell and not first) or (last_cell and not last) else price, first, last)
        for price, first, last, first_cell, last_cell in zip(*columns, strict=True)
    ]


def apply_sale(
    variant: ListedVariant, sale: float | None, starts: datetime | None, ends: datetime | None
) -> None:
    """Lowers the variant's price while the sale runs. A sale that ends on a date runs through that day."""
    regular = variant.price
    if sale is None or not 0 <= sale < regular:
        return
    if ends and ends.time() == time.min and ends.year < datetime.max.year:
        ends += timedelta(days=1)
    if ends and ends <= max(now(), starts or datetime.min):
        return
    if starts and starts > now():
        variant.price_changes = (PriceChange(starts, sale, regular),)
    else:
        variant.price, variant.regular_price = sale, regular
    if ends:
        variant.price_changes += (PriceChange(ends, regular, None),)


def apply_stock(variant: ListedVariant, count: float | None) -> None:
    """None stands for stock that is not counted, or that does not limit sales."""
    if count is not None:
        variant.stock = max(0, int(count))
        variant.available = variant.available and variant.stock > 0


def is_priced(listing: Listing, line: int, cell: str, price: float | None) -> bool:
    """If not, the row is noted as left out."""
    if price is None or price < 0:
        listing.left_out.append(LeftOut(line, f"{cell[:30]!r} is not a price" if cell else "no price"))
    return price is not None and price >= 0


def priced(listing: Listing, rows: Iterable[Any]) -> list[Any]:
    return [row for row in rows if is_priced(listing, row.line, row.price_cell, row.price)]


def withdraw(listing: Listing, product_id: str, line: int, reason: str) -> None:
    listing.left_out.append(LeftOut(line, reason))
    listing.withdrawn.append(product_id)


def add_product(listing: Listing, product: ListedProduct) -> None:
    if not product.name:
        withdraw(listing, product.id, product.line, "no name")
    elif not product.variants:
        # The rows of its variants have been noted, each with its own reason.
        listing.withdrawn.append(product.id)
    else:
        _tell_apart(product)
        listing.products.append(product)


def _tell_apart(product: ListedProduct) -> None:
    """A variant without a SKU of its own is named by its options, as they outlast a change of order."""
    taken: set[str] = set()
    for place, variant in enumerate(product.variants, 1):
        variant.id = variant.id or "/".join([product.id, *variant.options.values()])
        if variant.id in taken:
            variant.id += f"/{place}"
        taken.add(variant.id)


def shared_name(titles: list[str]) -> str:
    """`Linen shirt`, from `Linen shirt - Red, S` and `Linen shirt - Blue, S`."""
    if len(set(titles)) == 1:
        return titles[0]
    everywhere = set.intersection(*(set(title.split()) for title in titles))
    words = [word for word in titles[0].split() if word in everywhere]
    while words and words[-1].lower().strip("(,/:|–-") in ("", "in", "size"):
        words.pop()
    return " ".join(words).rstrip(",:") or titles[0]


def filled(pairs: Iterable[tuple[str, str | tuple[str, ...]]]) -> Cells:
    return {name: value for name, value in pairs if name and value}


def parts(cell: str, separator: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, cell.split(separator))))


def one_or_several(values: tuple[str, ...]) -> str | tuple[str, ...]:
    return values[0] if len(values) == 1 else values
