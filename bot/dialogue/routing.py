"""Corrects the classifier's intent with what it cannot know: the live catalogue and the open question.

The classifier is trained on phrasing alone, so it has never seen this shop's "thinkpad", and takes "no
chromebooks" for a refusal. An intent that a trainer has added is never overruled.
"""

import json

from bot.catalog.model import CATEGORY, NAME, PRICE
from bot.catalog.words import words_of
from bot.consult.consultation import Consultation
from bot.dialogue.contact import contact_in
from bot.dialogue.prompts import Prompt, payload
from bot.dialogue.reading import RANKED_BY
from bot.dialogue.secrets import CARD, PASSWORD
from bot.language import Understanding
from bot.shoppers.linking import code_in

_UNSURE = {"nlu_fallback", "out_of_scope"}
# These all take note of whatever wishes the message holds.
_RANKING = set(RANKED_BY)
_NOTING = {"inform", "refine", "ask_best", "forget_wish", *_RANKING}
# Said with a wish, these are only its wrapping: "yes, in black", "hi, any laptops?"
_WRAPPING = {"affirm", "deny", "greet", "thank", "show_now", "show_more", "ask_help", "nlu_fallback"}
_ABOUT_A_PRODUCT = {
    *("ask_details", "ask_fact", "ask_advice", "ask_why", "compare", "like_product"),
    *("add_to_cart", "remove_from_cart", "change_quantity"),
}
# A bare catalogue word or number can look like any of these.
_MISTAKABLE = {
    *("skip", "go_back", "start_over", "goodbye", "ask_term", "ask_bot", "ask_suggestion", "out_of_scope"),
    *("give_profile", "give_contact", "choose_persona", "link_account", "log_in", "show_cart", "ask_payment"),
}
# A bare answer to a side question can look like any of these.
_BARE = _UNSURE | {"inform", "give_profile", "give_contact", "skip", "ask_details", "change_quantity"}
# Only a button or the server may send these. The classifier knows their names, and so can be talked into them.
_NOT_TYPED = {
    "confirm_erase": "erase_data",
    "signed_in": "log_in",
    "decline_suggestion": "deny",
    "answer": "inform",
}
# What a message with a hidden secret may still ask for. Any other is pointed to where the secret belongs.
_NEEDING_NO_WORDS = {"register", "reset_password", "checkout", "ask_person", "order_status"}
# These drop or pass over something, so a wrong guess costs the shopper.
_MOVING_ON = {"skip", "go_back", "start_over", "ask_advice"}
_BUILT_FOR_GOODS = _UNSURE | _NOTING | _WRAPPING | _ABOUT_A_PRODUCT | {"go_back", "ask_returns"}
# Below this confidence, an intent is a guess.
SURE = 0.6
_REQUESTS = {"add": "add_to_cart", "remove": "remove_from_cart", "compare": "compare", "details": "ask_details"}


def title_key(title: str) -> str:
    return " ".join(words_of(title))


def route(
    intent: str, confidence: float, text: str, heard: Understanding, prompt: Prompt, consultation: Consultation
) -> str:
    """The payload that this message amounts to."""
    intent = _NOT_TYPED.get(intent, intent)
    if CARD in text or PASSWORD in text:
        return payload(intent if intent in _NEEDING_NO_WORDS else "ask_payment" if CARD in text else "log_in")
    if not words_of(text):
        intent = "affirm" if "👍" in text else "nlu_fallback"
    elif confidence < SURE:
        intent = _doubted(intent, heard)
    if "swap" in heard.requests and intent in _BUILT_FOR_GOODS:
        return payload("change_quantity")
    if (
        heard.requests == ("refuse",)
        and not heard.narrows
        and intent in _BUILT_FOR_GOODS
        and set(heard.products) <= set(consultation.shown)
    ):
        return payload("show_more", product=list(heard.products))
    if answer := _answer(intent, text, heard, prompt):
        return answer
    if "-" in text and code_in(text) == text.strip() and not (heard.products or heard.wishes):
        return payload("link_account")
    if intent == "ask_best" and consultation.browsing and heard == Understanding():
        # The page again would pass for an answer to "which is the strongest?".
        return payload("ask_advice" if {"best", "popular"} & set(words_of(text)) else "nlu_fallback")
    if prompt.offer and _accepts(intent, heard, prompt.offer):
        return prompt.offer
    if heard.unsold and "sell" in words_of(text) and intent in _MISTAKABLE:
        return payload("inform")
    if prompt.facts and asks_again(text, heard):
        return payload("ask_fact")
    refers = (heard.products or heard.candidates) and not (heard.similar or heard.nudges)
    intent = _about_a_product(intent, heard) if refers else _about_wishes(intent, heard)
    return payload(_in_context(intent, text, heard, consultation))


