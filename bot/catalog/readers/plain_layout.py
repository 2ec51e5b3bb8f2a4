"""Price lists laid out for people to read, turned into a table in which each row says everything."""

import re
from dataclasses import replace
from itertools import compress

from bot.catalog.attributes.naming import header_words
from bot.catalog.attributes.quantities import quantity_in
from bot.catalog.readers.plain_columns import are_prices, find_fields, is_category
from bot.catalog.readers.plain_listing import PRICES
from bot.catalog.units import dimension_of, unit_named
from bot.files.table import Table

_SIZE = re.compile(r"x*[sml]|small|medium|regular|large|(extra|x) large|single|double|(super )?king")
_WORN_SIZE = re.compile(r"(?:size |uk ?|us ?|eu ?)?(?:\d?x*[sml]|\d\d?(?:[.,]5)?)", re.IGNORECASE)
_OPTION_NAME = re.compile(r"(option|variation|attribute) ?(\d name|name ?\d)")
_BRANCH_STOCK = re.compile(r"current quantity .+")
# Words after a price that do not change it, or that name what it buys.
_PER = r"(?:/|\bper\b) ?(?P<unit>(?:\d+ ?)?[^\W\d_][\w² .]{0,11}?)\.?"
_AFTER_PRICE = re.compile(
    rf"(?<=[\d€]) ?(?:{_PER}|each|ea\.?|o\.?[nb]\.?o\.?|\(?incl?\.? (?:vat|tax|gst)\)?)$", re.IGNORECASE
)
_AFTER_HEADER = re.compile(rf"{_PER}\)?(?: ?\([^()]*\))?$", re.IGNORECASE)
_ONE_PIECE = {"each", "ea", "unit", "item", "piece", "pc"}


def flattened(table: Table) -> Table:
    return _row_for_each_size(_column_for_each_option(_one_stock(_category_on_each_row(table))))


def take_price_units(table: Table, fields: dict[str, str]) -> list[str]:
    """By row: the "kg" of `£9.50/kg` or of a `Price per kg`, or nothing. Leaves bare prices in the table."""
    units = [""] * len(table.lines)
    for header in (fields[name] for name in reversed(PRICES) if name in fields):
        headed = _AFTER_HEADER.search(header.replace("_", " "))
        if headed and dimension_of(unit_named(headed["unit"].lstrip("0123456789 "))):
            units = [headed["unit"]] * len(units)
        cells = table.columns[header]
        worded = (cell for cell in set(cells) if not cell[-1:].isdigit() or "/" in cell)
        if ends := {cell: found for cell in worded if (found := _AFTER_PRICE.search(cell))}:
            for row, end in enumerate(map(ends.get, cells)):
                if end:
                    cells[row], units[row] = cells[row][: end.start()], end["unit"] or ""
    return [unit if unit.lower() not in _ONE_PIECE else "" for unit in units]


def _category_on_each_row(table: Table) -> Table:
    """A category may stand once for its rows: beside the first of them, or alone on a line above them."""
    if header := next((header for header in table.columns if is_category(header)), None):
        cells = table.columns[header]
        named = list(filter(None, cells))
        if 1 < len(named) <= len(cells) / 2 and cells[0] and len(named) == len(set(named)):
            return replace(table, columns={**table.columns, header: _filled_down(cells)})
        return table
    if len(table.columns) < 2 or sum(any(cells[:1]) for cells in table.columns.values()) != 1:
        return table
    rows = [list(filter(None, row)) for row in zip(*table.columns.values(), strict=True)]
    headings = [row[0].rstrip(":") if len(row) == 1 and not re.search(r"\d\d", row[0]) else "" for row in rows]
    is_body = [not heading for heading in headings]
    # Two lone cells in a row are likelier products of which little is known.
    if not headings[0] or sum(is_body) > len(rows) - 2 or not all(compress([*is_body[1:], False], headings)):
        return table
    titles = [heading.capitalize() if heading.isupper() else heading for heading in headings]
    columns = {**table.columns, "Category": _filled_down(titles)}
    return _only(replace(table, columns=columns), list(compress(range(len(rows)), is_body)))


