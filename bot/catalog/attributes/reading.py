"""From the cells of a whole listing to each product's and variant's typed values."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, reduce
from itertools import chain, count

from bot.catalog.attributes import vocabulary as known
from bot.catalog.attributes.cells import Cell, Cells, is_blank, sample, share
from bot.catalog.attributes.kinds import Evidence
from bot.catalog.attributes.naming import Heading, header_words, heading_of
from bot.catalog.attributes.quantities import quantity_under
from bot.catalog.attributes.splitting import RawColumn
from bot.catalog.model import Attribute, Kind, Value
from bot.catalog.units import dimension_of
from bot.files.numbers import are_money
from bot.files.options import DecimalMark


@dataclass
class Rows:
    """Products and variants alike, by columns. A cell is empty where a row has nothing."""

    cells: Mapping[str, Sequence[Cell]]
    lines: Sequence[int]
    # Headers under which variants differ.
    options: set[str]
    decimal: DecimalMark | None = None
    likely_decimal: DecimalMark | None = None


@dataclass
class Known:
    """What the shop has already, which a file has to fit in with."""

    attributes: Mapping[str, Attribute]
    # The values of products that the file does not name, by key.
    others: Callable[[str], Iterable[Value]]


@dataclass
class Reading:
    # By key, each row's value or None.
    columns: dict[str, list[Value | None]] = field(default_factory=dict)
    attributes: dict[str, Attribute] = field(default_factory=dict)
    # Headers that are the shop's own business.
    withheld: list[str] = field(default_factory=list)
    # For each header: the line and text of a cell that gave no value, and how many did not.
    unread: dict[str, tuple[int, Cell, int]] = field(default_factory=dict)


@dataclass
class _Source:
    header: str
    heading: Heading
    texts: Mapping[Cell, Cell]
    is_own: bool

    def doubt(self, value: Value) -> int:
        """A column of its own beats a fact found among others. An odd count of pixels may be a slip."""
        is_odd = isinstance(value, str) and "x" in value and self.heading.concept is known.RESOLUTION
        return 2 if is_odd else 0 if self.is_own else 1


def is_withheld(header: str) -> bool:
    words = header_words(header)
    return bool(known.PRIVATE.search(words) or known.BOOKKEEPING.search(words))


def read_attributes(rows: Rows, shop: Known) -> Reading:
    reading = Reading(
        withheld=[
            header
            for header, cells in rows.cells.items()
            if (is_withheld(header) or _may_be_costs(header, cells)) and header not in rows.options
        ]
    )
    columns = _columns(
        {header: cells for header, cells in rows.cells.items() if header not in reading.withheld}, rows.options
    )
    lines = {header: dict(zip(rows.cells[header], rows.lines, strict=True)) for header in columns}
    understood: dict[str, set[Cell]] = {header: {"0"} for header in columns}
    for sources in _sources(columns, shop):
        evidence = _evidence(sources, columns, lines, rows)
        if not evidence.cells:
            continue
        attribute = _settled(evidence, shop, reading.attributes)
        values = evidence.values(attribute, choices_in(shop.others(attribute.key)))
        meanings: dict[tuple[int, str], dict[Cell, Value]] = defaultdict(dict)
        for source in sources:
            for cell, text in source.texts.items():
                if text in values:
                    meanings[source.doubt(values[text]), source.header][cell] = values[text]
                    understood[source.header].add(cell)
        if meanings:
            reading.attributes[attribute.key] = attribute
            found = (list(map(meanings[source].get, rows.cells[source[1]])) for source in sorted(meanings))
            reading.columns[attribute.key] = reduce(first_known, found)
    for header, column in columns.items():
        if unread := column.cells.keys() - understood[header]:
            cell = min(unread, key=lines[header].__getitem__)
            reading.unread[header] = (lines[header][cell], cell, sum(map(column.cells.__getitem__, unread)))
    return reading


def _may_be_costs(header: str, cells: Sequence[Cell]) -> bool:
    words = header_words(header)
    is_other_price = "price" in words.split() and any(str(cell)[:1].isdigit() for cell in cells[:100] if cell)
    return not known.CHARGES.search(words) and (is_other_price or are_money(map(str, cells)))


def first_known(values: list[Value | None], others: Sequence[Value | None]) -> list[Value | None]:
    if None not in values:
        return values
    return [other if value is None else value for value, other in zip(values, others, strict=True)]


def _evidence(
    sources: list[_Source],
    columns: Mapping[str, RawColumn],
    lines: Mapping[str, Mapping[Cell, int]],
    rows: Rows,
) -> Evidence:
    counts: dict[Cell, int] = {}
    line_of: dict[Cell, int] = {}
    for source in sources:
        held = columns[source.header].cells
        for cell, text in source.texts.items():
            if text is cell or not is_blank(text):
                counts[text] = counts.get(text, 0) + held[cell]
                line_of[text] = lines[source.header][cell]
    is_option = any(source.header in rows.options for source in sources)
    return Evidence(sources[0].heading, counts, line_of, is_option, rows.decimal, rows.likely_decimal)


def _columns(cells: Mapping[str, Sequence[Cell]], options: set[str]) -> dict[str, RawColumn]:
    has_screen = any(known.SCREEN.search(header_words(header)) for header in cells)
    columns = {}
    for header, column in cells.items():
        counts = {cell: rows for cell, rows in Counter(column).items() if cell and not is_blank(cell)}
        heading = heading_of(header)
        if heading.words in ("inch", "inches"):
            heading = heading_of("Screen size (in)" if has_screen else "Size (in)")
        elif heading.words in ("ratings", "reviews") and share(counts, _is_figured) > 0.6:
            are_stars = all(re.match(r"[0-5](\.|$)", str(cell)) for cell in filter(_is_figured, counts))
            heading = heading_of(
                "Rating" if are_stars and heading.words == "ratings" else f"Number of {heading.words}"
            )
        elif heading.concept is known.AGE and share(counts, _is_figured) < 0.9:
            heading = Heading(heading.key, "Age group")
        if counts:
            columns[header] = RawColumn(heading, counts, header in options)
    return columns


def _is_figured(cell: Cell) -> bool:
    return cell[0][0].isdigit()


def _sources(columns: Mapping[str, RawColumn], shop: Known) -> Iterable[list[_Source]]:
    """The columns and parts of columns that speak of each attribute, its own column first."""
    names = {header_words(attribute.label) for attribute in shop.attributes.values()}
    for column in columns.values():
        names |= {column.heading.words, *column.recurring_names()}
    by_name: dict[str, list[_Source]] = defaultdict(list)
    for header, column in columns.items():
        for heading, texts in column.split(names).items():
            if heading is column.heading or not is_withheld(heading.label):
                by_name[_name(heading.label)].append(_Source(header, heading, texts, heading is column.heading))
    for sources in by_name.values():
        sources.sort(key=lambda source: not source.is_own)
        is_option = any(columns[source.header].is_option for source in sources)
        yield from [sources] if is_option else _by_dimension(sources, columns[sources[0].header].cells)


def _by_dimension(sources: list[_Source], counts: Cells) -> list[list[_Source]]:
    """A capacity in litres for fridges and in kg for washers is two attributes of one name."""
    heading = sources[0].heading

    @cache
    def dimension(text: Cell) -> str | None:
        quantity = quantity_under(heading, text)
        return quantity and dimension_of(quantity.unit)

    rows: Counter[str | None] = Counter()
    for cell, number in sample({cell: counts[cell] for cell in sources[0].texts}).items():
        rows[dimension(sources[0].texts[cell])] += number
    measured = sorted(
        (name for name, number in rows.items() if name and number >= rows.total() / 50),
        key=lambda name: (-rows[name], name),
    )
    if len(measured) < 2 or heading.unit or sum(rows[name] for name in measured) < 0.8 * rows.total():
        return [sources]
    return [
        [
            replace(
                source, texts={cell: text for cell, text in source.texts.items() if dimension(text) == name}
            )
            for source in sources
        ]
        for name in measured
    ]


def _name(label: str) -> str:
    words = header_words(label)
    return known.CONCEPTS[words].label if words in known.CONCEPTS else words


def _settled(evidence: Evidence, shop: Known, taken: Mapping[str, Attribute]) -> Attribute:
    """The shop's attribute of this name if the cells fit it, and otherwise a new one."""
    own = evidence.attribute
    namesakes = [
        old for old in shop.attributes.values() if _name(old.label) == _name(own.label) and old.key not in taken
    ]
    namesakes.sort(key=lambda old: (old.kind, old.unit) != (own.kind, own.unit))
    for old in namesakes:
        if evidence.fits(old):
            return replace(old, kind=Kind.LIST) if (old.kind, own.kind) == (Kind.CHOICE, Kind.LIST) else old
    for old in namesakes:
        if next(iter(shop.others(old.key)), None) is None:
            return replace(own, key=old.key)
    keys = chain([own.key], (f"{own.key}_{number}" for number in count(2)))
    return replace(own, key=next(key for key in keys if key not in shop.attributes and key not in taken))


def choices_in(values: Iterable[Value | None]) -> Iterable[str]:
    for value in set(values):
        yield from value if isinstance(value, tuple) else [value] if isinstance(value, str) else []
