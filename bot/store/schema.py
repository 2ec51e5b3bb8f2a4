"""Brings a database up to this release's tables."""

from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import inspect, text
from sqlalchemy.engine import Connection

from bot.errors import ShopError

if TYPE_CHECKING:
    from alembic.config import Config

    from bot.store.database import Database

MIGRATIONS = Path(__file__).parent / "migrations"


def known_revisions() -> list[str]:
    """Oldest first. Read from the files' names, since importing Alembic would slow every command."""
    return sorted(path.name.split("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def upgrade(database: "Database") -> None:
    revisions = known_revisions()
    with database.reading() as connection:
        revision = _revision(connection)
    if revision == revisions[-1]:
        return
    if revision is not None and revision not in revisions:
        raise ShopError(
            f"This database has format {revision}, from a newer Salesclerk; this one reads up to "
            f"{revisions[-1]}. Upgrade Salesclerk to open it."
        )
    from alembic import command

    with database.writing() as connection:
        command.upgrade(alembic_for(connection), "head")


def alembic_for(connection: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.execute(text("SELECT version_num FROM alembic_version")).scalar()
