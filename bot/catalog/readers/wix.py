"""Wix's product CSV. A product's row is followed by one for each variant, if the shop manages them apart."""

import re
from collections import defaultdict
from typing import Any

from bot.catalog.readers import offers
from bot.catalog.readers.listing import ListedProduct, ListedVariant, Listing
from bot.files.markup import plain_text
from bot.files.options import DecimalMark
from bot.files.table import LeftOut, Table, flag, header_key

_OPTIONS = range(1, 7)
_SWATCH = re.compile(r"#[0-9a-f]{3,8}:", re.IGNORECASE)
_MEDIA = "https://static.wixstatic.com/media/"


def is_wix(table: Table) -> bool:
    return table.has("handleId", "fieldType", "name", "price")


def read_wix(table: Table) -> Listing:
    listing = offers.empty_listing("Wix CSV", table, "price")
    heads: list[Any] = []
    children: dict[str, list[Any]] = defaultdict(list)
    for row in _rows(table):
        (children[row.handle] if row.type.lower() == "variant" else heads).append(row)
    for head in offers.firsts(listing, heads, lambda row: row.handle, "handleId").values():
        rows = children.pop(head.handle, [])
        is_priced = offers.is_priced(listing, head.line, head.price_cell, head.price)
        variants = [_variant(row, head) for row in rows or [head]] if is_priced else []
        choices = [(name, offers.one_or_several(_choices(cell))) for name, cell in head.options if not rows]
        image = next(iter(offers.parts(head.images, ";")), None)
        product = ListedProduct(
            head.handle,
            head.name,
            variants,
            head.line,
            tuple(name for name in offers.parts(head.collections, ";") if name != "All Products")[:1],
            offers.filled([("Brand", head.brand), *choices]),
            plain_text(head.description),
            image=image and (image if "://" in image else _MEDIA + image),
            listed=flag(head.visible) is not False,
        )
        offers.add_product(listing, product)
    listing.left_out += [
        LeftOut(row.line, "a variant whose product is not in the file")
        for rows in children.values()
        for row in rows
    ]
    return listing


def _rows(table: Table) -> Any:
    point = DecimalMark.POINT
    return table.rows(
        **{name: table.cells(name) for name in ("name", "description", "brand", "visible", "inventory")},
        handle=table.ids("handleId"),
        type=table.cells("fieldType"),
        sku=table.ids("sku"),
        images=table.cells("productImageUrl"),
        collections=table.cells("collection"),
        price_cell=table.cells("price"),
        price=table.numbers("price", fallback=point),
        surcharge=table.numbers("surcharge", fallback=point),
        discount_mode=table.cells("discountMode"),
        discount=table.numbers("discountValue", fallback=point),
        stock=table.numbers("inventory", whole=True),
        options=offers.numbered_pairs(table, "productOptionName{}", "productOptionDescription{}", _OPTIONS),
    )


def _variant(row: Any, head: Any) -> ListedVariant:
    variant = ListedVariant(row.sku, head.price)
    if row is not head:
        variant.price = round(head.price + (row.surcharge or 0), 3)
        pairs = zip(head.options, row.options, strict=True)
        variant.options = {name: _SWATCH.sub("", value) for (name, _), (_, value) in pairs if name and value}
    if head.discount:
        is_share = head.discount_mode.lower() == "percent"
        off = variant.price * head.discount / 100 if is_share else head.discount
        offers.apply_sale(variant, round(variant.price - off, 2), None, None)
    variant.available = header_key(row.inventory) != "outofstock" and (
        row is head or flag(row.visible) is not False
    )
    offers.apply_stock(variant, row.stock)
    return variant


def _choices(cell: str) -> tuple[str, ...]:
    return offers.parts(_SWATCH.sub("", cell), ";")
