"""Settles which variant of a product the shopper means."""

from actions.kit.phrases import in_sentence
from actions.kit.turn import Turn
from bot.catalog.model import PRICE, Product, Role, Variant
from bot.catalog.wish import Wish
from bot.dialogue.prompts import payload
from bot.reply import Option

MOST_CHOICES = 24


def settle_variant(turn: Turn, product: Product, quantity: int, like: Variant | None = None) -> Variant | None:
    """Narrows by what the shopper has said, then by likeness to a variant, and asks about the rest."""
    if tapped := turn.entity("variant"):
        variant = next((variant for variant in product.variants if variant.id == tapped), None)
        if variant is None:
            turn.say("utter_no_longer_sold")
        return variant
    left, kept, is_all_met = narrowed(turn, product, like)
    if is_all_met:
        for wish in turn.consultation.wishes:
            left = _meeting(product, left, wish) or left
        left = _left_to_the_clerk(turn, left)
        if len(left) == 1:
            return left[0]
    _ask(turn, product, left, kept, quantity)
    return None


def narrowed(
    turn: Turn, product: Product, like: Variant | None = None
) -> tuple[list[Variant], list[Wish], bool]:
    """The variants as the message describes them, the wishes that they meet, and whether those are all."""
    keys = {key for variant in product.variants for key in variant.options}
    said = [
        wish
        for wish in (*turn.tapped_wishes(), *turn.heard.wishes, *turn.heard.checks)
        if wish.attribute in keys
    ]
    if like:
        changed = {wish.attribute for wish in said}
        said += [wish for wish in _choices_of(turn, like) if wish.attribute not in changed]
    left = list(product.variants)
    kept: list[Wish] = []
    for wish in said:
        if narrower := _meeting(product, left, wish):
            left, kept = narrower, [*kept, wish]
        else:
            turn.say("utter_variant_missing", name=product.name, wish=turn.phrases.wish(wish))
    return left, kept, kept == said


def _left_to_the_clerk(turn: Turn, left: list[Variant]) -> list[Variant]:
    """For "the cheapest", and for "any" in answer to the choice being asked about."""
    cheapest = min(left, key=lambda variant: variant.price)
    if turn.heard.order == (PRICE.key, False):
        return [variant for variant in left if variant.price == cheapest.price]
    for key in turn.heard.skipped:
        left = [variant for variant in left if variant.options.get(key) == cheapest.options.get(key)]
    return left


def _choices_of(turn: Turn, variant: Variant) -> list[Wish]:
    attributes = turn.catalogue.attributes
    return [
        Wish(key, any_of=(value,))
        for key, value in variant.options.items()
        if key in attributes and attributes[key].role is not Role.DISCOUNT and not isinstance(value, tuple)
    ]


def _meeting(product: Product, variants: list[Variant], wish: Wish) -> list[Variant]:
    return [variant for variant in variants if wish.accepts(product.value(wish.attribute, variant))]


def _ask(turn: Turn, product: Product, left: list[Variant], said: list[Wish], quantity: int) -> None:
    """By one attribute at a time where each variant has a plain value for it, or else by whole variants."""
    known = [wish.to_json() for wish in said]
    rest = {"product": product.id, "quantity": quantity}
    for key in left[0].options:
        attribute = turn.catalogue.attributes.get(key)
        values = list(dict.fromkeys(variant.options.get(key) for variant in left))
        choices = [value for value in values if value is not None and not isinstance(value, tuple)]
        if attribute and attribute.role is not Role.DISCOUNT and 1 < len(values) == len(choices):
            options = [
                Option(
                    title=turn.phrases.value(attribute, choice),
                    payload=payload(
                        "add_to_cart", wish=[*known, Wish(key, any_of=(choice,)).to_json()], **rest
                    ),
                )
                for choice in choices[:MOST_CHOICES]
            ]
            message = turn.say("utter_which_choice", options, name=product.name, label=in_sentence(attribute))
            break
    else:
        key = next(iter(left[0].options), "")
        options = [
            Option(
                title=f"{turn.phrases.variant(product, variant)}, {turn.phrases.money(variant.price)}",
                payload=payload("add_to_cart", variant=variant.id, **rest),
            )
            for variant in left[:MOST_CHOICES]
        ]
        message = turn.say("utter_which_variant", options, name=product.name)
    turn.expect(
        message,
        repeats=True,
        wants="variant",
        asked=key or None,
        choices=list(left[0].options),
        other=payload("add_to_cart", wish=known, **rest),
        no=payload("deny"),
    )
    turn.waits = True
