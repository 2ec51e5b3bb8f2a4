"""Signing in and out, and a shopper's rights over their data. Passwords go through the widget's forms."""

import re
from abc import abstractmethod

from actions.kit.turn import Move, Turn
from bot.consult.consultation import Consultation
from bot.learning.report import segment_in_words
from bot.personas.profiles import lines_named, save_profile
from bot.reply import Link, Message, Table
from bot.shoppers.identity import is_member
from bot.shoppers.linking import code_in, link, link_code
from bot.shoppers.privacy import erase, export_path, known_about
from bot.shoppers.sessions import sign_out

# With one of these, "my age" is only an example of what is to go.
_EVERYTHING = re.compile(r"\b(?:all|everything|account|data|history)\b", re.IGNORECASE)


def _on_the_web(turn: Turn) -> bool:
    return turn.conversation.startswith("web:")


class _OpenForm(Move):
    is_aside = True

    @property
    @abstractmethod
    def form(self) -> str: ...

    def play(self, turn: Turn) -> None:
        if is_member(turn.shopper) and self.form != "reset":
            turn.say("utter_already_signed_in", [turn.option("utter_option_log_out", "log_out")])
        elif _on_the_web(turn):
            turn.say(f"utter_form_{self.form}", form=self.form)
            turn.waits = True
        else:
            turn.say("utter_how_to_link")


class OfferLogin(_OpenForm):
    form = "login"


class OfferRegistration(_OpenForm):
    form = "register"


class OfferReset(_OpenForm):
    form = "reset"


class LogOut(Move):
    def play(self, turn: Turn) -> None:
        if is_member(turn.shopper):
            sign_out(turn.shop, turn.conversation)
            _forget(turn, "utter_signed_out")
        else:
            turn.say("utter_not_signed_in")


class LinkAccount(Move):
    def play(self, turn: Turn) -> None:
        if code := code_in(turn.text):
            turn.say(f"utter_link_{link(turn.shop, turn.conversation, code)}")
            turn.identify()
            turn.notice()
        elif is_member(turn.shopper):
            turn.say("utter_link_code", code=link_code(turn.shop, turn.shopper))
        elif _on_the_web(turn):
            turn.say("utter_sign_in_to_link", form="login")
        else:
            turn.say("utter_how_to_link")


class TellData(Move):
    is_aside = True

    def play(self, turn: Turn) -> None:
        known = known_about(turn.shop, turn.shopper)
        facts = {
            "email": known.email,
            "style": known.verdict.style.title,
            "surveyed": known.surveyed,
            "segment": "; ".join(segment_in_words(turn.shop, turn.shopper, known.verdict)),
            "orders": known.orders,
            "cart": known.cart,
            "activity": known.activity,
            "conversations": known.conversations,
        }
        rows = [[turn.words(f"utter_data_{name}"), str(value)] for name, value in facts.items() if value]
        options = [
            turn.option("utter_option_export", "export_data"),
            turn.option("utter_option_erase", "erase_data"),
        ]
        turn.say("utter_data", options, table=Table(header=[], rows=[*rows, *map(list, known.profile.items())]))


class ExportData(Move):
    is_aside = True

    def play(self, turn: Turn) -> None:
        turn.say(
            "utter_export",
            links=[Link(title=turn.words("utter_option_export"), url=export_path(turn.shop, turn.shopper))],
        )


class AskToErase(Move):
    def play(self, turn: Turn) -> None:
        if not _EVERYTHING.search(turn.text) and (lines := lines_named(turn.shop, turn.text)):
            save_profile(turn.shop, turn.shopper, dict.fromkeys(lines))
            labels = ", ".join(line.label for line in lines.values())
            turn.say("utter_profile_forgotten", [turn.option("utter_option_erase", "erase_data")], lines=labels)
            turn.waits = True
            return
        yes, no = (
            turn.option("utter_option_confirm_erase", "confirm_erase"),
            turn.option("utter_option_keep", "deny"),
        )
        turn.expect(turn.say("utter_confirm_erase", [yes, no]), yes=yes["payload"])


class EraseData(Move):
    def play(self, turn: Turn) -> None:
        erase(turn.shop, turn.shopper)
        _forget(turn, "utter_erased")


def _forget(turn: Turn, response: str) -> None:
    turn.send(Message(text=turn.words(response), options=[], products=[], forgets=True))
    turn.identify()
    turn.consultation = Consultation()
    turn.slots.update(dict.fromkeys(turn.slots), forgotten=True)
    turn.waits = True
