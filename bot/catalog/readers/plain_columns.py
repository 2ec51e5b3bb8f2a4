"""Finds the name, the price and a product's other fields among a plain table's headers."""

import re
from collections.abc import Callable, Iterable

from bot.catalog.attributes import vocabulary as known
from bot.catalog.attributes.cells import is_blank
from bot.catalog.attributes.naming import header_words, heading_of
from bot.catalog.attributes.reading import is_withheld
from bot.catalog.attributes.spelling import folded_kind
from bot.catalog.model import Role
from bot.catalog.readers.plain_listing import PRICES
from bot.catalog.readers.plain_offers import stock_state
from bot.errors import ShopError
from bot.files.currencies import currency_named, is_currency
from bot.files.numbers import are_money
from bot.files.table import Table, flag

_CHARGED = "(current|selling|sell|sales|final|our|unit|new)"
_WITH_TAX = "((inc|incl|including|with) (vat|tax|gst)|(vat|tax|gst) (inc|incl|included)|gross|ttc|brutto)"
_PRICE_WITH_TAX = f"({_CHARGED} )?(price|prix|preis) {_WITH_TAX}|{_WITH_TAX} price|bruttopreis"
# For each field, patterns for a header's words from the surest down. "Product" or "item" may come first.
_FIELDS = {
    "parent_id": ("parent( id| sku)?|group id|variant of",),
    "id": ("id", "sku", "variant (id|sku)|(article |stock )?(code|number)|article no|art(ikel)? ?(nummer|nr)"),
    "name": (
        "name",
        "title",
        "produktname|artikelname|(artikel)?bezeichnung|titel|nom|nombre|nome|naam",
    ),
    "sale_price": ("(sale|special|offer|promo|deal|reduced|discount(ed)?) price|price after discount",),
    "price": (
        "price",
        f"{_CHARGED}( unit)? price|(sell|selling|retail) {_WITH_TAX}",
        "net price",
        "asking( price)?|sell|sells (at|for)|price (each|value|amount|now)",
        "(web|online|shop|store|today s) price|now",
        "(verkaufs)?preis|vk|prix|precio|prezzo|prijs|pre[cç]o|pris|cena",
    ),
    "regular_price": (
        "(regular|list|original|old|was|previous|full|normal|actual|retail|market|compare( at)?) price"
        "|mrp|rrp|msrp|srp|uvp|retail|was|compare at|price before discount",
    ),
    "currency": ("(price )?currency( code| symbol)?|währung|devise|moneda",),
    "category": (
        "(main |top )?categor(y|ies)( name| path| tree| 1)?|kategorie|catégorie|categor[ií]a",
        "department|dept|aisle|warengruppe|(ebay|store|shop) category( 1)?( name)?",
    ),
    "subcategory": ("sub ?category( name)?|category 2",),
    "stock": (
        "stock( level| count| qty| quantity| on hand)?|inventory( quantity| count| qty| level)?",
        "(qty|quantity|units) (in stock|on hand|available)|available (qty|quantity|stock)|on hand",
        "(how many|qty|units|number|metres|meters|yards|bottles|copies) (left|remaining)",
        "(current|free|total|actual) (qty|quantity|stock)|(qty|stock) avail(able)?|soh",
        "(lager)?bestand",
    ),
    "availability": ("(is )?(in ?stock|available)|availability|stock status",),
    "sold_out": ("(is )?(sold out|out of stock|discontinued)",),
    "url": ("url|link|page( url| link)?|permalink",),
    "image": ("(main )?(image|img|picture|photo|thumbnail|bild)s?( url| link| src)?s?( ?1)?",),
    "description": (
        "description|beschreibung|descripción",
        "(long|short|full|sales) description|desc|summary|about( product| this item)?",
    ),
}
_NOT_THE_PRICE = "cost|wholesale|purchases?|buy|buying|trade|dealer|supplier|range"
_SOME_PRICE = rf"(?!.*\b({_NOT_THE_PRICE})\b).*\bprice\b.*"
_KINDS = "type|kind|group|class|section|family|label"
_SAMPLE = 500
_WORDED = re.compile(r"(?:^| )[^\W\d_]{2,}['’,-]?[^\W\d_]*(?: |$)")
_WITH_CENTS = re.compile(r"\d+[.,]\d\d")
_COUNT = re.compile(r"-?\d+(?:[.,]0+)?")
_SHOWN = {"active", "published", "live", "enabled", "visible", "for sale", ""}
_HIDDEN = {
    "draft", "hidden", "inactive", "archived", "disabled", "unpublished", "discontinued", "sold", "reserved",
    "withdrawn", "sold out", "out of stock",
}  # fmt: skip


