"""Degrees: "the cheapest", "something lighter", "too pricey", "how heavy", "a big screen"."""

from dataclasses import replace
from itertools import takewhile
from typing import Literal

from bot.catalog.catalogue import Catalogue
from bot.catalog.model import PRICE, Attribute, Kind, Role
from bot.language.facts import attributes_of, fact_of
from bot.language.lexicon import FACTS, Adjective, stems_before_endings
from bot.language.message import Message, use
from bot.language.needs import extreme
from bot.language.terms import Term


def read_comparisons(message: Message) -> None:
    for term in message.unused():
        if term.is_("too_dear") and not message.beside(term, 1).has_meaning:
            if term.negated:
                message.found.needs.append(extreme(PRICE.key, -1))
            else:
                message.found.nudges.append((PRICE.key, -1))
            use(term)
        elif adjective := _adjective(message, term):
            _read(message, term, adjective)


def read_graded_values(message: Message) -> None:
    """Where sweetness runs from Dry to Sweet, there is a "drier" and a "sweetest"."""
    for term in message.unused():
        key, direction = message.catalogue.derived(_graded).get(term.phrase, ("", 0))
        known = term.adjective and term.adjective.fact
        if (
            not key
            or not message.scope.has(key)
            or (known and message.present(attributes_of(message.catalogue, known)))
        ):
            continue
        degree: Literal["comparative", "superlative"] = (
            "superlative" if term.phrase.endswith("est") else "comparative"
        )
        if not term.negated:
            _apply(message, term, Adjective(None, direction, degree), message.catalogue.attributes[key])


def _graded(catalogue: Catalogue) -> dict[str, tuple[str, int]]:
    return {
        stem + ending: (attribute.key, direction)
        for attribute in catalogue.attributes.values()
        if len(attribute.order) > 1 and attribute.role is not Role.SIZE
        for value, direction in ((attribute.order[0], -1), (attribute.order[-1], 1))
        for stem in stems_before_endings(value.lower())
        for ending in ("er", "est")
    }


def _adjective(message: Message, term: Term) -> Adjective | None:
    """The term as an adjective, in the degree and direction that its neighbours give it."""
    before, after = message.beside(term, -1), message.beside(term, 1)
    if not (adjective := term.adjective):
        return _amount_word(term) if after.attributes or after.fact else None
    opposite = replace(adjective, direction=-adjective.direction)
    if (after.phrase, message.beside(term, 2).phrase) in (
        ("the", "better"),
        ("is", "better"),
        ("as", "possible"),
        ("as", "you"),
    ) or message.beside(term, -2).phrase in ("whichever", "whatever"):
        return replace(adjective, degree="superlative")
    if adjective.degree != "plain":
        # In "lower the budget" it is a verb.
        is_other_word = term.is_("chat") and adjective.degree == "comparative"
        return None if term.negated or is_other_word or (after.is_("the") and not adjective.fact) else adjective
    if before.is_("most", "least"):
        return replace(opposite if before.is_("least") else adjective, degree="superlative")
    if before.phrase in ("more", "less"):
        return replace(opposite if before.is_("less") else adjective, degree="comparative")
    if after.is_("enough") and term.negated:
        return replace(adjective, degree="comparative")
    if term.negated or before.negated:
        return opposite if adjective.direction else None
    # "A bit heavy" and "they are expensive" are complaints about the page.
    is_complaint = before.is_("somewhat") or (
        before.phrase == "are" and adjective.fact == "price" and adjective.direction > 0
    )
    if before.is_("too") or (is_complaint and adjective.fact and message.context.shown):
        return replace(opposite, degree="comparative")
    return adjective


def _amount_word(term: Term) -> Adjective | None:
    """As in "more storage", "the most RAM", "lots of ports" and "not enough memory"."""
    direction = -1 if term.is_("less", "least") else 1
    if term.phrase in ("most", "least"):
        return Adjective(None, direction, "superlative")
    if term.phrase == "more" or term.is_("less") or (term.is_("enough") and term.negated):
        return Adjective(None, direction, "comparative")
    return Adjective(None, direction, "plain") if term.is_("more") else None