def asks_again(text: str, heard: Understanding) -> bool:
    """ "And the third?" and "what about the Dell?" put the last question about another product."""
    is_bare = bool(heard.products) and heard == Understanding(products=heard.products)
    is_a_lone_place = text.endswith("?") and len(words_of(text)) == 1
    return is_bare and (is_a_lone_place or title_key(text).startswith(("and ", "what about ", "how about ")))


def _doubted(intent: str, heard: Understanding) -> str:
    """A guess must not make a move for the shopper, where the words point elsewhere."""
    if intent in _RANKING and not (heard.order or heard.missing_attribute):
        return "inform" if heard.narrows or heard.needs else "nlu_fallback"
    is_unexplained = (heard.unread or heard.absent) and not (heard.skipped or heard.products)
    return "inform" if intent in _MOVING_ON and is_unexplained else intent


def _answer(intent: str, text: str, heard: Understanding, prompt: Prompt) -> str | None:
    if chosen := prompt.by_title.get(title_key(text)):
        return chosen
    if prompt.other and _is_the_answer(intent, text, heard, prompt):
        return prompt.other
    if heard.wishes or heard.products:
        return None
    return {"affirm": prompt.yes, "deny": prompt.no}.get(intent)


def _accepts(intent: str, heard: Understanding, offer: str) -> bool:
    """ "Add it" takes the offer as it was made, with its colour or size."""
    is_plain = heard == Understanding(products=heard.products, requests=heard.requests)
    return (
        intent == "add_to_cart" and is_plain and all(json.dumps(product) in offer for product in heard.products)
    )


def _is_the_answer(intent: str, text: str, heard: Understanding, prompt: Prompt) -> bool:
    wished = {wish.attribute for wish in heard.wishes}
    match prompt.wants:
        case "contact":
            return contact_in(text) is not None
        case "product":
            return bool(heard.products) and intent in _BARE | _WRAPPING | {"like_product", "ask_best"}
        case "quantity":
            return text.isdecimal() or heard.quantity is not None
        case "variant":
            # "The cheapest" and "any" choose too.
            if heard.order == (PRICE.key, False) or prompt.asked in heard.skipped:
                return not wished
            return not wished.isdisjoint([prompt.asked, *prompt.choices]) and intent in _BARE | _WRAPPING | {
                "like_product"
            }
    return intent in _BARE and CATEGORY.key not in wished


def _about_a_product(intent: str, heard: Understanding) -> str:
    """For a message that points to products: "the second one", or a full name."""
    asks = heard.attributes or heard.checks or heard.missing_attribute
    of_one = len(heard.products) == 1 and "compare" not in heard.requests
    if intent == "ask_warranty" or (asks and (intent == "like_product" or (intent == "compare" and of_one))):
        return "ask_fact"
    # "How deep is the first one?", "how long is delivery on that?", "does it go with fish?"
    if (
        (intent in ("ask_details", "ask_shipping") or (intent == "refine" and not heard.narrows))
        and (heard.attributes or heard.checks or heard.needs)
        and "details" not in heard.requests
    ):
        return "ask_fact"
    if heard.picks_variant and of_one and not heard.requests and intent in _BARE | {"affirm", "ask_fact"}:
        return "like_product"
    if heard.unread and (intent == "ask_suggestion" or (intent == "nlu_fallback" and not heard.requests)):
        return "ask_fact"
    if heard.quantities and "remove" not in heard.requests and intent in _BARE | _WRAPPING:
        return "change_quantity" if intent == "change_quantity" else "add_to_cart"
    if intent not in _UNSURE | _WRAPPING | {"inform", "ask_best", "ask_term", "ask_range"} and not (
        intent in ("go_back", "refine") and heard.requests
    ):
        return intent
    if requested := next((_REQUESTS[word] for word in heard.requests if word in _REQUESTS), None):
        return requested
    if asks or (heard.needs and not heard.narrows):
        return "ask_fact"
    if heard.quantity is not None and not heard.wishes and intent in _BARE:
        return "change_quantity"
    if intent in ("thank", "ask_term") or heard.narrows:
        return _about_wishes(intent, heard)
    return "like_product" if intent == "affirm" else "compare" if len(heard.products) > 1 else "ask_details"


