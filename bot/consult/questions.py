"""The question that is worth most: expected information, times ease, times what the persona cares about."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.catalog.model import CATEGORY, PRICE, Kind
from bot.catalog.wish import Wish
from bot.consult.belief import Belief
from bot.consult.ease import is_defining, is_dimension
from bot.consult.facets.base import MOST_BITS, Facet, Split, with_catch_all
from bot.consult.revising import is_one_at_a_time, revised
from bot.consult.shelf import Shelves
from bot.consult.steps import MOST_ANSWERS, Answer, Question

_LEAST_BITS = 0.1
_BITS_TO_GO_FIRST = 0.3
# An attribute's weight by the taps so far. Whoever answered once minds, and is unlikely to skip.
_AGAIN = {1: 1.35, 2: 1.35, 3: 1.25, 4: 1.05}
# The same question twice running is tiresome, above all to open with. After "something else" it is natural.
_AT_ONCE = 0.8
# The easy questions come first. After this many, or a page turned down, what an answer tells matters more.
_OPENING = 3
_EASE_FIRST, _EASE_LATER = 0.7, 0.1
# A persona sets the tone, and with each question leaves more to what an answer tells.
_FADING = 0.65


def category_question(belief: Belief) -> Question | None:
    """While the goods in play are of several categories, nothing else is worth asking."""
    shelves = belief.catalogue.derived(Shelves)
    if belief.shelf is not shelves.whole_shop or CATEGORY.key in belief.consultation.skipped:
        return None
    split = shelves.category_facet.split(belief.sample)
    return question_on(belief, shelves.category_facet, split, 1.0) if split else None


def best_candidate(belief: Belief) -> tuple[Facet, Split, float] | None:
    """A facet, its options and its weight."""
    consultation, first = belief.consultation, belief.outlook.style.first
    weights = sorted(_weights(belief), key=lambda entry: -entry[1])
    tapped = any(not wish.firm and wish.attribute != CATEGORY.key for wish in consultation.wishes)
    if first and not (tapped or consultation.streak or consultation.rejected):
        openers = [(facet, weight) for facet, weight in weights if facet.attribute.role is first]
        if opener := _best(belief, openers, _BITS_TO_GO_FIRST):
            return opener
    return _best(belief, weights, _LEAST_BITS)


def _best(
    belief: Belief, weights: list[tuple[Facet, float]], least: float
) -> tuple[Facet, Split, float] | None:
    best, worth = None, 0.0
    for facet, weight in weights:
        to_beat = max(least, worth / weight)
        if to_beat >= MOST_BITS:
            break
        split = _split(belief, facet, to_beat)
        if split and split.bits > to_beat:
            best, worth = (facet, split, weight), split.bits * weight
    return best


def _split(belief: Belief, facet: Facet, to_beat: float) -> Split | None:
    """A finer question on a number also offers what lies outside the range tapped, so a slip shows at once."""
    sample, wishes = belief.sample, belief.consultation.wishes
    if facet.key == CATEGORY.key:
        return facet.split(replace(sample, anchors=belief.possible.take(sample.offers)), to_beat)
    if facet.column.is_number and (earlier := belief.consultation.wish_on(facet.key)) and not belief.in_doubt:
        otherwise = belief.catalogue.matching(wish for wish in wishes if wish.attribute != facet.key)
        split = facet.split(
            replace(sample, anchors=otherwise.take(sample.offers), ends=earlier.bounds), to_beat
        )
        if not split or split.bits <= to_beat:
            return None
        if _narrows(belief, split.wishes) and all(_left_by(belief, wish) for wish in split.wishes):
            return split
    return facet.split(sample, to_beat)


def _narrows(belief: Belief, answers: Sequence[Wish]) -> bool:
    """They tell some full matches from others."""
    return sum(bool((belief.full & belief.catalogue.matches(wish)).any()) for wish in answers) > 1


def _left_by(belief: Belief, answer: Wish) -> int:
    """How many products would meet every wish after this answer."""
    catalogue = belief.catalogue
    return catalogue.count(catalogue.matching(revised(catalogue, belief.consultation.wishes, answer, True)))


def _weights(belief: Belief) -> Iterator[tuple[Facet, float]]:
    consultation, outlook, shelf = belief.consultation, belief.outlook, belief.shelf
    settled = {*consultation.skipped, *(wish.attribute for wish in consultation.wishes)}
    closed = {
        *consultation.skipped,
        *(wish.attribute for wish in consultation.wishes if wish.firm),
        *(twin for key in settled for twin in shelf.twins.get(key, ())),
    }
    if not consultation.rejected:
        # "Something light" has answered for the weight. "Something cheap" still leaves the budget to ask.
        closed |= {one.attributes[0] for one in outlook.leanings if len(one.attributes) == 1} - {PRICE.key}
    budget_is_open = PRICE.key not in settled and any(facet.key == PRICE.key for facet in shelf.facets)
    is_defined = any(facet.key in settled and is_defining(facet.attribute) for facet in shelf.facets)
    comfort = _EASE_FIRST if consultation.streak < _OPENING and not consultation.rejected else _EASE_LATER
    tone = _FADING ** (consultation.streak + (_OPENING if consultation.rejected else 0))
    facets = shelf.facets
    if belief.in_doubt:
        facets = {**facets, belief.catalogue.derived(Shelves).category_facet: 1.0}
    for facet, ease in facets.items():
        if facet.key in closed or (budget_is_open and is_dimension(facet.attribute)):
            continue
        if is_defined and is_defining(facet.attribute):
            ease = min(ease, 1.0)
        cares = outlook.style.cares.get(facet.attribute.role, 1.0) ** tone if facet.attribute.role else 1.0
        earlier = [wish for wish in consultation.wishes if wish.attribute == facet.key]
        if earlier:
            if not belief.in_doubt and not _can_be_narrowed(facet, earlier[-1]):
                continue
            taps = max(len(earlier), len(consultation.taps_behind(earlier[-1])))
            cares = min(cares, 1.0) * _AGAIN.get(taps, 0.0)
            if earlier[-1] is consultation.wishes[-1] and not (earlier[-1].none_of or consultation.rejected):
                cares *= _AT_ONCE if consultation.streak > 1 else _AT_ONCE / 4
        if weight := ease**comfort * cares * outlook.question_scale.get(facet.key, 1.0):
            yield facet, weight


def _can_be_narrowed(facet: Facet, earlier: Wish) -> bool:
    if facet.attribute.kind is Kind.LIST:
        return not (earlier.any_of and is_one_at_a_time(facet.attribute))
    return not (facet.column.is_number and earlier.none_of)


def question_on(belief: Belief, facet: Facet, split: Split, weight: float) -> Question:
    catalogue, consultation = belief.catalogue, belief.consultation
    again = consultation.wish_on(facet.key) is not None
    wishes = list(split.wishes)
    left_out = belief.full.copy()
    for wish in wishes:
        left_out &= ~catalogue.matches(wish)
    if not wishes[0].is_range and left_out.any():
        # A sample can overlook a rare value, and the options have to cover it.
        wishes = with_catch_all(wishes[: MOST_ANSWERS - 1])
    recheck = again and not _narrows(belief, wishes)
    answers = (Answer(wish, _left_by(belief, wish), split.labels.get(wish)) for wish in wishes)
    return Question(facet.attribute, tuple(answers), again and not recheck, recheck, float(split.bits), weight)
