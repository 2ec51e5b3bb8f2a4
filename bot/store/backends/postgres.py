"""A server that replicas share. Turns of different shoppers write side by side, and any other writer alone.

The locks here are PostgreSQL's advisory ones. Each ends with the connection that it guards, so none can lapse
while its holder is still able to commit. That makes them the fence behind a conversation's lock in Redis.
"""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from psycopg2 import Error as DriverError
from psycopg2 import extensions
from sqlalchemy import Column, event, text
from sqlalchemy.dialects.postgresql.base import PGDDLCompiler
from sqlalchemy.engine import Connection, make_url
from sqlalchemy.exc import ArgumentError

from bot.errors import ShopError
from bot.store.backends.base import BUSY_SECONDS, Backend, driver_of, storable

# A lock is named by a kind and a number.
_DOOR, _SHOP, _CONVERSATION, _SHOPPER, _JOB = range(5)

# Each statement then sees what the lock's last holder committed.
_BEGIN = "SET TRANSACTION ISOLATION LEVEL READ COMMITTED;"
# Sole writers queue at the door. The one that is through it waits only for the turns being computed just then.
_LOCK = f"{_BEGIN} SELECT pg_advisory_xact_lock({_DOOR}, 0); SELECT pg_advisory_xact_lock({_SHOP}, 0)"
_TRY_LOCK = f"""{_BEGIN} SELECT CASE
    WHEN pg_try_advisory_xact_lock({_DOOR}, 0) THEN pg_advisory_xact_lock({_SHOP}, 0) IS NOT NULL
END"""
# The conversation's lock outlasts a rollback, and so is kept while an action awaits.
_TRY_TURN = f"""{_BEGIN} SELECT CASE
    WHEN pg_try_advisory_xact_lock_shared({_SHOP}, 0)
    THEN pg_try_advisory_lock({_CONVERSATION}, hashtext(%(id)s))
END"""
# A member's conversations share one cart and one profile.
_LOCK_SHOPPER = f"""SELECT pg_advisory_xact_lock({_SHOPPER}, hashtext(shopper_id))
    FROM sign_ins WHERE conversation_id = %(id)s"""
_TAKE_JOB = text(f"SELECT pg_try_advisory_lock({_JOB}, hashtext(:job))")

# Each side notices within half a minute that the other's machine has gone, which frees that one's locks.
_CLIENT = {"connect_timeout": "3", "keepalives_idle": "10", "tcp_user_timeout": "20000"}
_SERVER = f"""SET lock_timeout = '{BUSY_SECONDS}s'; SET tcp_user_timeout = 20000;
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3"""

_LIKE_SQLITE = {
    "INTEGER": "BIGINT",
    "SERIAL": "BIGSERIAL",
    "VARCHAR": 'VARCHAR COLLATE "C"',
    "TEXT": 'TEXT COLLATE "C"',
}


class _Tables(PGDDLCompiler):
    """Makes columns as SQLite has them: integers of 64 bits, and text that sorts alike in every locale."""

    def get_column_specification(self, column: Column, **options: Any) -> str:
        usual = super().get_column_specification(column, **options)
        return re.sub(r"(?<= )[A-Z]+(?= |$)", lambda kind: _LIKE_SQLITE.get(kind[0], kind[0]), usual, count=1)


class Postgres(Backend):
    def __init__(self, address: str) -> None:
        try:
            url = make_url(address)
        except (ArgumentError, ValueError):
            url = None
        # With an @ left in the host, part of the password would be shown in the driver's complaint.
        if url is None or url.get_backend_name() not in ("postgres", "postgresql") or "@" in (url.host or ""):
            raise ShopError(
                "SALESCLERK_DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:5432/NAME, "
                "with any @ in the password written as %40."
            )
        super().__init__(
            url.set(drivername="postgresql+psycopg2", query={**_CLIENT, **url.query}),
            isolation_level="REPEATABLE READ",
            client_encoding="utf8",
            pool_pre_ping=True,
            use_native_hstore=False,
            executemany_mode="values_plus_batch",
        )
        self.engine.dialect.ddl_compiler = _Tables
        event.listen(self.engine, "connect", _configure)

    def begin_reading(self, connection: Connection) -> None:
        """The driver does so with the first statement."""

    def set_syncing(self, connection: Connection, syncs: bool) -> None:
        """It always does. Here a mere crash of the server would undo a commit that had not waited."""

    def lock(self, connection: Connection) -> None:
        connection.exec_driver_sql(_LOCK)

    def try_lock(self, connection: Connection, conversation_id: str | None) -> bool:
        driver, named = driver_of(connection), {"id": conversation_id}
        with driver.cursor() as cursor:
            cursor.execute(_TRY_TURN if conversation_id else _TRY_LOCK, named)
            if not cursor.fetchone()[0]:
                driver.rollback()
                return False
            if conversation_id:
                cursor.execute(_LOCK_SHOPPER, named)
        return True

    def leave_conversation(self, connection: Connection) -> None:
        if not connection.invalidated:
            try:
                driver_of(connection).cursor().execute("SELECT pg_advisory_unlock_all()")
            except DriverError:
                # The turn may well have committed, so this is not its failure.
                connection.invalidate()

    @contextmanager
    def claim(self, job: str) -> Iterator[Callable[[], bool]]:
        with self.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.detach()
            yield lambda: connection.execute(_TAKE_JOB, {"job": job}).scalar()

    def scrub(self) -> None:
        """That is left to the server's autovacuum."""


def _configure(driver: Any, _record: Any) -> None:
    driver.cursor().execute(_SERVER)
    driver.commit()
    extensions.register_type(_PLAIN_NUMBERS, driver)


def _plain_number(figure: str | None, _cursor: Any) -> float | None:
    return None if figure is None else float(figure) if "." in figure else int(figure)


# As from SQLite, sums and averages come as int and float and not as Decimal, and a NaN is stored as null.
_PLAIN_NUMBERS = extensions.new_type(extensions.DECIMAL.values, "PLAIN_NUMBERS", _plain_number)
extensions.register_adapter(str, lambda value: extensions.QuotedString(storable(value)))
extensions.register_adapter(
    float, lambda value: extensions.AsIs("NULL::float") if math.isnan(value) else extensions.Float(value)
)
