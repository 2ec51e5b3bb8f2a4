"""Finds products by the words of their names and descriptions, singular or plural."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from bot.catalog.catalogue import Catalogue
from bot.catalog.column import Positions
from bot.catalog.model import Kind, Product
from bot.catalog.words import WordIndex, words_of
from bot.language.lexicon import REWORDINGS
from bot.language.tokens import singular

# What a product is for is said early, and the rest would only grow the index.
_DESCRIPTION_READ = 800
_LONGEST_FACT = 200
_NOWHERE: Positions = np.array([], dtype=np.intp)


def stem_of(word: str) -> str:
    return singular(REWORDINGS.get(word, [word])[0])


def stems_of(text: str) -> tuple[str, ...]:
    return tuple(map(stem_of, words_of(text)))


class Texts:
    def __init__(self, index: WordIndex) -> None:
        self._index = index
        self.spellings: dict[str, list[str]] = defaultdict(list)
        for word in index.positions:
            self.spellings[stem_of(word)].append(word)
        self.spellings = dict(self.spellings)
        self.having = lru_cache(maxsize=1024)(self._having)

    def _having(self, stems: Sequence[str]) -> Positions:
        """The positions of the products whose text has every one of these words."""
        if len(stems) > 1:
            fewer, more = sorted((self.having(stems[:-1]), self.having(stems[-1:])), key=len)
            return fewer[more.take(np.searchsorted(more, fewer), mode="clip") == fewer] if len(fewer) else fewer
        lists = [self._index.positions[word] for stem in stems for word in self.spellings.get(stem, ())]
        return _united(lists)


def _united(lists: Iterable[list[int]]) -> Positions:
    found = _NOWHERE
    for positions in lists:
        found = np.union1d(found, positions) if len(found) else np.array(positions, dtype=np.intp)
    return found


def names_of(catalogue: Catalogue) -> Texts:
    return Texts(catalogue.names)


def descriptions_of(catalogue: Catalogue) -> Texts:
    return Texts(WordIndex(prose_of(catalogue, product)[:_DESCRIPTION_READ] for product in catalogue.products))


def prose_of(catalogue: Catalogue, product: Product) -> str:
    """Its short free-text facts, such as ingredients, and then its description, a line each."""
    facts = (
        value
        for key in catalogue.derived(_text_keys)
        if isinstance(value := product.attributes.get(key), str) and len(value) <= _LONGEST_FACT
    )
    return "\n".join([*(fact for fact in facts if "://" not in fact), product.description or ""])


def _text_keys(catalogue: Catalogue) -> list[str]:
    return [key for key, attribute in catalogue.attributes.items() if attribute.kind is Kind.TEXT]
