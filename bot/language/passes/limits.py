"""Wishes about numbers: "under 800", "between 13 and 15 inches", "16 gigs of RAM", "make that 1500"."""

import re
from dataclasses import replace
from datetime import date

from bot.catalog.model import PRICE, Attribute, Role
from bot.catalog.units import unit_named
from bot.catalog.wish import Wish
from bot.language.facts import attributes_of
from bot.language.measures import (
    Limits,
    around_limits,
    bare_limits,
    exact_limits,
    is_plausible,
    is_screen,
    next_step,
    value_in,
)
from bot.language.message import Message, use
from bot.language.numbers import Amount
from bot.language.passes.attribution import attributes_meant, fact_named, is_a_year
from bot.language.passes.bounds import Limit, limit_from
from bot.language.passes.senses import is_beside_kin
from bot.language.terms import Term

# Below this, "5 more" is a count.
_LEAST_STEP = 20
_SIDES = ("length", "width", "depth", "height")
_MEASURED = r"(\d+(?:\.\d+)?) ?(?:mm|cm|m|in|ft)?"
_BY_SIDES = re.compile(
    rf"\b{_MEASURED} ?(?:x|×|by) ?{_MEASURED}(?: ?(?:x|×|by) ?{_MEASURED})?\b", re.IGNORECASE
)


def read_sides(message: Message) -> None:
    """ "160 x 90 cm" gives sides in the order in which shops do."""
    found = _BY_SIDES.search(message.text)
    if not found:
        return
    terms = [term for term in message.terms if term.start < found.end() and term.end > found.start()]
    sides = [side for name in _SIDES for side in message.measures(attributes_of(message.catalogue, name))[:1]]
    unit = unit_named(re.sub(r".*[\d ]", "", found[0]))
    amounts = [Amount(float(figure), unit) for figure in found.groups() if figure]
    pairs = list(zip(sides, amounts, strict=False))
    is_free = terms and not any(
        term.used or (term.senses and not term.amount and len(term.phrase) > 1) for term in terms
    )
    if is_free and len(pairs) == len(amounts) and all(is_plausible(message.scope, *pair) for pair in pairs):
        is_most = message.cue(terms[0], -1, "max") or message.beside(terms[-1], 1).is_("max_after")
        for side, amount in pairs:
            value = value_in(amount, side) or amount.value
            low, high = (None, value) if is_most else around_limits(side, value)
            message.wish(terms[0], Wish(side.key, low, high, firm=True))
        use(*terms)


def read_budget_step(message: Message) -> None:
    """ "Raise the budget by 200", "100 less" and "another 50" move the budget in force."""
    old = next((wish for wish in message.context.wishes if wish.attribute == PRICE.key), None)
    if not (old and old.max) or message.found.products or message.says("add", "remove", "show"):
        return
    for term in message.unused():
        before, after = message.beside(term, -1), message.beside(term, 1)
        is_step = before.phrase in ("by", "another", "extra") or (
            after.phrase in ("more", "less", "extra", "cheaper")
            and message.beside(after, 1).is_("stop", "comma", "chat")
        )
        if not (is_step and term.amount) or (term.amount.unit and not term.amount.currencies):
            continue
        is_money = term.amount.currencies or any(
            other.fact == "price" or other.is_("spend") for other in message.terms
        )
        if is_money or term.amount.value >= _LEAST_STEP:
            is_down = message.says("lower", "less") or after.phrase == "cheaper"
            budget = old.max + term.amount.value * (-1 if is_down else 1)
            if budget > 0:
                message.wish(term, Wish(PRICE.key, max=budget, firm=True))
                use(after, *(other for other in message.terms if other.fact == "price" or other.is_("lower")))


def read_ages(message: Message) -> None:
    """Where products have a year, "from the last 5 years" and "at least 10 years old" are about it."""
    dated = message.measures(attributes_of(message.catalogue, "release date"))
    for term in message.unused() if dated else ():
        if not (term.amount and term.amount.unit == "yr"):
            continue
        limit, before = limit_from(message, term, term.amount), message.beside(term, -1)
        is_recent = before.phrase in ("last", "past")
        is_old = message.beside(term, 1).phrase == "old"
        is_compared = limit.adjective is not None and limit.adjective.fact == "release date"
        if is_recent or (limit.bound in ("min", "max") and (is_old or is_compared)):
            year = date.today().year - term.amount.value
            # "Older than" is a limit on the year already, and "at least" one on the age.
            is_since = is_recent or (limit.bound == "min") == is_compared
            low, high = (year, None) if is_since else (None, year)
            message.wish(term, Wish(dated[0].key, low, high, firm=True))
            use(before, limit.first, message.beside(term, 1) if is_old else None)


def read_limits(message: Message) -> None:
    for term in message.unused():
        # "One owner", but not "the one with".
        is_pronoun = term.phrase == "one" and all(
            each.unit or each is message.price or each.role is Role.RATING
            for each in message.measures(message.beside(term, 1).attributes)
        )
        if term.amount and not is_pronoun:
            limit = limit_from(message, term, term.amount)
            named = fact_named(message, limit)
            if not _is_rather_a_value(message, term, limit, named):
                _mend_gigabytes(message, limit)
                _read(message, term, limit, named)


