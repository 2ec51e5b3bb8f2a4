"""Rasa's message processor, made quick, and made to let failures show."""

from pathlib import Path
from typing import Any

from rasa.core.actions.action import Action, ActionExecutionRejection, RemoteAction
from rasa.core.actions.loops import LoopAction
from rasa.core.channels.channel import OutputChannel, UserMessage
from rasa.core.lock_store import InMemoryLockStore
from rasa.core.nlg import NaturalLanguageGenerator
from rasa.core.policies.policy import PolicyPrediction
from rasa.core.processor import MessageProcessor
from rasa.engine.storage.storage import ModelMetadata
from rasa.shared.core.constants import ACTION_LISTEN_NAME, ACTION_VALIDATE_SLOT_MAPPINGS
from rasa.shared.core.events import (
    ActionExecuted,
    ActionExecutionRejected,
    Event,
    ReminderScheduled,
    UserUttered,
)
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.core.training_data.story_reader.yaml_story_reader import YAMLStoryReader
from rasa.shared.nlu.training_data.message import Message

from bot.conversations.notes import note
from bot.errors import ShopError
from bot.logs import logger
from bot.runtime.graph import PlannedRunner, load_model
from bot.runtime.local_actions import LocalAction, LocalEndpoint
from bot.runtime.model_files import ModelFiles
from bot.runtime.nlu.splitting import is_held_up, parts_of
from bot.runtime.plots import Plots
from bot.runtime.predictions import Predictions
from bot.runtime.responses import LiteralGenerator
from bot.runtime.tracker_store import WindowTrackerStore
from bot.store.database import Database


class Processor(MessageProcessor):
    def __init__(self, model: ModelFiles, database: Database) -> None:
        super().__init__(model.archive, None, InMemoryLockStore(), None, LocalEndpoint())
        plots = Plots.load(model.plots)
        self.tracker_store = WindowTrackerStore(self.domain, database, plots.longest)
        self.nlg = LiteralGenerator(self.domain.responses)
        self._predictions = Predictions(self.model_metadata, plots)
        self._extracts_slots = ACTION_VALIDATE_SLOT_MAPPINGS in self.domain.user_actions or any(
            mapping["type"] != "custom" or "action" in mapping
            for slot in self.domain.slots
            for mapping in slot.mappings
        )
        self.missing_actions = [
            name
            for name in self.domain.user_actions
            if type(self._get_action(name)) is RemoteAction and not self.action_endpoint.has_action(name)
        ]
        for name in self.missing_actions:
            logger.warning("domain.yml lists %s, but no class in actions/ has that name.", name)

    async def play(self, message: UserMessage) -> tuple[dict[str, Any], DialogueStateTracker]:
        """One turn, not yet saved. The intent comes apart, since an action may revert the message."""
        first, *rest = await parts_of(self, message)
        tracker = await self.log_message(first, should_save_tracker=False)
        intent, before = tracker.latest_message.intent, len(tracker.events)
        for part in (first, *rest):
            if part is not first:
                await self._handle_message_with_tracker(part, tracker)
            await self.run_action_extract_slots(message.output_channel, tracker)
            await self._run_prediction_loop(message.output_channel, tracker)
            if is_held_up(tracker):
                break
        done = (event.action_name for event in list(tracker.events)[before:] if type(event) is ActionExecuted)
        note(actions=[name for name in done if name != ACTION_LISTEN_NAME])
        return intent, tracker

    def read_payload(self, payload: str) -> dict[str, Any] | None:
        """What `/intent{entities}` means, without the pipeline. None for a button that sends plain words."""
        read = YAMLStoryReader.unpack_regex_message(Message({"text": payload}), self.domain)
        return read.as_dict(only_output_properties=True) if read.get("intent") else None

    async def get_tracker(self, conversation_id: str) -> DialogueStateTracker:
        stored = await self.tracker_store.retrieve(conversation_id)
        return self.tracker_store.init_tracker(conversation_id) if stored is None else stored

    async def run_action_extract_slots(
        self, output_channel: OutputChannel, tracker: DialogueStateTracker
    ) -> DialogueStateTracker:
        return (
            await super().run_action_extract_slots(output_channel, tracker) if self._extracts_slots else tracker
        )

    @staticmethod
    def _load_model(model_path: Path) -> tuple[str, ModelMetadata, PlannedRunner]:
        return model_path.name, *load_model(model_path)

    @staticmethod
    def _log_slots(tracker: DialogueStateTracker) -> None:
        """Slots hold what shoppers said, which stays out of the log."""

    def _has_session_expired(self, tracker: DialogueStateTracker) -> bool:
        """A shopper who comes back carries on, for as long as the transcript is kept."""
        return False

    def _predict_next_with_tracker(self, tracker: DialogueStateTracker) -> PolicyPrediction:
        predict = super()._predict_next_with_tracker
        return predict(tracker) if tracker.followup_action else self._predictions.next_for(tracker, predict)

    async def _run_action(
        self,
        action: Action,
        tracker: DialogueStateTracker,
        output_channel: OutputChannel,
        nlg: NaturalLanguageGenerator,
        prediction: PolicyPrediction,
    ) -> bool:
        """Unlike Rasa's, lets an action's exception through, and copies the tracker only for a form."""
        seen = tracker
        if type(action) is RemoteAction:
            action = LocalAction(action.name(), self.action_endpoint)
        elif isinstance(action, LoopAction):
            seen = tracker.copy()
            seen.update_with_events(prediction.events, self.domain)
        try:
            events: list[Event] = await action.run(output_channel, nlg, seen, self.domain)
        except ActionExecutionRejection:
            events = [ActionExecutionRejected(action.name(), prediction.policy_name, prediction.max_confidence)]
        kinds = set(map(type, events))
        if ReminderScheduled in kinds:
            raise ShopError(f"{action.name()} schedules a reminder, which Salesclerk does not support.")
        if ActionExecutionRejected not in kinds:
            events = [*prediction.events, action.event_for_successful_execution(prediction), *events]
        tracker.update_with_events(events, self.domain)
        if UserUttered in kinds:
            await self.run_action_extract_slots(output_channel, tracker)
        await self._send_bot_messages(events, tracker, output_channel)
        return self.should_predict_another_action(action.name())
