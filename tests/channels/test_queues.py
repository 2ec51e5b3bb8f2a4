"""Workers that share one database, as replicas do."""

import asyncio
from datetime import timedelta

import pytest
from sqlalchemy import select, update

from bot.channels.expiry import expire
from bot.channels.queues import Queue
from bot.channels.worker import Worker
from bot.shop import Shop
from bot.shoppers.privacy import erase
from bot.store.tables import now
from bot.store.tables.channels import outbox


@pytest.fixture
def queue(shop):
    return Queue(shop.database, outbox, "test")


def add(queue, *rows):
    with queue.database.writing() as connection:
        for address, body in rows:
            queue.add(connection, address, body)


def claim(queue, address):
    with queue.database.writing() as connection:
        return queue.claim(connection, address)


def age(queue, **times):
    with queue.database.writing() as connection:
        connection.execute(update(outbox).values(**times))


class Recorder(Worker):
    def __init__(self, folder, done):
        super().__init__(Queue(Shop(folder).database, outbox, "test"), 3)
        self.done = done

    async def handle(self, job):
        await asyncio.sleep(0.001)
        if job.body == "poison":
            raise ValueError
        self.done.append((job.address, job.body))
        await self.queue.drop(job)


async def work_off(shop, replicas, count):
    done = []
    tasks = [asyncio.create_task(Recorder(shop.folder, done).run()) for _ in range(replicas)]
    while len(done) < count:
        await asyncio.sleep(0.01)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    return done


async def test_replicas_do_each_job_once_and_each_lane_in_order(shop, queue):
    rows = [(f"lane:{lane}", [number]) for number in range(5) for lane in range(8)]
    add(queue, *rows)
    done = await asyncio.wait_for(work_off(shop, 3, len(rows)), 60)
    assert sorted(done, key=lambda row: row[0]) == sorted(rows)


async def test_a_job_that_keeps_failing_is_given_up(shop, queue):
    add(queue, ("a", "poison"), ("a", "next"))
    age(queue, attempts=5)
    assert await asyncio.wait_for(work_off(shop, 1, 1), 60) == [("a", "next")]


async def test_a_held_lane_waits_until_its_lease_ends_and_the_old_holder_is_shut_out(queue):
    add(queue, ("a", "one"), ("a", "two"), ("b", "three"))
    first = claim(queue, "a")
    assert queue.due_lanes() == ["b"] and claim(queue, "a") is None
    age(queue, due_at=now())
    second = claim(queue, "a")
    assert second.body == first.body == "one"
    assert not await queue.renew(first)
    assert await queue.renew(second)


async def test_an_erasure_stops_a_reply_that_is_being_sent(shop, queue):
    add(queue, ("telegram:1", "reply"))
    job = claim(queue, "telegram:1")
    erase(shop, "telegram:1")
    assert not await queue.renew(job)


def test_only_old_rows_expire(shop, queue):
    add(queue, ("a", "old"))
    age(queue, created_at=now() - timedelta(days=4))
    add(queue, ("a", "new"))
    expire(shop)
    with shop.database.reading() as connection:
        assert connection.execute(select(outbox.c.body)).scalars().all() == ["new"]
