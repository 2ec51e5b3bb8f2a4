"""Mends typos, and leaves ordinary English words alone."""

from collections import defaultdict
from functools import lru_cache

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from bot.catalog.catalogue import Catalogue
from bot.catalog.units import unit_named
from bot.language.lexicon import ADJECTIVES, CUES, CURRENCIES, FACTS, GOODS, MULTIPLIERS, UNITS, english_words
from bot.language.texts import descriptions_of, names_of, stem_of
from bot.language.tokens import key_of, singular
from bot.language.vocabulary import Vocabulary

_SHORTEST = 4
_TWO_SLIPS_FROM = 8
_LONGEST = 20
_PHRASES = (
    *CUES,
    *CURRENCIES,
    *MULTIPLIERS,
    *UNITS,
    *GOODS.goods,
    *GOODS.brands,
    *GOODS.colours,
    *GOODS.stand_ins,
    *(phrase for group in (*GOODS.same_goods, *GOODS.same_values) for phrase in group),
    *(phrase for fact in FACTS.facts.values() for phrase in fact.names),
)


class Speller:
    def __init__(self, catalogue: Catalogue) -> None:
        self._vocabulary = catalogue.derived(Vocabulary)
        self._names = catalogue.derived(names_of).spellings
        self._described = catalogue.derived(descriptions_of).spellings
        self._keys = {key_of(phrase) for phrase in _PHRASES}
        general = {word for phrase in _PHRASES for word in phrase.split()}
        general |= {word for word in ADJECTIVES if word in english_words()}
        # Between equally near words, a value of the catalogue wins, then a word of English, then a name.
        self._rank = dict.fromkeys(catalogue.names.positions, 2) | dict.fromkeys(general, 1)
        self._rank |= dict.fromkeys(
            self._vocabulary.words | {singular(word) for word in self._vocabulary.words}, 0
        )
        # People seldom miss the first letter, and trusting it keeps the search small.
        self._shelves = defaultdict(list)
        for word, rank in self._rank.items():
            # Names hold so many short English words that any typo is near one.
            is_chance = rank == 2 and len(word) < _SHORTEST + 2 and word in english_words()
            if word.isalpha() and len(word) >= _SHORTEST and not is_chance:
                self._shelves[word[0], len(word)].append(word)
        self.mended = lru_cache(maxsize=4096)(self._mended)

    def _mended(self, word: str, needs: frozenset[str]) -> str:
        """`needs` holds the words of the trainer's phrases."""
        if word.endswith("in") and word not in self._rank and (f"{word}g" in needs or f"{word}g" in self._rank):
            return f"{word}g"
        if not (word.isalpha() and _SHORTEST <= len(word) <= _LONGEST) or word in needs or self._is_known(word):
            return word
        slips = 1 if len(word) < _TWO_SLIPS_FROM else 2
        lengths = range(len(word) - slips, len(word) + slips + 1)
        shelves = [self._shelves.get((word[0], length), ()) for length in lengths]
        near = [
            (distance, self._rank.get(other, 1), -english_words().get(other, 0), other)
            for shelf in (
                *shelves,
                [other for other in needs if other[0] == word[0] and len(other) > _SHORTEST],
            )
            for other, distance, _ in extract(word, shelf, scorer=OSA.distance, score_cutoff=slips)
        ]
        # "Scandi" is short for the one value that starts so, unless it is a slip for another.
        longer = {singular(other) for other in self._vocabulary.words if other.startswith(word)}
        if len(longer) == 1 and len(word) > _SHORTEST and not any(rank == 0 for _, rank, *_ in near):
            return longer.pop()
        return min(near)[-1] if near else word

    def _is_known(self, word: str) -> bool:
        key, stem = singular(word), stem_of(word)
        tables = (self._keys, self._vocabulary.senses, self._vocabulary.attributes)
        return (
            word in english_words()
            or word in self._rank
            or any(key in table for table in tables)
            or stem in self._names
            or stem in self._described
            or unit_named(word) is not None
        )
