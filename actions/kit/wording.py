"""Fills in the responses of domain.yml.

Rasa's own generator can only send a response as a whole message, and gives up on a value such as
"Cable 10[m]". Cards and buttons are made of responses too, so they are filled in here, by the same rules.
"""

import random
import re
from collections.abc import Mapping
from typing import Any

from bot.dialogue.responses import default_responses
from bot.reply import Option

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Wording:
    def __init__(self, responses: Mapping[str, Any], slots: Mapping[str, Any], channel: str | None) -> None:
        self._responses = responses
        self._slots = slots
        self._channel = channel

    def __call__(self, response: str, /, **values: Any) -> str:
        return self.with_buttons(response, **values)[0]

    def with_buttons(self, response: str, /, **values: Any) -> tuple[str, list[Option]]:
        variation = self._variation(response)
        buttons = [
            Option(title=self._filled(button["title"], values), payload=button["payload"])
            for button in variation.get("buttons", ())
        ]
        return self._filled(variation.get("text", ""), values), buttons

    def first_of(self, *responses: str) -> str:
        """The first of these names that domain.yml has, or else the last."""
        return next((name for name in responses if name in self._responses), responses[-1])

    def listed(self, items: list[str], joiner: str = "utter_list_and", most: int = 8) -> str:
        if len(items) > most:
            return self("utter_list_more", items=", ".join(items[:most]), count=len(items) - most)
        return self(joiner, items=", ".join(items[:-1]), last=items[-1]) if len(items) > 1 else "".join(items)

    def _variation(self, response: str) -> Mapping[str, Any]:
        variations = self._responses.get(response) or default_responses()[response]
        if len(variations) == 1:
            return variations[0]
        fitting = [variation for variation in variations if self._fits(variation)] or variations
        closest = max(map(_closeness, fitting))
        return random.choice([variation for variation in fitting if _closeness(variation) == closest])

    def _fits(self, variation: Mapping[str, Any]) -> bool:
        return variation.get("channel") in (None, self._channel) and all(
            self._slots.get(condition["name"]) == condition["value"]
            for condition in variation.get("condition", ())
        )

    def _filled(self, text: str, values: Mapping[str, Any]) -> str:
        return _PLACEHOLDER.sub(lambda name: str(values.get(name[1], self._slots.get(name[1], name[0]))), text)


def _closeness(variation: Mapping[str, Any]) -> tuple[bool, bool]:
    return "channel" in variation, "condition" in variation
