"""Greetings, and messages that ask for nothing."""

from actions.kit.presenting import admit_confusion, quoted
from actions.kit.suggesting import suggest, to_buy_next
from actions.kit.turn import Move, Turn
from actions.survey import ways_to_a_persona
from bot.shoppers.identity import is_member

_FEW_WORDS = 4


class Greet(Move):
    def play(self, turn: Turn) -> None:
        verdict, name = turn.verdict, turn.shop.settings.name
        options = ways_to_a_persona(turn)
        if verdict.bought:
            turn.say("utter_welcome_back", options, shop=name)
            suggest(turn, to_buy_next(turn))
        elif is_member(turn.shopper):
            turn.say("utter_welcome_member", options, shop=name)
        else:
            turn.say("utter_welcome_demo" if turn.catalogue.is_demo else "utter_welcome", options, shop=name)


class Acknowledge(Move):
    """A yes or no that answers nothing, or that calls off what the clerk was asking."""

    def play(self, turn: Turn) -> None:
        turn.say("utter_acknowledge")
        turn.waits = turn.consultation.browsing


class AdmitConfusion(Move):
    def play(self, turn: Turn) -> None:
        # A few words amid a consultation are a wish, and it helps to hear which were lost.
        is_a_wish = turn.guess or turn.consultation.wishes
        if turn.heard.unread and is_a_wish and len(turn.text.split()) <= _FEW_WORDS:
            admit_confusion(turn, "utter_unread_all", words=quoted(turn.heard.unread))
        else:
            admit_confusion(turn, "utter_default")


class DeclineTopic(Move):
    def play(self, turn: Turn) -> None:
        admit_confusion(turn, "utter_out_of_scope")
