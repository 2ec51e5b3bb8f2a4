"""The map, the rules and the trees in words, for the owner and for a shopper who asks."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress
from typing import Literal

import numpy as np

from bot.catalog.catalogue import Catalogue
from bot.catalog.model import Product
from bot.learning.outlook import Priors, priors_of, segment_of
from bot.learning.preferences import Preferences
from bot.learning.rules import Rule, Term, without
from bot.learning.trees import shares
from bot.personas.styles import load_personas
from bot.personas.verdict import Verdict
from bot.recommend.purchases import best
from bot.shop import Shop

_TERMS_SHOWN, _PRODUCTS_SHOWN = 4, 8
# A term describes a segment if its membership is this much above everyone's.
_STANDS_OUT = 0.15
_NOTABLE_LIFT = 1.25

State = Literal["on", "disabled", "replaced", "matches nothing"]


@dataclass(frozen=True)
class SegmentView:
    number: int
    row: int
    column: int
    customers: int
    description: list[str]
    likely: list[Product]


@dataclass(frozen=True)
class RuleView:
    sentence: str
    source: Literal["learned", "owner"]
    state: State
    count: int
    strength: float


@dataclass(frozen=True)
class Overview:
    # The map has this many rows and columns. A cell with too few customers is no segment.
    side: int
    segments: list[SegmentView]
    rules: list[RuleView]
    habits: list[str]
    # What a rule may say of a customer.
    customer_terms: list[str]


def overview(shop: Shop) -> Overview:
    if not (catalogue := shop.catalogue()).products:
        return Overview(0, [], [], [], [])
    priors = priors_of(shop, catalogue)
    cells, held = priors.model.map.cells, compress(priors.model.describer.terms, priors.model.map.centres[0])
    return Overview(
        int(cells[1:].max(initial=-1)) + 1,
        [_segment(catalogue, priors, number) for number in range(1, len(cells))],
        list(_rules(shop, priors)),
        list(_habits(catalogue, priors)),
        list(dict.fromkeys(map(str, (*held, *_possible_answers(shop))))),
    )


def segment_in_words(shop: Shop, shopper_id: str, verdict: Verdict) -> list[str]:
    """What sets this shopper's segment apart. Empty if they are in none."""
    if not (catalogue := shop.catalogue()).products:
        return []
    return _description(priors_of(shop, catalogue).model, segment_of(shop, catalogue, shopper_id, verdict))


def _description(model: Preferences, segment: int) -> list[str]:
    above = model.map.centres[segment] - model.map.centres[0]
    return [str(model.describer.terms[place]) for place in best(above, _TERMS_SHOWN, above >= _STANDS_OUT)]


def _segment(catalogue: Catalogue, priors: Priors, number: int) -> SegmentView:
    model, tastes = priors.model, priors.tastes
    interest = tastes.interest(number)
    # The rules choose the kind of product, and sales choose among those.
    likely = best(
        np.exp(tastes.demand + tastes.liking(number)), _PRODUCTS_SHOWN, interest >= interest.max() / 2 - 1e-6
    )
    row, column = model.map.cells[number].tolist()
    return SegmentView(
        number,
        row,
        column,
        int(model.map.sizes[number]),
        _description(model, number),
        [catalogue.products[position] for position in likely],
    )


def _possible_answers(shop: Shop) -> list[Term]:
    lines = load_personas(shop).lines
    return [Term(name, option.title) for name, line in lines.items() for option in line.options]


def _rules(shop: Shop, priors: Priors) -> Iterator[RuleView]:
    settings, segments = shop.settings.learning, range(len(priors.model.map.sizes))
    own, answers = settings.own_rules(), frozenset(_possible_answers(shop))
    enabled = set(settings.enabled([*own, *priors.model.rules]))

    def state(rule: Rule) -> State:
        if rule not in enabled:
            return "disabled"
        if rule.count and not without([rule], own):
            return "replaced"
        fires = any(priors.tastes.firing(rule, one, answers).any() for one in segments)
        return "on" if fires else "matches nothing"

    for rule in (*own, *priors.model.rules):
        yield RuleView(str(rule), "learned" if rule.count else "owner", state(rule), rule.count, rule.strength)


def _habits(catalogue: Catalogue, priors: Priors) -> Iterator[str]:
    habits = priors.habits
    for persona in sorted(habits.skips):
        rates, usual = habits.skip_rates(persona)
        for key, rate in rates.items():
            if rate > _NOTABLE_LIFT * usual and key in catalogue.attributes:
                label, often = catalogue.attributes[key].label, f"{rate:.0%} of the time ({usual:.0%} overall)"
                yield f"{persona} shoppers skip the question on {label} {often}"
    for persona, leaves in sorted(habits.buys.items()):
        _, usual = shares(leaves, np.zeros((0, len(habits.terms)), dtype=bool))
        for leaf in leaves:
            if (lift := leaf.share(usual) / usual) > _NOTABLE_LIFT:
                terms = ((habits.terms[place], is_so) for place, is_so in leaf.path)
                told = (
                    str(term if is_so else term._replace(value=f"not {term.value}")) for term, is_so in terms
                )
                yield f"{persona} shoppers are {lift:.1f} times as likely to buy where {' and '.join(told)}"
