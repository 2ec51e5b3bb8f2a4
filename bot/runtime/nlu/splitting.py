"""Turns a message that holds several requests into several messages."""

from rasa.core.channels.channel import UserMessage
from rasa.core.processor import MessageProcessor
from rasa.shared.core.trackers import DialogueStateTracker

from bot.dialogue.prompts import Prompt
from bot.dialogue.reading import read_message
from bot.dialogue.requests import MORE_FOLLOWS, Clause, clauses_of, requests_in
from bot.dialogue.secrets import CARD, PASSWORD
from bot.shop import current_shop


async def parts_of(processor: MessageProcessor, message: UserMessage) -> list[UserMessage]:
    """Each part then follows its own story, as if it had been sent alone."""
    texts = clauses_of(message.text)
    if message.parse_data or len(texts) < 2 or CARD in message.text or PASSWORD in message.text:
        return [message]
    shop, tracker = current_shop(), await processor.get_tracker(message.sender_id)
    clauses = []
    for text in texts:
        intent = (await processor.parse_message(UserMessage(text.lstrip("/ ")), tracker))["intent"]
        heard = read_message(shop, shop.catalogue(), text, tracker.current_slot_values())
        clauses.append(
            Clause(text.lstrip("/ "), intent["name"], intent["confidence"], heard.narrows or bool(heard.needs))
        )
    requests = requests_in(clauses)
    return [
        UserMessage(
            text,
            message.output_channel,
            message.sender_id,
            input_channel=message.input_channel,
            metadata={MORE_FOLLOWS: place < len(requests)},
        )
        for place, text in enumerate(requests, 1)
    ] or [message]


def is_held_up(tracker: DialogueStateTracker) -> bool:
    """In "add it and check out", there is no checking out while the size is being asked for."""
    slots = tracker.current_slot_values()
    return bool(slots.get("waiting_after") and Prompt(**slots.get("prompt") or {}).other)
