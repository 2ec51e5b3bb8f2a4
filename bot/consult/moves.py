"""Chooses between asking and showing. The same catalogue, consultation and outlook give the same move."""

import numpy as np

from bot.catalog.catalogue import Catalogue
from bot.consult.belief import Belief
from bot.consult.consultation import Consultation
from bot.consult.facets.base import MOST_BITS
from bot.consult.merits import Merits
from bot.consult.outlook import Outlook
from bot.consult.pages import page_of
from bot.consult.questions import best_candidate, category_question, question_on
from bot.consult.shelf import Shelves
from bot.consult.steps import PAGE_SIZE, Page, Question

__all__ = ["Page", "Question", "next_move", "show", "warm"]

# A page ends the search if it holds the product. This chance of that is worth as much as one bit of an answer.
_CHANCE_PER_BIT = 0.25
# Shoppers tire, and an answer is worth nothing to one who leaves. Patience falls between these two efforts.
_TIRING = (5, 7)
_PATIENCE_LEFT = (1.0, 0.6)


def next_move(catalogue: Catalogue, consultation: Consultation, outlook: Outlook) -> Question | Page:
    if not catalogue.products:
        return Page((), None)
    belief = Belief(catalogue, consultation.valid_for(catalogue), outlook)
    return _question_worth_asking(belief) or page_of(belief)


def show(catalogue: Catalogue, consultation: Consultation, outlook: Outlook) -> Page:
    if not catalogue.products:
        return Page((), None)
    return page_of(Belief(catalogue, consultation.valid_for(catalogue), outlook))


def warm(catalogue: Catalogue) -> None:
    """Does now the work that the first shopper in each category would wait for."""
    shelves = catalogue.derived(Shelves)
    catalogue.derived(Merits)
    for shelf in (shelves.whole_shop, *shelves.by_category.values()):
        _ = shelf.twins


def _question_worth_asking(belief: Belief) -> Question | None:
    consultation, style = belief.consultation, belief.outlook.style
    if belief.unmet or belief.exhausted or consultation.browsing or consultation.similar_to:
        return None
    if belief.full_count <= PAGE_SIZE and not belief.in_doubt:
        return None
    if question := category_question(belief):
        return question
    if consultation.order or consultation.streak >= style.max_questions:
        return None
    patience = style.patience * np.interp(consultation.effort, _TIRING, _PATIENCE_LEFT)
    page_bits = belief.chance_of_page() / (_CHANCE_PER_BIT * patience)
    candidate = best_candidate(belief) if page_bits < MOST_BITS else None
    return question_on(belief, *candidate) if candidate and candidate[1].bits > page_bits else None
