"""The cart, and its hand-over to the shop."""

from actions.kit.offering import offer_to_add
from actions.kit.presenting import person_option, resume
from actions.kit.references import named, on_offer, one_product, say_none_in_view
from actions.kit.suggesting import next_steps
from actions.kit.turn import Move, Turn
from actions.kit.variants import settle_variant
from bot.catalog.model import NAME, Product, Variant
from bot.catalog.words import words_of
from bot.dialogue.prompts import payload
from bot.language import Understanding
from bot.personas.signals import cart_signals
from bot.reply import Link, Option, Table
from bot.selling.checkout import checkout_link
from bot.shoppers import cart

_EVERYTHING = {"all", "everything", "empty", "clear"}
_MOST_REMOVE_BUTTONS = 4


class AddToCart(Move):
    def play(self, turn: Turn) -> None:
        _add_named(turn)


class RemoveFromCart(Move):
    def play(self, turn: Turn) -> None:
        held, ids = cart.lines(turn.shop, turn.shopper), turn.heard.products
        several = [line for line in held if line.product.id in ids]
        if held and not named(turn) and _EVERYTHING & set(words_of(turn.text)):
            for line in held:
                _set(turn, line, 0)
        elif len(several) == len(ids) > 1:
            for line in several:
                _lessen(turn, line, dict(turn.heard.quantities).get(line.product.id))
        elif meant := _one_line(turn, "remove_from_cart"):
            _lessen(turn, meant, _quantity(turn))
        if several and turn.heard.stray:
            turn.say("utter_stray", words=turn.heard.stray)


class ChangeQuantity(Move):
    """Also changes the last thing added for another, or for another of its variants."""

    def play(self, turn: Turn) -> None:
        quantity, held = _quantity(turn), cart.lines(turn.shop, turn.shopper)
        line_of = {line.product.id: line for line in held}
        if held and "swap" in turn.heard.requests:
            _swap(turn, held[-1])
        elif turn.heard.products and not turn.text.isdecimal() and not line_of.keys() & turn.heard.products:
            # "Three of the first" changes nothing that is in the cart yet.
            _add_named(turn)
        elif quantity and not held and turn.consultation.shown:
            _add_named(turn)
        elif turn.heard.quantities:
            for product in named(turn):
                count = dict(turn.heard.quantities).get(product.id)
                if product.id not in line_of:
                    _add(turn, product, count or 1)
                elif count is not None:
                    _set(turn, line_of[product.id], count)
        elif turn.heard.stray and not turn.heard.products:
            say_none_in_view(turn)
            turn.waits = True
        elif quantity is None and held:
            message = turn.say("utter_how_many")
            turn.expect(
                message, other=payload("change_quantity", product=list(turn.heard.products)), wants="quantity"
            )
            turn.waits = True
        elif line := _one_line(turn, "change_quantity", quantity):
            _set(turn, line, line.quantity if quantity is None else quantity)


class ShowCart(Move):
    is_aside = True

    def play(self, turn: Turn) -> None:
        if lines := _checked_lines(turn):
            removals = [
                Option(
                    title=turn.words(
                        "utter_option_remove", name=turn.phrases.variant(line.product, line.variant)
                    ),
                    payload=_about(line, "remove_from_cart"),
                )
                for line in lines[-_MOST_REMOVE_BUTTONS:]
            ]
            turn.say(
                "utter_cart",
                [*next_steps(turn), *removals],
                table=_table(turn, lines),
                total=_total(turn, lines),
            )


class CheckOut(Move):
    is_aside = True

    def play(self, turn: Turn) -> None:
        if not (lines := _checked_lines(turn)):
            # "Buy", said of the product on view.
            for product in on_offer(turn, [turn.slots["focus"]]):
                offer_to_add(turn, product)
            return
        pages = {line.product.url: line.product.name for line in lines if line.product.url}
        options: list[Option] = []
        if link := checkout_link(turn.shop, turn.conversation, turn.shopper, lines):
            response, links = "utter_checkout", [Link(title=turn.words("utter_link_checkout"), url=link)]
        elif all(line.product.url for line in lines):
            response, links = (
                "utter_checkout_by_page",
                [Link(title=name, url=url) for url, name in pages.items()],
            )
        else:
            response, options = "utter_checkout_by_person", [person_option(turn)]
            links = [
                Link(title=turn.shop.settings.name, url=url) for url in filter(None, [turn.shop.settings.url])
            ]
        turn.say(response, options, table=_table(turn, lines), links=links, total=_total(turn, lines))
        turn.tally("checkout")
        turn.waits = True


def _quantity(turn: Turn) -> int | None:
    given = turn.entity("quantity") or turn.text
    return int(given) if given.isdecimal() else turn.heard.quantity


def _add_named(turn: Turn) -> None:
    if _quantity(turn) == 0:
        turn.say("utter_acknowledge")
        turn.waits = True
        return
    quantity, products = _quantity(turn) or 1, named(turn)
    # "Two of those" is two of one product, so it needs the same question as naming none.
    if len(products) < 2 or quantity > 1:
        products = list(filter(None, [one_product(turn, "add_to_cart", quantity=quantity)]))
    if products and turn.heard.stray:
        turn.say("utter_stray", words=turn.heard.stray)
        # The count may have been the other product's.
        products = products if quantity == 1 else []
    if turn.heard.later:
        turn.say("utter_later", words=turn.heard.later)
    # Only one question can be open, so products that need none go first.
    products.sort(key=lambda product: len(product.variants) > 1)
    for product in products:
        if turn.waits:
            turn.say("utter_later", words=product.name)
        else:
            _add(turn, product, dict(turn.heard.quantities).get(product.id, quantity))
    if not products and not turn.consultation.asked:
        turn.waits = True


