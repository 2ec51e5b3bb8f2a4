import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import BIGINT, Integer, text

from bot.errors import ShopError
from bot.shop import Shop
from bot.store.tables import all_tables


def differs(_context, _found, _declared, found_type, declared_type):
    """PostgreSQL's integers are made as wide as SQLite's. None leaves the verdict to Alembic."""
    return False if isinstance(found_type, BIGINT) and type(declared_type) is Integer else None


def test_the_migrations_make_the_tables_that_the_code_expects(shop):
    with shop.database.reading() as connection:
        ours = {"include_name": lambda name, *_: name != "sqlite_sequence", "compare_type": differs}
        assert compare_metadata(MigrationContext.configure(connection, opts=ours), all_tables()) == []


def test_a_newer_database_is_refused(shop):
    with shop.database.writing() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(ShopError, match="newer"):
        Shop(shop.folder).catalogue()
