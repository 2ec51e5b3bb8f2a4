"""One action's view of the conversation, and the base class that gives each action one."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher
from rasa_sdk.types import DomainDict

from actions.kit.phrases import Phrases, capitalised
from actions.kit.wording import Wording
from bot.catalog.wish import Wish
from bot.consult.consultation import Consultation
from bot.consult.limits import remaining
from bot.consult.outlook import Outlook
from bot.conversations.plain import as_plain_text
from bot.conversations.replies import cart_lines
from bot.dialogue.guessing import GUESS
from bot.dialogue.prompts import Prompt, payload
from bot.dialogue.reading import in_light_of, read_message
from bot.dialogue.requests import MORE_FOLLOWS
from bot.dialogue.routing import title_key
from bot.dialogue.secrets import CARD, PASSWORD
from bot.language import Understanding, load_needs
from bot.learning.outlook import outlook_for
from bot.office.figures import recording
from bot.personas.verdict import Verdict, notice, persona_of
from bot.reply import Card, Link, Message, Option, Status, Table
from bot.shop import current_shop
from bot.shoppers import activity
from bot.shoppers.identity import shopper_of


class Turn:
    def __init__(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: DomainDict) -> None:
        self._dispatcher = dispatcher
        self._tracker = tracker
        self._verdict: Verdict | None = None
        self.shop = current_shop()
        self.catalogue = self.shop.catalogue()
        self.conversation: str = tracker.sender_id
        self.identify()
        self.slots_before: Mapping[str, Any] = tracker.slots
        self.slots: dict[str, Any] = dict(tracker.slots)
        self.consultation = Consultation.from_json(self.slots["consultation"]).valid_for(self.catalogue)
        self.words = Wording(domain["responses"], self.slots, tracker.get_latest_input_channel())
        self.phrases = Phrases(self.words, self.catalogue)
        # Set when the shopper must answer first. The story's later moves then do nothing.
        self.waits = False

    def identify(self) -> None:
        self.shopper = shopper_of(self.shop.database, self.conversation)

    @property
    def text(self) -> str:
        """What the shopper typed. Empty for a tap."""
        text = self._tracker.latest_message.get("text") or ""
        return "" if text.startswith("/") else text

    @cached_property
    def heard(self) -> Understanding:
        heard = (
            read_message(self.shop, self.catalogue, self.text, self.slots_before)
            if self.text
            else Understanding()
        )
        return in_light_of(self._tracker.latest_message.get("intent", {}).get("name"), heard, self.catalogue)

    @property
    def prompt(self) -> Prompt:
        return Prompt(**self.slots["prompt"] or {})

    @property
    def guess(self) -> Wish | None:
        """What the words that matched nothing may have meant."""
        guessed = self._tracker.latest_message.get(GUESS)
        return Wish.from_json(guessed, firm=True) if guessed else None

    def entities(self, name: str) -> list[Any]:
        return list(self._tracker.get_latest_entity_values(name))

    def entity(self, name: str) -> str | None:
        return next(map(str, self.entities(name)), None)

    def tapped_wishes(self) -> list[Wish]:
        """A button can outlive the attribute that it was about."""
        wishes = map(Wish.from_json, self.entities("wish"))
        return [wish for wish in wishes if wish.attribute in self.catalogue.attributes]

    @property
    def verdict(self) -> Verdict:
        return self._verdict or self._settle(persona_of(self.shop, self.shopper))

    def notice(self, *did: str) -> None:
        """Lets what the shopper has just typed and done move their persona."""
        self._settle(notice(self.shop, self.shopper, self.text, did))

    def record(self, event: activity.Event, product_ids: Iterable[str]) -> None:
        activity.record(self.shop.database, self.conversation, self.shopper, event, product_ids)

    def tally(self, event: recording.Event, subject: str = "") -> None:
        """Counts something for the owner's charts."""
        recording.note(self.shop.database, self.conversation, event, subject)

    def outlook(self) -> Outlook:
        needs = load_needs(self.shop)
        leanings = [needs.leaning(self.catalogue, need) for need in self.consultation.needs]
        return outlook_for(self.shop, self.catalogue, self.shopper, self.verdict, leanings)

    def option(self, response: str, intent: str, control: str | None = None, /, **entities: Any) -> Option:
        option = Option(title=self.words(response), payload=payload(intent, **entities))
        if control:
            option["control"] = control
        return option

    def say(
        self,
        response: str,
        /,
        options: Sequence[Option] = (),
        products: Sequence[Card] = (),
        table: Table | None = None,
        links: Sequence[Link] = (),
        form: str | None = None,
        **values: Any,
    ) -> Message:
        text, buttons = self.words.with_buttons(response, **values)
        message = Message(text=text, options=[*options, *buttons], products=list(products))
        if table:
            message["table"] = table
        if links:
            message["links"] = list(links)
        if form:
            message["form"] = form
        self.send(message)
        return message

    def send(self, message: Message) -> None:
        # Rasa's own channels, `rasa shell` among them, show the text and buttons; ours show `neutral`.
        buttons = [{"title": option["title"], "payload": option["payload"]} for option in message["options"]]
        self._dispatcher.utter_message(text=as_plain_text(message), buttons=buttons, neutral=message)

    def expect(self, message: Message, repeats: bool = False, **answers: Any) -> None:
        """Notes what typed answers to this message mean. `answers` are the fields of a Prompt."""
        # A typed wish is firm and a tapped one is not, so those that can be typed are left to the reader.
        named = (option for option in message["options"] if "none_of" in option.get("wish", ("none_of",)))
        by_title = {title_key(option["title"]): option["payload"] for option in named}
        self.slots["prompt"] = vars(Prompt(by_title, repeat=message if repeats else None, **answers))

    def chips(self) -> list[Option]:
        state, needs = self.consultation, load_needs(self.shop)
        named = [(self.phrases.wish(wish), wish.attribute) for wish in state.wishes]
        named += [(needs.label(need), need) for need in state.needs]
        if state.order:
            named.append((self.phrases.order(*state.order), state.order[0]))
        return [
            Option(title=capitalised(title), payload=payload("forget_wish", attribute=key))
            for title, key in named
        ]

    def events(self) -> list[dict[str, Any]]:
        self.slots["consultation"] = self.consultation.to_json()
        self.slots["status"] = Status(
            wishes=[wish.to_json() for wish in self.consultation.wishes],
            chips=self.chips(),
            remaining=remaining(self.catalogue, self.consultation),
            cart=cart_lines(self.shop, self.shopper),
        )
        self.slots["waiting_after"] = _message_key(self._tracker) if self.waits else None
        return [
            SlotSet(name, value) for name, value in self.slots.items() if value != self.slots_before.get(name)
        ]

    def _settle(self, verdict: Verdict) -> Verdict:
        self._verdict = verdict
        self.slots["persona"] = verdict.persona
        return verdict