def _swap(turn: Turn, line: cart.Line) -> None:
    """The old line goes only once the new one is settled."""
    product = next(iter(named(turn)), line.product)
    variant = settle_variant(
        turn, product, line.quantity, line.variant if product.id == line.product.id else None
    )
    if variant and (product.id, variant.id) != (line.product.id, line.variant.id):
        _set(turn, line, 0)
        _put(turn, product, variant, _quantity(turn) or line.quantity)


def _lessen(turn: Turn, line: cart.Line, by: int | None) -> None:
    _set(turn, line, max(0, line.quantity - (by or line.quantity)))


def _add(turn: Turn, product: Product, quantity: int) -> None:
    # "And one in L" keeps the colour of the one before.
    earlier = [line.variant for line in cart.lines(turn.shop, turn.shopper) if line.product.id == product.id]
    like = earlier[-1] if earlier and turn.heard.picks_variant else None
    if variant := settle_variant(turn, product, quantity, like):
        _put(turn, product, variant, quantity)


def _put(turn: Turn, product: Product, variant: Variant, quantity: int) -> None:
    lines = cart.lines(turn.shop, turn.shopper)
    held = sum(
        line.quantity for line in lines if (line.product.id, line.variant.id) == (product.id, variant.id)
    )
    if not held and len(lines) >= cart.MAX_LINES:
        turn.say("utter_cart_full", count=cart.MAX_LINES)
        return
    name = turn.phrases.variant(product, variant)
    now_held = cart.set_quantity(turn.shop, turn.shopper, product, variant, held + quantity)
    if now_held < held + quantity:
        turn.say("utter_stock_limit", name=name, count=now_held)
    else:
        response = "utter_added" if now_held == 1 else "utter_added_several"
        turn.say(response, name=name, count=now_held, price=turn.phrases.money(variant.price))
    if now_held > held:
        turn.record("cart", [product.id])
        turn.tally("cart", product.id)
        turn.notice(*cart_signals(turn.catalogue, product.id))


def _set(turn: Turn, line: cart.Line, quantity: int) -> None:
    held = cart.set_quantity(turn.shop, turn.shopper, line.product, line.variant, quantity)
    response = "utter_stock_limit" if held < quantity else "utter_quantity_set" if held else "utter_removed"
    turn.say(response, name=turn.phrases.variant(line.product, line.variant), count=held)


def _one_line(turn: Turn, intent: str, quantity: int | None = None) -> cart.Line | None:
    """The line meant. If that is not clear, it asks."""
    lines = cart.lines(turn.shop, turn.shopper)
    if not lines:
        turn.say("utter_cart_empty")
        resume(turn)
        turn.waits = True
        return None
    # A bare number is the quantity that was asked for, and not a place on the page.
    heard = Understanding() if turn.text.isdecimal() else turn.heard
    ids = [*turn.entities("product"), *heard.products, *heard.candidates]
    wishes, variant = heard.wishes, turn.entity("variant")
    meant = [
        line
        for line in lines
        if (not ids or line.product.id in ids)
        and variant in (None, line.variant.id)
        and all(
            wish.accepts(line.product.value(wish.attribute, line.variant))
            for wish in wishes
            if wish.attribute != NAME.key
        )
    ]
    # A word that matches nothing may name something that is not in the cart at all.
    if len(meant) == 1 and (ids or not (heard.unread or heard.unsold or heard.stray)):
        return meant[0]
    options = [
        Option(title=turn.phrases.variant(line.product, line.variant), payload=_about(line, intent, quantity))
        for line in meant or lines
    ]
    message = turn.say("utter_which_line" if meant else "utter_not_in_cart", options)
    turn.expect(message, other=payload(intent, quantity=quantity), wants="product")
    turn.waits = True
    return None


def _about(line: cart.Line, intent: str, quantity: int | None = None) -> str:
    return payload(intent, product=line.product.id, variant=line.variant.id, quantity=quantity)


def _checked_lines(turn: Turn) -> list[cart.Line]:
    stocktake = cart.take_stock(turn.shop, turn.shopper)
    if stocktake.gone:
        turn.say("utter_cart_sold_out", count=stocktake.gone)
    for line in stocktake.reduced:
        turn.say(
            "utter_stock_limit", name=turn.phrases.variant(line.product, line.variant), count=line.quantity
        )
    if not (lines := cart.lines(turn.shop, turn.shopper)):
        turn.say("utter_cart_empty")
    return lines


def _total(turn: Turn, lines: list[cart.Line]) -> str:
    return turn.phrases.money(sum(line.total for line in lines))


def _table(turn: Turn, lines: list[cart.Line]) -> Table:
    rows = [
        [
            turn.words(
                "utter_cart_line", count=line.quantity, name=turn.phrases.variant(line.product, line.variant)
            ),
            turn.phrases.money(line.total),
        ]
        for line in lines
    ]
    return Table(header=[], rows=rows)
