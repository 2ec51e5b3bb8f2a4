"""What a product's own text says about words that match no attribute."""

import re
import textwrap
from collections.abc import Iterable

from bot.catalog.catalogue import Catalogue
from bot.catalog.model import Product
from bot.language.texts import prose_of, stems_of

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_LONGEST_QUOTE = 240


def mention_in(catalogue: Catalogue, product: Product, phrases: Iterable[str]) -> str | None:
    """The first sentence, or else the name, that holds all the words of one of the phrases."""
    wanted = [set(stems) for phrase in phrases if (stems := stems_of(phrase))]
    for sentence in (*_SENTENCE_END.split(prose_of(catalogue, product)), product.name):
        if any(words <= set(stems_of(sentence)) for words in wanted):
            return textwrap.shorten(sentence, _LONGEST_QUOTE, placeholder="…")
    return None
