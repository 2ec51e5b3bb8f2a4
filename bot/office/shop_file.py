"""Changes shop.yml for an owner. Only a valid file is saved."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from bot.catalog.loading import announce_change
from bot.errors import ShopError
from bot.settings import Settings
from bot.shop import Shop
from bot.teaching import sharing
from bot.yaml_files import edited, open_text, parse_yaml, save_text

NAME = sharing.SETTINGS

Keys = tuple[str, ...]


def opened(shop: Shop) -> tuple[Settings, str]:
    """The settings, and the revision that they were read at."""
    text, revision = open_text(shop.folder / NAME)
    return parse_yaml(text, NAME, Settings), revision


def save(shop: Shop, text: str, revision: str) -> None:
    settings = parse_yaml(text, NAME, Settings)
    before = None
    with suppress(ShopError):
        before = shop.settings
    with sharing.editing(shop):
        save_text(shop.folder / NAME, text, revision)
    if not before or (before.currency, before.catalogue) != (settings.currency, settings.catalogue):
        # The server then rebuilds the catalogue in a thread, and not in some shopper's turn.
        with shop.database.writing() as connection:
            announce_change(connection)


def change(shop: Shop, values: Mapping[Keys, Any], revision: str) -> None:
    """An empty value takes its key out, along with any section that this leaves empty."""

    def apply(document: Any) -> None:
        for keys, value in values.items():
            _put(document, keys, value)

    text, _ = open_text(shop.folder / NAME)
    parse_yaml(text, NAME, Settings)
    save(shop, edited(text, apply), revision)


def _put(mapping: Any, keys: Keys, value: Any) -> None:
    # A product's id may be written as a number.
    key = next((known for known in mapping if str(known) == keys[0]), keys[0])
    if len(keys) > 1:
        section = mapping.get(key) or {}
        _put(section, keys[1:], value)
        value = section
    if value in (None, "", [], {}):
        mapping.pop(key, None)
    elif value != (old.strip() if isinstance(old := mapping.get(key), str) else old):
        mapping[key] = value
