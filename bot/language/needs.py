"""What shoppers want a product for, and which products suit that."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path

import numpy as np
from pydantic import Field

from bot.catalog.catalogue import Catalogue
from bot.catalog.column import Scores
from bot.catalog.model import CATEGORY, Attribute, Kind
from bot.catalog.wish import Wish
from bot.consult.outlook import Leaning
from bot.language.facts import attributes_of, labelled
from bot.language.lexicon import FACTS
from bot.language.mentions import claims
from bot.language.texts import descriptions_of, names_of, stems_of
from bot.language.tokens import key_of, singular, tokens_of
from bot.language.vocabulary import Vocabulary
from bot.shop import Shop
from bot.yaml_files import Strict, read_yaml

# An unknown value is neither a merit nor a fault, but should not beat a middling known one.
_UNKNOWN_FIT = 0.3
_WITHOUT = "without "
# A text that is silent on a thing, beside one that says it is free of it. Only so many texts are read through.
_SILENT_FIT = 0.7
_MOST_READ = 2000
# What a need rests on: an attribute's key (None for the products' text) and, by offer, the fit from 0 to 1.
Signal = tuple[str | None, Scores]


class Need(Strict):
    label: str | None = None
    phrases: tuple[str, ...] = ()
    more: tuple[str, ...] = ()
    less: tuple[str, ...] = ()
    has: tuple[str, ...] = ()

    class Config:
        frozen = True


class NeedsFile(Strict):
    needs: dict[str, Need] = Field(default_factory=dict)
    high: dict[str, str] = Field(default_factory=dict)
    low: dict[str, str] = Field(default_factory=dict)


class Needs:
    """A need is one of the trainer's, "high KEY" or "low KEY" for an attribute, or words of products' text.

    Those words are unwanted if the name starts with "without".
    """

    def __init__(self, file: NeedsFile | None = None) -> None:
        file = file or NeedsFile()
        self._needs = file.needs
        self._extremes = {"high": file.high, "low": file.low}
        phrases = [
            (phrase, name)
            for name, need in self._needs.items()
            for phrase in need.phrases or [self.label(name)]
        ]
        self.named = {key_of(phrase): name for phrase, name in phrases}
        self.words = frozenset(token.text for phrase, _ in phrases for token in tokens_of(phrase))

    def label(self, name: str) -> str:
        if need := self._needs.get(name):
            return need.label or name.replace("_", " ")
        level, _, key = name.partition(" ")
        labels = (
            label for word, label in self._extremes.get(level, {}).items() if singular(word) in stems_of(key)
        )
        return next(labels, name.replace("_", " "))

    def leaning(self, catalogue: Catalogue, name: str) -> Leaning:
        return catalogue.derived(_leanings)(self._needs.get(name), name)[0]

    def applies(self, catalogue: Catalogue, name: str, categories: tuple[str, ...]) -> bool:
        """Whether the shop's data tells these products apart by this need. With no categories: any products."""
        telling = catalogue.derived(_leanings)(self._needs.get(name), name)[1]
        return bool(telling.intersection(categories) if categories else telling)


def extreme(key: str, direction: int) -> str:
    """The name of the need for much or little of one attribute."""
    return f"{'high' if direction > 0 else 'low'} {key}"


def opposite(name: str) -> str | None:
    """In "not too big, not too small", each cancels the other."""
    level, _, key = name.partition(" ")
    return extreme(key, -1 if level == "high" else 1) if level in ("high", "low") else None


def without(phrase: str) -> str:
    return _WITHOUT + phrase


def shunned(name: str) -> str | None:
    """The words that a need is against, if it is of that kind."""
    return name.removeprefix(_WITHOUT) if name.startswith(_WITHOUT) else None


def load_needs(shop: Shop) -> Needs:
    return shop.watched("data/needs.yml", read_needs)


def read_needs(path: Path) -> Needs:
    return Needs(read_yaml(path, NeedsFile) if path.exists() else None)


def _leanings(catalogue: Catalogue) -> Callable[[Need | None, str], tuple[Leaning, frozenset[str]]]:
    return lru_cache(maxsize=64)(lambda need, name: _leaning(catalogue, need, name))


