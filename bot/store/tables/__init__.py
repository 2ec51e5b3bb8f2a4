"""The tables, one module to a topic.

A table that holds anything about a person has a `shopper_id` or `conversation_id` column, by which export
and erasure find it. Times are UTC, without a zone.
"""

import importlib
import pkgutil
from datetime import datetime, timezone

from sqlalchemy import MetaData

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)
# Marks a table about the servers and folders that use this very database. Backups and moves leave it alone.
NOT_COPIED = {"not_copied": True}


def all_tables() -> MetaData:
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    return metadata


def now() -> datetime:
    return datetime.now(timezone.utc).replace(tzinfo=None)
