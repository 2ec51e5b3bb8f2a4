"""One file, with one writer at a time."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import event
from sqlalchemy.engine import URL, Connection

from bot.store.backends.base import BUSY_SECONDS, Backend, driver_of


class Sqlite(Backend):
    def __init__(self, path: Path) -> None:
        self._path = path
        if not path.exists():
            path.touch(mode=0o600)
        super().__init__(
            URL.create("sqlite", database=str(path)),
            connect_args={"check_same_thread": False, "timeout": BUSY_SECONDS, "isolation_level": None},
        )
        event.listen(self.engine, "connect", _configure)

    def begin_reading(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    def set_syncing(self, connection: Connection, syncs: bool) -> None:
        driver_of(connection).execute(f"PRAGMA synchronous = {'FULL' if syncs else 'NORMAL'}")

    def lock(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def try_lock(self, connection: Connection, conversation_id: str | None) -> bool:
        with _without_waiting(connection) as driver:
            try:
                driver.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                if "locked" not in str(error):
                    raise
            return driver.in_transaction

    def leave_conversation(self, connection: Connection) -> None:
        """The one lock ended with the transaction."""

    @contextmanager
    def claim(self, job: str) -> Iterator[Callable[[], bool]]:
        from filelock import FileLock, Timeout

        lock = FileLock(f"{self._path}-{job}.lock", thread_local=False)

        def take() -> bool:
            with suppress(Timeout):
                lock.acquire(blocking=False)
            return lock.is_locked

        try:
            yield take
        finally:
            lock.release(force=True)

    def keep_others_out(self) -> bool:
        """Until the engine is disposed of. False if another connection has the file open."""
        with self.engine.begin() as connection:
            connection.exec_driver_sql("PRAGMA locking_mode = EXCLUSIVE")
            return self.try_lock(connection, None)

    def scrub(self) -> None:
        # If the log is in use, later writes overwrite it.
        with self.engine.connect() as connection, _without_waiting(connection) as driver:
            driver.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def _without_waiting(connection: Connection) -> Iterator[sqlite3.Connection]:
    driver = driver_of(connection)
    driver.execute("PRAGMA busy_timeout = 0")
    try:
        yield driver
    finally:
        driver.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")


def _configure(connection: sqlite3.Connection, _record: Any) -> None:
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")