def _last_message(tracker: Tracker) -> dict[str, Any]:
    return next((event for event in reversed(tracker.events) if event["event"] == "user"), {})


def _message_key(tracker: Tracker) -> float | None:
    return _last_message(tracker).get("timestamp")


def _is_first_move(tracker: Tracker) -> bool:
    return tracker.latest_action_name == "action_listen"


def _tell_of_secrets(turn: Turn) -> None:
    for mark, response in ((CARD, "utter_card_hidden"), (PASSWORD, "utter_password_hidden")):
        if mark in turn.text:
            turn.say(response)


class Move(Action, ABC):
    """An action named after its class: `ShowCart` is `action_show_cart`."""

    # An aside leaves the clerk's last question open.
    is_aside = False
    # It only leads on, and so is left out while more of the shopper's message is still to be answered.
    leads_on = False

    def name(self) -> str:
        return "action" + "".join(
            f"_{letter.lower()}" if letter.isupper() else letter for letter in type(self).__name__
        )

    def run(
        self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: DomainDict
    ) -> list[dict[str, Any]]:
        if (waiting_after := tracker.slots["waiting_after"]) and waiting_after == _message_key(tracker):
            return []
        if self.leads_on and (_last_message(tracker).get("metadata") or {}).get(MORE_FOLLOWS):
            return []
        turn = Turn(dispatcher, tracker, domain)
        if not self.is_aside:
            turn.slots["prompt"] = None
        turn.slots["misunderstood"] = None
        if _is_first_move(tracker):
            _tell_of_secrets(turn)
        self.play(turn)
        return turn.events()

    @abstractmethod
    def play(self, turn: Turn) -> None: ...
