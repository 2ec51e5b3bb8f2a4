"""Order files with several items on a row, turned into a table with a row for each."""

import re

from bot.errors import ShopError
from bot.files.table import LeftOut, Table, header_key

_PACKED = re.compile(r"lineitem(s|\d+)")
_NUMBERED = re.compile(r"(?:item|product)(\d+)")
_FIELDS = {"product_id": "product_id", "sku": "sku", "item name": "name", "quantity": "quantity"}

Item = dict[str, str]


def unpacked(table: Table, left_out: list[LeftOut]) -> Table:
    if (by_row := _packed_items(table) or _numbered_items(table)) is None:
        return table
    left_out += [
        LeftOut(line, "no product") for line, items in zip(table.lines, by_row, strict=True) if not items
    ]
    rows = [row for row, items in enumerate(by_row) for _ in items]
    columns = {
        header: [item.get(key, "") for items in by_row for item in items] for header, key in _FIELDS.items()
    }
    for header, column in table.columns.items():
        if not _PACKED.fullmatch(header_key(header)):
            columns.setdefault(header, [column[row] for row in rows])
    return Table(columns, [table.lines[row] for row in rows], options=table.options)


def _packed_items(table: Table) -> list[list[Item]] | None:
    """WooCommerce's plugins write `name:Cap|sku:c1|quantity:2`."""
    packed = [cells for header, cells in table.columns.items() if _PACKED.fullmatch(header_key(header))]
    if not packed:
        return None
    return [
        [_item(line, text) for cell in cells for text in re.split(r";(?=(?:id|name):)", cell) if text]
        for line, *cells in zip(table.lines, *packed, strict=True)
    ]


def _item(line: int, text: str) -> Item:
    item = dict(field.strip().partition(":")[::2] for field in text.split("|"))
    if not item.keys() & {"name", "sku", "product_id"}:
        raise ShopError(f"Line {line}: an item is not in the form name:Cap|sku:c1|quantity:2.")
    return item


def _numbered_items(table: Table) -> list[list[Item]] | None:
    """An order form has `Item 1`, `Qty 1`, `Item 2` and so on."""
    pairs = [
        zip(table.ids(header), table.cells(f"qty {found[1]}", f"quantity {found[1]}"), strict=True)
        for header in table.columns
        if (found := _NUMBERED.fullmatch(header_key(header)))
    ]
    if len(pairs) < 2:
        return None
    return [
        [{"product_id": product, "quantity": count} for product, count in row if product]
        for row in zip(*pairs, strict=True)
    ]
