"""Products and attributes as the command line prints them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from bot.catalog.catalogue import Catalogue
from bot.catalog.display import money, shown
from bot.catalog.model import CATEGORY, NAME, PRICE, Attribute, Kind, Product, Scalar, Value
from bot.catalog.wish import plain
from bot.settings.catalogue import CatalogueSettings


def as_json(catalogue: Catalogue, product: Product) -> dict[str, Any]:
    """Where variants differ, an attribute lists their values."""
    attributes = {key: plain(value) for key, value in product.attributes.items()}
    for key in dict.fromkeys(key for variant in product.variants for key in variant.options):
        items: dict[Scalar, None] = {}
        for variant in product.variants:
            if (value := product.value(key, variant)) is not None:
                items |= dict.fromkeys(value if isinstance(value, tuple) else (value,))
        attributes[key] = plain(tuple(items))
    return {
        "id": product.id,
        "name": product.name,
        "category": product.category,
        "price": product.price,
        "currency": catalogue.currency,
        "in_stock": True,
        "attributes": attributes,
        "url": product.url,
        "image": product.image,
        "variants": [
            {
                "id": variant.id,
                "price": variant.price,
                "stock": variant.stock,
                "options": {key: plain(value) for key, value in variant.options.items()},
            }
            for variant in product.variants
        ],
    }


def as_lines(catalogue: Catalogue) -> Iterator[str]:
    counts = Counter(product.category for product in catalogue.products)
    width = max((len(product.id) for product in catalogue.products), default=0)
    heading = None
    for product in sorted(
        catalogue.products, key=lambda product: (product.category, product.name, product.price)
    ):
        if product.category != heading:
            heading = product.category
            yield f"{heading} ({counts[heading]:,})"
        price = money(product.price, catalogue.currency)
        variants = f" ({len(product.variants)} variants)" if len(product.variants) > 1 else ""
        yield f"  {product.id:<{min(width, 40)}}  {price:>12}  {product.name}{variants}"
    if not counts:
        yield "No products are on offer. Add some with `salesclerk import products FILE`."


def attribute_lines(catalogue: Catalogue, settings: CatalogueSettings) -> Iterator[str]:
    own = [each for each in catalogue.attributes.values() if each not in (CATEGORY, PRICE, NAME)]
    values = [{**product.attributes, **offer.options} for product, offer in catalogue.offers]
    yield from attribute_table(summaries(own, values))
    for key, fix in settings.attributes.items():
        if key not in catalogue.attributes:
            yield (
                f"{key} is hidden."
                if fix.hide
                else f"shop.yml corrects {key!r}, but no attribute has that key."
            )


class Summary(NamedTuple):
    key: str
    label: str
    kind: str
    asked: str
    examples: str


def summaries(attributes: Iterable[Attribute], rows: Sequence[Mapping[str, Value]]) -> Iterator[Summary]:
    """With examples from the rows."""
    rows = rows[:: len(rows) // 5000 + 1]
    for each in attributes:
        found = examples(each, [row[each.key] for row in rows if each.key in row])
        yield Summary(each.key, each.label, each.kind.value, "yes" if each.askable else "no", found)


def attribute_table(attributes: Iterable[Summary]) -> Iterator[str]:
    table = [("Key", "Label", "Kind", "Asked", "Values"), *attributes]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table if len(table) > 1 else ():
        yield "  ".join(["", *map(str.ljust, row, widths)]).rstrip()


def examples(attribute: Attribute, values: list[Value]) -> str:
    if attribute.kind is Kind.FLAG or not values:
        return ""
    if attribute.kind is Kind.NUMBER:
        return " to ".join(dict.fromkeys(shown(attribute, end(values), None) for end in (min, max)))
    items = Counter(item for value in values for item in (value if isinstance(value, tuple) else (value,)))
    text = " ".join(", ".join(str(item) for item, _ in items.most_common(8)).split())
    return text if len(text) <= 50 and len(items) <= 8 else f"{text[:47]}..."
