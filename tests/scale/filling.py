"""Puts awkward values in every column of every table, so that a new table is covered without being named."""

from datetime import datetime

from sqlalchemy import insert, select

from bot.store.tables import NOT_COPIED, all_tables
from bot.store.tables.catalogue import catalogue_state

_VALUES = {
    str: "Ünï 100% 'x' \\ 🙂",
    int: 2**40,
    float: 0.1 + 0.2,
    bool: True,
    bytes: b"\0\xff",
    dict: {"b": [1.5, None, "\0"], "a": "é"},
    datetime: datetime(2026, 2, 3, 4, 5, 6, 789),
}
# A restore raises the catalogue's version.
_TABLES = [it for it in all_tables().sorted_tables if it.info != NOT_COPIED and it is not catalogue_state]


def fill(shop):
    with shop.database.writing() as connection:
        return fill_tables(connection, all_tables())


def fill_tables(connection, metadata):
    tables = [metadata.tables[table.name] for table in _TABLES if table.name in metadata.tables]
    for table in tables:
        connection.execute(insert(table), {each.name: _VALUES[each.type.python_type] for each in table.c})
    return _rows(connection, tables)


def contents(shop):
    with shop.database.reading() as connection:
        return _rows(connection, _TABLES)


def _rows(connection, tables):
    return {table.name: connection.execute(select(table)).all() for table in tables}
