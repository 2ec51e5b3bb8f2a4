"""Which attribute a number is about, going by nearby words, its unit, its size and the conversation."""

from collections.abc import Iterator
from datetime import date

from bot.catalog.model import NAME, Attribute, Role
from bot.catalog.units import unit_named
from bot.language.facts import attributes_of
from bot.language.measures import is_plausible, likeliest, value_in
from bot.language.message import EDGE, Message
from bot.language.passes.bounds import Limit
from bot.language.terms import Term
from bot.language.tokens import singular

_LARGEST_SIZE = 100
_FAR_FETCHED = 50
_ROUND = 50
_PRICE_LIKE = (1950, 1990, 1995, 1999, 2000)


def fact_named(message: Message, limit: Limit) -> Term | None:
    """The word beside the limit that names a fact which could have this amount."""

    def fits(term: Term) -> bool:
        if term.used or not (term.attributes or term.fact):
            return False
        numeric = message.measures(term.attributes)
        # "6 bottles" counts them, although the shop has a bottle's size.
        is_counted = (
            limit.amount.is_bare and term.place > limit.last.place and term.phrase != singular(term.phrase)
        )
        if is_counted and numeric and all(unit_named(other.unit or "") for other in numeric):
            return False
        # In "500-900 size M", the name belongs to what follows.
        if (
            term.place > limit.last.place
            and any(sense.attribute.key in term.attributes for sense in message.beside(term, 1).senses)
            and not any(is_plausible(message.scope, other, limit.amount) for other in numeric)
        ):
            return False
        return not numeric or any(value_in(limit.amount, other) is not None for other in numeric)

    after = message.beside(limit.last, 1)
    after = message.beside(after, 1) if after.phrase == "of" or after.used else after
    before = message.near(limit.first, -1, fits, "correction", "chat", "max", "min", "not", "want")
    inside = next(filter(fits, message.terms[limit.first.place : limit.last.place]), None)
    # In "ram 16 storage 512", each name comes before its number.
    names_lead = before and message.near(after, 1, lambda other: other.amount, "max", "min", "around")
    return inside or (after if fits(after) and not names_lead else before)


def attributes_meant(message: Message, limit: Limit, named: Term | None) -> list[Attribute]:
    """One attribute, several if the shopper must choose, or none if the number is no wish."""
    scope, amount, price = message.scope, limit.amount, message.price
    if amount.currencies and not amount.unit:
        return [price] if message.is_shopping or limit.bound or named or message.asked is price else []
    keys = named.attributes if named else ()
    if not keys and limit.adjective and limit.adjective.fact:
        keys = attributes_of(message.catalogue, limit.adjective.fact)
    if pointed := likeliest(scope, amount, message.measures(keys)):
        return pointed[:1]
    if named and named.fact == "discount":
        # "10% off" is never about another percentage, such as a wine's strength.
        return []
    if amount.is_bare:
        # "2019 or older" is no price, even in a shop that lists no years.
        is_other_fact = limit.adjective and limit.adjective.fact not in (None, "size")
        return [] if is_other_fact or (named and not named.attributes) else _meant_by_bare(message, limit)
    # In "a mount for a 65 inch TV", the figure is the TV's.
    if message.beside(limit.last, 1).known_as == "purpose":
        return []
    fitting = likeliest(scope, amount, [attribute for attribute in scope.measures if attribute is not price])
    plausible = [attribute for attribute in fitting if is_plausible(scope, attribute, amount)]
    # "3 pounds" is a weight and "300 pounds" a price.
    if amount.currencies and (not plausible or message.asked is price):
        return [price]
    if message.asked in scope.measures and is_plausible(scope, message.asked, amount):
        return [message.asked]
    in_force = [
        each for each in plausible if any(wish.attribute == each.key for wish in message.context.wishes)
    ]
    if len(in_force) == 1 and not message.says("also", "and"):
        return in_force
    if limit.bound and not named:
        # An impossible limit is still a limit, but "100 km" is about no wheel.
        return [attribute for attribute in fitting if is_plausible(scope, attribute, amount, _FAR_FETCHED)]
    return plausible if message.is_shopping else []


def _meant_by_bare(message: Message, limit: Limit) -> list[Attribute]:
    after = message.beside(limit.last, 1)
    before = message.beside(limit.first, -1)
    # The figure of a model that the shop lacks: "an RTX 2060".
    is_a_model = not (limit.bound or before.is_ordinary) and message.is_strange(before)
    if is_a_model or not (after.is_grammar or after.has_meaning or after.known_as):
        return []
    # "My budget went up to 2000".
    names_price = message.near(limit.first, -1, message.is_strange) and any(
        term.fact == "price" and not term.used
        for term in message.terms[max(0, limit.first.place - 4) : limit.first.place]
    )
    if message.cue(limit.first, -1, "spend") or after.is_("spend") or (names_price and not message.is_question):
        return [message.price]
    if is_a_year(message, limit):
        return _year_meant(message, limit)
    for attribute in _suspects(message, limit):
        if is_plausible(message.scope, attribute, limit.amount):
            return [attribute]
    # An impossible budget is still a budget.
    is_budget = limit.bound == "max" or (message.asked is message.price and message.is_only_numbers)
    is_budget &= not message.beside(limit.first, -1).is_("the")
    return [message.price] if is_budget and message.is_shopping else []