def _leaning(catalogue: Catalogue, need: Need | None, name: str) -> tuple[Leaning, frozenset[str]]:
    """The fit runs from 0 to 1 within each category. Beside it come the categories in which it varies."""
    signals = list(_signals(catalogue, need, name))
    total = np.zeros(len(catalogue.offers))
    if not signals:
        return Leaning(name, total), frozenset()
    # Earlier entries count for more.
    for place, (_, fit) in enumerate(signals):
        total += fit / (1 + place / 4)
    categories = catalogue.column(CATEGORY.key)
    order, starts = catalogue.derived(_by_category)
    low = np.minimum.reduceat(total[order], starts)
    span = np.maximum.reduceat(total[order], starts) - low
    fit = (total - low[categories.codes - 1]) / np.where(span > 0, span, 1)[categories.codes - 1]
    keys = tuple(dict.fromkeys(key for key, _ in signals if key))
    return Leaning(name, fit, keys), frozenset(
        str(categories.values[code + 1]) for code in np.flatnonzero(span)
    )


def _by_category(catalogue: Catalogue) -> tuple[np.ndarray, np.ndarray]:
    codes = catalogue.column(CATEGORY.key).codes
    order = np.argsort(codes, kind="stable")
    return order, np.unique(codes[order], return_index=True)[1]


def _signals(catalogue: Catalogue, need: Need | None, name: str) -> Iterator[Signal]:
    level, _, key = name.partition(" ")
    if need is None and level in ("high", "low") and key in catalogue.attributes:
        yield key, _ranks(catalogue, key, rising=level == "high")
        return
    if need is None and (phrase := shunned(name)):
        yield None, _free_of(catalogue, phrase)
        return
    need = need or Need(has=(name,))
    yield from _mentions(catalogue, need.has)
    for rising, phrases in ((True, need.more), (False, need.less)):
        for phrase in phrases:
            for attribute in _ordered_attributes(catalogue, phrase)[:1]:
                yield attribute.key, _ranks(catalogue, attribute.key, rising)


def _ordered_attributes(catalogue: Catalogue, phrase: str) -> list[Attribute]:
    """Those that a trainer means by a kind of fact, a label's words, a role or a unit."""
    keys = attributes_of(catalogue, phrase) if phrase in FACTS.facts else ()
    found = [*(catalogue.attributes[key] for key in keys), *labelled(catalogue, phrase)]
    found += [
        attribute for attribute in catalogue.attributes.values() if phrase in (attribute.role, attribute.unit)
    ]
    return [attribute for attribute in found if attribute.kind in (Kind.NUMBER, Kind.FLAG) or attribute.order]


def _ranks(catalogue: Catalogue, key: str, rising: bool) -> Scores:
    """By offer: the share of offers that its value beats. Ranks, unlike values, are not bent by one outlier."""
    column = catalogue.column(key)
    known = np.flatnonzero(~np.isnan(column.numbers))
    known = known[np.argsort(column.numbers[known] * (1 if rising else -1))]
    counts = np.bincount(column.codes, minlength=len(column.values))[known]
    by_code = np.full(len(column.values), _UNKNOWN_FIT)
    by_code[known] = (np.cumsum(counts) - counts / 2) / max(counts.sum(), 1)
    return by_code[column.codes]


def _free_of(catalogue: Catalogue, phrase: str) -> Scores:
    fit = np.full(len(catalogue.products), _SILENT_FIT)
    positions = np.union1d(
        *(catalogue.derived(texts).having(stems_of(phrase)) for texts in (descriptions_of, names_of))
    )
    fit[positions] = 0
    for position in positions[:_MOST_READ]:
        fit[position] = not claims(catalogue, catalogue.products[position], phrase)
    return fit[catalogue.product_of]


def _mentions(catalogue: Catalogue, phrases: tuple[str, ...]) -> Iterator[Signal]:
    """A signal for each attribute with a value or yes/no feature among the phrases, and one for the text."""
    vocabulary = catalogue.derived(Vocabulary)
    held: dict[str | None, Scores] = {}
    in_text = np.zeros(len(catalogue.products))
    for phrase in phrases:
        wishes = [sense.wish for sense in vocabulary.senses.get(key_of(phrase), {}).values()]
        for key in vocabulary.attributes.get(key_of(phrase), ()):
            if catalogue.attributes[key].kind is Kind.FLAG:
                wishes.append(Wish(key, any_of=(True,)))
        for wish in wishes:
            held[wish.attribute] = np.maximum(held.get(wish.attribute, 0), catalogue.matches(wish), dtype=float)
        for texts, weight in ((descriptions_of, 0.7), (names_of, 1)):
            positions = catalogue.derived(texts).having(stems_of(phrase))
            in_text[positions] = np.maximum(in_text[positions], weight)
    yield from held.items()
    if in_text.any():
        yield None, in_text[catalogue.product_of]
