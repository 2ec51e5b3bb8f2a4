"""Puts what has been learned about a shopper where the consultation can use it.

prior = own orders' forecast + the rest × demand × segment's liking × persona's lift, all times own ranks
"""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache

import numpy as np
from sqlalchemy import bindparam, select

from bot.catalog.catalogue import Catalogue
from bot.catalog.column import Scores
from bot.consult.outlook import Leaning, Outlook
from bot.learning import habits, preferences
from bot.learning.customers import MOST_EVENTS, POINTS, Customer, Event, answers_of, records_of
from bot.learning.habits import Habits
from bot.learning.preferences import Preferences, Tastes
from bot.learning.returning import forecast
from bot.learning.rules import Term
from bot.personas.profiles import profile_of
from bot.personas.styles import GUEST, load_personas
from bot.personas.verdict import Verdict
from bot.recommend import recommender
from bot.shop import Shop
from bot.store import artefacts
from bot.store.tables.history import activity

# A persona says more about a shopper than the crowd's sales do.
_DEMAND_BESIDE_PERSONA = 0.2
# A customer's ranks rest partly on the purchases that their forecast has counted already.
_RANKS_BESIDE_ORDERS = 0.5
# A product is held back, by this much in the log, if its rank is under this share of the shopper's average or
# they have passed it over this often.
_HELD_BACK, _LOW_RANK, _PASSED_OVER = 1.0, 0.5, 3
_SHOPPERS_KEPT = 128
_MODELS = (preferences.ARTEFACT, habits.ARTEFACT, recommender.ARTEFACT)

_EVENTS = (
    select(activity.c.product_id, activity.c.event)
    .where(activity.c.shopper_id == bindparam("shopper"))
    .order_by(activity.c.id.desc())
    .limit(MOST_EVENTS)
)


def outlook_for(
    shop: Shop, catalogue: Catalogue, shopper_id: str, verdict: Verdict, leanings: Sequence[Leaning]
) -> Outlook:
    if not catalogue.products:
        return Outlook(verdict.style, leanings, verdict.bought)
    priors, events, answers = priors_of(shop, catalogue), _events(shop, shopper_id), frozenset[Term]()
    if priors.model.describer.answers or (priors.rules and priors.tastes.owners_lines):
        answers = answers_of(load_personas(shop).lines, profile_of(shop, shopper_id))
    preference = None
    if events or not priors.is_blank:
        buyer = shopper_id if verdict.bought else None
        preference = priors.prior(verdict.persona, answers, events, verdict.bought, buyer)
    return Outlook(verdict.style, leanings, verdict.bought, preference, priors.question_scale(verdict.persona))


def segment_of(shop: Shop, catalogue: Catalogue, shopper_id: str, verdict: Verdict) -> int:
    answers = answers_of(load_personas(shop).lines, profile_of(shop, shopper_id))
    customer = Customer(answers, [list(verdict.bought)], list(_events(shop, shopper_id)))
    return priors_of(shop, catalogue).tastes.segment_of(customer)


def priors_of(shop: Shop, catalogue: Catalogue) -> "Priors":
    """Made again when a model goes live or the owner edits a rule."""
    live, settings = artefacts.live_ids(shop), shop.settings.learning
    stamp = (*map(live.get, _MODELS), settings.rules, settings.disabled)
    kept = catalogue.derived(_kept)
    if (priors := kept.get(stamp)) is None:
        priors = Priors(shop, catalogue)
        kept.clear()
        kept[stamp] = priors
    return priors


def warm(shop: Shop) -> None:
    """Does now the work that the first shopper of each segment would wait for."""
    if (catalogue := shop.catalogue()).products:
        tastes = priors_of(shop, catalogue).tastes
        for segment in range(len(tastes.model.map.sizes)):
            tastes.liking(segment)
        recommender.recommender_of(shop)


class Priors:
    """The live models, for one catalogue. Shoppers with the same evidence share one prior."""

    def __init__(self, shop: Shop, catalogue: Catalogue) -> None:
        self._shop, self._catalogue = shop, catalogue
        learned = artefacts.load(shop, preferences.ARTEFACT, Preferences.from_artefact)
        self.model = learned or Preferences.blank()
        self.habits = artefacts.load(shop, habits.ARTEFACT, Habits.from_artefact) or Habits()
        self.rules = shop.settings.learning.in_force(self.model.rules)
        self.is_blank = not (self.rules or artefacts.live_ids(shop).keys() & {*_MODELS})
        self.prior = lru_cache(_SHOPPERS_KEPT)(self._prior)
        self.question_scale = cache(self.habits.question_scale)
        self._lifts = cache(
            lambda persona: self.habits.log_lifts(self.tastes.traits, persona).astype(np.float32)
        )
        # A new order changes what was bought, and so asks again.
        self._forecast = lru_cache(8 * _SHOPPERS_KEPT)(lambda buyer, _bought: forecast(shop, catalogue, buyer))

    @cached_property
    def tastes(self) -> Tastes:
        return Tastes(self._catalogue, self.model, self.rules)

    def _prior(
        self,
        persona: str,
        answers: frozenset[Term],
        events: tuple[Event, ...],
        bought: tuple[str, ...],
        buyer: str | None,
    ) -> Scores | None:
        tastes = self.tastes
        segment = tastes.segment_of(Customer(answers, [list(bought)], list(events)))
        own = self._forecast(buyer, bought) if buyer else None
        demand = tastes.demand if own or persona == GUEST else _DEMAND_BESIDE_PERSONA * tastes.demand
        prior = np.exp(demand + tastes.liking(segment, answers) + self._lifts(persona))
        if own:
            prior *= (1 - own.chances.sum()) / prior.mean()
            prior[own.positions] += own.chances * len(prior)
        if events:
            shift = tastes.own_shift(segment, events)
            ranks = tastes.start(segment) + shift
            low = ranks < ranks.mean() + np.log(_LOW_RANK)
            for record in records_of(events):
                if (position := self._catalogue.position_of.get(record.product_id)) is not None:
                    low[position] = not record.points and (low[position] or record.shown >= _PASSED_OVER)
            weight = _RANKS_BESIDE_ORDERS if own else 1
            prior *= np.exp(weight * (shift - shift.mean() - np.float32(_HELD_BACK) * low))
        return prior if prior.ptp() > 1e-4 else None


def _kept(_: Catalogue) -> dict[tuple[object, ...], Priors]:
    return {}


def _events(shop: Shop, shopper_id: str) -> tuple[Event, ...]:
    """Up to the last sign of interest: the shopper has not yet had their say on what was shown since."""
    with shop.database.reading() as connection:
        rows = connection.execute(_EVENTS, {"shopper": shopper_id}).all()
    last = next((place for place, row in enumerate(rows) if row[1] in POINTS), len(rows))
    return tuple(map(tuple, rows[last:][::-1]))
