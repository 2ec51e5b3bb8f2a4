import asyncio
import json
from datetime import datetime, timedelta
from functools import partial
from itertools import count

import numpy as np
import pytest
from sqlalchemy import insert, select, update
from typer.testing import CliRunner

from bot import gate
from bot.cli.main import build_app
from bot.errors import ShopError
from bot.learning import background
from bot.learning.log import Log, Order, read_log
from bot.learning.retraining import retrain
from bot.learning.training import train
from bot.personas.profiles import save_profile
from bot.shop import Shop
from bot.shoppers import activity
from bot.store import artefacts
from bot.store.artefacts import Artefact
from bot.store.tables import now
from bot.store.tables.artefacts import artefacts as stored
from bot.store.tables.conversations import turns
from bot.store.tables.history import survey_answers
from bot.training import train_selling


def states(store, name="preferences"):
    return [version.state for version in artefacts.versions(store.shop) if version.name == name]


def test_training_waits_for_something_new(trained):
    assert not train(trained.shop)
    trained.log("web:guest", "click", "tv-1")
    assert train(trained.shop)


def test_a_model_that_does_worse_on_the_latest_orders_is_refused(trained):
    before = trained.share("web:guest", ["tv-2"])
    with trained.shop.database.writing():
        for _ in range(300):
            trained.sell(None, "tv-2")
    trained.trade(rounds=2, customers=100)
    assert train(trained.shop)
    assert states(trained) == ["refused", "passed"]
    assert trained.share("web:guest", ["tv-2"]) == before
    assert not train(trained.shop)


@pytest.fixture(params=["the background", "a command"])
def renew(request):
    return retrain if request.param == "the background" else lambda shop: train_selling(shop, print)


def drop_marks(shop):
    """As release 0.1.0 stored its models."""
    with shop.database.writing() as connection:
        for version, facts in connection.execute(select(stored.c.id, stored.c.facts)).all():
            del facts["learned_until"]
            connection.execute(update(stored).filter_by(id=version).values(facts=facts))


@pytest.mark.parametrize("has_marks", [True, False])
def test_worse_suggestions_are_refused(store, renew, has_marks):
    def sell(*product_ids, times):
        with store.shop.database.writing():
            for _ in range(times):
                store.sell(None, *product_ids)

    sell("tv-1", "tv-2", times=2)
    assert renew(store.shop)
    if not has_marks:
        drop_marks(store.shop)
    for other in store.everything[10:20]:
        sell("tv-1", other, times=5)
        sell("tv-2", other, times=5)
    sell("tv-1", "tv-2", times=100)
    assert renew(store.shop)
    assert states(store, "suggestions") == ["refused", "passed"]
    assert "The one before stays live" in gate.why_unused(store.shop, "suggestions")


def test_what_is_held_out_is_the_later_half_of_the_news(shop):
    today = gate.days_of([now()])[0]
    seen = [np.nan, 5, 7, 7, today + 900]
    gate.renew(
        shop, "model", "1", lambda: gate.Candidate(Artefact({}, {}), None, [gate.Mark.end_of(np.array(seen))])
    )
    # One from before, one more of the last moment seen, and three later. The misdated one stays last.
    days = np.array([np.nan, 2, 5, 7, 7, 7, 8, 9, 10, today + 900])
    assert days[gate.held_out(shop, "model", days)].tolist() == [9, 10]
    assert not gate.held_out(shop, "model", np.array(seen)).any()


def test_a_model_stored_without_marks_is_a_rival_all_the_same(trained):
    drop_marks(trained.shop)
    trained.trade(rounds=1, customers=20)
    assert train(Shop(trained.shop.folder))
    assert artefacts.versions(trained.shop)[0].rival_score > 0
    assert len(states(trained)) == 2


def test_old_history_does_not_bring_what_the_live_model_learned_into_its_test(trained):
    learned, marks = read_log(trained.shop).split()[0], gate.live_marks(trained.shop, "preferences")
    log = read_log(trained.shop)
    older = Log([Order(None, datetime(2020, 1, 1), ["tv-1"])] * 400 + log.orders, log.activity, log.answers)
    assert older.split()[0].orders[-1] != learned.orders[-1]
    assert older.split(marks)[0].orders[-1] == learned.orders[-1]


