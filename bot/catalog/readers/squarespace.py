"""Squarespace's product CSV. Each row is a variant, and only a product's first has its title."""

from typing import Any

from bot.catalog.readers import offers
from bot.catalog.readers.listing import ListedProduct, ListedVariant, Listing
from bot.files.markup import plain_text
from bot.files.options import DecimalMark
from bot.files.table import LeftOut, Table, flag

_PRODUCT_ID = "Product ID [Non Editable]"
_OPTIONS = range(1, 7)


def is_squarespace(table: Table) -> bool:
    return table.has(_PRODUCT_ID, "Title", "Price")


def read_squarespace(table: Table, shop_url: str | None) -> Listing:
    listing = offers.empty_listing("Squarespace CSV", table, "Price")
    groups: dict[str, list[Any]] = {}
    product_id = ""
    for row in _rows(table):
        product_id = row.id or row.slug or row.title or product_id
        if product_id:
            groups.setdefault(product_id, []).append(row)
        else:
            listing.left_out.append(LeftOut(row.line, "a variant whose product is not in the file"))
    for product_id, rows in groups.items():
        head = rows[0]
        paths = [offers.parts(path, "/") for path in offers.parts(head.categories, ",")]
        product = ListedProduct(
            product_id,
            head.title,
            [_variant(row, head) for row in offers.priced(listing, rows)],
            head.line,
            tuple(slug.replace("-", " ").capitalize() for slug in max(paths, key=len, default=())),
            offers.filled([("Tags", offers.parts(head.tags, ","))]),
            plain_text(head.description),
            f"{shop_url}/{head.page}/p/{head.slug}" if shop_url and head.page and head.slug else None,
            next(iter(head.images.split()), None),
            listed=flag(head.visible) is not False,
        )
        offers.add_product(listing, product)
    return listing


def _rows(table: Table) -> Any:
    return table.rows(
        **{name: table.cells(name) for name in ("title", "description", "categories", "tags", "visible")},
        id=table.ids(_PRODUCT_ID),
        sku=table.ids("SKU"),
        page=table.cells("Product Page"),
        slug=table.cells("Product URL"),
        images=table.cells("Hosted Image URLs"),
        price_cell=table.cells("Price"),
        price=table.numbers("Price", fallback=DecimalMark.POINT),
        sale=table.numbers("Sale Price", fallback=DecimalMark.POINT),
        on_sale=table.cells("On Sale"),
        stock=table.numbers("Stock", whole=True),
        options=offers.numbered_pairs(table, "Option Name {}", "Option Value {}", _OPTIONS),
    )


def _variant(row: Any, head: Any) -> ListedVariant:
    pairs = zip(row.options, head.options, strict=True)
    options = {name or first: value for (name, value), (first, _) in pairs if (name or first) and value}
    variant = ListedVariant(row.sku, row.price, options)
    # The sale price stays in the file after a sale has ended.
    offers.apply_sale(variant, row.sale if flag(row.on_sale) else None, None, None)
    offers.apply_stock(variant, row.stock)
    return variant
