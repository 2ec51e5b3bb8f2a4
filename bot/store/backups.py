"""A whole shop in one zip file: its data as SQLite, its own files and its secret. No server need stop."""

import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from dotenv import dotenv_values, set_key
from sqlalchemy import update

from bot.catalog.loading import catalogue_version
from bot.errors import ShopError
from bot.shop import DATABASE_URL, REDIS_URL, SECRET, Shop
from bot.store.copying import copy_tables, holds_data
from bot.store.database import Database
from bot.store.opening import SQLITE_FILE
from bot.store.tables import now
from bot.store.tables.catalogue import catalogue_state
from bot.teaching import sharing

_OWN_FILES = (".gitignore", "*.yml", "*.yaml", "*.py", "data/**/*", "actions/**/*", "tests/**/*.yml")


class Restored(NamedTuple):
    rows: int
    # The backup of what was replaced.
    previous: Path | None


def back_up(shop: Shop, path: Path | None = None) -> Path:
    """The file appears only when it is whole, and only its owner may read it."""
    path = path or shop.folder / "backups" / f"shop-{now():%Y%m%d-%H%M%S-%f}.zip"
    if path.exists():
        raise ShopError(f"{path} exists already. Name a new file.")
    sharing.catch_up(shop)
    with _workspace(path.parent) as work:
        with _snapshot(work) as copy, shop.database.reading() as source, copy.writing() as target:
            copy_tables(source, target)
        (draft := work / "draft").touch(mode=0o600)
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
                archive.write(work / SQLITE_FILE, SQLITE_FILE)
                archive.writestr(".secret", shop.secret)
                for name in _files_in(shop.folder, *_OWN_FILES, ".env"):
                    archive.write(shop.folder / name, name)
            file.flush()
            os.fsync(file.fileno())
        draft.rename(path)
    return path


def restore(path: Path, folder: Path, replace: bool = False) -> Restored:
    """Into whichever database the folder is set up for, in one transaction."""
    with _workspace(folder) as work:
        _unpack(path, work)
        with _snapshot(work) as saved, saved.reading() as source:
            is_new = not (folder / "shop.yml").exists()
            if not (is_new or replace):
                raise ShopError("This folder holds a shop. Restore into an empty one, or pass --replace.")
            _adopt_secret(work, folder)
            if is_new:
                _put_files(work, folder)
            shop = Shop(folder)
            with shop.database.writing() as target:
                if holds_data(target) and not replace:
                    raise ShopError("The files are restored, but the database holds data. Pass --replace.")
                previous = back_up(shop) if replace else None
                # Running clerks must take the restored catalogue for a new one.
                version = max(catalogue_version(source), catalogue_version(target)) + 1
                rows = copy_tables(source, target)
                target.execute(update(catalogue_state).values(version=version))
        # Even a new folder may just have followed the files of the shop that is replaced.
        with sharing.editing(shop):
            for name in _files_in(folder, *_OWN_FILES) - _files_in(work, *_OWN_FILES):
                (folder / name).unlink()
            _put_files(work, folder)
    return Restored(rows, previous)


def _unpack(path: Path, work: Path) -> None:
    try:
        with ZipFile(path) as archive:
            if not {SQLITE_FILE, ".secret", "shop.yml"} <= set(archive.namelist()):
                raise ShopError(f"{path} was not made by `salesclerk backup`.")
            archive.extractall(work)
    except (BadZipFile, zlib.error, EOFError):
        raise ShopError(f"{path} is damaged, or is no backup. Nothing was changed.") from None


def _adopt_secret(work: Path, folder: Path) -> None:
    wanted, file = (work / ".secret").read_text(), folder / ".secret"
    named = os.environ.get(SECRET) or dotenv_values(folder / ".env", interpolate=False).get(SECRET)
    if not (present := named or (file.exists() and file.read_text())):
        file.touch(mode=0o600)
        file.write_text(wanted)
    elif present.strip() != wanted:
        raise ShopError(
            "The backup is of a shop with another secret, on which its sign-ins and customers depend. "
            f"Restore it into an empty folder, without {SECRET} set."
        )


def _put_files(work: Path, folder: Path) -> None:
    for name in _files_in(work, *_OWN_FILES):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        # A running server never reads half a file.
        Path(shutil.copyfile(work / name, work / "next")).replace(folder / name)
    # A trial restore must not attach itself to the live shop's servers.
    kept = {DATABASE_URL, REDIS_URL, SECRET, *dotenv_values(folder / ".env")}
    for key, value in dotenv_values(work / ".env", interpolate=False).items():
        if key not in kept and value:
            (folder / ".env").touch(mode=0o600)
            set_key(folder / ".env", key, value)


def _files_in(folder: Path, *patterns: str) -> set[Path]:
    found = (path for pattern in patterns for path in folder.glob(pattern))
    return {path.relative_to(folder) for path in found if path.is_file() and path.suffix != ".pyc"}


@contextmanager
def _snapshot(work: Path) -> Iterator[Database]:
    database = Database.open(work / SQLITE_FILE)
    try:
        yield database
    finally:
        # Closing it folds the log into the file.
        database.engine.dispose()


@contextmanager
def _workspace(folder: Path) -> Iterator[Path]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".backup-", dir=folder) as work:
            yield Path(work)
    except OSError as error:
        raise ShopError(f"Cannot use {error.filename or folder}: {error.strerror}.") from None
