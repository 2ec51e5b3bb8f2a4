"""A person talking to a shopper. The clerk keeps quiet from their first reply until the chat comes back."""

import asyncio
from datetime import timedelta

from sqlalchemy import bindparam, func, insert, select, update
from sqlalchemy.engine import Connection, Row

from bot.channels.push import push
from bot.clerk import Clerk, Said
from bot.conversations import transcripts
from bot.conversations.replies import current_status
from bot.errors import ShopError
from bot.reply import Message, Reply
from bot.shop import Shop
from bot.store.tables import now
from bot.store.tables.conversations import turns
from bot.store.tables.office import staff_chats
from bot.store.tables.selling import person_requests

# The intents under which a transcript keeps these turns.
FROM_STAFF, TO_STAFF = "staff_reply", "to_staff"
WAITING, ANSWERED, DONE = "waiting", "answered", "done"
# The clerk comes back once a shopper's message has gone unanswered this long, or once both have been silent.
PATIENCE, SILENCE = timedelta(minutes=10), timedelta(days=1)
MAX_CHARACTERS = 1500

_POLL_SECONDS = 5
# A shop that answers by e-mail may never close a request, so a web page listens only this long.
_LISTENED_FOR = timedelta(days=7)
_OF_CONVERSATION = select(staff_chats).where(staff_chats.c.conversation_id == bindparam("conversation"))


def chat_of(shop: Shop, conversation_id: str) -> Row | None:
    with shop.database.reading() as connection:
        return connection.execute(_OF_CONVERSATION, {"conversation": conversation_id}).first()


def wait_for_staff(shop: Shop, conversation_id: str) -> None:
    with shop.database.writing() as connection:
        if (chat := chat_of(shop, conversation_id)) is None:
            connection.execute(
                insert(staff_chats), {"conversation_id": conversation_id, "state": WAITING, "since": now()}
            )
        elif chat.state != WAITING:
            _set(shop, chat, state=WAITING, since=now())


def passed_to_staff(shop: Shop, conversation_id: str, said: Said) -> Reply | None:
    """If a person has the conversation, keeps the message for them and returns a reply that says nothing."""
    # With no text, it is the server that speaks, as when the shopper has signed in.
    chat = chat_of(shop, conversation_id) if said.text is not None else None
    if chat is None or chat.held_until is None or chat.held_until <= now():
        return None
    if chat.state != WAITING:
        _set(shop, chat, state=WAITING, since=now(), held_until=now() + PATIENCE)
    last = next(iter(transcripts.transcript(shop.database, conversation_id, limit=1)), None)
    reply: Reply = {"messages": [], **current_status(shop, conversation_id, last)}
    persona = last.persona if last else None
    turn = transcripts.Turn(now(), said.text or None, said.payload, TO_STAFF, None, persona, reply)
    transcripts.record(shop.database, conversation_id, said.message_id, turn)
    return reply


def answer(shop: Shop, clerk: Clerk, chat_id: int, text: str) -> None:
    if not 0 < len(text := text.strip()) <= MAX_CHARACTERS:
        raise ShopError(f"A reply needs 1 to {MAX_CHARACTERS:,} characters.")
    with shop.database.writing():
        chat = numbered(shop, chat_id)
        if chat.held_until is None:
            _announce(shop, clerk, chat, "utter_staff_joined")
        push(shop, chat.conversation_id, Message(text=text, options=[], products=[], staff=True), FROM_STAFF)
        _set(shop, chat, state=ANSWERED, since=now(), held_until=now() + SILENCE, refusal=None)


def hand_back(shop: Shop, clerk: Clerk, chat_id: int) -> None:
    """Also closes a request that was settled in some other way."""
    with shop.database.writing():
        chat = numbered(shop, chat_id)
        if chat.held_until and is_reachable(chat):
            _announce(shop, clerk, chat, "utter_staff_left")
        _set(shop, chat, state=DONE, since=now(), held_until=None)


def note_refusal(conversation_id: str, reason: str, connection: Connection) -> None:
    """A messaging app would not take a person's reply."""
    connection.execute(update(staff_chats).filter_by(conversation_id=conversation_id).values(refusal=reason))


def numbered(shop: Shop, chat_id: int) -> Row:
    with shop.database.reading() as connection:
        chat = connection.execute(select(staff_chats).filter_by(id=chat_id)).first()
    if chat is None:
        raise ShopError("There is no such request. The shopper may have had their data erased.")
    return chat


def is_reachable(chat: Row) -> bool:
    return not chat.conversation_id.startswith("closed:")


def news_for(shop: Shop, conversation_id: str) -> dict[str, object]:
    """What a web page polls: whether a person is awaited or there, and how much they have caused to be said."""
    if (chat := chat_of(shop, conversation_id)) is None:
        return {"person": None, "messages": 0}
    pushed = select(func.count()).where(
        turns.c.conversation_id == conversation_id, turns.c.intent == FROM_STAFF
    )
    with shop.database.reading() as connection:
        count = connection.execute(pushed).scalar_one()
    is_awaited = chat.state == WAITING and chat.since > now() - _LISTENED_FOR
    return {"person": "here" if chat.held_until else "asked" if is_awaited else None, "messages": count}


def release_overdue(shop: Shop, clerk: Clerk) -> None:
    overdue = select(staff_chats).where(staff_chats.c.held_until <= now())
    with shop.database.reading() as connection:
        if not connection.execute(overdue).first():
            return
    with shop.database.writing() as connection:
        for chat in connection.execute(overdue).all():
            _set(shop, chat, held_until=None, state=WAITING if chat.state == WAITING else DONE)
            if chat.state == WAITING and is_reachable(chat):
                _announce(shop, clerk, chat, "utter_staff_away")
                # The shop hears of the request once more, now with the unanswered message in it.
                theirs = select(func.max(person_requests.c.id)).filter_by(conversation_id=chat.conversation_id)
                latest = person_requests.c.id == theirs.scalar_subquery()
                connection.execute(update(person_requests).where(latest).values(due_at=now()))


async def release_forever(shop: Shop, clerk: Clerk) -> None:
    while True:
        await asyncio.to_thread(release_overdue, shop, clerk)
        await asyncio.sleep(_POLL_SECONDS)


def _announce(shop: Shop, clerk: Clerk, chat: Row, response: str) -> None:
    message = Message(text=clerk.words(chat.conversation_id, response), options=[], products=[])
    push(shop, chat.conversation_id, message, FROM_STAFF)


def _set(shop: Shop, chat: Row, **values: object) -> None:
    with shop.database.writing() as connection:
        connection.execute(update(staff_chats).filter_by(id=chat.id).values(values))
