"""Reads a number with its multiplier, unit and currency: "1.2k", "€1.000", "one and a half lakh"."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from text_to_num import text2num

from bot.catalog.units import unit_named
from bot.language.lexicon import CURRENCIES, GRAMMAR, MULTIPLIERS, UNITS

_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])(?:\d{2,3}\1)*\d{3}")
_WITH_DECIMALS = re.compile(r"([\d.,]+)[.,](\d+)")
_DAYS_AWAY = {"same": 0.0, "next": 1.0}
_DEADLINES = {"by tomorrow": 1.0, "by next week": 7.0, "by next month": 30.0}
# After "a", these are amounts. "A second" and "a day" seldom are.
_ONE_OF = ("kilo", "kg", "year", "week", "terabyte", "litre", "liter", "metre", "meter")
_FRACTIONS = {(str(top), str(parts)): top / parts for parts in (2, 4, 8) for top in range(1, parts, 2)}
_MOST_DIGITS = 12
_MOST_NUMBER_WORDS = 8


@dataclass(frozen=True, slots=True)
class Amount:
    value: float
    unit: str | None = None
    # The currencies that its sign or word can mean. "3 pounds" has both a unit and a currency.
    currencies: tuple[str, ...] = ()
    # The multiplier in `value`, which the other end of a range shares: "20 to 30k".
    scale: int = 1
    # As in "10+ hours".
    or_more: bool = False

    @property
    def is_bare(self) -> bool:
        return not (self.unit or self.currencies)

    @property
    def could_be_a_year(self) -> bool:
        return self.is_bare and self.scale == 1 and self.value.is_integer() and 1900 < self.value < 2100


def amount_at(words: Sequence[str], start: int) -> tuple[Amount, int] | None:
    """The amount that begins at this word, and where it ends."""
    rest = [*words[start : start + _MOST_NUMBER_WORDS + 8], *[""] * 6]
    if rest[0] in _DAYS_AWAY and rest[1] == "day" and rest[2] in ("", ".", "?", "delivery", "shipping"):
        return Amount(_DAYS_AWAY[rest[0]], "days"), start + 2
    for length in (2, 3):
        if days := _DEADLINES.get(" ".join(rest[:length])):
            return Amount(days, "days"), start + length
    currencies = CURRENCIES.get(rest[0], ())
    at = bool(currencies) + (bool(currencies) and rest[1] == ".")
    if not (found := _number(rest[at:])):
        return None
    value, at, scale = found[0], at + found[1], 1
    if rest[at : at + 3] == ["and", "a", "half"]:
        value, at = value + 0.5, at + 3
    if rest[at] in MULTIPLIERS:
        value, at = value * MULTIPLIERS[rest[at]], at + 1
    scale = MULTIPLIERS.get(rest[at - 1], scale)
    or_more = rest[at] == "+" and _unit(rest[at + 1]) is not None
    at += or_more
    if not currencies and rest[at + 1] and (unit := unit_named(f"{rest[at]} {rest[at + 1]}")):
        return Amount(round(value, 6), unit, (), scale, or_more), start + at + 2
    unit = None if currencies else _unit(rest[at])
    if rest[at] in CURRENCIES:
        currencies = CURRENCIES[rest[at]]
    return Amount(round(value, 6), unit, currencies, scale, or_more), start + at + bool(
        unit or rest[at] in CURRENCIES
    )


def _number(words: list[str]) -> tuple[float, int] | None:
    if words[1] == "/" and (fraction := _FRACTIONS.get((words[0], words[2]))) and _unit(words[3]):
        return fraction, 3
    if words[0][:1].isdecimal():
        value = _numeral(words[0], _unit(words[1]))
        return None if value is None else (value, 1)
    if words[:2] == ["half", "a"] and words[2]:
        return 0.5, 2
    if words[0] == "a" and (words[1] in MULTIPLIERS or words[1] in _ONE_OF):
        return _spelled(["one", *words[1:]])
    return _spelled(words) if _value_of(words[0]) is not None else None


def _numeral(text: str, unit: str | None) -> float | None:
    """Three digits after a point or comma are thousands, in "1,200" as in "1.200"; one or two are decimals."""
    if len(text) > _MOST_DIGITS or not text.isascii():
        return None
    if text.isdecimal() or (_GROUPED.fullmatch(text) and unit != "kg"):
        return float(re.sub("[.,]", "", text))
    parts = _WITH_DECIMALS.fullmatch(text)
    if parts and (parts[1].isdecimal() or _GROUPED.fullmatch(parts[1])):
        return float(f"{re.sub('[.,]', '', parts[1])}.{parts[2]}")
    return None


def _spelled(words: list[str]) -> tuple[float, int] | None:
    for length in range(min(_MOST_NUMBER_WORDS, words.index("")), 0, -1):
        # In "six hundred and nine hundred", the nine belongs to the second number.
        if words[length - 1] == "and" or ("and" in words[:length] and words[length] in MULTIPLIERS):
            continue
        if (value := _value_of(" ".join(words[:length]))) is not None:
            if words[length] == "point" and (decimal := _value_of(words[length + 1])) is not None:
                return float(f"{value}.{decimal}"), length + 2
            # "Two fifty" and "twelve ninety nine" are prices.
            if value < 20 and length == 1 and (tail := _spelled(words[1:])) and 10 <= tail[0] < 100:
                return value * 100 + tail[0], 1 + tail[1]
            return float(value), length
    return None


@lru_cache(maxsize=4096)
def _value_of(phrase: str) -> int | None:
    with suppress(ValueError):
        # The library would take "ones" for one.
        if phrase.isascii() and len(phrase) > 2 and not phrase.endswith("s"):
            return int(text2num(phrase, "en"))
    return None


def _unit(word: str) -> str | None:
    return None if word in GRAMMAR.never_units else UNITS.get(word) or unit_named(word)
