"""Messages that the server starts."""

from sqlalchemy.engine import Connection

from bot.channels.queues import Queue
from bot.conversations import transcripts
from bot.conversations.payloads import signed_message
from bot.conversations.replies import status_in
from bot.errors import ShopError
from bot.reply import Message
from bot.shop import Shop
from bot.store.tables import now
from bot.store.tables.channels import inbox

# By the prefix of a conversation's id.
_CHANNELS = {
    **{name: name for name in ("telegram", "facebook", "slack", "socketio", "rest")},
    "sms": "twilio",
    "whatsapp": "twilio",
}


def push(shop: Shop, conversation_id: str, message: Message, intent: str | None = None) -> None:
    """Adds the message to the transcript, where the web chat reads it, and queues it for any other channel.

    It joins the caller's transaction, and works from any process.
    """
    prefix = conversation_id.partition(":")[0]
    if prefix == "closed":
        raise ShopError("The shopper has signed out of this conversation, so no message can reach them there.")
    with shop.database.writing() as connection:
        last = next(iter(transcripts.transcript(shop.database, conversation_id, limit=1)), None)
        status = status_in(last.reply if last else None)
        signed = signed_message(shop, message)
        turn = transcripts.Turn(
            now(), None, None, intent, None, last.persona if last else None, {"messages": [signed], **status}
        )
        transcripts.record(shop.database, conversation_id, None, turn)
        if prefix in _CHANNELS:
            # By way of the inbox it keeps its place among the answers to what the shopper has already said.
            Queue(shop.database, inbox, _CHANNELS[prefix]).add(connection, conversation_id, {"pushed": signed})


async def collect(queue: Queue, conversation_id: str) -> list[Message]:
    """Takes what was pushed to a channel that can only be reached while its client is there."""

    def take(connection: Connection) -> list[Message]:
        messages = []
        while job := queue.claim(connection, conversation_id):
            queue.finish(connection, job)
            messages.append(job.body["pushed"])
        return messages

    return await queue.transact(conversation_id, take) if queue.has_any(conversation_id) else []