def find_fields(table: Table) -> dict[str, str]:
    """The header of each field that the table has. A `likely_` one was told by its cells alone."""
    free = {header: _bare_words(header) for header in table.columns}
    fields: dict[str, str] = {}

    def take(field: str, pattern: str, cells_fit: Callable[[list[str]], bool] | None = None) -> None:
        for header, words in free.items():
            is_named = field not in fields and _is_named(pattern, words)
            if is_named and (cells_fit is None or cells_fit(table.columns[header])):
                fields[field] = header
                del free[header]
                return

    # Beside a price before tax, this is the one that is paid.
    take("price", _PRICE_WITH_TAX, _are_figures)
    for field, patterns in _FIELDS.items():
        for pattern in patterns:
            take(field, pattern, _are_addresses if field == "image" else None)
    take("name", "product|item|article|produkt|artikel", lambda cells: not _are_codes(cells))
    take("category", "(product|item) (type|group)")
    take("sale_price", "sale|offer|special|promo|reduced", are_prices)
    take("stock", r"qty|quantity|copies|quantité|cantidad|(?!back )\w+ in stock", _are_counts)
    take("status", "status|(is )?(active|published|visible|enabled)", _are_states)
    take(
        "id",
        r"(?!category|brand|seller|vendor|supplier)\w+ id|ref|reference|asin|isbn( ?13)?|ean|gtin|upc|barcode"
        "|(product|item|part|stock|cat) (no|number)|product|item|article|artikel|reg|registration|vin",
        _are_unique,
    )
    if fields.keys().isdisjoint(PRICES):
        rivals = [one for one in free if _is_named(_SOME_PRICE, free[one]) and _are_figures(table.columns[one])]
        if len(rivals) > 1:
            raise _unsure_of_price(rivals)
        take("price", _SOME_PRICE, _are_figures if rivals else None)
    take("model", "model( name)?|modell|modèle|modelo", lambda _: "name" not in fields)
    if "model" not in fields:
        take(
            "name",
            r"(?!brand|manufacturer|vendor|supplier|seller|author|colou?r|file|image|seo|meta)\w+ (name|title)",
        )
    if not fields.keys() & {"name", "model"} and (likely := _likely_name(table, free, fields)):
        fields["likely_name"] = likely
        free.pop(likely, None)
    # With no name, the file is an update, and an amount in it is as likely the shop's own cost.
    if named_by := fields.get("name") or fields.get("model") or fields.get("likely_name"):
        is_update = "id" in fields and named_by == fields.get("description")
        if fields.keys().isdisjoint(PRICES) and (likely := _likely_price(table, free, is_update)):
            fields["likely_price"] = likely
        elif fields.keys() & PRICES == {"regular_price"} and (others := _money_in(table, free)):
            raise _unsure_of_price([fields["regular_price"], *others])
        take("category", _KINDS, lambda cells: _are_goods(cells, table.columns[named_by]))
    return fields


def is_hidden(status: str) -> bool:
    return status.lower() in _HIDDEN or flag(status) is False


def is_category(header: str) -> bool:
    return any(_is_named(pattern, _bare_words(header)) for pattern in _FIELDS["category"])


def are_prices(cells: list[str]) -> bool:
    """A whole number with no currency may as well be a count or a percentage."""
    figured = [cell for cell in cells[:_SAMPLE] if re.search("[1-9]", cell)]
    return are_money(figured) or (bool(figured) and all(map(_WITH_CENTS.fullmatch, figured)))


def currency_of_header(header: str) -> str | None:
    """ "Price (Euros)", "price_usd", "Price £"."""
    return next(filter(None, map(currency_named, filter(_is_currency, _marks(header)))), None)


def _is_named(pattern: str, words: str) -> bool:
    return re.fullmatch(rf"(?:product |item )?(?:{pattern})", words) is not None


def _marks(header: str) -> list[str]:
    return re.findall(r"[^\W\d_]*[$£¥€₹]|[^\W_]+", header)


