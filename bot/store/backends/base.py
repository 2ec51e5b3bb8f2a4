"""What a kind of database must provide, so that the same SQL is right on all."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

import orjson
from sqlalchemy import create_engine
from sqlalchemy.engine import URL, Connection
from sqlalchemy.pool import QueuePool

BUSY_SECONDS = 60


class Backend(ABC):
    def __init__(self, url: URL, **options: Any) -> None:
        self.engine = create_engine(
            url,
            future=True,
            poolclass=QueuePool,
            # The event loop must never wait for a connection that one of its own tasks holds.
            max_overflow=-1,
            hide_parameters=True,
            json_serializer=lambda value: orjson.dumps(value).decode(),
            json_deserializer=orjson.loads,
            **options,
        )

    @abstractmethod
    def begin_reading(self, connection: Connection) -> None:
        """Starts one consistent view."""

    @abstractmethod
    def set_syncing(self, connection: Connection, syncs: bool) -> None:
        """Whether the next commit must wait for the disk."""

    @abstractmethod
    def lock(self, connection: Connection) -> None:
        """Waits to be the only writer. Doing so first makes it safe to read, decide and then write."""

    @abstractmethod
    def try_lock(self, connection: Connection, conversation_id: str | None) -> bool:
        """`lock` without the wait. Writers for different conversations may be let in together."""

    @abstractmethod
    def leave_conversation(self, connection: Connection) -> None:
        """Follows a transaction that named one."""

    @abstractmethod
    def claim(self, job: str) -> AbstractContextManager[Callable[[], bool]]:
        """Gives a function that takes the job for this process if it is free, and says whether it is ours.

        The job is free again when the block ends, or the process does.
        """

    @abstractmethod
    def scrub(self) -> None:
        """Removes what traces of deleted rows it can."""


def storable(value: str) -> str:
    """PostgreSQL's text cannot hold a NUL. Dropping it could turn one key into another."""
    return value.replace("\0", "\ufffd")


def driver_of(connection: Connection) -> Any:
    return connection.connection.dbapi_connection