def _about_wishes(intent: str, heard: Understanding) -> str:
    wishes = heard.narrows
    if heard.skipped and not wishes and intent in _UNSURE | {"inform"}:
        return "skip"
    # "Nord CE 3 price".
    is_of_a_model = any(wish.attribute == NAME.key and wish.any_of for wish in heard.wishes)
    if (
        intent in ("inform", "nlu_fallback")
        and is_of_a_model
        and heard.attributes == (PRICE.key,)
        and not heard.unread
    ):
        return "ask_fact"
    if "explain" in heard.requests and intent in (
        "inform",
        "compare",
        "ask_fact",
        "ask_advice",
        "nlu_fallback",
    ):
        return "ask_term"
    # "Remove the leggings" is about a wish, and must not take something else out of the cart.
    if intent == "remove_from_cart" and heard.forgotten and "remove" not in heard.requests:
        return "forget_wish"
    if intent in _NOTING:
        return intent
    if intent == "nlu_fallback" and (
        (heard.missing_attribute and not heard.unread) or (heard.unread and "sell" in heard.requests)
    ):
        return "inform"
    # "Only 2 of the red" is about the cart, whatever is in it.
    if intent == "change_quantity" and heard.quantity is not None:
        return intent
    # "How heavy is the Asus?" and "which brands of TV?" are questions, and must change no wish.
    if intent in ("ask_fact", "ask_range") and set(heard.attributes) - {
        wish.attribute for wish in heard.wishes
    }:
        return intent
    is_news = wishes or heard.needs or heard.forgotten or heard.unsold or heard.absent
    if intent in _WRAPPING | {"ask_range"} and (is_news or heard.missing_attribute in RANKED_BY.values()):
        return "inform"
    # "It must arrive within a week" is a wish, where the shop lists delivery times.
    if intent in ("ask_shipping", "ask_warranty") and any(
        wish.is_range and wish.attribute != PRICE.key for wish in heard.wishes
    ):
        return "inform"
    if set(heard.requests) <= {"show", "sell"} and (
        (intent in _ABOUT_A_PRODUCT and (wishes or heard.unsold))
        or (intent in _MISTAKABLE and wishes and not heard.unread)
    ):
        return "inform"
    return "inform" if intent == "skip" and heard.needs and not heard.skipped else intent


def _in_context(intent: str, text: str, heard: Understanding, consultation: Consultation) -> str:
    # "Which has the better camera?", or "what makes do you have?", or "camera?"
    if intent == "nlu_fallback" and heard.attributes and not heard.unread:
        words = set(words_of(text))
        if not consultation.browsing or "sell" in heard.requests or "other" in words:
            return "ask_range"
        return "compare" if "which" in words else "ask_fact"
    # "Six bottles, please".
    if (
        intent in _UNSURE | {"inform"}
        and consultation.browsing
        and heard == Understanding(quantity=heard.quantity or 0)
    ):
        return "change_quantity"
    is_about_a_fact = consultation.browsing and heard.attributes and not (heard.narrows or heard.needs)
    # "Which has the best graphics?", where nothing tells better from worse.
    if intent == "ask_best" and is_about_a_fact:
        return "compare"
    # "You choose" is about the page that is open.
    if intent == "skip" and consultation.browsing and not (heard.skipped or heard.wishes):
        return "ask_advice"
    # "None of these" is then about the question's options.
    return "skip" if intent == "show_more" and consultation.asked else intent
