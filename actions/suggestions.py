"""Suggestions that the shopper asks for, or turns down."""

from actions.kit.references import named
from actions.kit.suggesting import cart_ids, next_steps, suggest, to_buy_next, to_go_with
from actions.kit.turn import Move, Turn
from bot.dialogue.prompts import payload
from bot.recommend.advice import Suggestion, bestsellers

_DECLINES_KEPT = 50


class Suggest(Move):
    def play(self, turn: Turn) -> None:
        turn.notice()
        if not suggest(turn, _asked_for(turn)):
            turn.say("utter_no_suggestion")
            turn.waits = turn.consultation.browsing


class SuggestAddOn(Move):
    leads_on = True

    def play(self, turn: Turn) -> None:
        in_cart = cart_ids(turn)
        # A shopper who broke off a question to add something is taken back to that question.
        if (
            in_cart
            and not turn.consultation.asked
            and not suggest(turn, to_go_with(turn, in_cart), next_steps(turn))
        ):
            turn.expect(
                turn.say("utter_anything_else", next_steps(turn)),
                yes=payload("start_over"),
                no=payload("checkout"),
            )
            turn.waits = True


class SuggestBeforeCheckout(Move):
    def play(self, turn: Turn) -> None:
        if not turn.slots["declined"]:
            suggest(turn, to_go_with(turn, cart_ids(turn), but_not=[turn.slots["suggested"]]))
            # The link follows at once: a suggestion never stands between a shopper and the checkout.
            turn.waits = False


class DeclineSuggestion(Move):
    def play(self, turn: Turn) -> None:
        ids = [product.id for product in named(turn)]
        turn.slots["declined"] = [*(turn.slots["declined"] or ()), *ids][-_DECLINES_KEPT:]
        turn.slots["focus"] = None
        turn.record("decline", ids)
        turn.waits = bool(cart_ids(turn)) and not turn.consultation.asked
        turn.say("utter_declined", next_steps(turn) if turn.waits else ())


def _asked_for(turn: Turn) -> list[Suggestion]:
    """What goes with the products in view, or else what this shopper may need next."""
    in_cart = cart_ids(turn)
    if about := [product.id for product in named(turn)] or in_cart:
        return to_go_with(turn, about, but_not=in_cart)
    if focus := turn.slots["focus"]:
        return to_go_with(turn, [focus]) or to_buy_next(turn)
    return to_buy_next(turn) or bestsellers(turn.shop, turn.slots["declined"] or ())