def _read(message: Message, term: Term, adjective: Adjective) -> None:
    found = message.found
    noun = _noun(message, term, adjective)
    fact = noun.fact if noun else adjective.fact
    keys = noun.attributes if noun else attributes_of(message.catalogue, fact) if fact else ()
    if not noun and message.asked and not adjective.fact and adjective.direction:
        keys = (message.asked.key,)
    if not noun and adjective.fact == "size" and message.beside(term, 1).is_("container"):
        keys = (
            *attributes_of(message.catalogue, "capacity"),
            *attributes_of(message.catalogue, "weight"),
            *keys,
        )
        keys = tuple(each.key for each in message.measures(keys)) or keys
    present = message.present(keys)
    attribute = next((other for other in present if _has_degrees(other, adjective)), None)
    if message.beside(term, -1).is_("how") or (
        message.is_question and found.products and adjective.degree == "plain"
    ):
        found.attributes += [other.key for other in ([attribute] if attribute else present[:1])]
        # "How long until it is delivered?" asks for no length.
        if not (present or any(message.present(other.attributes) for other in message.clause_after(term))):
            found.missing_attribute = fact
        use(term, noun)
    # "A new laptop" is any laptop, and "a long time" no length.
    elif (
        adjective.degree == "plain"
        and not noun
        and (term.is_("chat") or message.is_strange(message.beside(term, 1)))
    ):
        return
    elif attribute and (message.is_shopping or noun):
        _apply(message, term, adjective, attribute)
        use(noun)
    elif (
        fact
        and not attribute
        and (adjective.degree != "plain" or fact == "popularity")
        and message.is_shopping
        and not (present and noun)
    ):
        found.missing_attribute = fact
        use(term, noun)
    elif adjective.degree != "plain" and not fact and not noun and not adjective.direction:
        _go_by_rating(message, term, adjective)


def _has_degrees(attribute: Attribute, adjective: Adjective) -> bool:
    """Some shops only mark their new arrivals and their offers, which is enough to put them first."""
    is_marked = (
        attribute.kind is Kind.FLAG
        and adjective.degree == "superlative"
        and adjective.fact in ("release date", "discount")
    )
    return attribute.kind is Kind.NUMBER or bool(attribute.order) or is_marked


def _apply(message: Message, term: Term, adjective: Adjective, attribute: Attribute) -> None:
    found, key = message.found, attribute.key
    fact = fact_of(message.catalogue, key)
    direction = adjective.direction or (fact.better if fact else 1)
    if adjective.degree == "superlative" or attribute.role is Role.POPULARITY:
        found.order = (key, direction > 0)
    elif adjective.degree == "comparative" and (
        message.says("which") or (message.is_question and len(found.products) > 1)
    ):
        found.attributes.append(key)
    elif adjective.degree == "comparative":
        found.nudges.append((key, direction))
    # The trainer's own need for "cheap" or "portable" knows better, unless another fact is named.
    elif term.need and adjective == term.adjective and not message.beside(term, 1).attributes:
        return
    else:
        found.needs.append(extreme(key, direction))
    use(term)


def _go_by_rating(message: Message, term: Term, adjective: Adjective) -> None:
    """The best TV is the best rated one, and a better one than that is better rated."""
    ratings = message.present(attributes_of(message.catalogue, "rating"))
    is_meant = message.found.similar if adjective.degree == "comparative" else message.beside(term, 1).senses
    if ratings and message.is_shopping and is_meant:
        _apply(message, term, adjective, ratings[0])


def _noun(message: Message, term: Term, adjective: Adjective) -> Term | None:
    """The fact that the adjective describes: "a bigger battery", "the screen is too small"."""

    def is_fact(other: Term) -> bool:
        # In "the cheapest 5G phone", 5G is not what is cheap.
        fits = adjective.fact in (None, other.fact, *FACTS.lending)
        return (
            bool(other.attributes or other.fact)
            and fits
            and not (other.used or other.is_goods or message.is_feature(other))
        )

    after = message.beside(term, 1)
    if is_fact(after) and (not after.is_grammar or after.fact):
        return after
    if message.beside(term, -1).is_("how"):
        return message.near(term, 1, is_fact)
    before = message.near(term, -1, lambda other: is_fact(other) or other.used, "too", "not", "more", "less")
    if not before and message.beside(term, -1).is_("too"):
        # "The storage of these phones is too small".
        clause = takewhile(
            lambda other: not other.is_("stop", "comma", "and"), reversed(message.terms[: term.place])
        )
        before = next(filter(is_fact, clause), None)
    if not before or not is_fact(before) or before.is_("chat"):
        return None
    return before if message.beside(before, 1).is_("glue", "too") or not adjective.fact else None
