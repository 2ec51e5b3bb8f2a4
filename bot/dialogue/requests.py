"""Tells apart the requests in one message: "a TV under 500, and do you deliver?", "add it and check out"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.dialogue.routing import SURE

# The key in a message's metadata which says that it is not the last part of what was typed.
MORE_FOLLOWS = "more_follows"

_MOST_CLAUSES = 4
_OPENING = (
    r"(?:do|does|can|could|is|are|will|how|what|what'?s|when|where|which) \w"
    r"|check ?out\b|(?:go|take me|proceed) to\b|(?:let me )?pay\b|show (?:me )?(?:my|the) (?:cart|basket)"
    r"|(?:add|remove|delete) \w"
)
_BREAK = re.compile(
    rf"(?<=[a-z]{{2}}[.!;]) |(?<=\?) |(?:,? (?:and|also|then|plus|btw),?|,)(?: (?:also|then))? (?={_OPENING})",
    re.IGNORECASE,
)
_ON_THE_SHOP = {
    "ask_shipping",
    "ask_returns",
    "ask_payment",
    "ask_warranty",
    "order_status",
    "ask_term",
    "ask_shop",
}
_ON_PRODUCTS = {"ask_fact", "add_to_cart", "remove_from_cart", "change_quantity", "show_cart", "checkout"}
_WISHING = {"inform", "refine", "ask_best", "ask_popular", "ask_newest"}


@dataclass(frozen=True)
class Clause:
    text: str
    intent: str
    confidence: float
    has_wishes: bool


def clauses_of(text: str) -> list[str]:
    clauses = [clause for clause in _BREAK.split(text) if clause.strip()]
    return clauses if len(clauses) <= _MOST_CLAUSES else [text]


def requests_in(clauses: Sequence[Clause]) -> list[str]:
    """The texts to answer in turn, or none if the message is better taken whole. Wishes go last, as one."""
    wishes = [clause.text for clause in clauses if clause.intent in _WISHING and clause.has_wishes]
    known = _ON_THE_SHOP if wishes else _ON_THE_SHOP | _ON_PRODUCTS
    others = [clause for clause in clauses if clause.intent in known and clause.confidence >= SURE]
    # One answer on returns does for two sentences about them.
    texts = {clause.text if clause.intent in _ON_PRODUCTS else clause.intent: clause.text for clause in others}
    polite = sum(clause.intent in ("greet", "thank") for clause in clauses)
    requests = [*texts.values(), *([", ".join(wishes)] if wishes else [])]
    is_all_understood = len(wishes) + len(others) + polite == len(clauses)
    return requests if is_all_understood and len(requests) > 1 else []
