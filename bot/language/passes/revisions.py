"""What a message overturns without saying so: the last addition to the cart, or wishes for earlier goods."""

from bot.catalog.model import CATEGORY, NAME, Kind, Role
from bot.language.message import Message
from bot.language.terms import Term


def read_amendment(message: Message) -> None:
    """Just after an addition: "change it to large", "and one in blue", "no wait, the first"."""
    context, found = message.context, message.found
    last = message.catalogue.product(context.cart[-1]) if context.cart else None
    if not last or message.is_question or message.asked or set(found.requests) - {"add", "remove", "cart"}:
        return
    options = last.variants[0].options if len(last.variants) > 1 else ()
    if last.id not in (*context.shown, context.focus) or not all(
        wish.attribute in options and not wish.none_of for _, wish in found.wishes
    ):
        return
    others = {product for _, product in found.products} - {last.id}
    is_swap = message.says("swap") or (
        not found.requests
        and not message.says("want", "also", "and")
        and any(term.phrase in ("no", "actually", "sorry", "oops") for term in message.terms[:2])
    )
    if others:
        if is_swap and len(others) == 1 and not others.intersection(context.cart) and found.quantity is None:
            found.requests.append("swap")
            found.products = [pair for pair in found.products if pair[1] != last.id]
    elif found.wishes and is_swap:
        found.requests.append("swap")
        message.refer(Term(), last.id)
    elif found.wishes and (message.terms[0].is_("and") or message.says("also", "other")) and _counts(message):
        found.requests.append("add")
        message.refer(Term(), last.id)


def _counts(message: Message) -> bool:
    return any(term.phrase in ("one", "another") for term in message.terms) or bool(message.found.quantity)


def drop_outdated_wishes(message: Message) -> None:
    """ "What about Asus?" ends the wish for a MacBook. Once a sofa is in the cart, its colour is no table's."""
    catalogue, context, found = message.catalogue, message.context, message.found
    new = [(term, wish) for term, wish in found.wishes if not wish.is_range]
    if not new or found.products:
        return
    goods = [wish for _, wish in new if wish.attribute == CATEGORY.key and wish.any_of]
    held = {product.category for product in map(catalogue.product, context.cart) if product}
    if goods and context.category in held and context.category not in goods[0].any_of:
        found.forgotten += [wish.attribute for wish in context.wishes if wish.attribute != CATEGORY.key]
        return
    turning = [
        wish
        for term, wish in new
        if term.known_as == "goods"
        or wish.attribute == NAME.key
        or catalogue.attributes[wish.attribute].role is Role.BRAND
        or message.says("correction")
    ]
    for old in context.wishes if turning else ():
        is_loose = (
            old.attribute == NAME.key or catalogue.attributes.get(old.attribute, CATEGORY).kind is Kind.LIST
        )
        if is_loose and old.any_of and not catalogue.matching([old, *turning]).any():
            found.forgotten.append(old.attribute)
