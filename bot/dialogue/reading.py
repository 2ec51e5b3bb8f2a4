"""Reads a typed message in the light of the conversation's slots."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any

from bot.catalog.catalogue import Catalogue
from bot.catalog.model import Kind
from bot.consult.consultation import Consultation
from bot.dialogue.prompts import Prompt
from bot.language import Context, Needs, Understanding, load_needs, understand
from bot.language.facts import attributes_of
from bot.shop import Shop

# Intents that ask for an order of products, in words that the reader may not know, and the fact behind each.
RANKED_BY = {"ask_popular": "popularity", "ask_newest": "release date"}


def read_message(shop: Shop, catalogue: Catalogue, text: str, slots: Mapping[str, Any]) -> Understanding:
    consultation = Consultation.from_json(slots.get("consultation"))
    prompt = Prompt(**slots.get("prompt") or {})
    aside = prompt.asked
    context = Context(
        category=consultation.category,
        asked=aside or consultation.asked,
        options=() if aside else consultation.options,
        shown=consultation.shown,
        focus=slots.get("focus"),
        cart=tuple(line["id"] for line in (slots.get("status") or {}).get("cart", ())),
        wishes=consultation.wishes,
        needs=consultation.needs,
        compared=tuple(prompt.compared),
    )
    return catalogue.derived(_reader)(text, load_needs(shop), context)


def in_light_of(intent: str | None, heard: Understanding, catalogue: Catalogue) -> Understanding:
    """The classifier knows "what's flying off the shelves?" for what it is, where the reader sees shelves."""
    fact = RANKED_BY.get(intent or "")
    if not fact or heard.order or heard.missing_attribute == fact:
        return heard
    keys = [
        key
        for key in attributes_of(catalogue, fact)
        if catalogue.attributes[key].kind in (Kind.NUMBER, Kind.FLAG)
    ]
    order, missing = ((keys[0], True), None) if keys else (None, fact)
    return Understanding(wishes=heard.wishes, order=order, missing_attribute=missing)


def _reader(catalogue: Catalogue) -> Callable[[str, Needs, Context], Understanding]:
    # The NLU pipeline reads a message to choose its intent, and the action then reads the same one.
    return lru_cache(maxsize=32)(partial(understand, catalogue))
