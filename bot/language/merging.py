"""Puts together the wishes that one message makes about one attribute."""

from dataclasses import replace

from bot.catalog.model import CATEGORY, NAME, Kind, Role, Scalar
from bot.catalog.wish import Wish
from bot.language.message import Message
from bot.language.terms import Term

_ONE_AT_A_TIME = (Role.COLOUR, Role.SIZE, Role.SUBCATEGORY, Role.BRAND)


def merged_wishes(message: Message) -> tuple[Wish, ...]:
    by_attribute: dict[str, list[Wish]] = {}
    last_term: dict[str, Term] = {}
    for term, wish in sorted(message.found.wishes, key=lambda pair: pair[0].place):
        wishes = by_attribute.setdefault(wish.attribute, [])
        if not wishes:
            wishes.append(_with_earlier(message, term, wish))
        else:
            between = message.terms[last_term[wish.attribute].place + 1 : term.place]
            wishes[-1:] = _merged(message, wishes[-1], wish, between)
        last_term[wish.attribute] = term
    merged = (wish for wishes in by_attribute.values() for wish in wishes)
    return tuple(dict.fromkeys(wish for wish in merged if not _is_the_whole_shop(message, wish)))


def _is_the_whole_shop(message: Message, wish: Wish) -> bool:
    """Listing every category says nothing, unless it lifts an earlier choice of one."""
    categories = message.catalogue.column(CATEGORY.key).codes_with
    is_all = wish.attribute == CATEGORY.key and len(wish.any_of) == len(categories) > 2
    return is_all and not message.context.category


def _with_earlier(message: Message, term: Term, wish: Wish) -> Wish:
    """ "Or HP" and "HP too" add to the choices in force."""
    # "Add it in red" chooses a variant, whatever colour was wished for before.
    if message.found.products and not message.found.similar:
        return wish
    before = message.near(term, -1, lambda other: other.is_("or", "also"), "chat", "want", "fresh")
    opens = before and (before.is_("also") or message.beside(before, -1).is_("stop"))
    earlier = next((old for old in message.context.wishes if old.attribute == wish.attribute), None)
    if not (earlier and _choices(message, earlier) and _choices(message, wish)) or _takes_several(
        message, wish
    ):
        return wish
    # "I also need a table" is the next thing to shop for.
    has_just_chosen = not set(message.context.cart).isdisjoint(message.context.shown)
    if (has_just_chosen or (term.is_goods and message.says("want"))) and not (before and before.is_("or")):
        return wish
    closes = message.near(term, 1, lambda other: other.is_("also"), "chat", "yes")
    both = _united(_choices(message, earlier), _choices(message, wish))
    return Wish(wish.attribute, any_of=both, firm=True) if opens or closes else wish


def _choices(message: Message, wish: Wish) -> tuple[Scalar, ...]:
    """A class of sizes, such as 15-inch screens, counts as the sizes in it."""
    if (
        wish.min is None
        or wish.max is None
        or message.catalogue.attributes[wish.attribute].role is not Role.SIZE
    ):
        return wish.any_of
    return tuple(filter(wish.accepts, message.scope.numbers(wish.attribute).tolist()))


def _merged(message: Message, old: Wish, new: Wish, between: list[Term]) -> list[Wish]:
    if any(term.is_("correction") for term in between) and not new.none_of:
        return [new]
    # "A 1 TB disk and a 256 GB SSD" is no less than the larger.
    if old.min and new.min and old.max is new.max is None and any(term.is_("and") for term in between):
        return [max(old, new, key=lambda wish: wish.bounds)]
    if old.is_range and new.is_range:
        return [_merged_ranges(old, new, any(term.is_("or") for term in between))]
    if old.is_range or new.is_range:
        return [new if new.is_range else old]
    if not (old.any_of and new.any_of):
        none_of = _united(old.none_of, new.none_of)
        wanted = tuple(value for value in old.any_of + new.any_of if value not in none_of)
        if wanted and message.catalogue.attributes[old.attribute].kind is Kind.CHOICE:
            none_of = ()
        return [replace(old, any_of=wanted, none_of=none_of)]
    is_alternative = any(term.is_("or") for term in between)
    if isinstance(new.any_of[0], bool):
        return [new]
    if old.attribute == NAME.key and not is_alternative:
        both = tuple(f"{first} {second}" for first in old.any_of for second in new.any_of)
        if len(both) <= len(old.any_of) + len(new.any_of) + 2 and any(
            len(message.catalogue.names.having(phrase)) for phrase in both
        ):
            return [replace(old, any_of=both)]
    # "Intel i7" narrows, where "Intel or AMD" widens.
    common = tuple(value for value in old.any_of if value in new.any_of)
    if common and not is_alternative:
        return [replace(old, any_of=common)]
    if _takes_several(message, new) and not is_alternative and not _ends_in_or(message, between):
        return [old, new]
    return [replace(old, any_of=_united(old.any_of, new.any_of))]


def _merged_ranges(old: Wish, new: Wish, is_alternative: bool) -> Wish:
    (old_low, old_high), (new_low, new_high) = old.bounds, new.bounds
    if is_alternative:
        lower, upper = old if old_low <= new_low else new, old if old_high >= new_high else new
    else:
        # In "ideally under 500, but 600 at most", the last word on each end stands.
        lower, upper = old if new.min is None else new, old if new.max is None else new
    both = replace(new, min=lower.min, max=upper.max)
    return both if both.is_range and both.bounds[0] <= both.bounds[1] else new


def _ends_in_or(message: Message, between: list[Term]) -> bool:
    """The comma of "Netflix, Hulu or Prime"."""
    return len(between) == 1 and between[0].is_("comma") and message.beside(between[0], 2).is_("or")


def _takes_several(message: Message, wish: Wish) -> bool:
    attribute = message.catalogue.attributes[wish.attribute]
    return attribute.kind is Kind.LIST and attribute.role not in _ONE_AT_A_TIME


def _united(first: tuple[Scalar, ...], second: tuple[Scalar, ...]) -> tuple[Scalar, ...]:
    return tuple(dict.fromkeys(first + second))
