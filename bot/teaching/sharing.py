"""Keeps shop.yml and the trainers' files alike in the folders of all replicas, by way of PostgreSQL.

The files stay the truth that everything reads. A change in any folder is merged into the shared version, which
every folder then follows. On SQLite there is one folder, and nothing to do.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from difflib import unified_diff
from pathlib import Path
from zipfile import BadZipFile

from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.engine import Connection

from bot.errors import ShopError
from bot.logs import logger
from bot.settings import Settings
from bot.shop import DATABASE_URL, Shop
from bot.store.tables import now
from bot.store.tables.releases import displaced_edits, shared_files
from bot.teaching.reconciling import Joined, Version, reconcile
from bot.teaching.sources import Sources
from bot.yaml_files import open_text, parse_yaml, revision_of, save_bytes

SETTINGS = "shop.yml"

_WATCH_SECONDS = 1
# Of each kind, so that no run of edits in the office pushes out the version that new containers start from.
_VERSIONS_KEPT = 30
# What the folder held when it was last in step.
_BASE = Path("models", "shared-files.zip")
_DRAFT_STATE = Path("models", "draft-state")
_IS_LAST = shared_files.c.id == select(func.max(shared_files.c.id)).scalar_subquery()


def catch_up(shop: Shop) -> None:
    """Shares what was changed in this folder, and takes in what was changed elsewhere."""
    if not shop.variable(DATABASE_URL):
        return
    with shop.database.reading() as connection:
        shared = connection.execute(select(shared_files.c.fingerprint).where(_IS_LAST)).scalar()
    base = _base(shop)
    if (own := _own(shop, base)) and (own != base or shared != _fingerprint(own)):
        with shop.database.writing() as connection:
            settled = _settle(shop, connection, _base(shop), by_office=False)
        _keep_as_base(shop, settled)


@contextmanager
def editing(shop: Shop) -> Iterator[None]:
    """Within it the folder is up to date, and no replica shares anything. Its changes are shared as it ends."""
    if not shop.variable(DATABASE_URL):
        yield
        return
    with shop.database.writing() as connection:
        before = _settle(shop, connection, _base(shop), by_office=False)
        yield
        settled = _settle(shop, connection, before, by_office=True)
    _keep_as_base(shop, settled)


async def share_forever(shop: Shop) -> None:
    while shop.variable(DATABASE_URL):
        await asyncio.to_thread(catch_up, shop)
        await asyncio.sleep(_WATCH_SECONDS)


def draft_state(shop: Shop) -> str | None:
    """What bot.teaching.drafts last noted of the draft, in any folder."""
    with shop.database.reading() as connection:
        shared = connection.execute(select(shared_files.c.draft_state).where(_IS_LAST)).scalar()
    return shared or open_text(shop.folder / _DRAFT_STATE)[0] or None


def set_draft_state(shop: Shop, state: str) -> None:
    save_bytes(shop.folder / _DRAFT_STATE, state.encode())
    if shop.variable(DATABASE_URL):
        with shop.database.writing() as connection:
            connection.execute(update(shared_files).where(_IS_LAST).values(draft_state=state))


def _settle(shop: Shop, connection: Connection, base: Sources | None, by_office: bool) -> Sources | None:
    """Returns the folder's new base."""
    if not (own := _own(shop, base)):
        return base
    listed = select(shared_files.c.zipped, shared_files.c.by_office).order_by(shared_files.c.id.desc())
    rows = connection.execute(listed.limit(1) if by_office or own == base else listed)
    history = [Version(Sources.unzipped(row.zipped), row.by_office) for row in rows]
    joined = reconcile(own, base, history) if history else Joined(own, set())
    if not history or joined.files != history[0].files:
        if joined.files != own:
            # More containers may start from the same files, and must be known for old copies.
            _add(shop, connection, own, by_office=False)
        _add(shop, connection, joined.files, by_office)
    for name in sorted(joined.displaced):
        logger.warning("An edit of %s here replaced lines that were changed elsewhere. See the office.", name)
        lines = unified_diff(
            history[0].files.text(name).splitlines(), joined.files.text(name).splitlines(), n=1
        )
        connection.execute(
            insert(displaced_edits), {"name": name, "at": now(), "diff": "\n".join([*lines][2:])}
        )
    if base is None and (behind := joined.files.changed_since(own)):
        logger.warning("This folder takes in the other replicas' changes to %s.", ", ".join(behind))
    with _changing(shop.folder):
        for name in joined.files.changed_since(own):
            if name in joined.files.files:
                save_bytes(shop.folder / name, joined.files.files[name], revision_of(own.files.get(name, b"")))
            else:
                (shop.folder / name).unlink(missing_ok=True)
    return joined.files


def _keep_as_base(shop: Shop, files: Sources | None) -> None:
    """Only after the commit. If that failed, the folder's edit would pass for shared, and be overwritten."""
    if files:
        with _changing(shop.folder):
            save_bytes(shop.folder / _BASE, files.zipped())


@contextmanager
def _changing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ShopError(f"Cannot bring the files in {folder} up to date: {error.strerror}.") from None


def _add(shop: Shop, connection: Connection, files: Sources, by_office: bool) -> None:
    version = {"fingerprint": _fingerprint(files), "zipped": files.zipped(), "by_office": by_office}
    connection.execute(insert(shared_files), {**version, "draft_state": draft_state(shop)})
    alike = select(shared_files.c.id).filter_by(by_office=by_office).order_by(shared_files.c.id.desc())
    connection.execute(delete(shared_files).where(shared_files.c.id.in_(alike.offset(_VERSIONS_KEPT))))


def _own(shop: Shop, base: Sources | None) -> Sources | None:
    """None while a file is missing or shop.yml has a slip, which must not spread to the other replicas."""
    with suppress(ShopError, FileNotFoundError):
        settings = (shop.folder / SETTINGS).read_bytes()
        if base is None or settings != base.files[SETTINGS]:
            parse_yaml(settings, SETTINGS, Settings)
        return Sources({**Sources.read(shop.folder).files, SETTINGS: settings})
    return None


def _base(shop: Shop) -> Sources | None:
    with suppress(FileNotFoundError, BadZipFile):
        return Sources.unzipped((shop.folder / _BASE).read_bytes())
    return None


def _fingerprint(files: Sources) -> str:
    return Sources(dict(sorted(files.files.items()))).fingerprint
