"""What the clerk has just asked, so that a typed answer can do what a button would."""

import json
from dataclasses import dataclass, field
from typing import Any, Literal

from bot.reply import Message


def payload(intent: str, **entities: Any) -> str:
    """What a button sends, in Rasa's own notation."""
    given = {name: value for name, value in entities.items() if value not in (None, [], "")}
    return f"/{intent}{json.dumps(given, separators=(',', ':'))}" if given else f"/{intent}"


@dataclass(frozen=True)
class Prompt:
    """Kept in a slot."""

    # The payloads that a button's title, a yes and a no stand for.
    by_title: dict[str, str] = field(default_factory=dict)
    yes: str | None = None
    no: str | None = None
    # The payload for "add it", where a variant has been spoken of.
    offer: str | None = None
    # The payload for an answer in the shopper's own words, and what such an answer must give.
    other: str | None = None
    wants: Literal["anything", "contact", "product", "quantity", "variant"] = "anything"
    # The attribute by which a variant is being chosen.
    asked: str | None = None
    # All the attributes by which that product's variants differ.
    choices: list[str] = field(default_factory=list)
    # The ids of the products just compared, which "both" and "the lighter one" then mean.
    compared: list[str] = field(default_factory=list)
    # The keys of the facts just told, which "and the second?" asks for again.
    facts: list[str] = field(default_factory=list)
    # The message to say again after an aside.
    repeat: Message | None = None
