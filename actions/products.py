"""Answers about products, from the shop's data alone."""

import textwrap
from dataclasses import replace

from actions.kit.cards import card, caveat, cheapest_variant, comparison, details, fact_text, reason_text
from actions.kit.mentions import mention_in
from actions.kit.offering import offer, offer_to_add
from actions.kit.phrases import in_sentence
from actions.kit.presenting import admit_unlisted, quoted
from actions.kit.references import in_view, named, on_offer, one_product, say_none_in_view
from actions.kit.turn import Move, Turn
from bot.catalog.model import NAME, Attribute, Kind, Product
from bot.catalog.wish import Wish
from bot.catalog.words import words_of
from bot.consult.limits import remaining
from bot.consult.moves import show
from bot.consult.single import match_of
from bot.consult.steps import PAGE_SIZE
from bot.dialogue.glossary import explain
from bot.dialogue.prompts import payload
from bot.dialogue.routing import asks_again
from bot.language import load_needs
from bot.reply import Message

_LONGEST_DESCRIPTION = 500


class ShowDetails(Move):
    is_aside = True

    def play(self, turn: Turn) -> None:
        if product := one_product(turn, "ask_details"):
            turn.notice("details")
            turn.record("click", [product.id])
            _describe(turn, product)


class TellFact(Move):
    is_aside = True

    def play(self, turn: Turn) -> None:
        heard, products = turn.heard, in_view(turn)[:PAGE_SIZE]
        if not products:
            say_none_in_view(turn)
            return
        if len(products) == 1:
            turn.slots["focus"] = products[0].id
        # "Got the second with 512 GB?" asks, although it is not worded as a question.
        checks = heard.checks or (heard.wishes if heard.products else ())
        checked = {wish.attribute for wish in checks}
        keys = [key for key in heard.attributes if key not in checked]
        keys = keys or (turn.prompt.facts if asks_again(turn.text, heard) else [])
        keys = [key for key in keys if key in turn.catalogue.attributes]
        for need in heard.needs:
            rests_on = load_needs(turn.shop).leaning(turn.catalogue, need).attributes
            keys += [key for key in rests_on if products[0].value(key, products[0].variants[0]) is not None][:3]
        lines = [
            *(_check(turn, product, wish) for product in products for wish in checks),
            *(fact_text(turn, product, turn.catalogue.attributes[key]) for product in products for key in keys),
        ]
        quotes = {product.name: mention_in(turn.catalogue, product, heard.unread) for product in products}
        lines += [
            turn.words("utter_mention", name=name, quote=quote) for name, quote in quotes.items() if quote
        ]
        if "stock" in heard.requests and not lines:
            lines = [_stock(turn, product) for product in products]
        if lines:
            message = turn.say("utter_facts", facts="\n".join(dict.fromkeys(lines)))
            turn.slots["prompt"] = vars(replace(turn.prompt, facts=[*keys, *checked]))
            _remember_variant(turn, message, products)
            if heard.unread and not any(quotes.values()):
                turn.say("utter_unread", words=quoted(heard.unread))
        if heard.missing_attribute:
            admit_unlisted(turn, heard.missing_attribute)
        elif not lines:
            turn.say("utter_fact_not_found")
            if len(products) == 1:
                _describe(turn, products[0])


class Compare(Move):
    is_aside = True

    def play(self, turn: Turn) -> None:
        products = named(turn)
        if turn.heard.stray:
            say_none_in_view(turn)
            return
        if len(products) == 1:
            products = on_offer(turn, dict.fromkeys([products[0].id, turn.slots["focus"]]))
        if len(products) < 2:
            products = on_offer(
                turn,
                dict.fromkeys(
                    [*(product.id for product in products), *(turn.prompt.compared or turn.consultation.shown)]
                ),
            )
        if len(products) < 2:
            turn.say("utter_nothing_to_compare")
            return
        if label := turn.heard.missing_attribute:
            admit_unlisted(turn, label)
            return
        turn.notice("compare")
        ids = tuple(product.id for product in products[:PAGE_SIZE])
        if not set(ids) <= set(turn.consultation.shown):
            # "The first" and "the Samsung" are now among these.
            turn.consultation = replace(turn.consultation, shown=ids)
        if not turn.prompt.repeat:
            turn.slots["prompt"], turn.slots["focus"] = vars(replace(turn.prompt, compared=list(ids))), None
        asked = [turn.catalogue.attributes[key] for key in (*turn.heard.attributes, *dict(turn.heard.nudges))]
        turn.say("utter_comparison", table=comparison(turn, products[:PAGE_SIZE], asked))
        for attribute in asked:
            _name_extremes(turn, products[:PAGE_SIZE], attribute)


