"""The English that the reader knows, loaded from the lists in english/."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from bot.catalog.model import Role
from bot.catalog.words import word_counts
from bot.yaml_files import Strict, read_yaml

_FOLDER = Path(__file__).parent / "english"
# The dictionary gives this count to every word that its corpus hardly has.
_RARE = 50


class Listed(tuple[str, ...]):
    """Phrases written on one line, with commas between them."""

    @classmethod
    def __get_validators__(cls) -> Iterator[Callable[[str], "Listed"]]:
        yield lambda line: cls(line.split(", "))


class Fact(Strict):
    names: Listed
    labels: Listed = Listed()
    role: Role | None = None
    unit: str | None = None
    more: Listed = Listed()
    less: Listed = Listed()
    bare: Literal["min", "max"] | None = None
    better: int = 1


class Telltale(Strict):
    labels: Listed
    inches: tuple[float, float] | None = None


class _Grammar(Strict):
    cues: dict[str, Listed]
    ordinals: list[Listed]
    containers: Listed
    counts: dict[int, Listed]
    multipliers: dict[int, Listed]
    currencies: dict[str, str]
    units: dict[str, Listed]
    never_units: Listed
    after_inches: Listed
    never_joined: Listed
    rewordings: dict[str, Listed]


class _Facts(Strict):
    facts: dict[str, Fact]
    adjectives: dict[str, Listed]
    lending: Listed
    sides: dict[str, str]
    unsaid_units: dict[str, Listed]
    comparatives: dict[str, str]
    superlatives: dict[str, Listed]
    at_least_units: Listed
    opposites: dict[str, str]
    ladders: list[Listed]


class _Goods(Strict):
    same_goods: list[Listed]
    same_values: list[Listed]
    stand_ins: dict[str, Listed]
    wearers: dict[str, Listed]
    dependants: Listed
    broader: dict[str, Listed]
    telltales: dict[str, Telltale]
    goods: Listed
    brands: Listed
    colours: Listed


@dataclass(frozen=True, slots=True)
class Adjective:
    # None for one that fits any fact.
    fact: str | None
    # +1 for much of it, -1 for little, and 0 for whichever is better.
    direction: int
    degree: Literal["plain", "comparative", "superlative"]


GRAMMAR = read_yaml(_FOLDER / "grammar.yml", _Grammar)
FACTS = read_yaml(_FOLDER / "facts.yml", _Facts)
GOODS = read_yaml(_FOLDER / "goods.yml", _Goods)


def _cues() -> dict[str, frozenset[str]]:
    parts = defaultdict(set)
    for cue, phrases in GRAMMAR.cues.items():
        for phrase in phrases:
            parts[phrase].add(cue)
    return {phrase: frozenset(cues) for phrase, cues in parts.items()}


def stems_before_endings(word: str) -> tuple[str, ...]:
    """How a word may be spelt before -er, -est or -ed. One is right, and nobody types the others."""
    return word, word + word[-1], word.removesuffix("e"), word.removesuffix("y") + "i"


def _adjectives() -> dict[str, Adjective]:
    general = FACTS.adjectives
    groups: list[tuple[str | None, int, Listed]] = [
        (None, 1, general["more"]),
        (None, -1, general["less"]),
        (None, 0, general["good"]),
    ]
    for name, fact in FACTS.facts.items():
        groups += [(name, 1, fact.more), (name, -1, fact.less)]
    found = {}
    for kind, direction, words in groups:
        for word in words:
            for stem in stems_before_endings(word):
                found[f"{stem}er"] = Adjective(kind, direction, "comparative")
                found[f"{stem}est"] = Adjective(kind, direction, "superlative")
            found[word] = Adjective(kind, direction, "plain")
    for word, base in FACTS.comparatives.items():
        found[word] = Adjective(found[base].fact, found[base].direction, "comparative")
    for base, phrases in FACTS.superlatives.items():
        found |= dict.fromkeys(phrases, Adjective(found[base].fact, found[base].direction, "superlative"))
    return found


CUES = _cues()
ADJECTIVES = _adjectives()
ORDINALS = {word: place for place, words in enumerate(GRAMMAR.ordinals) for word in words}
COUNTS = {phrase: count for count, phrases in GRAMMAR.counts.items() for phrase in phrases}
MULTIPLIERS = {word: factor for factor, words in GRAMMAR.multipliers.items() for word in words}
UNITS = {word: unit for unit, words in GRAMMAR.units.items() for word in words}
REWORDINGS = {word: plain.split() for plain, words in GRAMMAR.rewordings.items() for word in words}
CURRENCIES = {
    word: tuple(codes.split()) for words, codes in GRAMMAR.currencies.items() for word in words.split(", ")
} | {code.lower(): (code,) for codes in GRAMMAR.currencies.values() for code in codes.split()}


@cache
def english_words() -> dict[str, int]:
    """Ordinary words, and how often each occurs."""
    return {word: count for word, count in word_counts().items() if count > _RARE}
