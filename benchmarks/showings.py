"""Simulated showings around real orders, since no public order data says what else a customer saw."""

import random
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.model_selection import GroupKFold, cross_val_predict
from sqlalchemy import insert

from benchmarks.order_data import Split
from bot.learning.customers import TOP_RANK, Customer, Event, records_of
from bot.learning.outlook import outlook_for, priors_of
from bot.personas.verdict import persona_of
from bot.shop import Shop
from bot.shoppers.identity import customer
from bot.store.tables.history import activity

_BOUGHT_SHOWN, _OTHERS_EACH, _IDLE_CLICKS = 10, 3, 0.05
_PREDICTIONS = ("Segment alone", "With their own records", "prior")


def visits_of(lines: pd.DataFrame, sold: pd.Series, which: str) -> Iterator[tuple[str, list[Event]]]:
    """Each customer's first or last order as a visit: what they bought, among products drawn by their sales."""
    counts = sold.value_counts()
    products, weights = list(counts.index), list(accumulate(counts))
    orders = lines[lines.order_id == lines.groupby("customer_id").order_id.transform(which)]
    for who, basket in orders.groupby("customer_id").product_id.unique().items():
        chance = random.Random(f"{which} {who}")
        bought = chance.sample(list(basket), min(len(basket), _BOUGHT_SHOWN))
        shown = bought + chance.choices(products, cum_weights=weights, k=_OTHERS_EACH * len(bought))
        events = []
        for product_id in chance.sample(shown, len(shown)):
            did = (
                ["click", "cart", "purchase"]
                if product_id in basket
                else ["click"] * (chance.random() < _IDLE_CLICKS)
            )
            events += [(product_id, event) for event in ["show"] * chance.randint(1, 3) + did]
        yield who, events


def log_showings(shop: Shop, lines: pd.DataFrame) -> None:
    dates = lines.groupby("customer_id").date.last()
    rows = [
        {"visit_id": who, "shopper_id": customer(who), "product_id": product_id, "event": event, "at": at}
        for who, events in visits_of(lines, lines.product_id, "last")
        for at in [dates[who].to_pydatetime()]
        for product_id, event in events
    ]
    with shop.database.writing() as connection:
        connection.execute(insert(activity), rows)


def plot_ranks(shop: Shop, split: Split, path: Path) -> None:
    """Ranks are predicted from each customer's last visit before the split, for their first after it."""
    from matplotlib.figure import Figure

    catalogue, sold = shop.catalogue(), split.train.product_id
    tastes, before = priors_of(shop, catalogue).tastes, dict(visits_of(split.train, sold, "last"))
    rows = []
    for who, events in visits_of(split.test, sold, "first"):
        if who in before:
            segment = tastes.segment_of(Customer(events=before[who]))
            start, shift = tastes.start(segment), tastes.own_shift(segment, before[who])
            prior = outlook_for(shop, catalogue, customer(who), persona_of(shop, customer(who)), ()).preference
            lifts = np.log(prior / prior.mean())
            for record in records_of(events):
                if (at := catalogue.position_of.get(record.product_id)) is not None:
                    predicted = np.exp(start[at]), np.exp(start[at] + shift[at]), lifts[at]
                    known = who, catalogue.products[at].price, record.points >= TOP_RANK
                    rows.append((*predicted, *known, record.rank))
    table = pd.DataFrame(rows, columns=[*_PREDICTIONS, "who", "price", "bought", "actual"])
    _print_ceilings(table)
    figure = Figure((6.4, 4.4), layout="tight")
    axes = figure.subplots()
    for name in _PREDICTIONS[:2]:
        groups = table.groupby(pd.qcut(table[name].rank(method="first"), 10, labels=False))
        label = f"{name} (r = {table[name].corr(table.actual):.2f})"
        axes.errorbar(
            groups[name].mean(), groups.actual.mean(), 1.96 * groups.actual.sem(), fmt="o", label=label
        )
        print(f"Ranks, {len(table):,} records: {label}")
    axes.axline((table.actual.mean(),) * 2, slope=1, color="grey", linewidth=0.8)
    axes.set(xlabel="Predicted rank, by tenth of the records", ylabel="Mean actual rank")
    axes.set_title("Online Retail: real purchases, simulated showings")
    axes.legend()
    figure.savefig(path, dpi=110)


def _print_ceilings(table: pd.DataFrame) -> None:
    """The peer is given the answers of the other customers in the test period, which the clerk is not."""
    peer = HistGradientBoostingRegressor(max_depth=4, min_samples_leaf=100, random_state=0)
    by_price = cross_val_predict(peer, table[["price"]], table.actual, groups=table.who, cv=GroupKFold())
    for name, predicted in (
        ("gradient boosting on price, fitted on the test period", by_price),
        ("the log of the whole prior, with their own orders", table.prior),
        ("knowing what they will buy", table.bought),
    ):
        print(f"Ranks by {name}: r = {np.corrcoef(predicted, table.actual)[0, 1]:.2f}")
