"""Data of format 0001, as release 0.1.0 left it."""

from zipfile import ZipFile

from alembic import command
from sqlalchemy import MetaData, insert

from bot.shop import DATABASE_URL, Shop
from bot.store import schema
from bot.store.backends.postgres import Postgres
from bot.store.backends.sqlite import Sqlite
from bot.store.backups import restore
from tests.scale.filling import contents, fill_tables


def first_format(shop):
    """Fills every table, and returns the rows."""
    url = shop.variable(DATABASE_URL)
    backend, tables = Postgres(url) if url else Sqlite(shop.folder / "shop.db"), MetaData()
    with backend.engine.begin() as connection:
        command.upgrade(schema.alembic_for(connection), "0001")
        tables.reflect(connection)
        connection.execute(insert(tables.tables["shop_identity"]), {"mark": shop.mark})
        held = fill_tables(connection, tables)
    backend.engine.dispose()
    return held


def assert_whole(shop, held):
    """Columns that came later are empty."""
    found = contents(shop)
    for name, [row] in held.items():
        [kept] = found[name]
        assert {key: kept._mapping[key] for key in row._fields} == dict(row._mapping)
        assert all(value is None for key, value in kept._mapping.items() if key not in row._fields)


def test_an_old_database_opens_whole(either_shop):
    assert_whole(either_shop, first_format(either_shop))


def test_an_old_backup_restores_whole(shop, postgres, tmp_path):
    (shop.folder / ".env").unlink(missing_ok=True)
    held = first_format(shop)
    with ZipFile(saved := tmp_path / "old.zip", "w") as archive:
        archive.writestr(".secret", shop.secret)
        for name in ("shop.db", "shop.yml"):
            archive.write(shop.folder / name, name)
    (tmp_path / "there").mkdir()
    for folder in (tmp_path / "here", postgres.adopt(tmp_path / "there")):
        restore(saved, folder)
        assert_whole(Shop(folder), held)
