"""One item is hidden from an order of 2 to 50: is it among the four suggested for the rest?

    python -m benchmarks.baskets DATA_FOLDER

Each peer's settings are chosen on a validation split of the training orders.
"""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks import order_peers as peers
from benchmarks.order_data import (
    Orders,
    Split,
    baskets_of,
    groceries,
    online_retail,
    shop_with,
    suggest,
    ta_feng,
)

SHOWN = 4
VALIDATION_CASES, TEST_CASES = 3000, 6000
FACTORS = {"Online Retail": (256, 512, 1024), "Groceries": (2, 8, 32), "Ta-Feng": (16, 64)}
# The supports and longest itemsets that mlxtend tries. Lower supports take it many minutes each.
RULES = {
    "Online Retail": [(0.015, 3), (0.005, 2), (0.002, 2)],
    "Groceries": [(0.005, 4), (0.002, 4), (0.001, 4), (0.005, 2), (0.001, 2)],
    "Ta-Feng": [(0.0001, 3), (0.0001, 2), (0.00005, 2)],
}


class Trial:
    def __init__(self, split: Split, most_cases: int) -> None:
        self.train = split.train
        random = Random(0)
        baskets = [basket for basket in baskets_of(split.test) if 2 <= len(basket) <= 50]
        # Where orders are few, each is used up to three times, with another item hidden each time.
        rounds = min(3, -(-most_cases // len(baskets)))
        cases = [(basket, hidden) for basket in baskets for hidden in random.choices(basket, k=rounds)]
        cases = random.sample(cases, min(most_cases, len(cases)))
        self.hidden = [hidden for _, hidden in cases]
        self.carts = [[product for product in basket if product != hidden] for basket, hidden in cases]
        self._products = pd.Index(split.train.product_id.unique())
        self._known = peers.matrix_of(baskets_of(split.train), self._products)
        self._asked = peers.matrix_of(self.carts, self._products)

    def found(self, suggested: Sequence[Sequence[str]]) -> float:
        return float(np.mean([hidden in shown for hidden, shown in zip(self.hidden, suggested, strict=True)]))

    def peer(self, peer: peers.Peer) -> float:
        columns = peers.top(peer(self._known, self._asked), self._known, SHOWN, barred=self._asked)
        return self.found(self._products.to_numpy()[columns])

    def salesclerk(self) -> float:
        with shop_with(self.train) as folder:
            return self.found(suggest(folder, "cart", [{"cart": cart, "count": SHOWN} for cart in self.carts]))


def compare(orders: Orders) -> None:
    validation, final = Trial(orders.validation(), VALIDATION_CASES), Trial(orders.final(), TEST_CASES)
    families = {
        "bestsellers": peers.grid(peers.bestsellers),
        "implicit item-kNN": peers.grid(
            peers.item_neighbours, weighting=("cosine", "TF-IDF", "BM25"), neighbours=(2, 3, 8, 20, 100)
        ),
        "implicit ALS": peers.grid(peers.als, factors=FACTORS[orders.name], alpha=(3, 15), ridge=(10, 30)),
        "mlxtend rules": [
            partial(peers.rules, support=least, longest=longest) for least, longest in RULES[orders.name]
        ],
    }
    ours = final.salesclerk()
    print(f"\n{orders.name}: {len(final.carts):,} cases\n  Salesclerk: {ours:.1%}", flush=True)
    for name, family in families.items():
        chosen = max(family, key=validation.peer)
        found = final.peer(chosen)
        print(f"  {name} ({peers.settings_of(chosen)}): {found:.1%}, ratio {ours / found:.2f}", flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):
        for read in (online_retail, groceries, ta_feng):
            compare(read(Path(sys.argv[1])))
