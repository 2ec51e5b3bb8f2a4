from datetime import datetime, timedelta

import numpy as np
import pytest

from bot.recommend.advice import closing
from bot.recommend.closing.buying import Buying, select_inputs
from bot.recommend.closing.closer import Closer, moments_of
from bot.recommend.closing.evaluation import evaluate_closing
from bot.recommend.closing.visits import Step, Visit, finished_visits
from bot.recommend.training import train
from bot.shoppers.activity import record
from bot.store.tables import now


def act(shop, event, product, minutes_ago=0, visit="web:me"):
    record(shop.database, visit, None, event, [product], now() - timedelta(minutes=minutes_ago))


def test_says_nothing_without_enough_history(electronics):
    for visit in range(20):
        act(electronics, "view", "tv-1", 500, str(visit))
        act(electronics, "purchase", "tv-1", 499, str(visit))
    train(electronics)
    act(electronics, "cart", "tv-1")
    assert closing(electronics, "web:me") is None


def test_visits_that_all_look_alike_get_the_shops_usual_chance():
    visits = [Visit([Step("p1", "view", None)], {"p1"} if number % 4 == 0 else set()) for number in range(400)]
    assert Closer(Closer.learn(visits)).judge(visits[1], {"p1"}).probability == pytest.approx(0.25, abs=0.03)


def test_follows_a_visit_as_it_goes(browsed, stock):
    train(browsed)
    assert closing(browsed, "web:me") is None
    act(browsed, "view", "p1", 3)
    assert not closing(browsed, "web:me").ready
    act(browsed, "cart", "p1", 2)
    act(browsed, "view", "p2", 1)
    verdict = closing(browsed, "web:me")
    assert verdict.ready and verdict.product_id == "p1"
    assert verdict.probability == pytest.approx(0.8, abs=0.1)
    stock("p1,Gifts,10,0")
    assert closing(browsed, "web:me").product_id == "p2"
    act(browsed, "decline", "p2")
    assert closing(browsed, "web:me").product_id is None
    act(browsed, "purchase", "p3")
    assert closing(browsed, "web:me") is None


def test_a_pause_starts_a_new_visit(browsed):
    train(browsed)
    act(browsed, "cart", "p1", 45)
    assert closing(browsed, "web:me") is None
    act(browsed, "view", "p2")
    verdict = closing(browsed, "web:me")
    assert not verdict.ready and verdict.product_id == "p2"


def test_learns_only_from_finished_visits_and_from_before_the_purchase(shop):
    for visit, ending in (("bought", "purchase"), ("left", "show")):
        for minute, event in enumerate(["view", "cart"]):
            record(shop.database, visit, None, event, ["p1"], datetime(2024, 1, 1, 0, minute))
        record(shop.database, visit, None, ending, ["p1"], datetime(2024, 1, 1, 2))
    act(shop, "view", "p1", visit="going on")
    table, bought = moments_of(finished_visits(shop.database))
    assert bought.tolist() == [True, True, False, False]
    assert table[:2].tolist() == table[2:].tolist()
    assert table[0].tolist() != table[1].tolist()


def test_is_calibrated_on_later_visits(browsed):
    verdict = evaluate_closing(finished_visits(browsed.database))
    assert verdict.calibration_error < 0.06 and verdict.auc > 0.65
    assert sum(verdict.put_forward) > 2 * sum(verdict.last_seen)


def test_greedy_selection_drops_noise_and_copies():
    random = np.random.default_rng(0)
    table = random.normal(size=(6000, 8))
    table[:, 7] = table[:, 2]
    bought = table[:, 2] + np.abs(table[:, 5]) + random.normal(size=6000) > 1.5
    assert select_inputs(table, bought) == [2, 5]


def test_the_network_learns_what_only_two_inputs_together_tell():
    table = np.random.default_rng(0).normal(size=(4000, 3))
    bought = table[:, 0] * table[:, 1] > 0
    chances = Buying(Buying.learn(table[:3000], bought[:3000], [0, 1, 2])).chances(table[3000:])
    assert np.mean((chances > 0.5) == bought[3000:]) > 0.9
