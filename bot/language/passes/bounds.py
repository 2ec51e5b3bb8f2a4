"""The words around a number that make it a limit: "no more than", "or bigger", "between", "ish"."""

from dataclasses import dataclass, replace

from bot.catalog.units import dimension_of
from bot.language.facts import attributes_of
from bot.language.lexicon import ADJECTIVES, FACTS, Adjective
from bot.language.message import Message, use
from bot.language.numbers import Amount
from bot.language.terms import Term

_BEFORE = ("max", "min", "around", "exactly", "than")
_AFTER = {"max_after": "max", "min_after": "min", "around_after": "around", "exactly": "exactly"}
_IN_TIME = {"before": ("max", -1), "after": ("min", 1), "since": ("min", 0)}
_OPPOSITE = {"min": "max", "max": "min"}


@dataclass
class Limit:
    """One amount, or the two of a range or a choice, with the words that bound it."""

    first: Term
    last: Term
    amounts: list[Amount]
    # min, max, around, exactly, range or either; None for a number alone.
    bound: str | None = None
    is_strict: bool = False
    # As in "15 inches is too small", which turns down all of that class.
    is_refused: bool = False
    # As in "lighter than 3 lbs" and "14 inches or smaller".
    adjective: Adjective | None = None

    @property
    def amount(self) -> Amount:
        return self.amounts[-1]


def limit_from(message: Message, term: Term, amount: Amount) -> Limit:
    limit = _range_from(message, term, amount)
    # In "120 cm wide", the adjective only says which side is meant.
    after = message.beside(limit.last, 1)
    if after.phrase in FACTS.sides and (
        dimension_of(limit.amount.unit) == "length" or (limit.amount.is_bare and not after.senses)
    ):
        limit.last, limit.adjective = after, Adjective(FACTS.sides[after.phrase], 1, "plain")
        use(after)
    if not limit.bound:
        _bound_by_complaint(message, limit)
    if not limit.bound:
        _bound_before(message, limit)
    if not limit.bound:
        _bound_after(message, limit)
    return limit


def _range_from(message: Message, term: Term, amount: Amount) -> Limit:
    link, second = message.beside(term, 1), message.beside(term, 2)
    opening = message.cue(term, -1, "between")
    if second.amount and not second.used:
        is_linked = link.is_("to", "or") or (link.is_("and") and opening)
        if link.phrase == "/" and _are_memory_and_storage(message, amount, second.amount):
            amount, second.amount = (
                replace(amount, unit="GB"),
                replace(second.amount, unit=second.amount.unit or "GB"),
            )
        elif is_linked and (pair := _paired(amount, second.amount)):
            return Limit(opening or term, second, pair, "either" if link.is_("or") else "range")
    if amount.could_be_a_year and (before := message.beside(term, -1)).phrase in _IN_TIME:
        bound, step = _IN_TIME[before.phrase]
        return Limit(before, term, [Amount(amount.value + step)], bound, adjective=ADJECTIVES["new"])
    return Limit(term, term, [amount], "min" if amount.or_more else None)


def _are_memory_and_storage(message: Message, first: Amount, second: Amount) -> bool:
    """As in "8/128"."""
    is_storage = second.unit == "TB" or (second.value % 32 == 0 and second.value >= 8 * first.value)
    return is_storage and all(
        message.present(attributes_of(message.catalogue, fact)) for fact in ("memory", "storage")
    )


def _paired(low: Amount, high: Amount) -> list[Amount] | None:
    """The ends of a range share what only one of them says: "20 to 30k", "$500-800", "13 or 14 inch"."""
    if not (low.is_bare or high.is_bare) and bool(low.currencies) != bool(high.currencies):
        return None
    if low.scale == 1 and low.value * high.scale < high.value:
        low = replace(low, value=low.value * high.scale)
    return [
        replace(amount, unit=other.unit, currencies=other.currencies) if amount.is_bare else amount
        for amount, other in ((low, high), (high, low))
    ]


def _bound_by_complaint(message: Message, limit: Limit) -> None:
    """ "17 inches is too big", "11 is tiny", "500 is too much", "8 GB is not enough"."""
    verb = message.past_fact(limit.last, 1)
    verb = message.beside(verb, 1) if verb.is_goods else verb
    if verb.phrase not in ("is", "are", "would", "was"):
        return
    cue = message.near(
        verb, 1, lambda term: term.is_("too", "too_dear", "less", "enough") or term.adjective, "not"
    )
    if not cue or cue.negated != cue.is_("enough") or message.beside(cue, 1).is_("enough"):
        return
    word = message.beside(cue, 1) if cue.is_("too") else cue
    adjective = word.adjective
    if not cue.is_("too_dear", "less", "enough") and not (
        adjective and adjective.direction and adjective.degree == "plain"
    ):
        return
    # "500 is cheap" is no complaint, unless something else is asked for.
    wants_another = any(term.adjective and term.adjective.degree == "comparative" for term in message.terms)
    if cue.adjective and not (wants_another or message.beside(cue, -1).is_("somewhat")):
        return
    is_too_little = cue.is_("enough") or bool(adjective and adjective.direction < 0)
    limit.bound, limit.is_strict, limit.is_refused = "min" if is_too_little else "max", True, True
    limit.adjective = limit.adjective or adjective
    use(cue, word)


def _bound_before(message: Message, limit: Limit) -> None:
    term = message.near(limit.first, -1, lambda other: not other.is_("glue") or other.is_(*_BEFORE))
    if term and term.is_("room") and dimension_of(limit.amount.unit) == "length":
        limit.first, limit.bound = term, "max"
        return
    # "A maximum price of 800".
    if term and term.attributes and not term.is_grammar:
        term = message.cue(term, -1, "max", "min")
    if not term or term.used or not term.is_(*_BEFORE):
        return
    # "Under about 800".
    if term.is_("around") and (outer := message.beside(term, -1)).is_("max", "min", "than"):
        term = outer
    if term.is_("than"):
        _bound_by_comparison(message, limit, message.past_fact(term, -1))
    else:
        limit.first, limit.bound = term, next(cue for cue in _BEFORE if term.is_(cue))
    if limit.bound and limit.first.negated:
        limit.bound, limit.is_strict = _OPPOSITE.get(limit.bound, limit.bound), False


def _bound_by_comparison(message: Message, limit: Limit, term: Term) -> None:
    limit.adjective = limit.adjective or term.adjective
    direction = (term.adjective.direction or 1) if term.adjective else term.is_("more") - term.is_("less")
    if term.adjective and (before := message.beside(term, -1)).is_("more", "less"):
        term, direction = before, -direction if before.is_("less") else direction
    if direction:
        limit.first, limit.bound, limit.is_strict = term, "min" if direction > 0 else "max", True


def _bound_after(message: Message, limit: Limit) -> None:
    term = message.past_fact(limit.last, 1)
    # "40 cm cut or more".
    if limit.amount.unit and message.is_strange(term) and message.beside(term, 1).phrase.startswith("or "):
        term = message.beside(term, 1)
    following = message.beside(term, 1)
    # In "16GB max 900" and "16GB plus HDR", the word belongs to what follows.
    if (term.is_("min", "max", "around", "between") and following.amount) or (
        term.phrase == "plus" and not following.is_grammar
    ):
        return
    if bound := next((bound for cue, bound in _AFTER.items() if term.is_(cue)), None):
        limit.bound, limit.adjective = bound, limit.adjective or ADJECTIVES.get(term.words[-1])
        use(term)
