"""What the code may count on, whichever database it runs on."""

import asyncio
import math
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, insert, literal, select, update

from bot.channels.queues import Queue
from bot.errors import ShopError
from bot.shop import Shop
from bot.shoppers import activity
from bot.store import sole
from bot.store.tables import now
from bot.store.tables.channels import inbox
from bot.store.tables.history import activity as events
from bot.store.tables.history import orders
from bot.store.tables.shoppers import sign_ins
from tests.runtime.toy_shop import words_noted
from tests.scale.crowd import stock_mugs


def write(shop, *words):
    activity.record(shop.database, "visit", None, "click", words)


def test_text_sorts_by_code_point_and_figures_are_plain_numbers(either_shop):
    words = ["a", "B", "é", "_z", "Z", "a b", "ab"]
    write(either_shop, *words)
    with either_shop.database.reading() as connection:
        listed = connection.execute(select(events.c.product_id).order_by(events.c.product_id)).scalars().all()
        figures = connection.execute(
            select(func.sum(events.c.id), func.avg(events.c.id), literal(math.nan))
        ).one()
    assert listed == sorted(words)
    assert repr(tuple(figures)) == "(28, 4.0, None)"


@pytest.mark.parametrize("conversations", [[None] * 3, ["a"] * 3, ["a", "b", None]])
def test_reading_then_writing_loses_no_update(either_shop, conversations):
    with either_shop.database.writing() as connection:
        connection.execute(insert(orders), {"id": "o", "sequence": 0, "placed_at": now()})
        connection.execute(insert(sign_ins), [{"conversation_id": each, "shopper_id": "m"} for each in "ab"])

    def count_up(conversation_id):
        database = Shop(either_shop.folder).database

        async def step():
            with database.writing() as connection:
                seen = connection.execute(select(orders.c.sequence)).scalar()
                connection.execute(update(orders).values(sequence=seen + 1))

        for _ in range(20):
            asyncio.run(database.atomically(step, conversation_id))
            asyncio.run(step())

    with ThreadPoolExecutor() as pool:
        list(pool.map(count_up, conversations))
    with either_shop.database.reading() as connection:
        assert connection.execute(select(orders.c.sequence)).scalar() == 120


async def test_a_waiting_turn_holds_up_its_own_conversation_on_every_replica_and_no_other(shared_shop):
    other, answered = Shop(shared_shop.folder), asyncio.Event()

    async def turn(shop, word, slow=False):
        write(shop, word)
        if slow:
            await answered.wait()

    first = asyncio.create_task(shared_shop.database.atomically(lambda: turn(shared_shop, "1st", True), "a"))
    second = asyncio.create_task(other.database.atomically(lambda: turn(other, "2nd"), "a"))
    await asyncio.sleep(0.1)
    await other.database.atomically(lambda: turn(other, "bystander"), "b")
    write(other, "import")
    answered.set()
    await asyncio.gather(first, second)
    assert words_noted(other) == ["bystander", "import", "1st", "2nd"]


async def test_a_channels_queue_waits_for_no_turn(shared_shop):
    queue, other = Queue(shared_shop.database, inbox, "test"), Shop(shared_shop.folder).database
    with other.engine.begin() as turn:
        assert other.backend.try_lock(turn, "a")
        await asyncio.wait_for(queue.transact("a", lambda connection: queue.add(connection, "a", "hi")), 30)
    assert queue.due_lanes() == ["a"]


async def test_turns_that_wait_out_an_import_hold_no_connections(shared_shop):
    async def turn():
        write(shared_shop, "turn")

    with Shop(shared_shop.folder).database.writing():
        turns = asyncio.gather(*(shared_shop.database.atomically(turn, f"c{n}") for n in range(30)))
        await asyncio.sleep(0.1)
        assert (shared_shop.database.engine.pool.checkedout(), words_noted(shared_shop)) == (0, [])
    await turns
    assert len(words_noted(shared_shop)) == 30


async def test_a_turn_sees_a_change_to_the_catalogue_made_by_itself_or_while_it_waited(either_shop):
    shop = stock_mugs(either_shop)

    def price():
        return shop.catalogue().products[0].variants[0].price

    async def turn():
        seen = [price()]
        await asyncio.to_thread(stock_mugs, shop, 9)
        seen.append(price())
        stock_mugs(shop, 10)
        return [*seen, price()]

    assert await shop.database.atomically(turn, "a") == [8, 9, 10]


async def test_one_process_does_a_job_and_another_takes_over(either_shop, monkeypatch):
    monkeypatch.setattr(sole, "CHECK_SECONDS", 0.01)
    working = asyncio.Queue()

    def stand_for(name):
        async def work():
            working.put_nowait(name)
            await asyncio.Event().wait()

        return asyncio.create_task(sole.run_alone(Shop(either_shop.folder).database, "job", work))

    first, second = stand_for("first"), stand_for("second")
    assert await working.get() == "first"
    await asyncio.sleep(0.1)
    with sole.alone(either_shop.database, "job", wait=False) as is_ours:
        assert working.empty() and not is_ours
    first.cancel()
    assert await asyncio.wait_for(working.get(), 30) == "second"
    second.cancel()
    await asyncio.wait([second])


def test_a_newer_database_is_refused(either_shop):
    with either_shop.database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(ShopError, match="from a newer Salesclerk"):
        Shop(either_shop.folder).catalogue()
