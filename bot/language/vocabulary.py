"""Every phrase that names one of a catalogue's values or attributes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from bot.catalog.catalogue import Catalogue
from bot.catalog.model import CATEGORY, NAME, Attribute, Kind, Role
from bot.catalog.units import unit_named
from bot.catalog.wish import Wish
from bot.language.facts import attributes_of, label_words
from bot.language.kinds import categories_like
from bot.language.lexicon import CUES, FACTS, GOODS, stems_before_endings
from bot.language.tokens import key_of, key_of_words, singular, tokens_of

LONGEST_PHRASE = 8
_LONGEST_PART = 3
# Past these, a column holds codes or prose, and shoppers quote its values whole or not at all.
_MOST_VALUES_IN_PARTS = 3_000
_MOST_VALUES = 30_000
_CONJUNCTS = re.compile(r"\s*(?:[/|,;+&>()]|\band\b)\s*", re.IGNORECASE)
_ON_A_SCALE = re.compile(r"(?:UK|US|EUR?|AU|size) ?([\d.]+)|([\d.]+) ?(?:UK|US|EUR?|AU|cm)", re.IGNORECASE)
_SAME_GOODS = {key_of(phrase): group for group in GOODS.same_goods for phrase in group}
KINDS_OF_GOODS = (Role.CATEGORY, Role.SUBCATEGORY)


class Fit(IntEnum):
    """How much of a value a phrase is. For "Running Shoes", "running" is a part and "shoes" the head."""

    PART = 0
    HEAD = 1
    WHOLE = 2


@dataclass(frozen=True, slots=True)
class Sense:
    """One reading of a phrase: all the values of one attribute that it covers."""

    attribute: Attribute
    values: tuple[str, ...]
    fit: Fit

    @property
    def wish(self) -> Wish:
        return Wish(self.attribute.key, any_of=self.values, firm=True)

    @property
    def is_goods(self) -> bool:
        return self.attribute.role in KINDS_OF_GOODS and self.fit > Fit.PART

    def __or__(self, other: "Sense") -> "Sense":
        return Sense(self.attribute, tuple(dict.fromkeys(self.values + other.values)), max(self.fit, other.fit))


class Vocabulary:
    """Each table is keyed by `key_of` a phrase."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.senses: dict[str, dict[str, Sense]] = defaultdict(dict)
        # The single words in it all, for the speller.
        self.words: set[str] = set()
        for attribute in catalogue.attributes.values():
            if attribute.kind in (Kind.CHOICE, Kind.LIST):
                self._add_values(
                    attribute, [str(value) for value in catalogue.column(attribute.key).codes_with]
                )
        self.senses = dict(self.senses)
        self._add_unnamed_goods(catalogue)
        self._add_synonyms()
        self._add_broader_goods(catalogue)
        self.attributes = _attribute_names(catalogue)
        self.words.update(*map(label_words, catalogue.attributes.values()))

    def names_goods(self, word: str) -> bool:
        return any(sense.is_goods for sense in self.senses.get(singular(word), {}).values())

    def _add_values(self, attribute: Attribute, values: list[str]) -> None:
        if len(values) > _MOST_VALUES:
            return
        holders: dict[str, dict[str, Fit]] = defaultdict(dict)
        for value in values:
            holders[key_of(value)][value] = Fit.WHOLE
            self.words.update(token.text for token in tokens_of(value))
            if attribute.role is Role.SIZE and (sized := _ON_A_SCALE.fullmatch(value)):
                holders[key_of(sized[1] or sized[2])][value] = Fit.WHOLE
            # "Large" is one size, and not a part of "X-Large".
            if len(values) <= _MOST_VALUES_IN_PARTS and not (attribute.order and attribute.role is Role.SIZE):
                for key, fit in _parts(value, attribute.role in KINDS_OF_GOODS):
                    holders[key][value] = max(fit, holders[key].get(value, fit))
        for key, fits in holders.items():
            best = max(fits.values())
            # "Laptops" does not cover "Laptop Bags", nor size "8" "8 Wide".
            least = Fit.PART
            if attribute.role in KINDS_OF_GOODS or key.isdecimal() or len(key) == 1:
                least = min(best, Fit.HEAD)
            if key:
                covered = tuple(value for value, fit in fits.items() if fit >= least)
                self.senses[key][attribute.key] = Sense(attribute, covered, best)

    def _add_unnamed_goods(self, catalogue: Catalogue) -> None:
        for word, telltale in GOODS.telltales.items():
            is_named = any(
                self.names_goods(key_of(synonym)) for synonym in _SAME_GOODS.get(key_of(word), [word])
            )
            if not is_named and (categories := categories_like(catalogue, telltale)):
                sense = Sense(catalogue.attributes[CATEGORY.key], categories, Fit.WHOLE)
                self.senses.setdefault(key_of(word), {})[CATEGORY.key] = sense

    def _add_synonyms(self) -> None:
        for group in (*GOODS.same_goods, *GOODS.same_values):
            keys = [key_of(phrase) for phrase in group]
            shared = self._united(keys)
            for key in keys if shared else ():
                own = self.senses.get(key, {})
                # A shop that has both "Purses" and "Handbags" means different things by them.
                exact = {
                    name: sense for name, sense in own.items() if sense.is_goods and sense.fit is Fit.WHOLE
                }
                self.senses[key] = shared | exact
        for word, others in GOODS.stand_ins.items():
            if shared := self._united([key_of(other) for other in others]):
                self.senses[key_of(word)] = shared | self.senses.get(key_of(word), {})

    def _add_broader_goods(self, catalogue: Catalogue) -> None:
        for broad, words in GOODS.broader.items():
            for word in words if self.names_goods(broad) else ():
                if not any(len(catalogue.names.having(form)) for form in (word, singular(word))):
                    self.senses.setdefault(key_of(word), self.senses[key_of(broad)])

    def _united(self, keys: list[str]) -> dict[str, Sense]:
        united: dict[str, Sense] = {}
        for key in keys:
            for name, sense in self.senses.get(key, {}).items():
                united[name] = united.get(name, sense) | sense
        return united


