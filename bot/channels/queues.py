"""Durable queues, in which the rows of one address form a lane that is worked strictly in order.

A worker takes the head of a lane on a lease, by a conditional update, and every later change names that lease.
So any number of processes can share a queue, and the lanes of one that dies are taken up when its leases end.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Table, bindparam, delete, func, insert, select, update
from sqlalchemy.engine import Connection

from bot.store.database import Database
from bot.store.tables import now
from bot.store.writer import Result

LEASE_SECONDS = 9.0
_LONGEST_WAIT_SECONDS = 60


@dataclass(frozen=True)
class Job:
    id: int
    address: str
    body: Any
    # How often it has failed in a row.
    attempts: int
    holder: str
    # Whether its lane had more when it was taken.
    has_followers: bool


def back_off(failures: int) -> float:
    return min(2 ** min(failures, 16), _LONGEST_WAIT_SECONDS)


class Queue:
    """One channel's rows of the inbox or the outbox. Methods with a connection are part of its transaction."""

    def __init__(self, database: Database, table: Table, channel: str) -> None:
        self.database = database
        self.channel = channel
        self._insert = insert(table)
        row, ours = table.c, table.c.channel == channel
        lane = ours & (row.address == bindparam("lane"))
        held = (row.id == bindparam("job")) & (row.holder == bindparam("lease"))
        self._due = (
            select(row.address)
            .where(ours)
            .group_by(row.address)
            .having(func.max(row.due_at) <= bindparam("now"))
            .order_by(func.min(row.id))
        )
        self._head = select(row.id, row.body, row.attempts).where(lane).order_by(row.id).limit(2)
        self._take = update(table).where(row.id == bindparam("job"), row.due_at <= bindparam("now"))
        self._change = update(table).where(held)
        self._remove = delete(table).where(held)
        self._disown = update(table).where(lane, row.conversation_id.isnot(None)).values(conversation_id=None)

    async def transact(self, address: str, work: Callable[[Connection], Result], syncs: bool = False) -> Result:
        """One transaction on this address's rows. On PostgreSQL it runs beside other lanes' and any turn.

        A job's progress need not wait for the disk: if a power cut undoes it, the step is only done again.
        """

        async def joined() -> Result:
            with self.database.writing() as connection:
                return work(connection)

        # Not the conversation's own lock, or a slow turn would hold up the acknowledgement of the next message.
        return await self.database.atomically(joined, f"lane {address}", syncs)

    def has_any(self, address: str) -> bool:
        with self.database.reading() as connection:
            return bool(connection.execute(self._head, {"lane": address}).all())

    def add(self, connection: Connection, address: str, body: Any) -> None:
        times = dict.fromkeys(("created_at", "due_at"), now())
        names = {"channel": self.channel, "address": address, "conversation_id": address}
        connection.execute(self._insert, {**names, **times, "body": body, "attempts": 0})

    def due_lanes(self) -> list[str]:
        """Those that nobody holds, the longest waiting first."""
        with self.database.reading() as connection:
            return connection.execute(self._due, {"now": now()}).scalars().all()

    def claim(self, connection: Connection, address: str) -> Job | None:
        if rows := connection.execute(self._head, {"lane": address}).all():
            head = rows[0]
            lease = {"holder": secrets.token_hex(8), "due_at": _after(LEASE_SECONDS)}
            if connection.execute(self._take, {"job": head.id, "now": now(), **lease}).rowcount:
                return Job(head.id, address, head.body, head.attempts, str(lease["holder"]), len(rows) > 1)
        return None

    def disown(self, connection: Connection, address: str) -> None:
        """Puts a lane's present rows out of an erasure's reach."""
        connection.execute(self._disown, {"lane": address})

    def finish(self, connection: Connection, job: Job) -> bool:
        """False if the job has been erased, or has passed to another worker."""
        return bool(connection.execute(self._remove, {"job": job.id, "lease": job.holder}).rowcount)

    async def drop(self, job: Job) -> None:
        await self.transact(job.address, lambda connection: self.finish(connection, job))

    async def renew(self, job: Job, **changes: Any) -> bool:
        return await self._amend(job, due_at=_after(LEASE_SECONDS), **changes)

    async def put_back(self, job: Job, seconds: float, **changes: Any) -> None:
        """The rest of its lane waits with it."""
        await self._amend(job, due_at=_after(seconds), holder=None, **changes)

    async def _amend(self, job: Job, **changes: Any) -> bool:
        values = {"job": job.id, "lease": job.holder, **changes}
        return bool(await self.transact(job.address, lambda it: it.execute(self._change, values).rowcount))


def _after(seconds: float) -> datetime:
    return now() + timedelta(seconds=seconds)
