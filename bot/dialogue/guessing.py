"""The shop's own word for one that it lacks: "Dessert" for "pudding". A guess is offered, and never applied."""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from bot.catalog.catalogue import Catalogue
from bot.catalog.model import CATEGORY, NAME, Attribute, Kind, Role
from bot.catalog.wish import Wish
from bot.consult.consultation import Consultation
from bot.language import Understanding
from bot.language.lexicon import GOODS
from bot.language.passes.names import as_catalogued
from bot.language.scope import scope_of
from bot.language.texts import stems_of
from bot.language.vocabulary import KINDS_OF_GOODS, Vocabulary

# The key in a parsed message under which the actions find the guess.
GUESS = "guess"
# Gives a text's meaning, as a row of length 1.
MeaningOf = Callable[[str], NDArray[np.float32]]

_LEAST_LIKENESS = 0.55
# Each value is encoded once in a process, which takes a millisecond or a few.
_MOST_VALUES = 150
_MOST_CHOICES = 60
_MOST_PHRASES = 3
_SHORTEST = 3
# To the encoder, any colour, size or maker is like any other.
_ALL_ALIKE = (Role.COLOUR, Role.SIZE, Role.BRAND)


def guess(
    catalogue: Catalogue, heard: Understanding, consultation: Consultation, meaning_of: MeaningOf
) -> Wish | None:
    """The value nearest in meaning to what could not be matched, if one is near."""
    phrases = (heard.unsold or heard.unmatched)[:_MOST_PHRASES]
    if not phrases or heard.products:
        return None
    in_force = (*heard.wishes, *consultation.wishes)
    goods = next((wish.any_of for wish in in_force if wish.attribute == CATEGORY.key), ())
    values = (
        (words, Wish(attribute.key, any_of=(value,), firm=True))
        for attribute in catalogue.attributes.values()
        if attribute.role in KINDS_OF_GOODS or not heard.unsold
        for words, value in _values(catalogue, attribute)
        if all(wish.attribute != attribute.key for wish in heard.wishes)
    )
    scope = scope_of(catalogue, tuple(map(str, goods)))
    stocked = (pair for pair in values if pair[1].attribute == CATEGORY.key or scope.count(pair[1]))
    named = catalogue.derived(_goods_in_names) if heard.unsold else []
    if not (choices := [*islice(stocked, _MOST_VALUES), *named]):
        return None
    meanings = np.array([meaning_of(words) for words, _ in choices])
    likeness = (meanings @ np.array([meaning_of(phrase) for phrase in phrases]).T).max(axis=1)
    nearest = choices[likeness.argmax()][1]
    return nearest if likeness.max() >= _LEAST_LIKENESS and nearest not in in_force else None


def _goods_in_names(catalogue: Catalogue) -> list[tuple[str, Wish]]:
    """A shop with no category for its caps still has something like a hat."""
    vocabulary = catalogue.derived(Vocabulary)
    named = (
        (word, as_catalogued(catalogue, stems_of(word)))
        for word in GOODS.goods
        if not vocabulary.names_goods(word)
    )
    return [(word, Wish(NAME.key, any_of=phrases, firm=True)) for word, phrases in named if phrases]


def _values(catalogue: Catalogue, attribute: Attribute) -> Iterator[tuple[str, str | bool]]:
    if attribute.kind is Kind.FLAG:
        yield attribute.label, True
    elif attribute.kind in (Kind.CHOICE, Kind.LIST) and attribute.role not in _ALL_ALIKE:
        values = catalogue.column(attribute.key).codes_with
        if 1 < len(values) <= (_MOST_VALUES if attribute is CATEGORY else _MOST_CHOICES):
            yield from ((str(value), str(value)) for value in values if len(str(value)) >= _SHORTEST)