def test_worse_personas_are_refused(shop, renew):
    def answer(persona, times):
        with shop.database.writing() as connection:
            for _ in range(times):
                who = f"web:{next(numbers)}"
                row = {"id": who, "shopper_id": who, "persona": persona, "profile": {"age": ages[persona]}}
                connection.execute(insert(survey_answers), row)
                connection.execute(
                    insert(turns),
                    {"conversation_id": who, "at": now(), "intent": "take_survey", "reply": {"messages": []}},
                )

    numbers, ages = count(), {"playful": 24, "passive": 66, "loyal": 24}
    answer("playful", 30)
    answer("passive", 30)
    renew(shop)
    answer("loyal", 40)
    answer("playful", 40)
    assert renew(shop)
    assert [one.state for one in artefacts.versions(shop) if one.name == "personas"] == ["refused", "passed"]


def test_worse_closing_is_refused(store, renew):
    def visit(times, carts_buy):
        with store.shop.database.writing():
            for _ in range(times):
                number = next(numbers)
                carted, bought = number % 2, number % 2 == carts_buy
                at = start + number * step
                for event in ["view", *["cart"] * carted, *["purchase"] * bought]:
                    activity.record(store.shop.database, str(number), None, event, ["tv-1"], at)

    numbers, start, step = count(), now() - timedelta(days=1), timedelta(seconds=1)
    visit(400, carts_buy=True)
    renew(store.shop)
    visit(400, carts_buy=False)
    visit(400, carts_buy=True)
    assert renew(store.shop)
    assert states(store, "closing") == ["refused", "passed"]


def test_a_rollback_sticks_until_resumed(shop):
    def save(mark):
        artefacts.save(shop, "model", mark, {}, {"mark": mark})

    def live():
        return artefacts.load(shop, "model", lambda artefact: artefact.facts["mark"])

    save("old")
    save("bad")
    artefacts.roll_back(shop, "model")
    for mark in "abcde":
        save(mark)
    assert (live(), artefacts.fingerprint(shop, "model")) == ("old", "e")
    artefacts.resume(shop, "model")
    assert live() == "e"
    with pytest.raises(ShopError, match="has been rolled back"):
        artefacts.resume(shop, "model")


def test_a_busy_day_leaves_earlier_days_to_roll_back_to(shop, monkeypatch):
    start = now()
    for day in range(6):
        monkeypatch.setattr(artefacts, "now", partial(start.__add__, timedelta(days=day)))
        for _ in range(5):
            artefacts.save(shop, "model", "", {}, {})
    assert [one.id for one in artefacts.versions(shop)] == [30, 29, 28, 25, 20, 15]


def test_models_hold_nothing_of_a_person(store):
    store.trade()
    save_profile(store.shop, "customer:c1", {"career": "lighthouse keeper"})
    train(store.shop)
    with store.shop.database.reading() as connection:
        [(facts, arrays)] = connection.execute(select(stored.c.facts, stored.c.arrays))
    assert not any(trace in repr(facts).encode() + arrays for trace in (b"customer:", b"lighthouse", b"career"))


def test_the_commands_show_and_roll_back(trained, monkeypatch):
    def run(*arguments):
        return CliRunner().invoke(build_app(), arguments, catch_exceptions=False).stdout

    monkeypatch.chdir(trained.shop.folder)
    assert "- if customer age is 20s and product brand is Pixen then interest is high  # on" in run("segments")
    assert sum(one["customers"] for one in json.loads(run("segments", "--json"))["segments"]) > 100
    assert "live" in run("models")
    assert "now works without preferences" in run("models", "rollback", "preferences")
    assert trained.outlook("web:guest").preference is None
    with pytest.raises(ShopError, match="No model 'prefs' is live"):
        run("models", "rollback", "prefs")


async def test_the_running_clerk_retrains_only_after_new_activity(store, monkeypatch):
    rounds, finished, real = [], asyncio.Event(), background.retrain

    async def counted(shop):
        rounds.append(await real(shop))
        finished.set()

    monkeypatch.setattr(background, "retrain", counted)
    store.configure("learning: {every_minutes: 0.001}")
    job = asyncio.create_task(background.learn_forever(store.shop))
    await asyncio.sleep(0.5)
    assert not artefacts.versions(store.shop)
    store.trade()
    await asyncio.wait_for(finished.wait(), 600)
    await asyncio.sleep(0.5)
    job.cancel()
    assert len(rounds) == 1
    assert artefacts.live_ids(store.shop).keys() >= {"personas", "suggestions", "preferences"}