def _parts(value: str, is_goods: bool) -> Iterator[tuple[str, Fit]]:
    for conjunct in _CONJUNCTS.split(value):
        words = [token.text for token in tokens_of(conjunct) if not token.is_sign]
        yield key_of_words(words), Fit.WHOLE
        # "Men's Pants" are men's trousers too.
        for synonym in _SAME_GOODS.get(key_of_words(words[-1:]), ()) if is_goods and len(words) > 1 else ():
            yield key_of_words([*words[:-1], *synonym.split()]), Fit.WHOLE
        for start in range(len(words)):
            if "not" in CUES.get(words[start - 1], ()) and start:
                continue
            for end in range(start + 1, min(start + _LONGEST_PART, len(words)) + 1):
                if not any(
                    len(word) > 1 and "glue" in CUES.get(word, ()) for word in (words[start], words[end - 1])
                ):
                    yield key_of_words(words[start:end]), Fit.HEAD if end == len(words) else Fit.PART


def _attribute_names(catalogue: Catalogue) -> dict[str, tuple[str, ...]]:
    """An attribute's own label comes first, then common names for its kind of fact, then its label's words."""
    attributes = [attribute for attribute in catalogue.attributes.values() if attribute != NAME]
    named = [(name, attribute.key) for attribute in attributes for name in (attribute.label, attribute.key)]
    # A unit such as "place settings" belongs to one attribute, and so names it.
    named += [(each.unit, each.key) for each in attributes if each.unit and not unit_named(each.unit)]
    for name, fact in FACTS.facts.items():
        named += [(phrase, key) for phrase in fact.names for key in attributes_of(catalogue, name)]
    for attribute in attributes:
        named += [(word, attribute.key) for word in sorted(label_words(attribute)) if word not in CUES]
        # "Full bodied", "mint flavoured".
        named += [(f"{stem}ed", attribute.key) for stem in stems_before_endings(attribute.key)]
    keys: dict[str, dict[str, None]] = defaultdict(dict)
    for phrase, key in named:
        keys[key_of(phrase)][key] = None
    return {phrase: tuple(found) for phrase, found in keys.items() if phrase and not phrase.isdecimal()}
