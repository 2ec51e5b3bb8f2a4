"""Works through a queue: many lanes at once, and one job of a lane at a time."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import Any

from sqlalchemy.engine import Connection

from bot.channels.queues import LEASE_SECONDS, Job, Queue, back_off
from bot.logs import log_failure

# Work that this process adds starts at once. Retries, and what other processes add, are looked for this often.
POLL_SECONDS = 0.5
_GRACE_SECONDS = 10
# A job that keeps raising must not close its lane for good.
_MOST_CRASHES = 5


class Worker(ABC):
    def __init__(self, queue: Queue, most_lanes: int) -> None:
        self.queue = queue
        self._most_lanes = most_lanes
        self._lanes: dict[str, asyncio.Task[None]] = {}
        self._waiting: dict[str, None] = {}
        self._paused_until = 0.0
        self._stopping = False

    @abstractmethod
    async def handle(self, job: Job) -> None:
        """Ends by finishing the job or putting it back."""

    def claim(self, connection: Connection, address: str) -> Job | None:
        return self.queue.claim(connection, address)

    async def put(self, address: str, prepare: Callable[[Connection], Any], syncs: bool = False) -> None:
        """Queues the body that `prepare` gives, if any. Its transaction also takes the lane."""

        def add(connection: Connection) -> Job | None:
            if (body := prepare(connection)) is None:
                return None
            self.queue.add(connection, address, body)
            if self._room and address not in self._lanes:
                return self.claim(connection, address)
            self._waiting[address] = None
            return None

        if job := await self.queue.transact(address, add, syncs):
            self._start(address, job)

    def wake(self, *addresses: str) -> None:
        self._waiting.update(dict.fromkeys(addresses))
        for address in list(islice((it for it in self._waiting if it not in self._lanes), self._room)):
            self._start(address)

    def pause(self, seconds: float) -> None:
        self._paused_until = max(self._paused_until, time.monotonic() + seconds)

    @property
    def may_work(self) -> bool:
        return not self._stopping and time.monotonic() >= self._paused_until

    async def run(self) -> None:
        """Until cancelled. Jobs in hand are then finished, since a send that is cut short would be repeated."""
        try:
            while True:
                try:
                    # After a long outage there can be many thousands.
                    self.wake(*await asyncio.to_thread(self.queue.due_lanes))
                except Exception as error:
                    log_failure(f"Reading the {self.queue.channel} queue", error)
                await asyncio.sleep(POLL_SECONDS)
        finally:
            self._stopping = True
            with suppress(asyncio.TimeoutError):
                await asyncio.wait_for(asyncio.gather(*self._lanes.values()), _GRACE_SECONDS)

    @property
    def _room(self) -> int:
        return self._most_lanes - len(self._lanes) if self.may_work else 0

    def _start(self, address: str, job: Job | None = None) -> None:
        self._waiting.pop(address, None)
        self._lanes[address] = asyncio.create_task(self._work_head(address, job))

    async def _work_head(self, address: str, job: Job | None) -> None:
        try:
            if job := job or await self.queue.transact(address, lambda it: self.claim(it, address)):
                await self._work(job)
                if job.has_followers:
                    self._waiting[address] = None
        except Exception as error:
            log_failure(f"Working the {self.queue.channel} queue", error)
        finally:
            del self._lanes[address]
            self.wake()

    async def _work(self, job: Job) -> None:
        work = asyncio.create_task(self.handle(job))
        try:
            while not (await asyncio.wait([work], timeout=LEASE_SECONDS / 3))[0]:
                await self.queue.renew(job)
            work.result()
        except Exception as error:
            log_failure(f"A {self.queue.channel} message", error)
            if job.attempts < _MOST_CRASHES:
                await self.queue.put_back(job, back_off(job.attempts), attempts=job.attempts + 1)
            else:
                await self.queue.drop(job)
        finally:
            work.cancel()
