"""Trains the models behind suggestions when what they learn from has changed, and scores them for the gate."""

import hashlib
from collections.abc import Sequence
from itertools import compress

import numpy as np
import orjson

from bot import gate
from bot.catalog.column import Mask
from bot.recommend import recommender
from bot.recommend.closing import closer
from bot.recommend.closing.closer import Closer
from bot.recommend.closing.visits import Visit, finished_visits
from bot.recommend.purchases import Query
from bot.recommend.reading import Sales, read_history, read_sales
from bot.recommend.recommender import Recommender
from bot.recommend.tasks import CART
from bot.shop import Shop
from bot.store.artefacts import HeldOutScores

# Raise it when a release changes the stored arrays, so that shops train again.
FORMAT = 2
# The gate judges suggestions on this many hidden items.
MOST_CASES = 3600


def train(shop: Shop) -> bool:
    return train_suggestions(shop) | train_closing(shop)


def train_suggestions(shop: Shop) -> bool:
    name, sales = recommender.ARTEFACT, read_sales(shop.database)

    def learn() -> gate.Candidate:
        days, live = sales.purchases.days, recommender.recommender_of(shop)
        seen_until = live.blends[CART].latest_day if live else None
        scores = _hit_rates(shop, sales, gate.held_out(shop, name, days, seen_until))
        return gate.Candidate(Recommender.learn(sales), scores, [gate.Mark.end_of(days)])

    return gate.renew(shop, name, f"{FORMAT}:{sales.fingerprint()}", learn)


def train_closing(shop: Shop) -> bool:
    name, visits = closer.ARTEFACT, finished_visits(shop.database)
    summary = orjson.dumps([(len(visit.steps), visit.steps[-1].at, len(visit.bought)) for visit in visits])

    def learn() -> gate.Candidate:
        days = gate.days_of([visit.steps[0].at for visit in visits])
        scores = _likelihoods(shop, visits, gate.held_out(shop, name, days))
        return gate.Candidate(Closer.learn(visits), scores, [gate.Mark.end_of(days)])

    return gate.renew(shop, name, f"{FORMAT}:{hashlib.sha256(summary).hexdigest()}", learn)


def _hit_rates(shop: Shop, sales: Sales, held: Mask) -> HeldOutScores | None:
    """How often an item hidden from a held-out order is among those suggested."""
    if not held.any() or held.all() or (live := recommender.recommender_of(shop)) is None:
        return None
    taught, later = (sales.purchases.only(np.flatnonzero(part)) for part in (~held, held))
    if not (cases := CART.cases(taught, later, MOST_CASES)):
        return None

    def hit_rate(model: Recommender) -> float:
        nobody, hits = read_history(shop.database, None, model.item_of), 0
        for case in cases:
            cart = model.items(sales.product_ids[item] for item in case.query.cart)
            shown = model.blends[CART].rank(Query(cart, nobody), CART.shown)
            hits += sales.product_ids[case.bought[0]] in (model.product_ids[item] for item in shown)
        return hits / len(cases)

    return hit_rate(Recommender(Recommender.learn(Sales(taught, sales.product_ids, sales.kinds)))), hit_rate(
        live
    )


def _likelihoods(shop: Shop, visits: Sequence[Visit], held: Mask) -> HeldOutScores | None:
    """The mean log-likelihood of how each held-out visit ended, after each of its steps."""
    if not held.any() or (live := closer.closer_of(shop)) is None:
        return None
    if not (trial := Closer.learn(list(compress(visits, ~held)))).arrays:
        return None
    table, bought = closer.moments_of(list(compress(visits, held)))

    def likelihood(model: Closer) -> float:
        return float(np.log(np.abs(~bought - model.buying.chances(table)) + 1e-9).mean())

    return likelihood(Closer(trial)), likelihood(live)
