"""Cuts text into words, numbers and signs. Messages and catalogue values are cut alike."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from bot.catalog.units import unit_named
from bot.catalog.words import words_of
from bot.language.lexicon import CURRENCIES, GRAMMAR, MULTIPLIERS, REWORDINGS, UNITS

_TOKEN = re.compile(
    r"""(?P<address>(?:https?://|www\.)\S+|(?<![\w.+-])[\w.+-]{1,64}@[\w.-]+)
    |(?P<ordinal_or_ratio>\d{1,2}(?:st|nd|rd|th|:[1-9]|:10)\b)
    |(?P<number>\d+(?:[.,]\d+|[ ]000\b)*)(?P<suffix>[^\W\d_][^\W_]*)?
    |(?P<word>(?:rs|inr|usd|eur|gbp|under|below|over|around|upto)(?=\d)|[^\W\d_][^\W_]*(?:\.\d+)?)(?:'(?P<clitic>t|s|m|d|ll|re|ve)\b)?
    |(?P<dash>-(?=\s?[$€£₹¥]?\d))
    |(?P<sign>[$€£₹¥₦₩"%+<>≤≥~#&/×,.;:!?()\n])""",
    re.VERBOSE | re.IGNORECASE,
)
_PLAIN_SIGNS = str.maketrans("’‘`´“”″–—−，。！？", "''''\"\"\"---,.!?")
_AFTER_NUMBERS = {*MULTIPLIERS, *CURRENCIES, *UNITS, "ish", "am", "pm", "yo", "star", "stars", "pcs", "max"}
_CLITICS = {"m": ["am"], "d": ["would"], "ll": ["will"], "re": ["are"], "ve": [], "s": []}
_SEPARATE = frozenset(GRAMMAR.never_joined)
_PLURAL = re.compile(r"(?<=\w\w)(?:ies?|(?<=ss)es|(?<=[cs]h)es|(?<=x)es|(?<!s)s)$")


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    # Where it stands in the text.
    start: int
    end: int

    @property
    def is_sign(self) -> bool:
        return not self.text[0].isalnum()


def tokens_of(text: str) -> list[Token]:
    tokens = []
    for match in _TOKEN.finditer(text.translate(_PLAIN_SIGNS).replace("''", '" ')):
        if suffix := (match["suffix"] or "").lower():
            # "16GB" is an amount, and "10R" a model.
            if unit_named(suffix) or suffix in _AFTER_NUMBERS:
                cut = match.end("number")
                tokens += [Token(match["number"], match.start(), cut), Token(suffix, cut, match.end())]
                continue
            words = [match[0].lower()]
        elif match["word"]:
            word, clitic = "".join(words_of(match["word"])), (match["clitic"] or "").lower()
            if clitic == "t":
                word += clitic
            added = ["is"] if clitic == "s" and word in ("what", "he", "she") else _CLITICS.get(clitic, [])
            words = [*REWORDINGS.get(word, [word]), *added]
        elif match["address"]:
            words = ["."]
        else:
            words = REWORDINGS.get(match[0]) or [match[0].lower().replace("\n", ".").replace(" ", ",")]
        tokens += [Token(word, match.start(), match.end()) for word in words if word]
    return tokens


def joined(key: str, word: str) -> str:
    """`key` with one more word. Without spaces and signs, "USB-C", "usb c" and "usbc" are one phrase."""
    if not word[0].isalnum():
        return key
    if word in _SEPARATE:
        return f"{key} {word} "
    return f"{key} {word}" if key[-1:].isdigit() and word[0].isdigit() else key + word


def singular(key: str) -> str:
    if not key.endswith(("s", "ie")):
        return key
    return _PLURAL.sub(lambda ending: "y" if ending[0].startswith("ie") else "", key)


def key_of_words(words: Iterable[str]) -> str:
    key = ""
    for word in words:
        key = joined(key, word)
    return singular(key)


def key_of(phrase: str) -> str:
    """What a phrase is looked up by, whatever its case, spacing and number."""
    return key_of_words(token.text for token in tokens_of(phrase))
