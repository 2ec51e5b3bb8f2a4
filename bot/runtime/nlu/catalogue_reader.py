"""The last step of the NLU pipeline, which reads the message against the shop's live catalogue."""

from typing import Any

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.core.training_data.story_reader.yaml_story_reader import YAMLStoryReader
from rasa.shared.nlu.training_data.message import Message

from bot.consult.consultation import Consultation
from bot.dialogue.guessing import GUESS, guess
from bot.dialogue.prompts import Prompt, payload
from bot.dialogue.reading import read_message
from bot.dialogue.routing import route
from bot.runtime.nlu.encoder import MEANING_OF
from bot.shop import current_shop


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=False)
class CatalogueReader(GraphComponent):
    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> "CatalogueReader":
        return cls()

    def process(self, messages: list[Message], tracker: DialogueStateTracker | None = None) -> list[Message]:
        slots = tracker.current_slot_values() if tracker else {}
        for message in messages:
            text, intent = message.get("text"), message.get("intent", {}).get("name")
            if not text or not intent or text.startswith("/"):
                continue
            shop = current_shop()
            heard = read_message(shop, shop.catalogue(), text, slots)
            prompt = Prompt(**slots.get("prompt") or {})
            consultation = Consultation.from_json(slots.get("consultation"))
            meant = route(intent, message.get("intent")["confidence"], text, heard, prompt, consultation)
            meaning_of = message.get(MEANING_OF)
            if meaning_of and (wish := guess(shop.catalogue(), heard, consultation, meaning_of)):
                message.set(GUESS, wish.to_json(), add_to_output=True)
            if meant != payload(intent):
                tapped = YAMLStoryReader.unpack_regex_message(Message({"text": meant}))
                message.set("intent", tapped.get("intent"), add_to_output=True)
                message.set("entities", tapped.get("entities", []), add_to_output=True)
        return messages
