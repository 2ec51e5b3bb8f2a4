"""How many the shopper wants: "add two", "3 of those", "x2", "change it to 4"."""

import re

from bot.language.message import Message, use
from bot.language.terms import Term

_TIMES = re.compile(r"x(\d{1,3})|(\d{1,3})x")
# Without a word of the cart, a larger number is likelier a size or a price.
_FEW = 9
_MANY = 25


def read_quantity(message: Message) -> None:
    is_buying = message.says("add", "remove") or bool(message.found.products)
    counted: list[tuple[Term, int]] = []
    for term in message.unused():
        times = _TIMES.fullmatch(term.phrase) if is_buying else None
        count = int(times[1] or times[2]) if times else term.small_count
        if count is not None and (times or _is_quantity(message, term, count, is_buying)):
            counted.append((term, count))
            use(term)
    products = sorted(message.found.products, key=lambda pair: pair[0].place)
    if len({term for term, _ in products}) < 2:
        message.found.quantity = counted[0][1] if counted else message.found.quantity
        return
    for term, count in counted:
        # "X2" follows its product, and any other count leads it.
        follows = term.phrase.startswith("x") or message.beside(term, -1).is_("quantity")
        earlier = [product for other, product in products if other.place < term.place]
        later = [product for other, product in products if other.place > term.place]
        message.found.quantities[earlier[-1] if earlier and (follows or not later) else later[0]] = count


def _is_quantity(message: Message, term: Term, count: int, is_buying: bool) -> bool:
    before, after = message.beside(term, -1), message.beside(term, 1)
    # "6 bottles of red".
    if after.is_("container"):
        return True
    noun = message.beside(after, 1) if after.phrase in ("of", "more") else after
    if before.attributes or (noun.attributes and not (noun.is_goods or noun.used)):
        return False
    if term.phrase == "one":
        is_limited = (
            message.cue(term, -1, "only") and (after.used or after.is_("stop")) and message.context.cart
        )
        return before.is_("add", "remove", "correction") or bool(is_limited)
    if message.cue(term, -1, "add", "remove") or before.is_("quantity"):
        return True
    # "Make the first one 5".
    if (
        message.found.products
        and message.says("fresh", "correction")
        and not message.is_question
        and after.is_("stop", "chat")
    ):
        return count < _MANY and (before.used or before.is_("to"))
    if after.is_("times"):
        return is_buying or message.says("want") or bool(message.context.cart)
    # "Make it a dozen", just after an addition.
    context = message.context
    is_just_added = bool(context.cart) and context.cart[-1] in (context.focus, *context.shown)
    if is_just_added and message.says("correction") and not message.asked and after.is_("stop", "chat"):
        return count < _MANY
    is_a_reply = message.asked and (message.asked in message.scope.measures or not message.says("correction"))
    if count > _FEW or is_a_reply:
        return False
    is_wanted = message.cue(term, -1, "want") and (after.is_goods or after.used or after.is_("stop", "chat"))
    return bool(is_wanted or (message.context.cart and message.says("correction", "only")))