def is_a_year(message: Message, limit: Limit) -> bool:
    """ "A 2018 Shiraz" and "2015 onwards", but not "under 2000", "1999" or a reply about the budget."""
    is_dated = message.measures(attributes_of(message.catalogue, "release date"))
    is_budget = (message.asked is message.price and not is_dated) or limit.bound in ("max", "around")
    return not is_budget and all(
        amount.could_be_a_year and amount.value <= date.today().year + 1 and amount.value not in _PRICE_LIKE
        for amount in limit.amounts
    )


def _year_meant(message: Message, limit: Limit) -> list[Attribute]:
    dated = message.measures(attributes_of(message.catalogue, "release date")) if message.is_shopping else []
    return [attribute for attribute in dated if is_plausible(message.scope, attribute, limit.amount)][:1]


def _suspects(message: Message, limit: Limit) -> Iterator[Attribute]:
    """A number with no unit and no name needs some other sign that it is a wish at all."""
    before, after = message.beside(limit.first, -1), message.beside(limit.last, 1)
    is_correction = message.says("correction") or (message.is_only_numbers and message.says("want", "also"))
    in_force = message.measures(tuple(wish.attribute for wish in reversed(message.context.wishes)))
    # "140 wide at most, and at least 100".
    for _, wish in message.found.wishes[-1:]:
        is_lower = wish.min is None and limit.amount.value < (wish.max or 0)
        if is_lower and (limit.bound == "min" or (before.is_("comma") and message.says("too_dear"))):
            yield message.catalogue.attributes[wish.attribute]
    if is_correction:
        yield from (attribute for attribute in in_force if _could_replace(message, limit, attribute))
    is_reply = before.is_("stop") and message.asked in message.scope.measures
    if not (message.is_shopping or is_reply or (limit.bound in ("max", "around") and message.says("want"))):
        return
    if message.asked in message.scope.measures:
        yield message.asked
    if before.phrase == "for":
        yield from message.measures(attributes_of(message.catalogue, "seats"))
    if before.phrase == "with":
        yield from _having_the_figure(message, limit)
    sizes = [attribute for attribute in message.scope.measures if attribute.role is Role.SIZE]
    if message.asked and before is after is EDGE:
        yield from _usual_for(message, limit.amount.value, sizes)
    if (
        after.is_goods
        or before.phrase == "in"
        or (
            not limit.bound
            and any(term is before and wish.attribute == NAME.key for term, wish in message.found.wishes)
        )
        or (
            before.senses
            and not (before.is_grammar or _has_versions(message, before) or limit.bound in ("max", "around"))
        )
        or (limit.bound in ("either", "range", "min") and limit.amount.value < _LARGEST_SIZE)
    ):
        yield from sizes
    is_listed = (
        before.is_("comma")
        and message.beside(before, -1).has_meaning
        and not message.beside(before, -1).small_count
    )
    is_beside_goods = (
        before.is_goods or (after.is_goods and not message.is_strange(before)) or before.phrase == "for"
    )
    could_buy = (message.scope.numbers(message.price.key)[:1] <= 2 * limit.amount.value).any()
    if could_buy and (limit.bound or limit.amount.scale > 1 or is_listed or is_beside_goods or is_correction):
        yield message.price
    if limit.bound:
        yield from sizes
    if limit.bound in ("range", "around") or limit.amount.scale > 1:
        yield message.price
    if message.says("correction"):
        yield from in_force
    if message.is_only_numbers and after.phrase in ("is", "will", "would", "then") and message.context.wishes:
        is_round = limit.amount.value % _ROUND == 0
        yield from (
            attribute
            for attribute in in_force
            if _could_replace(message, limit, attribute) and (is_round or attribute is not message.price)
        )
        yield from _having_the_figure(message, limit)


def _having_the_figure(message: Message, limit: Limit) -> list[Attribute]:
    """ "One with 256" and "256 is enough" are in whichever measure has that very figure."""
    scope = message.scope
    having = [each for each in scope.measures if each.unit and limit.amount.value in scope.numbers(each.key)]
    return likeliest(scope, limit.amount, having)[:1]


def _could_replace(message: Message, limit: Limit, attribute: Attribute) -> bool:
    """After "512 GB", neither "under 1500" nor "make that 900" is about the storage."""
    old = next(wish for wish in message.context.wishes if wish.attribute == attribute.key)
    if {"max": old.max, "min": old.min}.get(limit.bound or "", 0) is None and attribute is not message.price:
        return False
    numbers, value = message.scope.numbers(attribute.key), limit.amount.value
    return attribute.unit != "GB" or bool((abs(numbers - value) <= value * 0.03).any())


def _has_versions(message: Message, term: Term) -> bool:
    """The 11 of "Windows 11" is no screen."""
    systems = attributes_of(message.catalogue, "operating system")
    return any(sense.attribute.key in systems for sense in term.senses)


def _usual_for(message: Message, value: float, sizes: list[Attribute]) -> Iterator[Attribute]:
    """A lone number that cannot answer the open question may be a size that exists, or a round price."""
    yield from (size for size in sizes if value in message.scope.numbers(size.key).astype(int))
    prices = message.scope.numbers(message.price.key)
    if len(prices) and prices[0] <= value <= prices[-1] and value % _ROUND == 0:
        yield message.price
