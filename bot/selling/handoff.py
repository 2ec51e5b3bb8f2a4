"""Passes a shopper to a person. A request is saved with its turn and sent later, so an outage loses none."""

import asyncio
import logging
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

import aiohttp
import orjson
from sqlalchemy import insert, select, update
from sqlalchemy.engine import Row
from sqlalchemy.exc import SQLAlchemyError

from bot.conversations.transcripts import transcript
from bot.errors import ShopError
from bot.mail import send_mail
from bot.selling.signatures import HEADER, signature_of
from bot.selling.staff_chats import wait_for_staff
from bot.shop import Shop
from bot.store.tables import now
from bot.store.tables.selling import person_requests

logger = logging.getLogger(__name__)

POLL_SECONDS = 1
TRANSCRIPT_TURNS = 50
# Asking again within this time adds to the same request, so that no shopper can flood the owner.
SAME_REQUEST = timedelta(minutes=30)
LONGEST_WAIT = timedelta(hours=1)


def request_person(shop: Shop, conversation_id: str, shopper_id: str, wishes: Sequence[str]) -> str | None:
    """Returns the contact details that the shopper has already left with this request, if any."""
    with shop.database.writing() as connection:
        wait_for_staff(shop, conversation_id)
        if recent := _latest(shop, conversation_id, since=SAME_REQUEST):
            return recent.contact
        connection.execute(
            insert(person_requests).values(
                conversation_id=conversation_id,
                shopper_id=shopper_id,
                created_at=now(),
                wishes=list(wishes),
                due_at=now(),
                attempts=0,
            )
        )
    return None


def leave_contact(shop: Shop, conversation_id: str, contact: str) -> bool:
    """Adds the details to the open request. False if there is none."""
    with shop.database.writing() as connection:
        request = _latest(shop, conversation_id, since=timedelta(days=1))
        if request and request.contact != contact:
            # A correction waits a little, so that several go as one.
            due = now() + (timedelta(minutes=5) if request.contact else timedelta())
            connection.execute(
                update(person_requests)
                .where(person_requests.c.id == request.id)
                .values(contact=contact, due_at=due)
            )
    return request is not None


def recent_requests(shop: Shop, count: int) -> list[dict[str, Any]]:
    with shop.database.reading() as connection:
        rows = connection.execute(
            select(person_requests).order_by(person_requests.c.id.desc()).limit(count)
        ).all()
    return [_described(shop, row) for row in rows]


def lines_of(shop: Shop, conversation_id: str) -> list[dict[str, str]]:
    lines = []
    for turn in transcript(shop.database, conversation_id, TRANSCRIPT_TURNS):
        if turn.said:
            lines.append({"from": "shopper", "text": turn.said})
        for message in turn.reply["messages"]:
            shown = "".join(f"\n  - {card['name']}, {card['price_text']}" for card in message["products"])
            lines.append(
                {"from": "staff" if message.get("staff") else "clerk", "text": message["text"] + shown}
            )
    return lines


def as_text(request: dict[str, Any]) -> str:
    talk = (f"{line['from'].title()}: {line['text']}" for line in request["transcript"])
    return "\n".join(
        [
            f"Request {request['id']}, {request['created_at']} UTC",
            f"Contact: {request['contact'] or 'not given yet'}",
            f"Wishes: {'; '.join(request['wishes']) or 'none'}",
            "",
            *talk,
        ]
    )


async def deliver_forever(shop: Shop) -> None:
    while True:
        try:
            await deliver_due(shop)
        except (SQLAlchemyError, ShopError) as error:
            logger.warning("Requests for a person cannot be read just now: %s", type(error).__name__)
        await asyncio.sleep(POLL_SECONDS)


async def deliver_due(shop: Shop) -> None:
    if not (shop.settings.handoff.email or shop.settings.handoff.webhook):
        return
    with shop.database.reading() as connection:
        due = connection.execute(
            select(person_requests).where(person_requests.c.due_at <= now()).limit(20)
        ).all()
    for row in due:
        retry_at = failure = None
        try:
            await _send(shop, _described(shop, row))
        except ShopError as error:
            logger.warning("Request %s for a person will be sent again later. %s", row.id, error)
            failure = str(error)
            retry_at = now() + min(timedelta(seconds=10 * 2 ** min(row.attempts, 10)), LONGEST_WAIT)
        await asyncio.to_thread(_reschedule, shop, row, retry_at, failure)


def _reschedule(shop: Shop, row: Row, due_at: datetime | None, failure: str | None) -> None:
    # Contact details that came during the sending have moved `due_at`, and must still go out.
    unchanged = (person_requests.c.id == row.id, person_requests.c.due_at == row.due_at)
    with shop.database.writing() as connection:
        connection.execute(
            update(person_requests)
            .where(*unchanged)
            .values(due_at=due_at, attempts=row.attempts + 1, failure=failure)
        )


async def _send(shop: Shop, request: dict[str, Any]) -> None:
    settings = shop.settings.handoff
    if settings.webhook:
        body = orjson.dumps(request)
        headers = {"Content-Type": "application/json", HEADER: signature_of(shop, body)}
        try:
            async with aiohttp.ClientSession(
                timeout=aiohttp.ClientTimeout(total=20), raise_for_status=True
            ) as session:
                await session.post(settings.webhook, data=body, headers=headers)
        except (aiohttp.ClientError, asyncio.TimeoutError) as error:
            raise ShopError(f"The webhook did not take it: {type(error).__name__}.") from None
    if settings.email:
        office = f"{(shop.settings.server.public_url or '').rstrip('/')}/office/requests"
        subject = f"A shopper asks for a person (request {request['id']})"
        await send_mail(shop, settings.email, subject, f"{as_text(request)}\n\nAnswer in the chat at {office}")


def _latest(shop: Shop, conversation_id: str, since: timedelta) -> Row | None:
    theirs = (
        person_requests.c.conversation_id == conversation_id,
        person_requests.c.created_at > now() - since,
    )
    with shop.database.reading() as connection:
        return connection.execute(
            select(person_requests).where(*theirs).order_by(person_requests.c.id.desc())
        ).first()


def _described(shop: Shop, row: Row) -> dict[str, Any]:
    return {
        "id": row.id,
        "created_at": row.created_at.isoformat(" ", "minutes"),
        "channel": row.conversation_id.partition(":")[0],
        "contact": row.contact,
        "wishes": row.wishes,
        "transcript": lines_of(shop, row.conversation_id),
    }
