"""Products as cards and tables."""

from collections.abc import Sequence

from actions.kit.phrases import capitalised, in_sentence
from actions.kit.turn import Turn
from bot.catalog.model import CATEGORY, NAME, PRICE, Attribute, Kind, Product, Role, Variant
from bot.catalog.wish import Wish
from bot.consult.steps import Match, Reason
from bot.language import load_needs
from bot.language.mentions import claims
from bot.language.needs import shunned
from bot.reply import Card, Table

MOST_COMPARED_ROWS = 14
MOST_DETAIL_ROWS = 24
_LONGEST_CELL = 160
# Where a table is cut short, these are the first rows to go.
_SIDE_MATTERS = {Role.WARRANTY, Role.DELIVERY, Role.RUNNING_COST, Role.NOVELTY, Role.POPULARITY}


def card(turn: Turn, match: Match, is_pick: bool = False, with_details: bool = True) -> Card:
    product, variant = match.product, match.variant
    price_text = turn.phrases.money(variant.price)
    if variant.price == product.price and any(other.price > variant.price for other in product.variants):
        price_text = turn.words("utter_price_from", price=price_text)
    regular = variant.regular_price
    options = [turn.option("utter_option_add", "add_to_cart", "add", product=product.id)]
    if with_details:
        options.append(turn.option("utter_option_details", "ask_details", "details", product=product.id))
    return Card(
        id=product.id,
        name=product.name,
        price=variant.price,
        price_text=price_text,
        regular_price_text=turn.phrases.money(regular) if regular and regular > variant.price else None,
        image=variant.image or product.image,
        url=product.url,
        badge=turn.words("utter_badge") if is_pick else None,
        reasons=[reason_text(turn, reason) for reason in match.reasons],
        misses=list(dict.fromkeys(wish.attribute for wish in match.misses)),
        caveats=[*(caveat(turn, match, wish) for wish in match.misses), *_unwanted(turn, product)],
        options=options,
    )


def _unwanted(turn: Turn, product: Product) -> list[str]:
    phrases = filter(None, map(shunned, turn.consultation.needs))
    return [
        turn.words("utter_miss_mentioned", words=phrase)
        for phrase in phrases
        if claims(turn.catalogue, product, phrase)
    ]


def cheapest_variant(product: Product) -> Variant:
    return min(product.variants, key=lambda variant: variant.price)


def plain_card(turn: Turn, product: Product) -> Card:
    """For a product that is put forward on other grounds than the shopper's wishes."""
    return card(turn, Match(product, cheapest_variant(product), (), ()))


def reason_text(turn: Turn, reason: Reason) -> str:
    if phrase := shunned(reason.need or ""):
        return turn.words("utter_reason_without", words=phrase)
    values = {"need": load_needs(turn.shop).label(reason.need) if reason.need else ""}
    if isinstance(reason.value, int | float):
        values["percent"] = f"{reason.value:.0f}"
    if reason.attribute:
        values["label"] = in_sentence(reason.attribute)
        values["value"] = turn.phrases.value(reason.attribute, reason.value)
        values["fact"] = turn.phrases.fact(reason.attribute, reason.value)
    general = f"utter_reason_{reason.kind}"
    particular = reason.attribute.key if reason.attribute and reason.value is not None else "alone"
    return capitalised(turn.words(turn.words.first_of(f"{general}_{particular}", general), **values))


def caveat(turn: Turn, match: Match, wish: Wish) -> str:
    attribute = turn.catalogue.attributes[wish.attribute]
    value = match.product.value(attribute.key, match.variant)
    if value is None:
        return capitalised(turn.words("utter_miss_unknown", label=in_sentence(attribute)))
    if attribute is NAME:
        return turn.words("utter_miss_name", wish=turn.phrases.wish(wish))
    fact = turn.phrases.fact(attribute, value)
    if attribute.kind is Kind.FLAG:
        return capitalised(fact)
    return turn.words("utter_miss", fact=fact, wish=turn.phrases.wish_alone(wish))


def fact_text(turn: Turn, product: Product, attribute: Attribute) -> str:
    value = turn.phrases.values(product, attribute)
    if value is None:
        response = "utter_fact_unknown"
    elif attribute.kind is Kind.FLAG:
        has_it = any(product.value(attribute.key, variant) for variant in product.variants)
        return turn.words(
            "utter_fact_with" if has_it else "utter_fact_without", name=product.name, label=attribute.label
        )
    else:
        response = "utter_fact_listed" if attribute.kind is Kind.LIST else "utter_fact"
    return turn.words(response, name=product.name, label=in_sentence(attribute), value=value)


def details(turn: Turn, product: Product) -> Table:
    rows = [[attribute.label, *cells] for attribute, cells in _facts(turn, [product]) if attribute is not PRICE]
    return Table(header=[], rows=rows[:MOST_DETAIL_ROWS])


def comparison(turn: Turn, products: Sequence[Product], attributes: Sequence[Attribute] = ()) -> Table:
    """The price, then what was asked about, then wherever the products differ."""
    rows = [
        [attribute.label, *cells]
        for attribute, cells in _facts(turn, products, attributes)
        if attribute is PRICE or attribute in attributes or len(set(cells)) > 1
    ]
    return Table(header=["", *(product.name for product in products)], rows=rows[:MOST_COMPARED_ROWS])


def _facts(
    turn: Turn, products: Sequence[Product], first: Sequence[Attribute] = ()
) -> list[tuple[Attribute, list[str]]]:
    wished = {wish.attribute for wish in turn.consultation.wishes}
    listed = {PRICE.key}.union(
        *(p.attributes for p in products), *(v.options for p in products for v in p.variants)
    )
    attributes = [
        attribute
        for attribute in turn.catalogue.attributes.values()
        if attribute.key in listed and attribute is not CATEGORY and attribute.role is not Role.DISCOUNT
    ]
    attributes.sort(
        key=lambda it: (
            it is not PRICE,
            it not in first,
            it.key not in wished,
            not it.askable,
            it.role in _SIDE_MATTERS,
        )
    )
    unknown = turn.words("utter_value_unknown")
    facts = [(it, [turn.phrases.values(product, it) or unknown for product in products]) for it in attributes]
    return [
        (it, cells)
        for it, cells in facts
        if all(len(cell) <= _LONGEST_CELL and "://" not in cell for cell in cells)
    ]