class ExplainChoice(Move):
    is_aside = True

    def play(self, turn: Turn) -> None:
        state = turn.consultation
        if state.asked and not (named(turn) or turn.prompt.offer):
            label = in_sentence(turn.catalogue.attributes[state.asked])
            turn.say("utter_why_question", label=label, count=remaining(turn.catalogue, state))
            return
        products = in_view(turn)
        if len(products) > 1:
            products = on_offer(turn, [show(turn.catalogue, state, turn.outlook()).pick])
        if not products:
            say_none_in_view(turn)
            return
        match = match_of(turn.catalogue, state, turn.outlook(), products[0].id)
        met = [turn.phrases.wish(wish) for wish in state.wishes if wish not in match.misses]
        lines = [turn.words("utter_why_wishes", wishes="; ".join(met))] if met else []
        lines += [reason_text(turn, reason) for reason in match.reasons if reason.kind != "fits"]
        lines += [turn.words("utter_why_but", caveat=caveat(turn, match, wish)) for wish in match.misses]
        turn.slots["focus"] = match.product.id
        reasons = "\n".join(f"• {line}" for line in lines)
        turn.say("utter_why" if lines else "utter_why_no_reason", name=match.product.name, reasons=reasons)


class Advise(Move):
    def play(self, turn: Turn) -> None:
        turn.notice()
        page = show(turn.catalogue, turn.consultation, turn.outlook())
        if not page.pick:
            turn.say("utter_empty_shop")
            return
        between = [product.id for product in named(turn)]
        ranked = (match.product.id for match in page.matches if match.product.id in between)
        pick = next(ranked, between[0]) if between and page.pick not in between else page.pick
        shown = card(turn, match_of(turn.catalogue, turn.consultation, turn.outlook(), pick), is_pick=True)
        more = turn.option("utter_option_others", "show_more", "more", product=pick)
        offer(turn, turn.say("utter_advice", [more], [shown], name=shown["name"]))
        turn.record("show", [pick])


class OfferToAdd(Move):
    def play(self, turn: Turn) -> None:
        if product := one_product(turn, "like_product"):
            offer_to_add(turn, product)


class ExplainTerm(Move):
    is_aside = True

    def play(self, turn: Turn) -> None:
        meanings = explain(turn.shop, turn.text)
        if not meanings and turn.consultation.asked and not turn.heard.unread:
            meanings = explain(turn.shop, turn.catalogue.attributes[turn.consultation.asked].label)
        for key in () if meanings else turn.heard.attributes[:1]:
            meanings = explain(turn.shop, turn.catalogue.attributes[key].label)
        turn.say("utter_meaning" if meanings else "utter_unknown_term", meaning="\n".join(meanings))


def _remember_variant(turn: Turn, message: Message, products: list[Product]) -> None:
    """After "does it come in blue?", "add it" means the blue one. After a no, "red then" means the red one."""
    product = products[0]
    chosen = [
        wish.to_json()
        for wish in turn.heard.checks
        if any(wish.accepts(variant.options.get(wish.attribute)) for variant in product.variants)
    ]
    if len(products) > 1 or turn.consultation.asked or turn.prompt.repeat:
        return
    lacking = [wish.attribute for wish in turn.heard.checks if wish.attribute in product.variants[0].options]
    if chosen:
        turn.expect(
            message, offer=payload("add_to_cart", product=product.id, wish=chosen), facts=turn.prompt.facts
        )
    elif lacking:
        turn.expect(
            message,
            other=payload("like_product", product=product.id),
            wants="variant",
            asked=lacking[0],
            facts=turn.prompt.facts,
        )
    turn.waits = bool(chosen or lacking)


def _name_extremes(turn: Turn, products: list[Product], attribute: Attribute) -> None:
    """Answers "which is lighter?" in words, where the table has figures for all."""
    figures = [
        (figure, product.name)
        for product in products
        if isinstance(figure := product.value(attribute.key, cheapest_variant(product)), int | float)
    ]
    values = {turn.phrases.values(product, attribute) for product in products}
    if len(values) == 1 and (shared := values.pop()):
        turn.say("utter_no_difference", label=in_sentence(attribute), value=shared)
    elif attribute.kind is Kind.NUMBER and len(figures) == len(products) and min(figures)[0] < max(figures)[0]:
        turn.say(
            "utter_extremes", label=in_sentence(attribute), lowest=min(figures)[1], highest=max(figures)[1]
        )


def _describe(turn: Turn, product: Product) -> None:
    match = match_of(turn.catalogue, turn.consultation, turn.outlook(), product.id)
    options = [
        turn.option("utter_option_similar", "refine", product=product.id),
        turn.option("utter_option_others", "show_more", "more", product=product.id),
    ]
    about = textwrap.shorten(
        (product.description or "")[: 2 * _LONGEST_DESCRIPTION], _LONGEST_DESCRIPTION, placeholder="…"
    )
    response = "utter_details_described" if about else "utter_details"
    shown = card(turn, match, with_details=False)
    turn.say(response, options, [shown], details(turn, product), name=product.name, description=about)


def _stock(turn: Turn, product: Product) -> str:
    counts = [variant.stock for variant in product.variants if variant.stock is not None]
    if "many" in words_of(turn.text) and len(counts) == len(product.variants):
        return turn.words("utter_stock_count", name=product.name, count=sum(counts))
    return turn.words("utter_in_stock", name=product.name)


def _check(turn: Turn, product: Product, wish: Wish) -> str:
    attribute = turn.catalogue.attributes[wish.attribute]
    fact = product.name if attribute is NAME else fact_text(turn, product, attribute)
    if turn.phrases.values(product, attribute) is None:
        return fact
    meets = turn.catalogue.matches(wish)[turn.catalogue.offers_of(product.id)].any()
    return turn.words("utter_check_yes" if meets else "utter_check_no", fact=fact)
