"""How well ranks are predicted, beside the ceiling that chance leaves.

    python -m benchmarks.ranks

The catalogue is the demo's, which has all four inputs. The customers, their tastes and the showings are made
up, so each record's expected rank is known. No model can correlate better with the actual rank than that does.
"""

from typing import Annotated

import numpy as np
import typer
from scipy.special import expit
from scipy.stats import zscore
from sqlalchemy import delete
from threadpoolctl import threadpool_limits

from benchmarks.serving import scratch_shop
from bot.catalog.catalogue import Catalogue
from bot.demo import load_demo
from bot.learning.customers import Customer, Event, records_of
from bot.learning.outlook import priors_of
from bot.learning.training import train_preferences
from bot.shoppers import activity
from bot.store.tables.history import orders

_TAUGHT, _TESTED, _SHOWN = 1000, 1000, 40
# Each type's liking for price, rating and warranty, in log-odds of a click for one standard deviation.
_TYPES = np.array([(-1, 0, 0), (1, 0.3, 0), (0, 1, 0), (-0.3, 0, 1)])
_OWN_SPREAD, _OWN_BRAND, _USUAL = 0.4, 1.5, -2.5
_CARTED, _BOUGHT = 0.4, 0.5


class Shopper:
    def __init__(self, catalogue: Catalogue, random: np.random.Generator) -> None:
        self._catalogue, self._random = catalogue, random
        facts, brands = catalogue.derived(_facts)
        taste = random.choice(_TYPES) + random.normal(0, _OWN_SPREAD, len(facts.T))
        self._clicks = expit(_USUAL + facts @ taste + _OWN_BRAND * (brands == random.choice(brands)))
        self.expected_ranks = self._clicks * (1 + 2 * _CARTED + 2 * _CARTED * _BOUGHT)

    def visit(self, shown: int) -> list[Event]:
        events = []
        for position in self._random.choice(len(self._clicks), shown, replace=False):
            steps = np.cumprod(self._random.random(3) < (self._clicks[position], _CARTED, _BOUGHT)).sum()
            did = ("show", "click", "cart", "purchase")[: 1 + steps]
            events += [(self._catalogue.products[position].id, event) for event in did]
        return events


def _facts(catalogue: Catalogue) -> tuple[np.ndarray, np.ndarray]:
    """Log price, rating and warranty in standard deviations within the category, and the brands."""
    goods = catalogue.products
    facts = np.array(
        [(np.log(one.price), one.attributes["rating"], one.attributes["warranty"]) for one in goods]
    )
    categories = np.array([one.category for one in goods])
    for category in set(categories):
        facts[categories == category] = zscore(facts[categories == category])
    return facts, np.array([one.attributes["brand"] for one in goods])


def main(seed: Annotated[int, typer.Option(help="Settings were chosen on seed 1.")] = 0) -> None:
    random = np.random.default_rng(seed)
    with threadpool_limits(1), scratch_shop() as shop:
        load_demo(shop)
        catalogue = shop.catalogue()
        with shop.database.writing() as connection:
            connection.execute(delete(orders))
            for number in range(_TAUGHT):
                for product_id, event in Shopper(catalogue, random).visit(_SHOWN):
                    activity.record(shop.database, str(number), str(number), event, [product_id])
        train_preferences(shop)
        tastes = priors_of(shop, catalogue).tastes
    shoppers = [Shopper(catalogue, random) for _ in range(_TESTED)]
    later = [records_of(shopper.visit(_SHOWN)) for shopper in shoppers]
    actual = [record.rank for records in later for record in records]

    def correlation(ranks: list[np.ndarray]) -> str:
        shown = (tastes.traits.positions(record.product_id for record in records) for records in later)
        return f"{np.corrcoef(np.concatenate(list(map(np.take, ranks, shown))), actual)[0, 1]:.3f}"

    print("| Products shown before | Segment alone | With their own records |\n|---|---|---|")
    for seen in (0, 8, 40, 120):
        earlier = [shopper.visit(seen) for shopper in shoppers]
        segments = [tastes.segment_of(Customer(events=events)) for events in earlier]
        starts = [np.exp(tastes.start(segment)) for segment in segments]
        own = map(np.multiply, starts, map(np.exp, map(tastes.own_shift, segments, earlier)))
        print(f"| {seen} | {correlation(starts)} | {correlation(list(own))} |")
    print(f"\nThe ceiling is {correlation([shopper.expected_ranks for shopper in shoppers])}.")


if __name__ == "__main__":
    typer.run(main)
