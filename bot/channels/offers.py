"""Remembers the options that were offered, to tell which of them a tap, a number or a name means."""

import re
from collections.abc import Sequence

from sqlalchemy import JSON, DateTime, bindparam, delete, insert, select, sql
from sqlalchemy.engine import Connection

from bot.channels.composer import Composer
from bot.dialogue.routing import title_key
from bot.reply import Message, Option
from bot.store.database import Database
from bot.store.tables import now
from bot.store.tables.channels import buttons, menus

_NUMBER = re.compile(r"(?:#|(?:option|number|no\.?) ?)?(\d+)(?:[.)]|\ufe0f?\u20e3)?", re.IGNORECASE)

# Both databases take this upsert, which SQLAlchemy has only in a different form for each.
_OFFER = sql.text(
    """INSERT INTO channel_buttons (handle, option, offered_at) VALUES (:handle, :option, :today)
    ON CONFLICT (handle) DO UPDATE SET offered_at = :today WHERE channel_buttons.offered_at < :today"""
).bindparams(bindparam("option", type_=JSON), bindparam("today", type_=DateTime))
_BUTTON = select(buttons.c.option).where(buttons.c.handle == bindparam("handle"))
_OF_CONVERSATION = menus.c.conversation_id == bindparam("conversation")
_MENU = select(menus.c.options).where(_OF_CONVERSATION)
_DROP_MENU = delete(menus).where(_OF_CONVERSATION)


def remember(connection: Connection, conversation_id: str, composer: Composer) -> None:
    if composer.menu or not _outlasts(_menu(connection, conversation_id), composer.messages):
        connection.execute(_DROP_MENU, {"conversation": conversation_id})
    if composer.menu:
        connection.execute(
            insert(menus), {"conversation_id": conversation_id, "options": composer.menu, "offered_at": now()}
        )
    if composer.buttons:
        # Only the day is kept, since a time would tell whose turn it was.
        today = now().replace(hour=0, minute=0, second=0, microsecond=0)
        # In order, so that two replicas that offer the same buttons cannot each wait for the other.
        rows = [
            {"handle": it, "option": option, "today": today} for it, option in sorted(composer.buttons.items())
        ]
        connection.execute(_OFFER, rows)


def tapped(database: Database, handle: str) -> Option | None:
    with database.reading() as connection:
        return connection.execute(_BUTTON, {"handle": handle}).scalar()


def chosen(database: Database, conversation_id: str, text: str) -> Option | None:
    """The option of the last list that has this number, or that alone has this name."""
    with database.reading() as connection:
        menu = _menu(connection, conversation_id)
    if (number := _NUMBER.fullmatch(text)) and number[1] in menu:
        return menu[number[1]]
    key = title_key(text)
    named = {option["payload"]: option for option in menu.values() if key and title_key(option["title"]) == key}
    return named.popitem()[1] if len(named) == 1 else None


def _menu(connection: Connection, conversation_id: str) -> dict[str, Option]:
    return connection.execute(_MENU, {"conversation": conversation_id}).scalar() or {}


def _outlasts(menu: dict[str, Option], messages: Sequence[Message]) -> bool:
    """A page of products stays open through a comparison or a fact. But a 2 after "How many?" is a quantity."""
    is_page = any(option.get("control") == "add" for option in menu.values())
    return is_page and not any("?" in message["text"] for message in messages)
