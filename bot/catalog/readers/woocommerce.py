"""WooCommerce's product CSV. A variation has a row of its own, which names its parent by SKU or as `id:N`."""

import html
import re
from collections import defaultdict
from typing import Any

from bot.catalog.readers import offers
from bot.catalog.readers.listing import Cells, ListedProduct, ListedVariant, Listing
from bot.files.markup import plain_text
from bot.files.table import LeftOut, Table, flag, header_key

_MEASURE = re.compile(r"(?:weight|length|width|height) \(\w+\)", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"attribute(\d+)name")
_NOT_FOR_THE_CART = {
    "grouped": "a grouped product, whose members are sold one by one",
    "external": "an external product, which is sold on another site",
}


def is_woocommerce(table: Table) -> bool:
    own = table.find("Visibility in catalog", "Attribute 1 name", "Backorders allowed?", "Is featured?")
    return table.has("Name", "Regular price") and bool(
        own or table.has("Type", "Published") or table.has("Type", "Parent")
    )


def read_woocommerce(table: Table, shop_url: str | None) -> Listing:
    listing = offers.empty_listing("WooCommerce CSV", table, "Regular price")
    products: list[Any] = []
    variations: dict[str, list[Any]] = defaultdict(list)
    for row in _rows(table):
        (variations[row.parent] if "variation" in row.types else products).append(row)
    heads = offers.firsts(listing, products, lambda row: row.id or row.sku or row.name, "ID")
    measures = {header: cells for header, cells in table.columns.items() if _MEASURE.fullmatch(header)}
    for product_id, head in heads.items():
        children = variations.pop(f"id:{head.id}", []) + (variations.pop(head.sku, []) if head.sku else [])
        reason = next((_NOT_FOR_THE_CART[kind] for kind in head.types if kind in _NOT_FOR_THE_CART), None)
        if reason or ("variable" in head.types and not children):
            offers.withdraw(listing, product_id, head.line, reason or "a variable product without variations")
            continue
        variants = [_variant(row, head) for row in offers.priced(listing, children or [head])]
        paths = [
            offers.parts(path, ">") for path in _listed(head.categories) if path.lower() != "uncategorized"
        ]
        product = ListedProduct(
            product_id,
            html.unescape(head.name),
            variants,
            head.line,
            max(paths, key=len, default=()),
            _cells(head, variants)
            | offers.filled((header, cells[head.index]) for header, cells in measures.items()),
            plain_text(f"{head.summary}\n{head.description}".replace("\\n", "\n")),
            f"{shop_url}/?post_type=product&p={head.id}" if shop_url and head.id else None,
            _image(head),
            listed=_is_published(head) and head.visibility.lower() != "hidden",
        )
        offers.add_product(listing, product)
    for orphans in variations.values():
        listing.left_out += [
            LeftOut(row.line, "a variation whose parent is not in the file") for row in orphans
        ]
    return listing


def _rows(table: Table) -> Any:
    numbers = [found[1] for header in table.columns if (found := _ATTRIBUTE.fullmatch(header_key(header)))]
    attributes = [
        list(
            zip(
                *(table.cells(f"Attribute {number} {part}") for part in ("name", "value(s)", "visible")),
                strict=True,
            )
        )
        for number in numbers
    ]
    return table.rows(
        id=table.ids("ID"),
        types=[offers.parts(cell.lower(), ",") for cell in table.cells("Type")],
        sku=table.ids("SKU"),
        parent=table.ids("Parent"),
        name=table.cells("Name"),
        published=table.cells("Published"),
        visibility=table.cells("Visibility in catalog"),
        summary=table.cells("Short description"),
        description=table.cells("Description"),
        price_cell=table.cells("Regular price"),
        price=table.numbers("Regular price", money=True),
        sale=offers.sales_in(
            table, table.numbers("Sale price", money=True), "Date sale price starts", "Date sale price ends"
        ),
        in_stock=table.cells("In stock?"),
        stock_cell=table.cells("Stock"),
        stock=table.numbers("Stock", whole=True),
        backorders=table.cells("Backorders allowed?"),
        categories=table.cells("Categories"),
        tags=table.cells("Tags"),
        brands=table.cells("Brands"),
        images=table.cells("Images"),
        attributes=[[column[index] for column in attributes] for index in range(len(table.lines))],
    )


def _variant(row: Any, head: Any) -> ListedVariant:
    variant = ListedVariant(row.sku or row.id, row.price, checkout_id=row.id or None)
    if row is not head:
        # A variation that leaves an attribute empty comes in any of its parent's values.
        variant.options = {
            name: ", ".join(_listed(value)) for name, value, _ in row.attributes if name and value
        }
        variant.image = _image(row)
    variant.available = flag(row.in_stock) is not False and (row is head or _is_published(row))
    offers.apply_sale(variant, *row.sale)
    keeper = head if row.stock_cell.lower() == "parent" else row
    if not (
        flag(keeper.backorders) or keeper.backorders.lower() == "notify" or row.in_stock.lower() == "backorder"
    ):
        offers.apply_stock(variant, keeper.stock)
    return variant


def _cells(head: Any, variants: list[ListedVariant]) -> Cells:
    shown = [
        (name, offers.one_or_several(_listed(values)))
        for name, values, visible in head.attributes
        if flag(visible) is not False and not all(name in variant.options for variant in variants)
    ]
    return offers.filled(
        [("Brand", offers.one_or_several(_listed(head.brands))), ("Tags", _listed(head.tags)), *shown]
    )


def _listed(cell: str) -> tuple[str, ...]:
    """A comma within a value is written `\\,`."""
    values = (html.unescape(value).replace("\\,", ",").strip() for value in re.split(r"(?<!\\),", cell))
    return tuple(filter(None, values))


def _is_published(row: Any) -> bool:
    """0 is private and -1 a draft."""
    return not row.published or flag(row.published) is True


def _image(row: Any) -> str | None:
    return next((image for image in _listed(row.images) if "://" in image), None)