def _one_stock(table: Table) -> Table:
    """A till counts each branch's stock in a column of its own."""
    branches = [header for header in table.columns if _BRANCH_STOCK.fullmatch(header_words(header))]
    if not branches:
        return table
    totals = [
        str(sum(max(count, 0) for count in known)) if (known := [n for n in counts if n is not None]) else ""
        for counts in zip(*(table.numbers(header, whole=True) for header in branches), strict=True)
    ]
    others = {header: cells for header, cells in table.columns.items() if header not in branches}
    return replace(table, columns={**others, "Current quantity": totals})


def _column_for_each_option(table: Table) -> Table:
    """`Finish` under `Option 1 name`, with `Matte` under `Option 1 value`, is a column headed Finish."""
    columns = dict(table.columns)
    for header in table.columns:
        if not _OPTION_NAME.fullmatch(words := header_words(header)):
            continue
        if beside := table.find(words.replace("name", "value"), words.replace("name", "values")):
            for row, (name, value) in enumerate(zip(columns.pop(header), columns.pop(beside), strict=True)):
                if name and value:
                    cells = columns.get(name) or columns.setdefault(name, [""] * len(table.lines))
                    cells[row] = cells[row] or value
            columns.pop(table.find(words.replace("name", "type")) or "", None)
    return replace(table, columns=columns)


def _row_for_each_size(table: Table) -> Table:
    """Prices under `250 g` and `1 kg`, or counts under `S`, `M` and `L`, are those of variants."""
    if any("price" in header_words(header) for header in table.columns):
        field, fewest = "Stock", 3
        sizes = [
            header for header, cells in table.columns.items() if _is_worn_size(header) and _are_stock(cells)
        ]
    else:
        field, fewest = "Price", 2
        sizes = [header for header, cells in table.columns.items() if _is_size(header) and are_prices(cells)]
    if len(sizes) < fewest or (field == "Stock" and (table.find("Size") or "stock" in find_fields(table))):
        return table
    offers = [
        (row, size)
        for row in range(len(table.lines))
        # A product with no figure at all keeps one row, to be reported.
        for size in [size for size in sizes if re.search(r"\d", table.columns[size][row])] or sizes[:1]
    ]
    others = {header: cells for header, cells in table.columns.items() if header not in sizes}
    fields = find_fields(replace(table, columns={**others, field: table.columns[sizes[0]]}))
    if "id" not in fields and (named_by := fields.get("name") or fields.get("likely_name")):
        # Rows that share an id are variants.
        others["Id"] = others["Name"] = others.pop(named_by)
    spread = _only(replace(table, columns=others), [row for row, _ in offers])
    added = {"Size": [size for _, size in offers], field: [table.columns[size][row] for row, size in offers]}
    if field == "Stock":
        added[field] = [cell.strip("-") or "0" for cell in added[field]]
    return replace(spread, columns=spread.columns | added)


def _is_worn_size(header: str) -> bool:
    return bool(_WORN_SIZE.fullmatch(header))


def _are_stock(cells: list[str]) -> bool:
    return all(re.fullmatch(r"\d+(?:\.0)?|-?", cell) for cell in cells)


def _is_size(header: str) -> bool:
    quantity = quantity_in(header)
    return bool(_SIZE.fullmatch(header_words(header)) or (quantity and dimension_of(quantity.unit)))


def _filled_down(cells: list[str]) -> list[str]:
    above = ""
    return [above := cell or above for cell in cells]


def _only(table: Table, rows: list[int]) -> Table:
    columns = {header: [cells[row] for row in rows] for header, cells in table.columns.items()}
    return replace(table, columns=columns, lines=[table.lines[row] for row in rows])
