"""What training and a suggestion cost: processor time on one thread, and whole turns through the web API.

    python -m benchmarks.suggestion_cost DATA_FOLDER [SUPPORT]

SUPPORT is mlxtend's, by default the one that benchmarks.baskets finds best on Online Retail.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks import order_peers as peers
from benchmarks.order_data import ONE_THREAD, baskets_of, online_retail, shop_with
from benchmarks.serving import SCRIPTS, served
from bot.recommend.advice import for_cart, next_for
from bot.shop import Shop
from bot.shoppers.identity import customer

BEST_SUPPORT = 0.002
CALLS = 500
CHATS = 100


def made_up_lines(products: int, orders: int = 100_000) -> pd.DataFrame:
    """Orders of five products that lie near each other in the catalogue. Every product sells."""
    random = np.random.default_rng(0)
    centres = (products * random.random(orders) ** 3).astype(int).repeat(5)
    items = (centres + random.integers(0, 40, len(centres))) % products
    items[:products] = np.arange(products)
    order = np.arange(len(items)) // 5
    return pd.DataFrame(
        {
            "order_id": order,
            "product_id": [f"p{item}" for item in items],
            "customer_id": random.integers(0, orders // 5, orders)[order],
            "date": pd.Timestamp(2024, 1, 1) + pd.to_timedelta(5 * order, unit="min"),
            "name": [f"Range{item // 20} colour{item % 13} style{item % 997}" for item in items],
            "price": 10,
        }
    )


def measure(title: str, lines: pd.DataFrame) -> float:
    """Returns the seconds that a whole `salesclerk suggest` takes to start, read the orders, train and save."""
    with shop_with(lines) as folder:
        command = [SCRIPTS / "salesclerk", "suggest", "cart"]
        process = subprocess.Popen(command, cwd=folder, env=os.environ | ONE_THREAD, stdin=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        seconds = usage.ru_utime + usage.ru_stime
        print(f"{title}, {len(lines):,} lines: trains in {seconds:.1f} s and {usage.ru_maxrss / 1024:.0f} MB")
        shop = Shop(folder)
        carts = baskets_of(lines).sample(CALLS, random_state=0).str[:10]
        shoppers = [customer(str(one)) for one in lines.customer_id.dropna().drop_duplicates()[:CALLS]]
        for ask, questions in ((for_cart, list(carts)), (next_for, shoppers)):
            ask(shop, questions[0])
            started = time.process_time()
            for question in questions:
                ask(shop, question)
            print(f"  {ask.__name__}: {1000 * (time.process_time() - started) / CALLS:.2f} ms", flush=True)
    return seconds


def compare_turns(lines: pd.DataFrame) -> None:
    """Taps "add" three times a chat, by turns in a shop with the orders and in one with nothing to suggest."""
    names = lines.name.sample(3 * CHATS, random_state=0).to_numpy().reshape(CHATS, 3)
    with (
        shop_with(lines) as learned,
        shop_with(lines, ("products",)) as blank,
        served(learned) as suggesting,
        served(blank) as silent,
    ):
        times: list[list[float]] = [[], []]
        for wanted in names:
            for server, taken in zip((suggesting, silent), times, strict=True):
                chat = server.chat()
                for name in wanted:
                    chat.say("start over")
                    chat.say(name)
                    if cards := chat.products:
                        started = time.perf_counter()
                        chat.tap(next(one for one in cards[0]["options"] if one.get("control") == "add"))
                        # Only a suggestion brings a card.
                        if bool(chat.products) == (server is suggesting):
                            taken.append(1000 * (time.perf_counter() - started))
    whole, rest = map(np.median, times)
    print(
        f"Adding to the cart: {whole:.1f} ms with a suggestion ({len(times[0])} turns), {rest:.1f} ms without "
        f"({len(times[1])}). The suggestion costs {whole / rest - 1:.2f} of the rest."
    )


def main(data: Path, support: float) -> None:
    lines = online_retail(data).lines
    compare_turns(lines)
    ours = measure("Online Retail", lines)
    for products in (1000, 100_000):
        measure(f"{products:,} made-up products", made_up_lines(products))
    baskets = peers.matrix_of(baskets_of(lines), pd.Index(lines.product_id.unique()))
    for least in (0.005, support):
        started = time.process_time()
        peers.mined_rules(baskets, least, longest=2)
        seconds = time.process_time() - started
        print(f"mlxtend, pairs at support {least}: {seconds:.1f} s, ratio {seconds / ours:.1f}", flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):
        main(Path(sys.argv[1]), float(sys.argv[2]) if sys.argv[2:] else BEST_SUPPORT)
