"""Imports what visitors viewed, put in their carts and bought."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import select

from bot.errors import ShopError
from bot.files.opening import open_table
from bot.files.options import UNAIDED, ReadOptions
from bot.files.progress import step
from bot.files.table import LeftOut, Table, header_key
from bot.history.matching import ProductFinder
from bot.history.people import NO_VALUE, shoppers_in
from bot.history.report import HistoryReport, nothing_to_import
from bot.shop import Shop
from bot.store.tables.history import activity

_VISIT = ("visit_id", "session_id", "user_session", "session", "visit")
_PRODUCT = ("product_id", "item_id", "sku", "product", "item")
_EVENT = ("event", "event_type", "event_name", "action", "type")
_TIME = ("time", "event_time", "timestamp", "event_date", "date")
_EVENTS = {
    **dict.fromkeys(
        ("view", "viewed", "viewitem", "productview", "productviewed", "pageview", "click"), "view"
    ),
    **dict.fromkeys(("cart", "addtocart", "addedtocart", "productaddedtocart", "addtobasket"), "cart"),
    **dict.fromkeys(("purchase", "purchased", "buy", "bought", "order", "transaction"), "purchase"),
}
_CLOCK = re.compile(r"\d\d?:\d\d")
_LONGEST_PAUSE = timedelta(hours=12)
# Fewer shared ids than this, in a longer file, prove nothing.
_TELLING_VISITS = 20
_LAST_MILLISECOND = 86_399_999


class Event(NamedTuple):
    visit_id: str
    product_id: str
    event: str
    at: datetime | None


def import_events(
    shop: Shop, path: Path, *, options: ReadOptions = UNAIDED, dry_run: bool = False
) -> HistoryReport:
    table = open_table(path, options)
    left_out = list(table.left_out)
    step(f"Matching {len(table.lines):,} rows to products")
    with shop.database.reading() as connection:
        finder = ProductFinder(connection)
        read = list(_events(shop, table, finder, left_out))
        visits = {event.visit_id for event, _ in read}
        rows = connection.execute(select(*(activity.c[name] for name in Event._fields)))
        stored = Counter(Event(*row) for row in rows if row[0] in visits)
    if not read:
        raise nothing_to_import("events", left_out)
    _refuse_reused_ids((event for event, _ in read), stored)
    # Events have no ids, and a visitor can do the same thing twice, so it is their counts that are compared.
    new = []
    for event, shopper_id in read:
        if stored[event]:
            stored[event] -= 1
        else:
            new.append({**event._asdict(), "shopper_id": shopper_id})
    if new and not dry_run:
        step(f"Saving {len(new):,} events")
        new.sort(key=lambda row: row["at"] or datetime.min)
        with shop.database.writing() as connection:
            connection.execute(activity.insert(), new)
    unknown = {event.product_id for event, _ in read} - finder.ids
    return HistoryReport("Events", len(new), 0, len(read) - len(new), left_out, unknown)


def _refuse_reused_ids(read: Iterable[Event], stored: Collection[Event]) -> None:
    """A few visitors do come back to an open tab. When most seem to, two files have each counted from 1."""
    if not stored:
        return
    new, old = _spans(read), _spans(stored)
    met = [visit for visit in new if visit in old]
    apart = [one for one in met if max(new[one][0] - old[one][1], old[one][0] - new[one][1]) > _LONGEST_PAUSE]
    if 2 * len(apart) > max(len(met), min(len(new), _TELLING_VISITS)):
        raise ShopError(
            f"The shop already has a visit {apart[0]!r}, at another time (ids that clash: {len(apart):,}). "
            "Give each visit an id of its own, such as with a letter in front."
        )


def _spans(events: Iterable[Event]) -> dict[str, tuple[datetime, datetime]]:
    """By visit: its first and last time."""
    spans: dict[str, tuple[datetime, datetime]] = {}
    for visit, _, _, at in events:
        if at:
            first, last = spans.get(visit, (at, at))
            spans[visit] = min(first, at), max(last, at)
    return spans


def _with_whole_times(table: Table) -> Table:
    """The day and the time of day may each have a column."""
    clock, days = table.find("time"), table.cells("date", "event_date", "day")
    if not (clock and any(days) and _CLOCK.match(next(filter(None, table.columns[clock]), ""))):
        return table
    whole = [f"{day} {time}".strip() for day, time in zip(days, table.columns[clock], strict=True)]
    return replace(table, columns={**table.columns, clock: whole})


def _events(
    shop: Shop, table: Table, finder: ProductFinder, left_out: list[LeftOut]
) -> Iterator[tuple[Event, str | None]]:
    visits, codes = table.ids(table.require(*_VISIT)), table.ids(table.require(*_PRODUCT))
    table = _with_whole_times(table)
    times = table.dates(*_TIME)
    if table.has("timeframe", "event_date") and not table.find(*_EVENT):
        # Diginetica has a file for each kind of event, and counts milliseconds from the start of the visit.
        kinds = ["purchase" if table.has("order_number") else "view"] * len(visits)
        times = [
            day and day + timedelta(milliseconds=max(0, min(elapsed or 0, _LAST_MILLISECOND)))
            for day, elapsed in zip(times, table.numbers("timeframe"), strict=True)
        ]
    else:
        kinds = table.cells(table.require(*_EVENT))
    events = {kind: _EVENTS.get(header_key(kind)) for kind in set(kinds)}
    product = cache(lambda code: finder.find([code]) or code)
    rows = zip(
        table.lines, visits, codes, kinds, times, table.cells(*_TIME), shoppers_in(shop, table), strict=True
    )
    for line, visit, code, kind, at, time, shopper_id in rows:
        if visit.lower() in NO_VALUE:
            reason = "no visit id"
        elif code.lower() in NO_VALUE:
            reason = "no product"
        elif not (event := events[kind]):
            reason = f"the event {kind[:30]!r} is not view, cart or purchase"
        elif not at and time.lower() not in NO_VALUE:
            reason = f"{time[:30]!r} is not a date"
        else:
            yield Event(visit, product(code), event, at), shopper_id
            continue
        left_out.append(LeftOut(line, reason))