def _is_rather_a_value(message: Message, term: Term, limit: Limit, named: Term | None) -> bool:
    """Shops have "5G" as a feature, "4K" as a resolution and "10" as a size, but "under 4k" is a price."""
    scope, amount, keys = message.scope, limit.amounts[0], named.attributes if named else ()
    if message.present(term.attributes):
        return True
    senses = [sense for sense in term.senses if scope.count(sense.wish)]
    if (
        not senses
        or amount.currencies
        or any(is_plausible(scope, other, amount) for other in message.measures(keys))
    ):
        return False
    if any(sense.attribute.key in (message.context.asked, *keys) for sense in senses):
        return True
    if amount.scale > 1:
        return limit.bound not in ("max", "around", "range") and message.asked is not message.price
    is_size = not limit.bound and any(sense.attribute.role is Role.SIZE for sense in senses)
    if amount.unit:
        return is_size or not any(is_plausible(scope, attribute, amount) for attribute in scope.measures)
    return is_size or any(is_beside_kin(message, term, sense) for sense in senses)


def _mend_gigabytes(message: Message, limit: Limit) -> None:
    """Where the shop has that size, "128G" is not in grams."""
    scope, amount = message.scope, limit.amount
    if amount.unit == "g" and any(
        size.unit == "GB" and amount.value in scope.numbers(size.key) for size in scope.measures
    ):
        limit.amounts = [replace(each, unit="GB") for each in limit.amounts]


def _read(message: Message, term: Term, limit: Limit, named: Term | None) -> None:
    if not (attributes := attributes_meant(message, limit, named)):
        _admit_unlisted(message, limit, named)
        return
    use(*message.terms[limit.first.place : limit.last.place + 1])
    if named and attributes[0].key in named.attributes:
        # "512GB SSD" also asks for an SSD, where that is a value of its own.
        is_value = not named.is_ordinary and any(
            sense.attribute.key in named.attributes for sense in named.senses
        )
        named.used, named.attributes, named.fact = not is_value, (), None
    currency, said = message.catalogue.currency, limit.amount.currencies
    if attributes == [message.price] and currency and said and currency not in said:
        message.found.foreign_currency = said[0]
        return
    wishes = [wish for attribute in attributes if (wish := _wish(message, term, limit, attribute))]
    if len(wishes) > 1:
        message.found.ambiguous.append(tuple(wishes))
    elif wishes:
        message.wish(term, wishes[0])


def _admit_unlisted(message: Message, limit: Limit, named: Term | None) -> None:
    """ "2018 or later" is understood in a shop that lists no years, and the shopper is told so."""
    fact = (named and named.fact) or (limit.adjective and limit.adjective.fact)
    fact = fact or ("release date" if is_a_year(message, limit) else None)
    if fact and message.is_shopping and not message.present(attributes_of(message.catalogue, fact)):
        message.found.missing_attribute = fact
        use(named, *message.terms[limit.first.place : limit.last.place + 1])


def _wish(message: Message, term: Term, limit: Limit, attribute: Attribute) -> Wish | None:
    scope, key = message.scope, attribute.key
    values = sorted(value for amount in limit.amounts if (value := value_in(amount, attribute)) is not None)
    # "No 900" is a correction, and "not 65 inches" rules a size out.
    is_ruled_out = term.negated and limit.bound in (None, "either") and message.beside(term, -1).phrase != "no"
    if is_ruled_out or (limit.bound == "either" and attribute.role is Role.SIZE):
        numbers = scope.numbers(key)
        classes = [exact_limits(scope, attribute, value) for value in values]
        chosen = tuple(
            dict.fromkeys(
                n for low, high in classes for n in numbers[(numbers >= low) & (numbers <= high)].tolist()
            )
        )
        if is_ruled_out:
            return Wish(key, none_of=chosen, firm=True) if chosen and attribute is not message.price else None
        # "43 or 65 inches" leaves out the sizes between.
        if 0 < len(chosen) < ((numbers >= classes[0][0]) & (numbers <= classes[-1][1])).sum():
            return Wish(key, any_of=chosen, firm=True)
    return Wish(key, *_limits(message, limit, attribute, values), firm=True)


def _limits(message: Message, limit: Limit, attribute: Attribute, values: list[float]) -> Limits:
    scope, value = message.scope, values[-1]
    if limit.is_refused and is_screen(attribute):
        value = exact_limits(scope, attribute, value)[limit.bound == "min"]
    match limit.bound or _bound_corrected(message, attribute):
        case "range" | "either":
            is_class = is_screen(attribute) and value.is_integer()
            return values[0], exact_limits(scope, attribute, value)[1] if is_class else value
        case "around":
            return around_limits(attribute, value)
        case "exactly":
            return value, value
        case "min":
            return next_step(scope, attribute, value, 1) if limit.is_strict else value, None
        case "max":
            return None, next_step(scope, attribute, value, -1) if limit.is_strict else value
    return bare_limits(scope, attribute, value)


def _bound_corrected(message: Message, attribute: Attribute) -> str | None:
    """In "make that 1500", the limit is of the same kind as the one that it corrects."""
    old = next((wish for wish in message.context.wishes if wish.attribute == attribute.key), None)
    if not (old and message.says("correction")) or (old.min is None) == (old.max is None):
        return None
    return "max" if old.min is None else "min"
