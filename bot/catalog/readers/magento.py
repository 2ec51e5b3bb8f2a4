"""Magento's product CSV. A configurable product lists the SKUs of the simple products that are its variants."""

import re
from typing import Any

from bot.catalog.readers import offers
from bot.catalog.readers.listing import ListedProduct, ListedVariant, Listing
from bot.files.markup import plain_text
from bot.files.options import DecimalMark
from bot.files.table import LeftOut, Table, flag

_NOT_FOR_THE_CART = {
    "grouped": "a grouped product, whose members are sold one by one",
    "bundle": "a bundle, whose parts are chosen on its own page",
}
_BOOKKEEPING = {
    "has_options", "required_options", "quantity_and_stock_status", "cost", "is_returnable",
    "options_container", "swatch_image",
    "gift_wrapping_available", "links_purchased_separately", "links_title", "samples_title",
}  # fmt: skip
_NEXT_PAIR = re.compile(r",(?=\w+=)")


def is_magento(table: Table) -> bool:
    return table.has("sku", "product_type") and bool(
        table.find("attribute_set_code", "product_online", "configurable_variations")
    )


def read_magento(table: Table, shop_url: str | None) -> Listing:
    listing, rows = offers.empty_listing("Magento CSV", table, "price"), list(_rows(table))
    # The row without a store view holds a product's own values. The others override a few, for one view.
    by_sku = offers.firsts(
        listing, (row for row in rows if not (row.store_view and row.sku)), lambda row: row.sku, "SKU"
    )
    for row in rows:
        if row.store_view and row.sku and by_sku.setdefault(row.sku, row) is not row:
            listing.left_out.append(LeftOut(row.line, "values for a single store view"))
    choices = {sku: [_pairs(text) for text in offers.parts(row.variations, "|")] for sku, row in by_sku.items()}
    children = {choice.get("sku") for listed in choices.values() for choice in listed}
    for sku, head in by_sku.items():
        if sku in children and not _is_visible(head):
            continue
        own = {choice["sku"]: choice for choice in choices[sku] if choice.get("sku") in by_sku}
        kind = head.type.lower()
        if kind in _NOT_FOR_THE_CART or (kind == "configurable" and not own):
            reason = _NOT_FOR_THE_CART.get(kind, "a configurable product whose variants are not in the file")
            offers.withdraw(listing, sku, head.line, reason)
            continue
        variants = [
            _variant(row, head, own.get(row.sku, {}), shop_url)
            for row in offers.priced(listing, [by_sku[child] for child in own] or [head])
        ]
        offers.add_product(listing, _product(head, variants, shop_url))
    return listing


def _rows(table: Table) -> Any:
    texts = (
        "name", "description", "short_description", "categories", "visibility", "product_online", "url_key",
        "base_image", "additional_attributes", "country_of_manufacture", "is_in_stock", "manage_stock",
        "use_config_manage_stock",
    )  # fmt: skip
    point = DecimalMark.POINT
    special_prices = table.numbers("special_price", fallback=point)
    return table.rows(
        **{name: table.cells(name) for name in texts},
        sku=table.ids("sku"),
        allow_backorders=table.ids("allow_backorders"),
        store_view=table.cells("store_view_code"),
        type=table.cells("product_type"),
        variations=table.cells("configurable_variations"),
        price_cell=table.cells("price"),
        price=table.numbers("price", fallback=point),
        sale=offers.sales_in(table, special_prices, "special_price_from_date", "special_price_to_date"),
        quantity=table.numbers("qty", whole=True),
        reserve=table.numbers("out_of_stock_qty", whole=True),
    )


def _product(head: Any, variants: list[ListedVariant], shop_url: str | None) -> ListedProduct:
    attributes = [
        (_label(code), offers.one_or_several(offers.parts(value.replace('"', ""), "|")))
        for code, value in _pairs(head.additional_attributes).items()
        if code not in _BOOKKEEPING
    ]
    return ListedProduct(
        head.sku,
        plain_text(head.name) or "",
        variants,
        head.line,
        _category_path(head.categories),
        offers.filled([*attributes, ("Country of manufacture", head.country_of_manufacture)]),
        plain_text(head.description or head.short_description),
        f"{shop_url}/{head.url_key}.html" if shop_url and head.url_key else None,
        _image(head, shop_url),
        listed=_is_enabled(head) and _is_visible(head),
    )


def _variant(row: Any, head: Any, choice: dict[str, str], shop_url: str | None) -> ListedVariant:
    options = {_label(code): value for code, value in choice.items() if code not in ("sku", "default", "price")}
    variant = ListedVariant(row.sku, row.price, options, image=None if row is head else _image(row, shop_url))
    offers.apply_sale(variant, *row.sale)
    variant.available = (row is head or _is_enabled(row)) and not (_is_sold_out(row) or _is_sold_out(head))
    # 2 allows backorders too, and tells the customer.
    if (
        _is_counted(row)
        and row.quantity is not None
        and not (flag(row.allow_backorders) or row.allow_backorders == "2")
    ):
        offers.apply_stock(variant, row.quantity - max(row.reserve or 0, 0))
    return variant


def _is_counted(row: Any) -> bool:
    """The store's own setting, which a product may defer to, is to count stock."""
    return bool(flag(row.use_config_manage_stock)) or flag(row.manage_stock) is not False


def _is_sold_out(row: Any) -> bool:
    return _is_counted(row) and flag(row.is_in_stock) is False


def _is_enabled(row: Any) -> bool:
    return not row.product_online or flag(row.product_online) is True


def _is_visible(row: Any) -> bool:
    return row.visibility.lower() not in ("not visible individually", "1")


def _pairs(text: str) -> dict[str, str]:
    return {
        code.strip(): value
        for code, _, value in (pair.partition("=") for pair in _NEXT_PAIR.split(text))
        if value
    }


def _label(code: str) -> str:
    return code.replace("_", " ").capitalize()


def _category_path(cell: str) -> tuple[str, ...]:
    """The first of the deepest paths, less the root that all start with. A name may hold a comma, or `\\/`."""
    root = re.split("[/,|]", cell)[0]
    paths = re.split(rf"[,|]\s*(?={re.escape(root)})", cell) if root else []
    steps = (re.split(r"(?<!\\)/", path)[1:] for path in paths)
    return tuple(name.replace("\\/", "/").strip() for name in max(steps, key=len, default=[]))


def _image(row: Any, shop_url: str | None) -> str | None:
    if "://" in row.base_image:
        return row.base_image
    return (
        f"{shop_url}/media/catalog/product{row.base_image}"
        if shop_url and row.base_image.startswith("/")
        else None
    )
