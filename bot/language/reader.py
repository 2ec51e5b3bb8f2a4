"""Reads one message, in passes from the surest readings to the loosest."""

from collections.abc import Iterable
from typing import TypeVar

from bot.catalog.catalogue import Catalogue
from bot.catalog.model import NAME
from bot.catalog.wish import Wish
from bot.language.lexicon import english_words
from bot.language.merging import merged_wishes
from bot.language.message import Message
from bot.language.needs import Needs, opposite
from bot.language.passes import (
    alternatives,
    answers,
    asides,
    choices,
    comparisons,
    goods,
    indifference,
    leftovers,
    limits,
    names,
    negation,
    purposes,
    quantities,
    references,
    revisions,
    unsold,
)
from bot.language.scope import scope_of
from bot.language.spelling import Speller
from bot.language.titles import Titles
from bot.language.understanding import Context, Understanding

Item = TypeVar("Item")
_LONGEST_MESSAGE = 2000
_PASSES = (
    asides.set_asides_apart,
    negation.mark_negations,
    revisions.read_recount,
    answers.read_answer,
    references.read_references,
    leftovers.read_explanation,
    unsold.read_enquiry,
    goods.put_off_further_goods,
    goods.choose_goods,
    indifference.read_indifference,
    revisions.read_sameness,
    limits.read_budget_step,
    limits.read_ages,
    limits.read_sides,
    names.read_names,
    quantities.read_quantity,
    limits.read_limits,
    comparisons.read_graded_values,
    choices.read_sizes,
    comparisons.read_comparisons,
    purposes.read_needs,
    choices.read_choices,
    purposes.read_described,
    purposes.loosen_names,
    alternatives.read_alternatives,
    revisions.read_pardon,
    revisions.read_amendment,
    revisions.drop_outdated_wishes,
    indifference.read_pass,
    leftovers.read_facts,
    leftovers.read_leftovers,
)


def understand(catalogue: Catalogue, text: str, needs: Needs, context: Context) -> Understanding:
    message = Message(catalogue, text[:_LONGEST_MESSAGE], needs, context)
    for read in _PASSES:
        read(message)
    found, wishes = message.found, merged_wishes(message)
    checks: tuple[Wish, ...] = ()
    if message.is_question and (found.products or found.candidates) and not found.similar:
        checks = tuple(wish for wish in wishes if wish.attribute != NAME.key)
        # A yes or no would rest on a guess, so each reading's fact is told.
        found.attributes += [wish.attribute for readings in (checks, *found.ambiguous) for wish in readings]
        wishes = ()
        found.ambiguous.clear()
    wished = {wish.attribute for wish in wishes}
    return Understanding(
        wishes=wishes,
        needs=_distinct(need for need in found.needs if opposite(need) not in found.needs),
        skipped=_distinct(key for key in found.skipped if key not in wished),
        forgotten=_distinct(found.forgotten),
        order=found.order,
        nudges=_distinct(nudge for nudge in found.nudges if nudge[0] not in wished),
        products=_distinct(product for _, product in sorted(found.products, key=lambda pair: pair[0].place)),
        candidates=_distinct(found.candidates),
        picks_variant=_picks_variant(message, wishes),
        similar=found.similar,
        attributes=_distinct(found.attributes),
        missing_attribute=found.missing_attribute,
        checks=checks,
        requests=_distinct(found.requests),
        quantity=found.quantity,
        ambiguous=_distinct(found.ambiguous),
        foreign_currency=found.foreign_currency,
        unsold=_distinct(found.unsold),
        unread=_distinct(found.unread),
        unmatched=_distinct(found.unmatched),
        quantities=tuple(found.quantities.items()),
        absent=_distinct(found.absent),
        stray=found.stray,
        later=found.later,
    )


def warm(catalogue: Catalogue) -> None:
    """Builds the indexes, which the first message would otherwise wait for."""
    english_words()
    catalogue.derived(Speller)
    catalogue.derived(Titles)
    scope_of(catalogue).measures  # noqa: B018


def _picks_variant(message: Message, wishes: tuple[Wish, ...]) -> bool:
    products = (message.catalogue.product(product_id) for _, product_id in message.found.products[:1])
    options = {key for product in products if product for key in product.variants[0].options}
    return bool(wishes) and all(wish.attribute in options for wish in wishes)


def _distinct(items: Iterable[Item]) -> tuple[Item, ...]:
    return tuple(dict.fromkeys(items))
