"""Which products the shopper is talking about."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from actions.kit.turn import Turn
from bot.catalog.model import NAME, Product, Role
from bot.consult.steps import MOST_ANSWERS, PAGE_SIZE
from bot.dialogue.prompts import payload
from bot.reply import Option

_NAMING = {Role.BRAND, Role.CATEGORY, Role.SUBCATEGORY}


def on_offer(turn: Turn, ids: Iterable[str | None]) -> list[Product]:
    return [product for product_id in ids if (product := turn.catalogue.product(str(product_id)))]


def named(turn: Turn) -> list[Product]:
    return on_offer(turn, turn.entities("product") or turn.heard.products)


def in_view(turn: Turn) -> list[Product]:
    """Those named; failing that, the one last talked about; failing that, the last page."""
    if turn.entities("product") or turn.heard.products:
        return named(turn)
    if turn.heard.stray:
        return []
    # "In red" is about a product in view, where "the Asus" with no Asus in view is about another.
    described = [turn.catalogue.attributes[wish.attribute] for wish in turn.heard.wishes]
    if not turn.heard.candidates and any(it is NAME or it.role in _NAMING for it in described):
        # After "iPhone 15", "the Pro Max" is that model's.
        offers = turn.catalogue.matching(turn.heard.wishes)
        closer = offers & turn.catalogue.matching(turn.consultation.wishes)
        offers = closer if closer.any() else offers
        found = np.unique(turn.catalogue.product_of[offers])
        is_narrow = NAME in described or len(found) <= PAGE_SIZE
        return [turn.catalogue.products[position] for position in found[:PAGE_SIZE]] if is_narrow else []
    return (
        on_offer(turn, turn.heard.candidates)
        or on_offer(turn, [turn.slots["focus"]])
        or on_offer(turn, turn.prompt.compared or turn.consultation.shown)
    )


def one_product(turn: Turn, intent: str, **entities: Any) -> Product | None:
    """The product meant. If that is not clear, it asks, with buttons that come back to `intent`."""
    products = in_view(turn)
    if len(products) == 1:
        turn.slots["focus"] = products[0].id
        return products[0]
    if products:
        options = [
            Option(title=title, payload=payload(intent, product=product.id, **entities))
            for product, title in zip(products[:MOST_ANSWERS], _titles(turn, products), strict=False)
        ]
        message = turn.say("utter_which_product", options)
        turn.expect(message, other=payload(intent, **entities), wants="product")
        turn.waits = True
    else:
        say_none_in_view(turn)
    return None


def say_none_in_view(turn: Turn) -> None:
    if turn.entities("product"):
        turn.say("utter_no_longer_sold")
    else:
        turn.say("utter_stray" if turn.heard.stray else "utter_no_product_yet", words=turn.heard.stray)


def _titles(turn: Turn, products: list[Product]) -> list[str]:
    """Products can share a name, so each has its price."""
    return [f"{product.name}, {turn.phrases.money(product.price)}" for product in products]
