"""Products picked by their place on the page or in the cart: "the second one", "1 and 3", "the last two"."""

from collections.abc import Sequence

from bot.catalog.units import dimension_of
from bot.language.message import Message, use
from bot.language.terms import Term

_AFTER_A_PLACE = ("stop", "comma", "and", "or", "compare", "with", "to", "chat", "question", "glue")


def read_place(message: Message, term: Term, listed: Sequence[str]) -> bool:
    """Whether the term picked any of the listed product ids."""
    after = message.beside(term, 1)
    is_first = term.ordinal == 0 or term.phrase == "top"
    count = after.small_count
    if (is_first or term.is_("last")) and count and 1 < count <= len(listed):
        picked = listed[:count] if is_first else listed[-count:]
    elif (place := _place(message, term, len(listed))) is not None and 0 <= place < len(listed):
        picked, count = listed[place : place + 1], None
    else:
        if place is not None and listed and message.beside(term, -1).is_("the", "numbered"):
            message.found.stray = (
                message.typed(message.beside(term, -1), term)
                if not after.has_meaning or after.is_("one")
                else None
            )
        return False
    message.refer(term, *(product for product in picked if product in message.catalogue.position_of))
    use(after if count or after.is_("one") or after.is_goods else None)
    return True


def _place(message: Message, term: Term, length: int) -> int | None:
    before, after = message.beside(term, -1), message.beside(term, 1)
    if count := term.small_count:
        return count - 1 if _is_a_place(message, term) else None
    # "Last night" and "second hand" are no places.
    if not (after.is_grammar or after.is_goods or before.is_("the")) or after.phrase in ("hand", "time", "day"):
        return None
    if after.amount and dimension_of(after.amount.unit) == dimension_of("yr"):
        return None
    return length - 1 if term.is_("last") else length // 2 if term.is_("middle") else term.ordinal


def _is_a_place(message: Message, term: Term) -> bool:
    """Whether a small number is a place, and not a quantity or a size."""
    before, after = message.beside(term, -1), message.beside(term, 1)
    if before.is_("numbered"):
        return True
    if (
        not after.is_(*_AFTER_A_PLACE)
        or after.is_("times")
        or (term.phrase == "one" and not before.is_("compare"))
    ):
        return False
    if message.says("compare", "which") or (before.is_("and", "or", "comma") and message.found.products):
        return True
    if before.is_("add"):
        return after.is_("and", "comma") or (term.phrase.isdecimal() and not message.context.focus)
    if before.is_("remove", "details", "question", "similar", "around") or before.phrase == "like":
        return not after.is_("the")
    return not message.asked and all(other is term or other.is_("stop", "chat") for other in message.terms)
