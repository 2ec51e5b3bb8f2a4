"""The clerk that every channel talks to: one turn, one transaction."""

import asyncio
import re
from contextlib import nullcontext
from dataclasses import replace
from weakref import WeakValueDictionary

from rasa.core.channels.channel import UserMessage

from bot import metrics
from bot.clerk import Said
from bot.conversations import transcripts
from bot.conversations.notes import taking_notes
from bot.conversations.payloads import signed_message, signed_reply, verified
from bot.conversations.replies import current_status, open_question, status_in
from bot.conversations.typed import MAX_CHARACTERS, tidied
from bot.dialogue.responses import default_responses
from bot.dialogue.secrets import without_secrets
from bot.errors import ShopError
from bot.logs import log_failure
from bot.office.figures.recording import note_turn
from bot.reply import Message, Reply
from bot.runtime.processor import Processor
from bot.runtime.responses import Collector, LiteralGenerator, neutral
from bot.selling.staff_chats import passed_to_staff
from bot.shop import Shop, stand_in
from bot.store.tables import now
from bot.warming import Warmer

_FORGOTTEN = "forgotten"
# Rasa obeys a message that starts with a slash. Typed, it is only words.
_LEADING_SLASHES = re.compile(r"^[/ ]+")


class RasaClerk:
    def __init__(self, shop: Shop, processor: Processor, warmer: Warmer) -> None:
        self._shop = shop
        self._processor = processor
        self._warmer = warmer
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def turn(self, conversation_id: str, said: Said) -> Reply:
        text = said.text or ""
        if said.payload is not None:
            if (payload := verified(self._shop, said.payload)) is None:
                return await self.aside(conversation_id, "utter_unknown_option")
            title = without_secrets(tidied(text[:MAX_CHARACTERS]))
            return await self._answer(conversation_id, Said(title, payload, said.message_id))
        if len(text) > MAX_CHARACTERS:
            return await self.aside(conversation_id, "utter_too_long")
        if not _LEADING_SLASHES.sub("", text := tidied(text)):
            return await self.aside(conversation_id, "utter_empty")
        return await self._answer(conversation_id, Said(text, None, said.message_id))

    async def announce(self, conversation_id: str, intent: str) -> Reply:
        return await self._answer(conversation_id, Said(payload=f"/{intent}"))

    async def aside(self, conversation_id: str, response: str) -> Reply:
        """Nothing is saved, so the same message can be sent again. An open question is put once more."""
        try:
            await self._warmer.catch_up()
            last = next(iter(transcripts.transcript(self._shop.database, conversation_id, limit=1)), None)
            status = current_status(self._shop, conversation_id, last)
        except Exception as error:
            # A reply states the cart, and an empty one would be untrue.
            log_failure("Reading a conversation", error)
            raise ShopError(self.words(conversation_id, "utter_trouble")) from None
        message = self._message(conversation_id, response, persona=last.persona if last else None)
        return {"messages": [signed_message(self._shop, message), *open_question(last)], **status}

    def words(self, conversation_id: str, response: str, **values: object) -> str:
        return self._message(conversation_id, response, **values)["text"]

    async def _answer(self, conversation_id: str, said: Said) -> Reply:
        async with self._queues.setdefault(conversation_id, asyncio.Lock()):
            try:
                timer = metrics.turn_seconds.labels(_channel_of(conversation_id)).time
                with nullcontext() if stand_in.get() else timer():
                    # Waiting for an import to be indexed is better done before taking a connection.
                    await self._warmer.catch_up()
                    redis = self._shop.redis
                    async with redis.lock(conversation_id) if redis else nullcontext():
                        return await self._shop.database.atomically(
                            lambda: self._play(conversation_id, said), conversation_id
                        )
            except Exception as error:
                log_failure("A turn", error)
                return await self.aside(conversation_id, "utter_trouble")

    async def _play(self, conversation_id: str, said: Said) -> Reply:
        # A turn ends with the model that it began with, even if another is published meanwhile.
        database, processor = self._shop.database, self._processor
        if said.message_id and (
            earlier := transcripts.earlier_reply(database, conversation_id, said.message_id)
        ):
            return earlier
        if said.text and not said.payload:
            # Before anything reads or keeps it, and here because it may have to look at the turn before.
            said = replace(said, text=without_secrets(said.text, lambda: self._showed_form(conversation_id)))
        if quiet := passed_to_staff(self._shop, conversation_id, said):
            return quiet
        await self._warmer.catch_up()
        channel = _channel_of(conversation_id)
        output = Collector(channel)
        meaning = processor.read_payload(said.payload) if said.payload else None
        words = said.payload if meaning else _LEADING_SLASHES.sub("", said.payload or said.text or "")
        with taking_notes() as notes:
            intent, tracker = await processor.play(
                UserMessage(words, output, conversation_id, meaning, channel, said.message_id)
            )
        reply: Reply = {"messages": output.messages, **status_in(tracker.get_slot("status"))}
        reply = signed_reply(self._shop, reply)
        if tracker.get_slot(_FORGOTTEN):
            # The shopper's rows have just been erased, or moved to their account. Saving would bring them back.
            asyncio.get_running_loop().call_soon(database.scrub)
            return reply
        await processor.save_tracker(tracker)
        turn = transcripts.Turn(
            now(),
            said.text or None,
            said.payload,
            intent.get("name"),
            intent.get("confidence"),
            tracker.get_slot("persona"),
            reply,
            notes,
        )
        transcripts.record(database, conversation_id, said.message_id, turn)
        note_turn(database, conversation_id, turn)
        return reply

    def _showed_form(self, conversation_id: str) -> bool:
        last_turns = transcripts.transcript(self._shop.database, conversation_id, limit=1)
        return any("form" in message for turn in last_turns for message in turn.reply["messages"])

    def _message(self, conversation_id: str, response: str, /, **values: object) -> Message:
        own = self._processor.nlg
        wording = own if response in own.responses else LiteralGenerator(default_responses())
        uttered = wording.generate_from_slots(response, values, _channel_of(conversation_id))
        if uttered is None:
            raise ShopError(f"domain.yml needs the response {response}.")
        return neutral(uttered)


def _channel_of(conversation_id: str) -> str:
    return conversation_id.partition(":")[0]
