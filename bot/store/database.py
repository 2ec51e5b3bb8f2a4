"""Connections and transactions. Nested uses join the outermost, so a whole turn commits at once."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from threading import get_ident
from typing import Any

from sqlalchemy import event
from sqlalchemy.engine import Connection

from bot.store.backends.base import Backend
from bot.store.backends.sqlite import Sqlite
from bot.store.schema import upgrade
from bot.store.writer import Patience, Result, Writer


class Database:
    def __init__(self, backend: Backend) -> None:
        """Makes or migrates the tables if need be."""
        self.backend = backend
        self.engine = backend.engine
        self._writer: ContextVar[Writer | None] = ContextVar("writer", default=None)
        event.listen(self.engine, "after_cursor_execute", self._executed)
        upgrade(self)

    @classmethod
    def open(cls, path: Path) -> "Database":
        return cls(Sqlite(path))

    @classmethod
    def connect(cls, url: str) -> "Database":
        from bot.store.backends.postgres import Postgres

        return cls(Postgres(url))

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction that commits when the outermost block ends, and rolls back if that block raises.

        It blocks its thread while another writer is busy. On the event loop, use it inside `atomically`.
        """
        if (joined := self._open_writer()) is not None:
            yield joined.connection
            return
        with self._new_writer() as writer:
            writer.lock()
            yield writer.connection

    async def atomically(
        self, work: Callable[[], Awaitable[Result]], conversation_id: str | None = None, syncs: bool = True
    ) -> Result:
        """`work` as one transaction that blocks neither the event loop nor, while it awaits, other writers.

        Work that names a conversation must change only its rows and its shopper's. On PostgreSQL it then runs
        beside other shoppers' work, and after whatever any replica is doing in that conversation.
        Unless it `syncs`, a power cut may undo it. The end of the process cannot.
        """
        if self._open_writer() is not None:
            return await work()
        patience = Patience()
        while True:
            # However many wait out an import, none holds a connection meanwhile.
            with self._new_writer(conversation_id, syncs) as writer:
                if writer.try_lock():
                    return await writer.run(work)
            await patience.wait()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent view. Inside `writing`, it sees what that block has written."""
        if (joined := self._open_writer()) is not None:
            yield joined.connection
            return
        with self.engine.begin() as connection:
            self.backend.begin_reading(connection)
            yield connection

    def recall(self, read: Callable[[Connection], Result]) -> Result:
        """`read` of something that no other shopper's turn changes. A turn may ask often, and pay once."""
        known = writer.known if (writer := self._open_writer()) else {}
        if read not in known:
            with self.reading() as connection:
                known[read] = read(connection)
        return known[read]

    def scrub(self) -> None:
        if self._open_writer() is None:
            self.backend.scrub()

    @contextmanager
    def _new_writer(self, conversation_id: str | None = None, syncs: bool = True) -> Iterator[Writer]:
        with self.engine.connect() as connection:
            self.backend.set_syncing(connection, syncs)
            writer = Writer(self.backend, connection, conversation_id)
            token = self._writer.set(writer)
            try:
                with connection.begin():
                    yield writer
            finally:
                writer.thread = None
                self._writer.reset(token)
                if conversation_id:
                    self.backend.leave_conversation(connection)

    def _open_writer(self) -> Writer | None:
        # A task or thread started inside a transaction inherits the variable, but is no part of it.
        writer = self._writer.get()
        return writer if writer is not None and writer.thread == get_ident() else None

    def _executed(
        self, connection: Connection, cursor: Any, sql: str, values: Any, run: Any, many: bool
    ) -> None:
        writer = self._writer.get()
        # On PostgreSQL, an insert returns its new key.
        if (
            writer is not None
            and writer.connection is connection
            and (cursor.description is None or run.is_crud)
        ):
            writer.note_change(sql, values if many else [values])
