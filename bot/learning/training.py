"""Trains on all but the latest activity, on which the new model must do no worse than the live one."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from bot import gate
from bot.catalog.catalogue import Catalogue
from bot.learning import habits, preferences
from bot.learning.customers import Customer
from bot.learning.habits import Habits, read_chats
from bot.learning.log import Log, read_log, stamp
from bot.learning.preferences import Preferences, Tastes
from bot.shop import Shop
from bot.store import artefacts

# Raise it when a release changes what is stored, so that shops train again.
FORMAT = 1
# The held-out orders and shoppers that it takes to judge by.
_FEWEST_CASES = 10


def train(shop: Shop) -> bool:
    """True if it trained a model, whether or not that went live."""
    return train_preferences(shop) | train_habits(shop)


def train_preferences(shop: Shop) -> bool:
    return gate.renew(shop, preferences.ARTEFACT, f"{FORMAT}:{stamp(shop)}", lambda: _learn_preferences(shop))


def train_habits(shop: Shop) -> bool:
    return gate.renew(shop, habits.ARTEFACT, f"{FORMAT}:{stamp(shop)}", lambda: _learn_habits(shop))


def _learn_preferences(shop: Shop) -> gate.Candidate | None:
    taught, held = read_log(shop).split(gate.live_marks(shop, preferences.ARTEFACT))
    if len(cases := list(_cases(taught, held))) < _FEWEST_CASES or not (catalogue := shop.catalogue()).products:
        return None
    new = Preferences.learn(catalogue, taught).to_artefact()
    live = artefacts.load(shop, preferences.ARTEFACT, Preferences.from_artefact) or Preferences.blank()
    scores = _score(catalogue, Preferences.from_artefact(new), cases), _score(catalogue, live, cases)
    return gate.Candidate(new, scores, taught.marks())


def _learn_habits(shop: Shop) -> gate.Candidate | None:
    taught, held = read_chats(shop.database).split()
    if max(map(len, taught)) < habits.FEWEST_CASES or not (catalogue := shop.catalogue()).products:
        return None
    new = Habits.learn(catalogue, taught)
    live = artefacts.load(shop, habits.ARTEFACT, Habits.from_artefact) or Habits()
    return gate.Candidate(
        new.to_artefact(), (float(new.score(catalogue, held)), float(live.score(catalogue, held)))
    )


def _cases(taught: Log, held: Log) -> Iterator[tuple[Customer, list[str]]]:
    """A customer as they were known before, and what they went on to choose."""
    known = taught.customers()
    for who, later in held.customers().items():
        if chosen := later.choices():
            yield known.get(who) or Customer(later.answers), chosen
    yield from ((Customer(), order.product_ids) for order in held.orders if not order.shopper_id)


def _score(catalogue: Catalogue, model: Preferences, cases: list[tuple[Customer, list[str]]]) -> float:
    """The mean log of how much likelier than average the model finds what was chosen. Knowing nothing is 0."""
    tastes = Tastes(catalogue, model, model.rules)

    @cache
    def lifts(segment: int) -> np.ndarray:
        logs = (tastes.demand + tastes.liking(segment)).astype(float)
        return logs - np.log(np.exp(logs).mean())

    found = [lifts(tastes.segment_of(who))[tastes.traits.positions(chosen)] for who, chosen in cases]
    return float(np.mean([one.mean() if len(one) else 0 for one in found]))
