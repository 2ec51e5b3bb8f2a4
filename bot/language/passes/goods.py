"""Finds the category in question. In "TV mount" and "a case for a phone", it is not the TV or phone."""

from dataclasses import replace
from itertools import takewhile

import numpy as np

from bot.catalog.column import Mask, Positions
from bot.catalog.model import CATEGORY, Role
from bot.catalog.wish import Wish
from bot.language.message import Message, use
from bot.language.terms import Term
from bot.language.texts import names_of, stems_of
from bot.language.vocabulary import Fit, Sense

_MOST_GOODS = 8


def put_off_further_goods(message: Message) -> None:
    """In "a TV and a soundbar" the soundbar waits, or the two would have to be one product."""
    if message.says("compare", "remove") or (message.says("add") and not message.found.products):
        return
    has_first = False
    for term in message.terms:
        if term.is_("with") and term.phrase != "in" and has_first:
            return
        has_first |= _is_sold(message, term) or any(term is other for other, _ in message.found.products)
        opening = message.beside(term, 1)
        opening = message.beside(opening, 1) if opening.is_("also") else opening
        is_counted = opening.is_("article") or opening.small_count
        if has_first and term.is_("comma", "and") and _is_of_another_kind(message, opening):
            message.found.later = message.typed(opening, message.terms[-1])
            use(*message.terms[opening.place :])
            return
        if has_first and term.is_("and") and is_counted:
            clause = list(message.clause_after(opening))
            described = takewhile(lambda other: not other.cues or other.is_("suffix"), clause)
            if any(_is_sold(message, other) for other in described):
                message.found.later = message.typed(opening, clause[-1])
                use(opening, *clause)
                return


def _is_of_another_kind(message: Message, term: Term) -> bool:
    """In "headphones, TV for the kitchen", one is a category and one a kind, and no product is both."""
    earlier = [
        sense
        for other in message.terms[: max(term.place, 0)]
        for sense in other.senses
        if sense.is_goods and not other.negated
    ]
    own = [
        sense for sense in term.senses if sense.is_goods and not (term.negated or term.used or term.is_grammar)
    ]
    return bool(earlier and own) and not any(
        one.attribute is other.attribute or message.catalogue.matching([one.wish, other.wish]).any()
        for one in earlier
        for other in own
    )


def _is_sold(message: Message, term: Term) -> bool:
    before = message.beside(term, -1)
    is_counted = (before.is_("article") or before.small_count) and not (term.is_grammar or term.has_meaning)
    is_named = term.known_as == "goods" or bool(is_counted)
    return not (term.used or term.negated or term.fact) and (
        term.is_goods or (is_named and len(message.catalogue.derived(names_of).having(term.stems)) > 0)
    )


def choose_goods(message: Message) -> None:
    for term in message.unused():
        term.senses = [_as_sibling(message, term, sense) for sense in term.senses]
        _narrow_by_prefix(message, term)
    nouns = [term for term in message.unused() if term.is_goods or term.known_as == "goods"]
    nouns = [term for term in nouns if not (term.is_grammar or term.attributes or term.fact)][:_MOST_GOODS]
    for term in nouns:
        if term.is_goods and any(_only_describes(message, term, other) for other in nouns):
            # "For men" still says something, where the shop has a gender.
            term.senses = [sense for sense in term.senses if sense.attribute.role is Role.SPECIFICATION]
            term.need, term.known_as = None, "purpose"
    wanted = [(term, sense) for term in nouns for sense in term.senses if sense.is_goods and not term.negated]
    # Some shops have "jeans" only as a tag.
    tagged = [(term, sense) for term in nouns for sense in term.senses if sense.attribute.key == "tags"]
    wanted = wanted or [
        pair
        for pair in tagged
        if message.categories and not pair[0].negated and not message.cue(pair[0], -1, "with", "purpose")
    ]
    if not (wanted and message.is_shopping):
        return
    if named := [value for _, sense in wanted if sense.attribute.key == CATEGORY.key for value in sense.values]:
        message.categories = tuple(dict.fromkeys(named))
    elif not (message.categories and any(message.scope.count(sense.wish) for _, sense in wanted)):
        move_to_categories(message, message.catalogue.matches(wanted[0][1].wish))


def _as_sibling(message: Message, term: Term, sense: Sense) -> Sense:
    """Among Kids Bikes, "electric" names the Electric Bikes."""
    if sense.attribute.key != CATEGORY.key or sense.is_goods or not message.categories or term.is_grammar:
        return sense
    head = message.categories[0].split()[-1]
    is_sibling = all(stems_of(value) == (*term.stems, *stems_of(head)) for value in sense.values)
    return replace(sense, fit=Fit.HEAD) if is_sibling and not (term.attributes or term.need) else sense


def _narrow_by_prefix(message: Message, term: Term) -> None:
    """Of all the categories that are jackets, "men's jacket" names those that say men."""
    before = message.beside(term, -1)
    if before.senses and not (before.negated or before.is_grammar):
        for at, sense in enumerate(term.senses):
            saying = tuple(value for value in sense.values if set(before.stems) <= set(stems_of(value)))
            term.senses[at] = replace(sense, values=saying) if sense.is_goods and saying else sense


def move_to_categories(message: Message, offers: Mask | Positions) -> None:
    """Turns to the categories of these offers: asking for a cable leaves the TVs behind."""
    column = message.catalogue.column(CATEGORY.key)
    categories = tuple(str(column.values[code]) for code in np.flatnonzero(np.bincount(column.codes[offers])))
    if message.categories:
        message.wish(Term(), Wish(CATEGORY.key, any_of=categories, firm=True))
    message.categories = categories


def _only_describes(message: Message, term: Term, other: Term) -> bool:
    """Whether `term` tells what `other` is for, no product being both."""
    after = message.beside(term, 1)
    is_before = other is (message.beside(after, 1) if message.is_strange(after) else after)
    between = message.terms[other.place + 1 : term.place]
    is_after = any(each.is_("purpose") or each.phrase == "with" for each in between) and not any(
        each.is_("stop", "comma", "and", "or") for each in between
    )
    if not (is_before or is_after):
        return False
    catalogue = message.catalogue
    offers = catalogue.matches(next(sense for sense in term.senses if sense.is_goods).wish)
    if senses := [sense for sense in other.senses if sense.is_goods] or other.senses:
        return not any((offers & catalogue.matches(sense.wish)).any() for sense in senses)
    return not offers[catalogue.first_offer[catalogue.derived(names_of).having(other.stems)]].any()
