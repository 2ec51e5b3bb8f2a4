"""Asks the next question, or shows products."""

from actions.kit.cards import plain_card
from actions.kit.presenting import carry_on, present, resume
from actions.kit.range import tell_range
from actions.kit.turn import Move, Turn
from bot.catalog.model import CATEGORY
from bot.consult.moves import next_move, show
from bot.consult.steps import Question
from bot.recommend.advice import closing
from bot.shoppers import cart


class Consult(Move):
    def play(self, turn: Turn) -> None:
        move = next_move(turn.catalogue, turn.consultation, turn.outlook())
        if not (isinstance(move, Question) and _offer_to_close(turn)):
            present(turn, move)


class ShowProducts(Move):
    def play(self, turn: Turn) -> None:
        turn.notice("show")
        present(turn, show(turn.catalogue, turn.consultation, turn.outlook()))


class Resume(Move):
    is_aside = leads_on = True

    def play(self, turn: Turn) -> None:
        resume(turn)


class CarryOn(Move):
    is_aside = leads_on = True

    def play(self, turn: Turn) -> None:
        carry_on(turn)


class TellRange(Move):
    def play(self, turn: Turn) -> None:
        tell_range(turn, turn.catalogue.attributes[next(iter(turn.heard.attributes), CATEGORY.key)])
        turn.waits = turn.consultation.browsing


def _offer_to_close(turn: Turn) -> bool:
    """Once in a conversation, in place of a question, when the visit looks like ending in a purchase."""
    if turn.slots["offered_to_close"] or not turn.consultation.past:
        return False
    outlook = closing(turn.shop, turn.conversation)
    if not (outlook and outlook.ready):
        return False
    not_yet = turn.option("utter_option_not_yet", "carry_on", "more")
    product = turn.catalogue.product(outlook.product_id or "")
    if cart.lines(turn.shop, turn.shopper):
        accept = turn.option("utter_option_checkout", "checkout", "checkout")
        message = turn.say("utter_close_cart", [accept, not_yet])
    elif (
        product
        and turn.catalogue.matching(turn.consultation.wishes)[turn.catalogue.offers_of(product.id)].any()
    ):
        shown = plain_card(turn, product)
        accept = shown["options"][0]
        message = turn.say("utter_close_product", [not_yet], [shown], name=product.name)
        turn.slots["focus"] = product.id
        turn.record("show", [product.id])
    else:
        return False
    turn.expect(message, yes=accept["payload"], no=not_yet["payload"])
    turn.slots["offered_to_close"] = True
    return True
