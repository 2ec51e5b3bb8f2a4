"""Decides which attribute a number is about, and what it asks of that attribute."""

import math
from collections.abc import Sequence

import numpy as np

from bot.catalog.model import PRICE, Attribute, Role
from bot.catalog.units import convert
from bot.language.facts import fact_of
from bot.language.lexicon import FACTS
from bot.language.numbers import Amount
from bot.language.scope import Scope

Limits = tuple[float | None, float | None]
_AROUND = 0.15
_ROUNDED_FROM = 20
# A reading must have this many times the products of the next, to be taken without asking.
_CLEAR_LEAD = 3
# With no more values than this, an attribute comes in steps, such as 4, 8 and 16 GB.
_MOST_STEPS = 24


def value_in(amount: Amount, attribute: Attribute) -> float | None:
    """The amount in the attribute's unit, or None if it measures something else."""
    if amount.is_bare:
        return amount.value
    if attribute.key == PRICE.key:
        return amount.value if amount.currencies else None
    # "Max DPI" has its unit in its label, and a bare mileage is in whichever the shop's customers use.
    is_implied = any(
        word == str(amount.unit).lower() or amount.unit in FACTS.unsaid_units.get(word, ())
        for word in attribute.key.split("_")
    )
    unit = attribute.unit or (amount.unit if is_implied else None)
    value = convert(amount.value, amount.unit, unit) if amount.unit and unit else None
    return None if value is None else round(value, 2 if value >= 1 else 4)


def is_plausible(scope: Scope, attribute: Attribute, amount: Amount, slack: float = 1.5) -> bool:
    numbers, value = scope.numbers(attribute.key), value_in(amount, attribute)
    if value is None or not len(numbers):
        return False
    slack = 10 if attribute.key == PRICE.key else slack
    return bool(numbers[0] / slack <= value <= numbers[-1] * slack)


def likeliest(scope: Scope, amount: Amount, attributes: Sequence[Attribute]) -> list[Attribute]:
    """The attribute whose products have such an amount, or several if none has a clear lead."""
    values = {
        attribute: value for attribute in attributes if (value := value_in(amount, attribute)) is not None
    }
    # Nobody gives a screen in metres while the shop has lengths in metres.
    same = {
        other: value
        for other, value in values.items()
        if other.unit == amount.unit and _has(scope, other, value)
    }
    values = same if same and not any(is_screen(other) and amount.unit == "cm" for other in values) else values
    if len(values) < 2:
        return list(values)
    support = {attribute: _support(scope, attribute, value) for attribute, value in values.items()}
    if best := max(support.values()):
        leading = [attribute for attribute in values if support[attribute] * _CLEAR_LEAD > best]
        # Which side of a sofa is meant cannot be told from how common the figure is.
        sides = [each for each in values if each.role is Role.DIMENSION and support[each]]
        return sides if all(each in sides for each in leading) else leading
    return [min(values, key=lambda attribute: _distance(scope, attribute, values[attribute]))]


def bare_limits(scope: Scope, attribute: Attribute, value: float) -> Limits:
    """What a number alone asks for: at most that price, at least that memory, a screen of that class."""
    fact = fact_of(scope.catalogue, attribute.key)
    if is_screen(attribute):
        return exact_limits(scope, attribute, value)
    # A "1 kg" bag of coffee is a size, but a "1.5 kg" laptop is a limit.
    is_size = (
        attribute.role is Role.WEIGHT and _comes_in_steps(scope, attribute) and _has(scope, attribute, value)
    )
    if fact and fact.bare == "max" and not is_size:
        return None, value
    if (fact and fact.bare == "min") or attribute.unit in FACTS.at_least_units:
        # A drive sold as 500 GB or as 1,000 GB is what the shopper means by 512 GB or 1 TB.
        numbers = scope.numbers(attribute.key)
        close = numbers[(numbers >= value * 0.97) & (numbers < value)] if attribute.unit == "GB" else ()
        return float(min(close, default=value)) if not _has(scope, attribute, value) else value, None
    return exact_limits(scope, attribute, value)


def exact_limits(scope: Scope, attribute: Attribute, value: float) -> tuple[float, float]:
    if is_screen(attribute) and value.is_integer():
        # 15 inches takes in 15.6, but larger screens are rounded: those sold as 32 inches measure 31.5.
        numbers = scope.numbers(attribute.key)
        low, high = (value * 0.99, value + 1) if value < _ROUNDED_FROM else (value - 0.5, value + 0.5)
        inside = numbers[(numbers >= low) & (numbers < high)]
        return float(inside.min(initial=value)), float(inside.max(initial=value))
    is_count = attribute.unit is None and value.is_integer()
    if _has(scope, attribute, value) or is_count or attribute.key == PRICE.key:
        return value, value
    return _within(value, 0.03 if is_screen(attribute) else 0.05)


def around_limits(attribute: Attribute, value: float) -> tuple[float, float]:
    return _within(value, _AROUND / 2 if is_screen(attribute) else _AROUND)


def next_step(scope: Scope, attribute: Attribute, value: float, direction: int) -> float:
    """ "More than 8 GB" starts at the next size that exists. A price has no steps."""
    if attribute.key == PRICE.key or not (_comes_in_steps(scope, attribute) and _has(scope, attribute, value)):
        return value
    numbers = scope.numbers(attribute.key)
    beyond = numbers[numbers > value] if direction > 0 else numbers[numbers < value][::-1]
    return float(beyond[0]) if len(beyond) else round(value * (1 + direction / 100), 4)


def _within(value: float, share: float) -> tuple[float, float]:
    return round(value * (1 - share), 2), round(value * (1 + share), 2)


def is_screen(attribute: Attribute) -> bool:
    return attribute.unit == "in" and attribute.role is not Role.DIMENSION


def _comes_in_steps(scope: Scope, attribute: Attribute) -> bool:
    return len(scope.numbers(attribute.key)) <= _MOST_STEPS


def _has(scope: Scope, attribute: Attribute, value: float) -> bool:
    numbers = scope.numbers(attribute.key)
    return bool(len(numbers)) and bool(numbers.take(np.searchsorted(numbers, value), mode="clip") == value)


def _support(scope: Scope, attribute: Attribute, value: float) -> float:
    """How many offers are near this value. A box's width counts for little beside a screen's size."""
    numbers = scope.catalogue.column(attribute.key).numbers[1:]
    low, high = np.searchsorted(numbers, [value * 0.93, value * 1.07 + 1e-9])
    count = int(scope.tally(attribute.key)[low + 1 : high + 1].sum())
    return count / 10 if attribute.role is Role.DIMENSION else count


def _distance(scope: Scope, attribute: Attribute, value: float) -> float:
    numbers = scope.numbers(attribute.key)
    return abs(math.log1p(abs(numbers[len(numbers) // 2])) - math.log1p(value))
