"""How soon a returning customer is shown a product that they really bought next, against guests.

    python -m benchmarks.returning DATA_FOLDER [--validation] [--plot FILE]

The orders are real. The conversations, and the showings and clicks that ranks are learned from, are simulated.
"""

import json
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd
import typer
from threadpoolctl import threadpool_limits

from benchmarks.consultation import DirectClerk
from benchmarks.order_data import Split, baskets_of, online_retail, salesclerk
from benchmarks.serving import scratch_shop
from benchmarks.shoppers import Habits, Turn, turns_to_find
from benchmarks.showings import log_showings, plot_ranks
from bot.catalog.catalogue import Catalogue
from bot.catalog.words import words_of
from bot.consult.consultation import Consultation
from bot.consult.outlook import Outlook
from bot.consult.steps import PAGE_SIZE, Match, Page
from bot.learning import training
from bot.learning.outlook import outlook_for
from bot.personas.verdict import persona_of
from bot.recommend.training import train_suggestions
from bot.shop import Shop
from bot.shoppers.identity import customer

MISS = 13
_COLOURS = {
    "pink", "blue", "red", "white", "green", "black", "silver", "ivory", "cream", "gold", "purple", "yellow",
    "orange", "brown", "grey",
}  # fmt: skip
_FILLERS = {"and", "with", "for", "the"}


class Clerk(DirectClerk):
    """Starts with a page of `first`, if there are any."""

    def __init__(self, catalogue: Catalogue, outlook: Outlook, first: Sequence[str] = ()) -> None:
        self._catalogue, self._outlook, self._first = catalogue, outlook, first

    def open(self) -> Turn:
        if not self._first:
            return super().open()
        products = map(self._catalogue.product, self._first)
        page = Page(tuple(Match(product, product.variants[0], (), ()) for product in products), self._first[0])
        self._state = Consultation().after(page)
        return Turn(products=self._first)

    def bits_to_find(self, product_id: str) -> float:
        """What the prior leaves for the shopper's answers to tell."""
        prior = self._outlook.preference
        if prior is None:
            return np.log2(len(self._catalogue.products))
        return np.log2(prior.sum() / prior[self._catalogue.position_of[product_id]])


def attributes_of(name: str) -> dict[str, str | None]:
    """A description's colour, and all its words."""
    words = [word for word in words_of(name) if word.isalpha() and len(word) > 2 and word not in _FILLERS]
    colour = next((word for word in words if word in _COLOURS), None)
    return {"colour": colour, "features": "; ".join(words)}


def stock(shop: Shop, lines: pd.DataFrame) -> None:
    products = lines.groupby("product_id").agg(name=("name", "last"), price=("price", "median"))
    products = products.join(pd.DataFrame(map(attributes_of, products.name), products.index))
    products.rename_axis("id").to_csv(shop.folder / "products.csv", float_format="%.2f")
    lines.drop(columns=["name", "price"]).to_csv(shop.folder / "orders.csv", index=False)
    for kind in ("products", "orders"):
        salesclerk(shop.folder, "import", kind, f"{kind}.csv")
    log_showings(shop, lines)
    train_suggestions(shop)
    training.train(shop)


def cases_of(split: Split, catalogue: Catalogue) -> Iterator[tuple[str, list[str], str]]:
    """A customer, their products from the most often bought, and one at random from their next order."""
    known = split.train.dropna(subset="customer_id").drop_duplicates(["order_id", "product_id"])
    histories, baskets = known.groupby("customer_id").product_id.agg(list), baskets_of(split.test)
    first = split.test[split.test.customer_id.isin(histories.index)].groupby("customer_id").order_id.first()
    for who, order in first.items():
        if on_offer := list(filter(catalogue.product, baskets[order])):
            often = Counter(filter(catalogue.product, reversed(histories[who]))).most_common()
            yield who, [product_id for product_id, _ in often], random.Random(who).choice(on_offer)


def clerks_of(shop: Shop) -> dict[str, Callable[[str, list[str]], Clerk]]:
    catalogue = shop.catalogue()

    def outlook(shopper_id: str) -> Outlook:
        return outlook_for(shop, catalogue, shopper_id, persona_of(shop, shopper_id), ())

    guest = outlook("web:guest")

    def favouring(favourites: list[str]) -> Outlook:
        prior = guest.preference.copy()
        prior[[catalogue.position_of[one] for one in favourites]] = (
            np.linspace(10, 5, len(favourites)) * prior.max()
        )
        return replace(guest, preference=prior)

    return {
        "Guest, nothing learned": lambda *_: Clerk(catalogue, Outlook(guest.style)),
        "Guest": lambda *_: Clerk(catalogue, guest),
        "Favourites on the first page": lambda _, own: Clerk(catalogue, guest, own[:PAGE_SIZE]),
        "Favourites first throughout": lambda _, own: Clerk(catalogue, favouring(own)),
        "Returning customer": lambda who, _: Clerk(catalogue, outlook(customer(who))),
    }


def compare(shop: Shop, split: Split) -> None:
    listed = {
        one["id"]: one for one in map(json.loads, salesclerk(shop.folder, "products", "--json").splitlines())
    }
    cases = list(cases_of(split, shop.catalogue()))
    is_new = np.array([target not in own for _, own, target in cases])
    turns, bits = {}, {}
    for name, clerk_for in clerks_of(shop).items():
        results = []
        for seed, (who, own, target) in enumerate(cases):
            clerk = clerk_for(who, own)
            taken = turns_to_find(clerk, listed[target], Habits(), seed, MISS - 1) or MISS
            results.append((taken, clerk.bits_to_find(target)))
        turns[name], bits[name] = np.transpose(results)
    print(f"{len(listed):,} products, {len(cases):,} customers, {is_new.sum():,} after a product new to them\n")
    print(
        "| Clerk | Turns | Bought before | New to them | Missed | Bits | Saved |\n|---|---|---|---|---|---|---|"
    )
    for name, taken in turns.items():
        saved = (taken - turns["Returning customer"]) / taken.mean()
        margin = 1.96 * saved.std() / len(saved) ** 0.5
        print(
            f"| {name} | {taken.mean():.2f} | {taken[~is_new].mean():.2f} | {taken[is_new].mean():.2f} | "
            f"{np.mean(taken == MISS):.0%} | {bits[name].mean():.1f} | {saved.mean():.1%} ± {margin:.1%} |"
        )


def main(
    data: Path,
    validation: Annotated[bool, typer.Option(help="Use the 56 days before the test period.")] = False,
    plot: Annotated[Path | None, typer.Option(help="Where to draw predicted against actual rank.")] = None,
) -> None:
    orders = online_retail(data)
    split = orders.validation() if validation else orders.final()
    with threadpool_limits(1), scratch_shop() as shop:
        stock(shop, split.train)
        if plot:
            plot_ranks(shop, split, plot)
        compare(shop, split)


if __name__ == "__main__":
    typer.run(main)
