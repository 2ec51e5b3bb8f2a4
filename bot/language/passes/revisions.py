"""What a message overturns without saying so: the last addition to the cart, or wishes for earlier goods."""

from bot.catalog.model import CATEGORY, NAME, PRICE, Kind, Role
from bot.catalog.wish import Wish
from bot.language.measures import around_limits
from bot.language.message import Message, use
from bot.language.terms import Term, known_as

_RECOUNTS = {"undo": "remove", "less": "remove", "fewer": "remove", "more": "add", "another": "add"}
_MOST_RECOUNTED = 20
_LENIENT = ("fine", "ok", "okay", "alright", "all right", "acceptable")


def read_recount(message: Message) -> None:
    """Just after an addition: "undo", "one more", "2 less"."""
    context, found = message.context, message.found
    words = [
        term
        for term in message.terms
        if term.phrase == "undo" or not term.is_("chat", "stop", "comma", "and", "add", "it", "yes")
    ]
    if not (words and context.cart) or context.cart[-1] != context.focus or len(words) > 2:
        return
    count = next((term.small_count for term in words if term.small_count), None)
    step = next((_RECOUNTS[term.phrase] for term in words if term.phrase in _RECOUNTS), None)
    if (
        step
        and (count is not None) == (len(words) == 2) == (words[0].phrase != "undo")
        and (count or 0) < _MOST_RECOUNTED
    ):
        found.requests, found.quantity = [step], count
        message.refer(words[0], context.focus)
        use(*message.terms)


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
        and any({"no", "actually", "sorry", "oops"}.intersection(term.words) for term in message.terms[:2])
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


def read_pardon(message: Message) -> None:
    """After "no Dell", "Dell is fine" lets it in again, and asks for none."""
    found = message.found
    is_lenient = message.says("accepting") or any(term.phrase in _LENIENT for term in message.terms)
    for term, wish in list(found.wishes) if is_lenient else ():
        old = next((old for old in message.context.wishes if old.attribute == wish.attribute), None)
        if old and set(old.none_of) & set(wish.any_of) and not old.any_of:
            found.wishes.remove((term, wish))
            found.forgotten.append(wish.attribute)
            if rest := tuple(value for value in old.none_of if value not in wish.any_of):
                found.wishes.append((term, Wish(wish.attribute, none_of=rest, firm=True)))


def read_sameness(message: Message) -> None:
    """ "By the same author" and "the same size" take the value of the product being talked about."""
    context, found = message.context, message.found
    ids = [*(product for _, product in found.products), context.focus, *context.cart[-1:]]
    product = next(filter(None, (message.catalogue.product(each or "") for each in ids)), None)
    for term in message.unused():
        named = message.beside(term, 1)
        attributes = message.present(named.attributes)
        if term.words[-1] != "same" or not attributes or (message.is_question and found.products):
            continue
        key = attributes[0].key
        values = {product.value(key, variant) for variant in product.variants} if product else set()
        if len(values) != 1 or (value := values.pop()) is None:
            # "The same size", with a size in force, only keeps it.
            if all(wish.attribute != key for wish in context.wishes):
                found.unread.append(message.typed(term, named))
            use(named)
        elif isinstance(value, float | int) and not isinstance(value, bool):
            low, high = around_limits(attributes[0], value) if key == PRICE.key else (value, value)
            message.wish(named, Wish(key, low, high, firm=True))
        else:
            message.wish(named, Wish(key, any_of=value if isinstance(value, tuple) else (value,), firm=True))
        found.similar |= bool(found.products)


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
    if goods and held.intersection(context.categories) and set(context.categories).isdisjoint(goods[0].any_of):
        found.forgotten += [wish.attribute for wish in context.wishes if wish.attribute != CATEGORY.key]
        return
    if named := [wish for _, wish in new if wish.any_of and wish.attribute in (CATEGORY.key, NAME.key)]:
        # A sander has no water pressure.
        offers = catalogue.matching(named)
        found.forgotten += [
            old.attribute
            for old in context.wishes
            if old.attribute in catalogue.attributes
            and offers.any()
            and not catalogue.column(old.attribute).codes[offers].any()
        ]
    turning = [
        wish
        for term, wish in new
        if term.known_as == "goods"
        or wish.attribute == NAME.key
        or catalogue.attributes[wish.attribute].role is Role.BRAND
        or message.says("correction")
        or (len(found.wishes) > 1 and any(old.attribute == NAME.key for old in context.wishes))
    ]
    for old in context.wishes if turning else ():
        is_loose = (
            old.attribute == NAME.key or catalogue.attributes.get(old.attribute, CATEGORY).kind is Kind.LIST
        )
        # A tag that names goods, such as "sweater", ends when other goods are named.
        is_other_goods = is_loose and goods and any(known_as(str(value)) == "goods" for value in old.any_of)
        if is_other_goods or (is_loose and old.any_of and not catalogue.matching([old, *turning]).any()):
            found.forgotten.append(old.attribute)
