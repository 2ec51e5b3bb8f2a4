"""The shop's terms, a shopper's orders, and the way to a person."""

from abc import abstractmethod

from actions.kit.cards import fact_text
from actions.kit.presenting import person_option
from actions.kit.references import in_view, on_offer
from actions.kit.turn import Move, Turn
from bot.catalog.model import Role
from bot.dialogue.contact import contact_in
from bot.dialogue.prompts import payload
from bot.reply import Link
from bot.selling.handoff import leave_contact, request_person
from bot.selling.orders import PastOrder, latest_orders
from bot.shoppers.identity import is_member

ORDERS_TOLD = 3
_GOODS_NAMED = 3


class _TellPolicy(Move):
    is_aside = True
    # That of the attribute in which products can have terms of their own.
    role: Role | None = None

    @property
    @abstractmethod
    def topic(self) -> str:
        """Its key under `policies` in shop.yml."""

    def play(self, turn: Turn) -> None:
        turn.notice()
        own = [turn.catalogue.attributes[key] for key in turn.heard.attributes]
        facts = [
            fact_text(turn, product, attribute)
            for attribute in own
            for product in in_view(turn)
            if self.role and attribute.role is self.role and turn.phrases.values(product, attribute)
        ]
        if facts:
            turn.say("utter_facts", facts="\n".join(facts))
        if policy := getattr(turn.shop.settings.policies, self.topic):
            turn.say("utter_policy", policy=policy)
        elif turn.catalogue.is_demo:
            turn.say("utter_demo_policy")
        elif not facts:
            turn.say(f"utter_no_{self.topic}_policy", [person_option(turn)])


class TellShipping(_TellPolicy):
    topic = "shipping"
    role = Role.DELIVERY


class TellReturns(_TellPolicy):
    topic = "returns"


class TellPayment(_TellPolicy):
    topic = "payment"


class TellWarranty(_TellPolicy):
    topic = "warranty"
    role = Role.WARRANTY


class TellShop(Move):
    """Opening hours, the address and the like, of which the clerk knows only the website."""

    is_aside = True

    def play(self, turn: Turn) -> None:
        settings = turn.shop.settings
        links = [Link(title=settings.name, url=settings.url)] if settings.url else []
        turn.say("utter_about_shop", [person_option(turn)], links=links)


class TellOrders(Move):
    """Only ever this shopper's own, whatever number or address they type."""

    is_aside = True

    def play(self, turn: Turn) -> None:
        if orders := latest_orders(turn.shop, turn.shopper, ORDERS_TOLD):
            links = [
                Link(title=turn.words("utter_link_tracking", id=order.id), url=order.tracking_url)
                for order in orders
                if order.tracking_url
            ]
            turn.say("utter_orders", links=links, orders="\n".join(_order(turn, order) for order in orders))
        elif is_member(turn.shopper):
            turn.say("utter_no_orders", [person_option(turn)])
        else:
            turn.say(
                "utter_no_guest_orders", [turn.option("utter_option_log_in", "log_in"), person_option(turn)]
            )


class RequestPerson(Move):
    def play(self, turn: Turn) -> None:
        if known := _request(turn, contact_in(turn.text)):
            turn.say("utter_contact_noted", contact=known)
            return
        no = turn.option("utter_option_no_contact", "deny")
        turn.expect(
            turn.say("utter_ask_contact", [no]),
            other=payload("give_contact"),
            wants="contact",
            no=no["payload"],
        )
        turn.waits = True


class NoteContact(Move):
    def play(self, turn: Turn) -> None:
        contact = contact_in(turn.text)
        if contact and leave_contact(turn.shop, turn.conversation, contact):
            turn.say("utter_contact_noted", contact=contact)
        else:
            turn.say("utter_contact_unasked", [person_option(turn)])


def _request(turn: Turn, contact: str | None) -> str | None:
    in_cart = [f"{line['quantity']} × {line['id']}" for line in (turn.slots["status"] or {}).get("cart", ())]
    earlier = request_person(
        turn.shop, turn.conversation, turn.shopper, [*(chip["title"] for chip in turn.chips()), *in_cart]
    )
    return contact if contact and leave_contact(turn.shop, turn.conversation, contact) else earlier


def _order(turn: Turn, order: PastOrder) -> str:
    date = order.placed_at and f"{order.placed_at.day} {order.placed_at:%B %Y}"
    status = order.status or turn.words("utter_status_unknown")
    told = turn.words("utter_order_dated" if date else "utter_order", id=order.id, date=date, status=status)
    names = [product.name for product in on_offer(turn, order.product_ids)]
    if not names:
        return told
    # Those that the shop no longer offers have no name here, and are counted with the rest.
    shown, others = names[:_GOODS_NAMED], len(order.product_ids) - len(names[:_GOODS_NAMED])
    goods = (
        turn.words("utter_list_more", items=", ".join(shown), count=others)
        if others
        else turn.words.listed(shown)
    )
    return turn.words("utter_order_goods", order=told, goods=goods)
