"""Takes passwords and payment cards out of what a shopper typed, before anything reads or stores it."""

import re
from collections.abc import Callable

from bot.catalog.words import word_counts

CARD, PASSWORD = "[card hidden]", "[password hidden]"

_CARD_WORDS = re.compile(r"\b(?:card|cc|visa|master ?card|amex|maestro|debit|cvv|cvc)\b", re.IGNORECASE)
_CARD_SHAPES = r"\d{13,19}|\d{4}(?:[ .-]{1,3}\d{4}){3}|\d{4}[ .-]\d{6}[ .-]\d{4,5}"
_AS_ON_A_CARD = re.compile(rf"(?<![\d+])(?=({_CARD_SHAPES})(?!\d))")
_ANY_LONG_NUMBER = re.compile(r"(?<![\w+])\d(?:[ .-]?\d){14,18}(?!\d)")
# The issuers' first digits, with their lengths. None has 13 digits, as a barcode does.
_ISSUED = re.compile(r"(?:[456]\d|2[2-7]|35|8[12])\d{14}(?:\d{3})?|3[47]\d{13}|3[068]\d{12}")
_OTHER_NUMBER = re.compile(
    r"\b(?:order|tracking|parcel|invoice|barcode|ean|gtin|upc|isbn|sku|serial|imei|model|part|item|ref\w*)"
    r"(?:\W+(?:number|no|nr|id|code|is))*\W*$",
    re.IGNORECASE,
)
_AFTER_A_CARD = re.compile(
    rf"(?<={re.escape(CARD)})(?:\W{{1,3}}(?:exp\w*\W{{1,3}}(?:date\W{{1,3}})?)?\d{{2,4}}(?:[/-]\d{{2,4}})?\b)+",
    re.IGNORECASE,
)
_CARD_CODE = re.compile(
    r"(\b(?:cv[vc]2?|security code|(?:my|card) pin(?: number)?)(?: is)?\W{0,3})\d{3,4}\b", re.IGNORECASE
)

_NAMED = r"\b(?:pass ?(?:word|wrd|wort|code|phrase)|pas+wo?r?d|pwd?)\b"
_TOLD = re.compile(
    rf"{_NAMED}(?P<link>(?: (?:for|on|of|to) [^:=]{{1,40}}?)??(?: ?[:=]|'s| (?:is|was|to|as|should be)\b:?))? ?"
    r"(?P<rest>.+)",
    re.IGNORECASE,
)
_TOLD_AFTERWARDS = re.compile(rf"\S+(?= (?:is|was|as) (?:my|the) (?:new |old )?{_NAMED})", re.IGNORECASE)
_AFTER_A_LOGIN = re.compile(
    r"(?:[\w.+-]@[\w-]+\.[\w.-]*\w|\bpass\b|\b(?:log ?in|sign ?in|user ?name)\b\W+(?:is |as |with )?\w+ ?[/:])"
    r"[ ,/:;|-]+(?:and |with )?(\S{6,})$",
    re.IGNORECASE,
)
# Model numbers have dashes, dots and slashes, and never these.
_LONE_PASSWORD = re.compile(
    r"(?=.*[a-z]{2})(?=.*\d)(?![a-z]+[$#]\d+k?$)(?:[A-Za-z]\w*[!@#$%^&*]+\w[\w!@#$%^&*]*|[A-Z][a-z]{3,}\d+[!@#$*])"
)
# What shoppers say of a password, rather than as one.
_REMARKS = frozenset(
    "a an the my your it not no too so very now still being just also in on for to and or but that this what "  # noqa: SIM905
    "isn't doesn't won't isnt doesnt wont wrong incorrect invalid correct right lost forgotten expired "
    "rejected refused broken missing gone required needed safe secure stored saved changed reset weak locked "
    "blocked compromised stolen hacked leaked fine ok okay something log login sign get be please help".split()
)
_SHORTEST_PASSWORD = 8
_STOPS = ".,!?;:\"'()"


def without_secrets(text: str, follows_a_form: Callable[[], bool] = lambda: False) -> str:
    """Doing it twice changes nothing. `follows_a_form` says whether a login form has just been shown."""
    text = _without_cards(text)
    if PASSWORD in text:
        return text
    for told in filter(
        None, (_TOLD.match(text, at.start()) for at in re.finditer(_NAMED, text, re.IGNORECASE))
    ):
        if _opens_with_a_password(told["rest"], told["link"] or ""):
            # A password can have spaces, so nothing tells where it ends.
            return text[: told.start("rest")] + PASSWORD
    if (before := _TOLD_AFTERWARDS.search(text)) and not _is_a_word(before[0]):
        return text[: before.start()] + PASSWORD + text[before.end() :]
    if (after := _AFTER_A_LOGIN.search(text)) and _could_be_a_password(after[1]):
        return text[: after.start(1)] + PASSWORD
    is_lone = len(text) >= _SHORTEST_PASSWORD and " " not in text and _could_be_a_password(text)
    return PASSWORD if is_lone and (_LONE_PASSWORD.fullmatch(text) or follows_a_form()) else text


def _without_cards(text: str) -> str:
    spans = [found.span(1) for found in _AS_ON_A_CARD.finditer(text) if _is_a_card(text, *found.span(1))]
    if _CARD_WORDS.search(text):
        # A mistyped number gives nearly all of the real one away.
        spans += [
            found.span()
            for found in _ANY_LONG_NUMBER.finditer(text)
            if not _OTHER_NUMBER.search(text[: found.start()])
        ]
    kept, end = "", 0
    for start, stop in sorted(spans):
        kept += text[end:start] + CARD if start >= end else ""
        end = max(end, stop)
    return _CARD_CODE.sub(rf"\1{CARD}", _AFTER_A_CARD.sub("", kept + text[end:]))


def _is_a_card(text: str, start: int, end: int) -> bool:
    typed = text[start:end]
    digits = re.sub(r"\D", "", typed)
    if not _ISSUED.fullmatch(digits):
        return False
    is_labelled = bool(_OTHER_NUMBER.search(text[:start]))
    if typed != digits:
        # Four round numbers in a row are prices.
        return _passes_luhn(digits) or not (
            is_labelled or all(n.endswith("0") for n in re.findall(r"\d+", typed))
        )
    return _passes_luhn(digits) and not (is_labelled or text[start - 1 : start].isupper())


def _passes_luhn(digits: str) -> bool:
    return sum(sum(divmod(int(digit) * (1 + at % 2), 10)) for at, digit in enumerate(digits[::-1])) % 10 == 0


def _opens_with_a_password(rest: str, link: str) -> bool:
    first = rest.split()[0] if rest.strip() else ""
    bare = first.strip(_STOPS).lower()
    if not bare or bare in _REMARKS:
        return False
    return bool(link) or not _is_a_word(first)


def _is_a_word(typed: str) -> bool:
    return all(part in word_counts() or not part for part in re.split("['’/-]", typed.strip(_STOPS).lower()))


def _could_be_a_password(typed: str) -> bool:
    """An e-mail address or a phone number is left for the shop to answer to."""
    is_address = re.search(r"@[\w-]+\.\w|://", typed)
    return not is_address and bool(re.search(r"[^\W\d_]", typed)) and not _is_a_word(typed)
