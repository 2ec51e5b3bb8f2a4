"""Copies every table from one database to another, of either kind, and checks the copy."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import JSON, Column, MetaData, Table, Text, cast, delete, func, inspect, literal, select
from sqlalchemy.engine import Connection

from bot.errors import ShopError
from bot.logs import logger
from bot.store.backends.base import storable
from bot.store.tables import NOT_COPIED, all_tables

_ROWS_AT_ONCE = 5000
_BOOKKEEPING = ("alembic_version", "sqlite_sequence")


def holds_data(connection: Connection) -> bool:
    return any(connection.execute(select(literal(1)).select_from(t).limit(1)).first() for t in _tables())


def copy_tables(source: Connection, target: Connection) -> int:
    """Replaces the target's rows within its transaction, and counts them. Raises unless all read back."""
    if others := set(inspect(source).get_table_names()) - {*all_tables().tables, *_BOOKKEEPING}:
        logger.warning("These tables are not Salesclerk's, and are left out: %s", ", ".join(sorted(others)))
    for table in reversed(_tables()):
        target.execute(delete(table))
    return sum(_copy(table, source, target) for table in _tables())


def _tables() -> list[Table]:
    """Each comes after those that it refers to."""
    return [table for table in all_tables().sorted_tables if table.info != NOT_COPIED]


def _copy(table: Table, source: Connection, target: Connection) -> int:
    # JSON travels as its text, which is quicker and keeps it to the byte. Untyped, it is not encoded again.
    columns = (Column(each.name, None if isinstance(each.type, JSON) else each.type) for each in table.c)
    insert = Table(table.name, MetaData(), *columns).insert()
    names, count, checksum = table.c.keys(), 0, 0
    for rows in _batches(source, table):
        target.execute(insert, [dict(zip(names, row, strict=True)) for row in rows])
        count += len(rows)
        checksum += _checksum(rows)
    if checksum != sum(map(_checksum, _batches(target, table))):
        raise ShopError(f"The table {table.name} did not read back as it was written, so nothing was copied.")
    if target.dialect.name == "postgresql" and (key := table._autoincrement_column) is not None:
        # Never downwards, since running clerks know a model by its id.
        counter = func.pg_get_serial_sequence(table.name, key.name)
        target.execute(select(func.setval(counter, func.greatest(func.max(key), func.nextval(counter)))))
    return count


def _batches(connection: Connection, table: Table) -> Iterator[list[Any]]:
    columns = [cast(column, Text) if isinstance(column.type, JSON) else column for column in table.c]
    streamed = select(*columns).execution_options(stream_results=True)
    return connection.execute(streamed).partitions(_ROWS_AT_ONCE)


def _checksum(rows: list[Any]) -> int:
    """A sum, so that the order of the rows is of no account."""
    return sum(hash(tuple(storable(cell) if type(cell) is str else cell for cell in row)) for row in rows)
