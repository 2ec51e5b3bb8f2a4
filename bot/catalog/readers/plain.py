"""A plain table: a row for each product or variant, under whatever headers the shop uses."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from itertools import compress, dropwhile

from bot.catalog.attributes import vocabulary as known
from bot.catalog.attributes.naming import heading_of
from bot.catalog.made_ids import made_ids
from bot.catalog.readers.listing import ListedProduct
from bot.catalog.readers.offers import parts
from bot.catalog.readers.plain_columns import currency_of_header, find_fields, is_hidden
from bot.catalog.readers.plain_groups import add_group, is_specification
from bot.catalog.readers.plain_layout import flattened, take_price_units
from bot.catalog.readers.plain_listing import PRICES, PlainListing
from bot.catalog.readers.plain_offers import read_offers
from bot.errors import ShopError
from bot.files.currencies import SIGNS, currency_in
from bot.files.markup import plain_text
from bot.files.options import DecimalMark
from bot.files.table import Table

_DEEPER = re.compile(r"\s*(?:[>›»|]|\s/\s)\s*")
_QUOTED = "'[^']*'|\"[^\"]*\""
_PRINTED_LIST = re.compile(rf"\[(?:(?:{_QUOTED}),? ?)*\]")
_SQUEEZED = re.compile(r"(?<=[&,])|(?=&)|(?<=\w\w)(?=[A-Z][a-z]{2})")


def read_plain(table: Table) -> PlainListing:
    table = flattened(table)
    fields = find_fields(table)
    if not fields.keys() & {"id", "name", "model", "likely_name"}:
        table.require("name")
    listing = PlainListing("plain table", [], list(table.left_out), fields=fields)
    listing.columns = {
        header: _pooled(cells) for header, cells in table.columns.items() if header not in fields.values()
    }
    units = take_price_units(table, fields)
    _read_currency(listing, table)
    rows, faults = _rows(listing, table)
    for row, unit in compress(zip(rows, units, strict=True), units):
        # In the name, it stands beside the price wherever that is shown.
        row.name = row.name and f"{row.name} (per {unit})"
    parents = table.ids(fields["parent_id"]) if "parent_id" in fields else [""] * len(rows)
    keys = [parent or row.id for row, parent in zip(rows, parents, strict=True)]
    sizes = Counter(keys)
    groups: dict[str, list[ListedProduct]] = defaultdict(list)
    for index, (key, row) in enumerate(zip(keys, rows, strict=True)):
        if sizes[key] == 1 and row.id == key and row.variants and row.name:
            listing.products.append(row)
        else:
            row.cells = {header: cells[index] for header, cells in listing.columns.items() if cells[index]}
            groups[key].append(row)
    if groups:
        alone = len(listing.products)
        is_alone = [key not in groups for key in keys]
        for key, group in groups.items():
            add_group(listing, key, group, faults)
        listing.columns = {
            header: [
                *compress(cells, is_alone),
                *(str(row.cells.get(header, "")) for row in listing.products[alone:]),
            ]
            for header, cells in listing.columns.items()
        }
    return listing


def _pooled(cells: list[str]) -> list[str]:
    """Equal cells become one object, which saves memory and makes every later look-up quick."""
    cells[:] = map(cache(_unbracketed), cells)
    return cells


def _unbracketed(cell: str) -> str:
    """Scrapers write a list as their language prints it: ['S', 'M']."""
    if cell[:1] == "[" and _PRINTED_LIST.fullmatch(cell):
        return " | ".join(item[1:-1] for item in re.findall(_QUOTED, cell))
    return cell


def _rows(listing: PlainListing, table: Table) -> tuple[list[ListedProduct], dict[int, str]]:
    """Each row as a product, and by line the reason why one has nothing to offer."""
    fields = listing.fields

    def cells(name: str) -> list[str]:
        return table.columns[fields[name]] if name in fields else [""] * len(table.lines)

    names, paths = _names(table, fields), _paths(cells("category"), cells("subcategory"))
    if any(len(path) > 2 for path in set(paths)):
        # A breadcrumb trail ends in the product itself.
        paths = [path[:-1] if path[-1:] == (name,) else path for path, name in zip(paths, names, strict=True)]
    ids = table.ids(fields["id"]) if "id" in fields else cells("id")
    if not all(ids):
        stable = {
            heading_of(header).key: listing.columns[header]
            for header in filter(is_specification, listing.columns)
        }
        ids = [own or made for own, made in zip(ids, made_ids(names, paths, stable), strict=True)]
    rows = list(map(ListedProduct, ids, names, ([] for _ in ids), table.lines, paths))
    readers: dict[str, Callable[[str], str | None]] = {
        "description": cache(plain_text),
        "url": str,
        "image": _unbracketed,
    }
    for name in readers.keys() & fields:
        for row, cell in zip(rows, cells(name), strict=True):
            setattr(row, name, readers[name](cell) or None)
    if "status" in fields:
        for row, cell in zip(rows, cells("status"), strict=True):
            row.listed = not is_hidden(cell)
    faults = {}
    for row, offer in zip(rows, read_offers(table, fields, listing.currency, listing.is_update), strict=True):
        if isinstance(offer, str):
            faults[row.line] = offer
        else:
            offer.id = row.id
            row.variants.append(offer)
    return rows, faults


def _read_currency(listing: PlainListing, table: Table) -> None:
    fields = listing.fields
    headers = [fields[name] for name in (*PRICES, "currency") if name in fields]
    named = {
        currency_in(table.columns[header], table.lines) or currency_of_header(header) for header in headers
    }
    if len(codes := sorted(filter(None, named))) > 1:
        raise ShopError(f"The file's prices are in {' and '.join(codes)}. A shop has one currency.")
    listing.currency = next(iter(codes), None)
    prices = "\n".join(cell for header in headers for cell in (header, *table.columns[header][:1000]))
    listing.sign = next(
        (sign for sign in SIGNS if re.search(rf"(?<![a-z]){re.escape(sign)}(?![a-z])", prices)), None
    )
    listing.decimal = table.options.decimal
    if re.search(r"\d,\d\d?(?![\d,])", prices):
        listing.likely_decimal = DecimalMark.COMMA
    elif re.search(r"\d\.\d\d?(?![\d.])", prices):
        listing.likely_decimal = DecimalMark.POINT


def _names(table: Table, fields: dict[str, str]) -> list[str]:
    header = fields.get("name") or fields.get("model") or fields.get("likely_name")
    cells = table.columns[header] if header else [""] * len(table.lines)
    names = [" ".join((html.unescape(cell) if ";" in cell else cell).split()) for cell in cells]
    brand = next((header for header in table.columns if heading_of(header).concept is known.BRAND), None)
    if "model" not in fields or brand is None:
        return names
    return [
        f"{maker} {model}".strip() if model and maker.casefold() not in model.casefold() else model
        for maker, model in zip(table.columns[brand], names, strict=True)
    ]


def _paths(categories: list[str], subcategories: list[str]) -> list[tuple[str, ...]]:
    cells = (
        list(map(">".join, zip(categories, subcategories, strict=True))) if any(subcategories) else categories
    )
    written = {cell: _unbracketed(cell) for cell in set(cells)}
    # Some marketplaces leave out every space: "Home&Kitchen|SmallAppliances".
    if "&" in (text := "".join(written)) and " " not in text:
        written = {cell: _SQUEEZED.sub(" ", path) for cell, path in written.items()}
    paths = {cell: parts(_DEEPER.sub(">", path), ">") for cell, path in written.items()}
    paths = {cell: (*dropwhile(_is_root, path[:-1]), *path[-1:]) for cell, path in paths.items()}
    return list(map(paths.__getitem__, cells))


def _is_root(category: str) -> bool:
    """What shop systems call the top of their tree."""
    return category.lower() in ("all", "all products", "saleable", "root", "default category")
