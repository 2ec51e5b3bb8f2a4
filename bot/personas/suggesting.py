"""`salesclerk suggest persona`."""

from typing import Any

from bot.errors import ShopError
from bot.personas.classifier import live_classifier
from bot.personas.styles import load_personas
from bot.shop import Shop


def suggest_persona(shop: Shop, request: dict[str, Any]) -> dict[str, Any]:
    """`ignored` lists the keys that gave no evidence, so that a misspelt one does not pass unseen."""
    for name, given in request.items():
        if any(isinstance(item, dict | list) for item in (given if isinstance(given, list) else [given])):
            raise ShopError(f'"{name}" must be a number, a text or a list of texts.')
    personas = load_personas(shop)
    classifier = live_classifier(shop, personas)
    known = classifier.known(personas.lines, request)
    shares = classifier.shares_of(personas.lines, request)
    memberships = {name: shares.get(name, 0.0) for name in personas.styles}
    answer = {"persona": max(memberships, key=memberships.__getitem__), "memberships": memberships}
    ignored = [name for name in request if name not in known]
    return {**answer, "ignored": ignored} if ignored else answer
