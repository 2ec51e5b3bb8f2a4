"""What the scorers see that counting pairs cannot."""

from dataclasses import replace

import numpy as np

from bot.history.matching import link_history
from bot.history.orders import import_orders
from bot.recommend import blend
from bot.recommend.advice import for_cart
from bot.recommend.purchases import NO_ITEMS, Query
from bot.recommend.reading import read_sales
from bot.recommend.scorers.habits import Habits
from bot.recommend.scorers.lookalikes import Lookalikes
from bot.recommend.scorers.nearby import Nearby
from bot.recommend.tasks import CART, Case
from bot.recommend.training import train
from tests.recommend.test_scorers import purchases_of


def import_baskets(shop, *baskets):
    path = shop.folder / "orders.csv"
    rows = (f"{number},{product}\n" for number, basket in enumerate(baskets) for product in basket.split())
    path.write_text("order_id,product_id\n" + "".join(rows))
    import_orders(shop, path)


def test_the_order_of_lines_outlasts_a_second_import_and_late_products(shop, stock):
    import_baskets(shop, "TEA axe")
    import_baskets(shop, "TEA axe mug")
    stock("axe,Goods,5,9", "mug,Goods,5,9", "tea,Goods,5,9")
    link_history(shop)
    sales = read_sales(shop.database)
    assert [sales.product_ids[item] for item in sales.purchases.baskets[0]] == ["tea", "axe", "mug"]


def test_of_products_that_always_share_an_order_the_next_line_is_suggested(shop, stock):
    stock(*(f"{name},Goods,5,9" for name in ("axe", "bag", "cup", "saucer", "tea")))
    import_baskets(shop, *["cup saucer tea bag axe"] * 5)
    train(shop)
    assert [for_cart(shop, [held])[0].product_id for held in ("cup", "axe")] == ["saucer", "bag"]


def test_the_order_of_the_cart_plays_no_part():
    purchases = purchases_of([{0, 1, 2, 3}, {1, 3, 4}, {0, 4, 5}] * 4, [0, 1, 2] * 4)
    model = blend.Blend.of(CART, blend.learn_scorers(purchases), purchases.latest_day)
    one, other = (
        model.lessons([Case(Query(np.array(cart), purchases.only(NO_ITEMS)), np.array([3]))])[0]
        for cart in ([0, 1, 4], [4, 0, 1])
    )
    np.testing.assert_allclose(one.inputs, other.inputs, atol=1e-5)


def test_like_customers_link_products_that_never_share_an_order():
    purchases = purchases_of([{0}, {5}, {3}, {3}] * 3, [0, 0, 1, 1] * 3)
    scores = Lookalikes(Lookalikes.learn(purchases)).score(Query(np.array([0]), purchases.only(NO_ITEMS)))
    assert scores[5] > scores[3]


def test_a_product_whose_season_is_over_falls_behind():
    purchases = purchases_of([{0, 1}] * 60 + [{1}] * 90, [0, 0] + [1, 2] * 74)
    scores = Habits(Habits.learn(purchases)).score(Query(NO_ITEMS, purchases.only(np.array([0, 1]))))
    assert scores[1] > 2 * scores[0] > 0


def test_a_model_stored_before_a_scorer_existed_answers_as_it_did(monkeypatch):
    random = np.random.default_rng(0)
    baskets = [{*(first + random.integers(0, 4, 3))} for first in random.integers(0, 20, 800)]
    purchases = purchases_of(baskets, width=24)
    query = Query(np.array([3]), purchases.only(NO_ITEMS))
    older = replace(CART, scorers=tuple(one for one in CART.scorers if one not in (Nearby, Lookalikes)))
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(blend, "TASKS", [older])
        earlier_release.setattr(blend, "SCORERS", older.scorers)
        stored = blend.learn_blends(purchases)
        then = blend.load_blends(stored)[1][older]
    now = blend.load_blends(stored)[1][CART]
    assert now.network is not None
    np.testing.assert_array_equal(now.scored(query, 10), then.scored(query, 10))