def _is_currency(mark: str) -> bool:
    # The codes of the Tongan and Albanian currencies, among others, are ordinary words.
    return is_currency(mark) and mark.lower() not in ("top", "all", "cup", "pen", "try", "ft", "r")


def _bare_words(header: str) -> str:
    words = " ".join(
        word for word in header_words(header.replace(" #", " number")).split() if not _is_currency(word)
    )
    return words.removesuffix(" in")


def _are_addresses(cells: list[str]) -> bool:
    """A TV's Picture column holds no pictures."""
    first = next(filter(None, cells), "/")
    return bool(re.search(r"^/|://|\.[a-zA-Z]{3,4}$", first))


def _are_counts(cells: list[str]) -> bool:
    """ "100+" and "sold out" may stand among counts of stock, but not the "500 g" of a pack."""
    return all(_COUNT.fullmatch(cell) or is_blank(cell) or stock_state(cell) is not None for cell in set(cells))


def _are_figures(cells: list[str]) -> bool:
    return any(re.search("[1-9]", cell) for cell in cells[:_SAMPLE])


def _are_states(cells: list[str]) -> bool:
    """One "sold" or "draft" is enough, or a word that we do not know would put it on offer."""
    words = [cell.lower() for cell in cells]
    unknown = sum(word not in _SHOWN and flag(word) is None for word in words)
    return not _HIDDEN.isdisjoint(words) or unknown < max(1, len(words) / 4)


def _are_unique(cells: list[str]) -> bool:
    return all(cells) and len(set(cells)) > 0.95 * len(cells)


def _are_codes(cells: list[str]) -> bool:
    return all(re.fullmatch(r"\S*\d\S*", cell) for cell in cells[:_SAMPLE])


def _are_goods(cells: list[str], names: list[str]) -> bool:
    """ "Fridges" are goods, and so is the "Kettle" of a "Steel Kettle". "Running" only describes some."""
    kinds = [
        re.search(r"[a-z]{2}[^su]s$", cell.lower()) or (cell and folded_kind(name).endswith(folded_kind(cell)))
        for cell, name in list(zip(cells, names, strict=True))[:: len(cells) // _SAMPLE + 1]
    ]
    return sum(map(bool, kinds)) > 0.7 * len(kinds)


def _likely_name(table: Table, free: Iterable[str], fields: dict[str, str]) -> str | None:
    """The first column, such as Wine or Style, whose words tell the rows apart about as well as any."""
    variety = {}
    for place, (header, column) in enumerate(table.columns.items()):
        heading, cells = heading_of(header), column[:: len(column) // _SAMPLE + 1]
        is_other = heading.concept or heading.role not in (Role.SPECIFICATION, Role.DESIGN)
        is_prose = known.PROSE.search(heading.words) or (place and known.ASSORTED.search(heading.words))
        if header not in free or is_other or is_prose or is_withheld(header):
            continue
        worded = [cell for cell in cells if len(cell) < 150 and _WORDED.search(cell)]
        # Beside an id, a column of a few values is an attribute that is being updated.
        is_varied = len(set(worded)) > 0.7 * len(cells) or sum(" " in name for name in set(worded)) > 10
        is_enough = len(set(worded)) >= min(8, len(cells) / 2)
        is_likely = place < 2 and is_varied if "id" in fields else is_varied or (place < 2 and is_enough)
        if is_likely and len(worded) > 0.8 * len(cells):
            variety[header] = len(set(worded))
    return next(
        (header for header, count in variety.items() if count > max(variety.values()) / 4),
        fields.get("description"),
    )


def _likely_price(table: Table, free: dict[str, str], is_update: bool) -> str | None:
    """The one column of money. A cost is the shopper's only where there is no other."""
    if len(money := _money_in(table, free)) > 1:
        raise _unsure_of_price(money)
    costs = [header for header, words in free.items() if words in ("cost", "amount") and not is_update]
    return next(iter(money or costs), None)


def _money_in(table: Table, free: dict[str, str]) -> list[str]:
    return [
        header
        for header, words in free.items()
        if (not words or are_money(table.columns[header]) or re.search("[$£¥€₹]", header))
        and not (is_withheld(header) or known.CHARGES.search(words))
    ]


def _unsure_of_price(headers: list[str]) -> ShopError:
    return ShopError(f"The price could be in {' or '.join(map(repr, headers))}. Head the right column 'price'.")
