"""Tells, exports and erases what is kept about a shopper."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import orjson
from sqlalchemy import Table, delete, func, or_, select, update
from sqlalchemy.sql import ColumnElement

from bot.personas.lines import line_named
from bot.personas.profiles import profile_of
from bot.personas.styles import load_personas
from bot.personas.verdict import Verdict, persona_of
from bot.shop import Shop
from bot.shoppers import codes
from bot.shoppers.identity import is_member
from bot.shoppers.rows import CONVERSATION, SHOPPER, columns_named
from bot.store.tables import all_tables
from bot.store.tables.history import activity, orders, survey_answers
from bot.store.tables.selling import cart_lines
from bot.store.tables.shoppers import members, sign_ins

EXPORT_PATH = "/api/account/export"
# A link's code needs no limit on guesses: it has over 128 bits.
_LINK_BLOCKS = 7


@dataclass(frozen=True)
class Known:
    email: str | None
    # By each line's label.
    profile: dict[str, str]
    verdict: Verdict
    # The title of the persona that the survey found.
    surveyed: str | None
    orders: int
    cart: int
    activity: int
    conversations: int


def known_about(shop: Shop, shopper_id: str) -> Known:
    personas, theirs = load_personas(shop), _rows_of(shopper_id)
    profile = {
        line_named(personas.lines, name).label: ", ".join(given) if isinstance(given, list) else str(given)
        for name, given in profile_of(shop, shopper_id).items()
    }
    with shop.database.reading() as connection:
        email = connection.execute(select(members.c.email).where(theirs[members])).scalar()
        found = connection.execute(select(survey_answers.c.persona).where(theirs[survey_answers])).scalar()
        order_count, cart_count, activity_count, signed_in = (
            connection.execute(select(func.count()).select_from(table).where(theirs[table])).scalar_one()
            for table in (orders, cart_lines, activity, sign_ins)
        )
    conversations = signed_in if is_member(shopper_id) else 1
    surveyed = personas.styles[found].title if found in personas.styles else found
    return Known(
        email,
        profile,
        persona_of(shop, shopper_id),
        surveyed,
        order_count,
        cart_count,
        activity_count,
        conversations,
    )


def export(shop: Shop, *shopper_ids: str) -> dict[str, list[dict[str, Any]]]:
    """Every row about the shopper, and the rows that belong to those (an order's lines), by table."""
    theirs, found = _rows_of(*shopper_ids), {}
    with shop.database.reading() as connection:
        for table in all_tables().sorted_tables:
            for key in table.foreign_keys:
                if table not in theirs and key.column.table in theirs:
                    theirs[table] = key.parent.in_(select(key.column).where(theirs[key.column.table]))
            if table in theirs:
                query = select(*(column for column in table.c if not column.info.get("secret")))
                rows = connection.execute(query.where(theirs[table]).order_by(*table.primary_key))
                found[str(table.name)] = [
                    {str(name): cell for name, cell in row.items()} for row in rows.mappings()
                ]
    return {name: rows for name, rows in found.items() if rows}


def as_json(exported: object) -> bytes:
    return orjson.dumps(exported, option=orjson.OPT_INDENT_2 | orjson.OPT_NAIVE_UTC)


def export_path(shop: Shop, shopper_id: str) -> str:
    """Works for a few minutes without a token, and more than once, since messengers fetch it for a preview."""
    return f"{EXPORT_PATH}/{codes.issue(shop, 'export', shopper_id, _LINK_BLOCKS)}"


def erase(shop: Shop, *shopper_ids: str) -> None:
    """Orders are the shop's own records, so they only lose their owner."""
    theirs = _rows_of(*shopper_ids)
    with shop.database.writing() as connection:
        # A parcel's tracking page names its address.
        connection.execute(update(orders).where(theirs.pop(orders)).values(shopper_id=None, tracking_url=None))
        # The other tables' conditions look in sign_ins, so it goes last.
        for table in sorted(theirs, key=lambda table: table is sign_ins):
            connection.execute(delete(table).where(theirs[table]))
    shop.database.scrub()


def _rows_of(*shopper_ids: str) -> dict[Table, ColumnElement]:
    """For each table that can hold the shoppers' rows, the condition that finds them."""
    own = sign_ins.alias()
    signed_in = select(own.c.conversation_id).where(own.c.shopper_id.in_(shopper_ids))
    conditions = defaultdict(list)
    for column in columns_named(SHOPPER + CONVERSATION):
        # A guest's shopper id is their conversation's id too.
        conditions[column.table].append(column.in_(shopper_ids))
    for column in columns_named(CONVERSATION):
        conditions[column.table].append(column.in_(signed_in))
    return {table: or_(*some) for table, some in conditions.items()}
