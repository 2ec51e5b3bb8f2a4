"""Asks whether one product should go into the cart."""

from actions.kit.cards import card
from actions.kit.turn import Turn
from actions.kit.variants import narrowed
from bot.catalog.model import Product
from bot.consult.single import match_of
from bot.dialogue.prompts import payload
from bot.reply import Message


def offer_to_add(turn: Turn, product: Product) -> None:
    turn.record("click", [product.id])
    shown = card(turn, match_of(turn.catalogue, turn.consultation, turn.outlook(), product.id))
    chosen = [wish.to_json() for wish in narrowed(turn, product)[1]]
    shown["options"][0]["payload"] = payload("add_to_cart", product=product.id, wish=chosen)
    more = turn.option("utter_option_others", "show_more", "more", product=product.id)
    offer(turn, turn.say("utter_offer_to_add", [more], [shown], name=product.name))


def offer(turn: Turn, message: Message) -> None:
    """Makes "yes" add the message's one product."""
    shown = message["products"][0]
    turn.slots["focus"] = shown["id"]
    turn.expect(message, yes=shown["options"][0]["payload"], offer=shown["options"][0]["payload"])
    turn.waits = True
