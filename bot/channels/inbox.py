"""Stores what a platform delivers, then answers it.

The turn and the move to the outbox are two transactions. After a crash between them the turn is asked for again
under the same message id, and the clerk gives its first reply.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from sqlalchemy import bindparam, insert, select
from sqlalchemy.engine import Connection

from bot.channels import offers
from bot.channels.channel import Event
from bot.channels.composer import composer_for
from bot.channels.outbox import Outbox
from bot.channels.queues import Job, Queue
from bot.channels.worker import Worker
from bot.clerk import Clerk, Said
from bot.conversations.payloads import GREETING, signed
from bot.conversations.typed import MAX_CHARACTERS, tidied
from bot.dialogue.secrets import without_secrets
from bot.reply import Message
from bot.store.tables import now
from bot.store.tables.channels import inbox, receipts
from bot.web.limits import RateLimit, TooManyRequests

# Turns take the processor one at a time. More at once would only keep acknowledgements waiting.
_MOST_LANES = 8
_FLOOD_WAIT_SECONDS = 10
_RECEIPT = select(receipts.c.digest).where(receipts.c.digest == bindparam("digest"))
_ADD_RECEIPT = insert(receipts)


class Inbox(Worker):
    def __init__(self, clerk: Clerk, outbox: Outbox) -> None:
        self._clerk = clerk
        self._outbox = outbox
        # Where the server listens, for the links of a reply to something that came by no webhook.
        self.own_url = ""
        self._platform = outbox.platform
        self._shop = outbox.platform.shop
        self._by_conversation = RateLimit("platforms")
        super().__init__(Queue(self._shop.database, inbox, self._platform.name), _MOST_LANES)

    async def accept(self, events: Iterable[Event], origin: str | None = None) -> None:
        """Returns once they are safe on disk. `origin` is the address at which they reached the clerk."""
        for event in events:
            await self.put(event.conversation_id, partial(self._unless_repeated, event, origin), syncs=True)

    def _unless_repeated(
        self, event: Event, origin: str | None, connection: Connection
    ) -> dict[str, Any] | None:
        digest = self._shop.sign("receipt", f"{self._platform.name}\n{event.id}")[:32]
        if connection.execute(_RECEIPT, {"digest": digest}).first():
            return None
        connection.execute(_ADD_RECEIPT, {"digest": digest, "created_at": now()})
        text = event.text and without_secrets(tidied(event.text)[: MAX_CHARACTERS + 1])
        kept = replace(event, id=digest, text=text, button=event.button and tidied(event.button))
        return {"event": vars(kept), "origin": origin}

    def claim(self, connection: Connection, address: str) -> Job | None:
        # If this message asks for an erasure, its own goodbye and the messages after it are still owed.
        if job := super().claim(connection, address):
            self.queue.disown(connection, address)
        return job

    async def handle(self, job: Job) -> None:
        try:
            self._by_conversation.count(job.address, self._shop.settings.server.messages_per_minute)
        except TooManyRequests:
            await self.queue.put_back(job, _FLOOD_WAIT_SECONDS)
            return
        event = Event(**job.body["event"]) if "event" in job.body else None
        messages = await self._answer(event) if event else [job.body["pushed"]]
        origin = job.body.get("origin") or self.own_url
        composer = composer_for(self._shop, self._clerk, job.address, messages, origin)
        calls = self._platform.render(composer, job.address, event.context if event else {})

        def move_on(connection: Connection) -> dict[str, Any] | None:
            if not (self.queue.finish(connection, job) and calls):
                return None
            if messages:
                offers.remember(connection, job.address, composer)
            marks = {mark: any(message.get(mark) for message in messages) for mark in ("forgets", "staff")}
            return {"calls": calls, **marks}

        await self._outbox.put(job.address, move_on)

    async def _answer(self, event: Event) -> list[Message]:
        database, who = self.queue.database, event.conversation_id
        if event.opens:
            said = Said(payload=signed(self._shop, GREETING))
        elif event.button is not None:
            option = offers.tapped(database, event.button)
            if option is None:
                return (await self._clerk.aside(who, "utter_unknown_option"))["messages"]
            said = Said(option["title"], option["payload"])
        elif event.text is not None:
            option = offers.chosen(database, who, event.text)
            said = Said(option["title"], option["payload"]) if option else Said(event.text)
        else:
            return (await self._clerk.aside(who, "utter_attachment"))["messages"]
        return (await self._clerk.turn(who, replace(said, message_id=event.id)))["messages"]
