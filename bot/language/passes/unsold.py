"""Goods and brands that the shopper asks for and the shop lacks."""

from itertools import takewhile

from bot.catalog.model import NAME, Role
from bot.language.message import Message, use
from bot.language.terms import Term
from bot.language.texts import names_of


def read_enquiry(message: Message) -> None:
    """In "do you sell cotton swabs", no word is a wish, although the shop has cotton."""
    for opening in message.terms:
        if not (opening.is_("sell") or (opening.is_("want") and message.beside(opening, 1).is_("article"))):
            continue
        first = message.near(opening, 1, lambda term: not term.is_("glue"))
        following = [first, *message.clause_after(first)] if first else []
        run = list(
            takewhile(lambda term: not (term.is_grammar or term.used or term.amount or term.titled), following)
        )
        if len(run) > 1 and not any(term.is_goods for term in run) and _is_foreign(message, opening, run):
            message.found.unsold.append(message.typed(run[0], run[-1]))
            use(*run)


def _is_foreign(message: Message, opening: Term, run: list[Term]) -> bool:
    head = run[-1]
    if len(message.catalogue.derived(names_of).having(head.stems)) and not head.senses:
        return False
    if head.known_as == "goods" and not (head.senses or head.attributes):
        return True
    # "Do you have" also asks for features, so only the plainest words for selling make an unknown word goods.
    return (
        opening.is_("trade")
        and any(map(message.is_strange, run))
        and all(term.is_ordinary or not term.senses for term in run)
    )


def is_unsold(message: Message, run: list[Term]) -> bool:
    """Whether these terms, which nothing explained, name goods or a brand."""
    first, last, found = run[0], run[-1], message.found
    if found.products or any(term.senses and (term.is_goods or term.known_as == "brand") for term in run):
        return False
    if any(term.known_as == "brand" for term in run):
        return message.is_shopping and not message.cue(first, -1, "purpose")
    if (
        _is_a_part(message, first)
        or last.amount
        or message.present(last.attributes)
        or last.need
        or last.adjective
        or last.known_as in ("colour", "purpose")
    ):
        return False
    if any(term.known_as == "goods" for term in run):
        # The last of "outdoor, full sun, flowers" describes the goods, as the others do.
        if (
            len(run) == 1
            and message.beside(first, -1).is_("comma")
            and message.beside(first, -2).used
            and found.wishes
        ):
            return False
        return message.is_shopping and (
            message.is_asked_for(first) or not message.categories or not found.wishes
        )
    # An unknown word is goods only where the sentence leaves no doubt.
    opening = message.near(first, -1, lambda other: other.is_("want"), "chat")
    if not opening or found.wishes or found.needs or (last.fact and len(run) == 1):
        return False
    has_article = any(term.is_("article") for term in message.terms[opening.place : first.place])
    is_last = message.beside(last, 1).is_("stop", "comma", "chat", "glue", "purpose", "max")
    return is_last and (
        opening.is_("sell") or "buy" in opening.words or (has_article and not opening.is_("show"))
    )


def _is_a_part(message: Message, term: Term) -> bool:
    """ "With a keyboard", "a good webcam" and "a fingerprint scanner" are about parts of other goods."""
    before = message.beside(term, -1)
    return bool(
        message.near(term, -1, lambda other: other.is_("with", "purpose") and not other.is_("want"), "chat")
        or (
            before.used
            and any(sense.attribute.role not in (Role.BRAND, Role.COLOUR) for sense in before.senses)
        )
        or (message.categories and before.adjective and not before.adjective.fact)
    )


def forget_wishes_for_unsold_goods(message: Message) -> None:
    """Whoever asks for a white fridge under 200 has no wish for white laptops."""
    found = message.found
    if not any(term.is_goods or wish.attribute == NAME.key for term, wish in found.wishes):
        found.wishes, found.needs, found.ambiguous, found.nudges = [], [], [], []
        found.order = found.missing_attribute = found.foreign_currency = None
