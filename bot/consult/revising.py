"""What a later wish does to the earlier ones on its attribute."""

from collections.abc import Sequence
from dataclasses import replace

from bot.catalog.catalogue import Catalogue
from bot.catalog.model import CATEGORY, Attribute, Kind, Role
from bot.catalog.wish import Wish

MOST_WISHES = 24
_MOST_PER_LIST = 5
_MOST_RULED_OUT = 200


def revised(catalogue: Catalogue, wishes: Sequence[Wish], new: Wish, answers_question: bool) -> list[Wish]:
    """The wishes in force once `new` is said. An attribute has one wish, except a list: "with HDMI and USB"."""
    others = [wish for wish in wishes if wish.attribute != new.attribute]
    earlier = [wish for wish in wishes if wish.attribute == new.attribute]
    attribute = catalogue.attributes[new.attribute]
    after_something_else = answers_question and all(map(_only_rules_out, earlier))
    if attribute.kind is Kind.LIST and (after_something_else or not is_one_at_a_time(attribute)):
        kept = [wish for wish in earlier if (new.firm or wish.firm or answers_question) and _agree(wish, new)]
        return [*others, *[*kept, new][-_MOST_PER_LIST:]][-MOST_WISHES:]
    if earlier:
        joined = _joined(earlier[-1], new, answers_question)
        category = [wish for wish in others if wish.attribute == CATEGORY.key]
        # Where the two leave nothing, the shopper has changed their mind. "Not this either" is no such change.
        if catalogue.matching([*category, joined]).any() or (new.firm and _only_rules_out(joined)):
            new = joined
    return [*others, new][-MOST_WISHES:]


def is_one_at_a_time(attribute: Attribute) -> bool:
    """Blue after red is a change of mind, even where a product lists several colours."""
    return attribute.role in (Role.COLOUR, Role.SIZE, Role.SUBCATEGORY, Role.BRAND)


def _only_rules_out(wish: Wish) -> bool:
    return not (wish.is_range or wish.any_of)


def _agree(old: Wish, new: Wish) -> bool:
    repeats = (old.any_of, old.none_of) == (new.any_of, new.none_of)
    taken_back = old.any_of and set(old.any_of) <= set(new.none_of)
    return not (repeats or taken_back or set(old.none_of) & set(new.any_of))


def _joined(old: Wish, new: Wish, answers_question: bool) -> Wish:
    if new.is_range and old.is_range:
        return _joined_ranges(old, new, answers_question)
    if not _only_rules_out(new) or not (new.firm or old.firm or answers_question):
        return new
    if not old.any_of:
        ruled_out = tuple(dict.fromkeys((*old.none_of, *new.none_of)))[-_MOST_RULED_OUT:]
        return replace(old, none_of=ruled_out, firm=old.firm or new.firm)
    left = tuple(choice for choice in old.any_of if choice not in new.none_of)
    return replace(old, any_of=left, firm=old.firm or new.firm) if left else new


def _joined_ranges(old: Wish, new: Wish, answers_question: bool) -> Wish:
    if new.firm:
        # A typed limit corrects the same end and leaves the other, unless that was one end of a tapped range.
        if not old.firm and None not in (old.min, old.max):
            return new
        low = old.min if new.min is None else new.min
        high = old.max if new.max is None else new.max
        return new if low == high else replace(new, min=low, max=high)
    if not (answers_question or old.firm):
        return new
    low = max((limit for limit in (old.min, new.min) if limit is not None), default=None)
    high = min((limit for limit in (old.max, new.max) if limit is not None), default=None)
    return replace(old, min=low, max=high)
