"""Groups a message's words into terms, each with every meaning that it could have."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from bot.catalog.catalogue import Catalogue
from bot.catalog.model import Kind
from bot.catalog.units import convert
from bot.language.lexicon import (
    ADJECTIVES,
    COUNTS,
    CUES,
    FACTS,
    GOODS,
    GRAMMAR,
    ORDINALS,
    Adjective,
    english_words,
)
from bot.language.needs import Needs
from bot.language.numbers import Amount, amount_at
from bot.language.spelling import Speller
from bot.language.texts import stems_of
from bot.language.titles import Titles
from bot.language.tokens import Token, joined, key_of, singular, tokens_of
from bot.language.vocabulary import LONGEST_PHRASE, Fit, Sense, Vocabulary

_FACT_NAMED = {key_of(phrase): name for name, fact in reversed(FACTS.facts.items()) for phrase in fact.names}
_FACT_NAMED |= {word: fact for word, fact in FACTS.opposites.items() if fact in FACTS.facts}
_KNOWN = {
    key_of(phrase): kind
    for kind, phrases in (
        ("colour", GOODS.colours),
        ("brand", GOODS.brands),
        ("goods", GOODS.goods),
        *(("goods", group) for group in GOODS.same_goods),
    )
    for phrase in phrases
}
_PLAIN_PHRASES = {*CUES, *COUNTS, *ADJECTIVES}
# The longest message, if it is prose, has fewer.
_MOST_TERMS = 450
_BREAKS = frozenset(".,;:!?()")


@dataclass(eq=False)
class Term:
    words: tuple[str, ...] = ()
    # Where it stands in the text, and among the message's terms.
    start: int = 0
    end: int = 0
    place: int = -1
    cues: frozenset[str] = frozenset()
    senses: list[Sense] = field(default_factory=list)
    attributes: tuple[str, ...] = ()
    fact: str | None = None
    need: str | None = None
    amount: Amount | None = None
    # "goods", "brand" or "colour", for what English knows as one, whether or not this shop has it.
    known_as: str | None = None
    # The positions of the products whose whole name this is.
    titled: Sequence[int] = ()
    is_mended: bool = False
    negated: bool = False
    used: bool = False

    @cached_property
    def phrase(self) -> str:
        return " ".join(self.words)

    @cached_property
    def stems(self) -> tuple[str, ...]:
        return stems_of(self.phrase)

    @property
    def adjective(self) -> Adjective | None:
        return ADJECTIVES.get(self.phrase)

    @property
    def ordinal(self) -> int | None:
        return ORDINALS.get(self.phrase)

    @property
    def small_count(self) -> int | None:
        """A whole number without unit, as for a quantity or a place in a list."""
        amount = self.amount
        if amount and amount.is_bare and amount.value.is_integer() and amount.value < 1000:
            return int(amount.value)
        return None

    @property
    def is_grammar(self) -> bool:
        return bool(self.cues - {"suffix"} or self.adjective or self.ordinal is not None)

    @property
    def is_ordinary(self) -> bool:
        """Plain English or a guess at a typo, which may be here for another reason than to name a product."""
        return self.is_mended or all(
            word in english_words() or word in CUES or word.isdecimal() or len(word) == 1 for word in self.words
        )

    @property
    def is_goods(self) -> bool:
        return any(sense.is_goods for sense in self.senses)

    @property
    def has_meaning(self) -> bool:
        return bool(self.senses or self.attributes or self.fact or self.need or self.amount or self.titled)

    def is_(self, *cues: str) -> bool:
        return not self.cues.isdisjoint(cues)


def terms_of(catalogue: Catalogue, text: str, needs: Needs) -> list[Term]:
    mended = catalogue.derived(Speller).mended
    tokens = [part for token in tokens_of(text) for part in _unglued(catalogue, token)]
    words = [mended(token.text, needs.words) for token in tokens]
    terms: list[Term] = []
    start = 0
    while start < len(words) and len(terms) < _MOST_TERMS:
        term = _term_at(catalogue, needs, tokens, words, start)
        end = start + len(term.words)
        term.start, term.end, term.place = tokens[start].start, tokens[end - 1].end, len(terms)
        term.is_mended = term.words != tuple(token.text for token in tokens[start:end])
        terms.append(term)
        start = end
    return terms


def known_as(phrase: str) -> str | None:
    return _KNOWN.get(key_of(phrase))


def _unglued(catalogue: Catalogue, token: Token) -> list[Token]:
    """ "SPF50" is a measure and its figure, where the shop has that measure."""
    name, vocabulary = token.text.rstrip("0123456789"), catalogue.derived(Vocabulary)
    attribute = catalogue.attributes.get(name)
    if (
        name == token.text
        or not attribute
        or attribute.kind is not Kind.NUMBER
        or token.text in vocabulary.senses
    ):
        return [token]
    cut = token.start + len(name)
    return [Token(name, token.start, cut), Token(token.text[len(name) :], cut, token.end)]


def _term_at(catalogue: Catalogue, needs: Needs, tokens: list[Token], words: list[str], start: int) -> Term:
    """The longest term that starts here."""
    if title := catalogue.derived(Titles).at(words, start):
        return Term(tuple(words[start : title[0]]), titled=title[1])
    vocabulary = catalogue.derived(Vocabulary)
    amount, amount_end = _amount(tokens, words, start, vocabulary)
    tables = (vocabulary.attributes, needs.named, _FACT_NAMED, _KNOWN)
    end, key = start + 1, ""
    for span_end, span_key, phrase in _spans(words, start):
        # In "Dell and under 500", "and under" is not the end of "500 and under".
        if phrase.startswith(("and ", "or ")) and span_end < len(words) and amount_at(words, span_end):
            continue
        is_value = span_key in vocabulary.senses and not (
            # A "black dress" is black and a dress, and no part of the tag "Little Black Dress".
            span_end > start + 1
            and all(map(_is_loose, vocabulary.senses[span_key].values()))
            and vocabulary.names_goods(words[span_end - 1])
        )
        if is_value or span_end == amount_end or phrase in _PLAIN_PHRASES or any(span_key in t for t in tables):
            end, key = span_end, span_key
    senses = list(vocabulary.senses.get(key, {}).values())
    # "256GB" is a size to compare, even where some longer value starts with it.
    if amount and (end <= amount_end or (_only_parts(senses) and _is_measure(catalogue, amount))):
        if end != amount_end:
            end, key, senses = amount_end, "", []
    else:
        amount = None
    phrase = " ".join(words[start:end])
    return Term(
        tuple(words[start:end]),
        cues=CUES.get(phrase, frozenset()),
        senses=senses,
        attributes=vocabulary.attributes.get(key, ()),
        fact=_FACT_NAMED.get(key),
        need=needs.named.get(key),
        amount=Amount(float(COUNTS[phrase])) if phrase in COUNTS else amount,
        known_as=_KNOWN.get(key),
    )


def _spans(words: list[str], start: int) -> Iterator[tuple[int, str, str]]:
    """The end, key and plain phrase of each run of words from here."""
    key = phrase = ""
    for end, word in enumerate(words[start : start + LONGEST_PHRASE], start + 1):
        if phrase and word in _BREAKS:
            return
        key, phrase = joined(key, word), f"{phrase} {word}" if phrase else word
        is_whole = word[0].isalnum() and words[start][0].isalnum()
        yield end, singular(key) if is_whole else "", phrase


def _amount(
    tokens: list[Token], words: list[str], start: int, vocabulary: Vocabulary
) -> tuple[Amount | None, int]:
    amount, end = amount_at(words, start) or (None, 0)
    if amount and words[end - 1] == "in" and tokens[end - 2].end != tokens[end - 1].start and end < len(words):
        # "55 in" is inches, but not in "2 in black" or "500 in total".
        after = words[end]
        if after[0].isalnum() and not (vocabulary.names_goods(after) or after in GRAMMAR.after_inches):
            return Amount(amount.value), end - 1
    return amount, end


def _is_measure(catalogue: Catalogue, amount: Amount) -> bool:
    return amount.unit is not None and any(
        attribute.kind is Kind.NUMBER and attribute.unit and convert(1, amount.unit, attribute.unit) is not None
        for attribute in catalogue.attributes.values()
    )


def _is_loose(sense: Sense) -> bool:
    return not sense.is_goods and (sense.fit < Fit.WHOLE or sense.attribute.key == "tags")


def _only_parts(senses: list[Sense]) -> bool:
    return bool(senses) and all(sense.fit < Fit.WHOLE and not sense.is_goods for sense in senses)
