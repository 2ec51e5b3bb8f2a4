"""The record of what was published, with each release's files and model."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.engine import Connection

from bot.errors import ShopError
from bot.runtime.model_files import ModelFiles
from bot.shop import Shop
from bot.store.sole import alone
from bot.store.tables import now
from bot.store.tables.releases import dialogue_models, releases
from bot.teaching.sources import Sources
from bot.training import train_dialogue

RELEASES_KEPT = 5

_STANDING = releases.c.withdrawn_at.is_(None)
_LIVE = select(func.max(releases.c.id)).where(_STANDING)


@dataclass(frozen=True)
class Release:
    id: int
    published_at: datetime
    author: str
    fingerprint: str
    changed: list[str]
    withdrawn_at: datetime | None


def history(shop: Shop) -> list[Release]:
    """The newest first."""
    listed = select(*(releases.c[field.name] for field in fields(Release))).order_by(releases.c.id.desc())
    with shop.database.reading() as connection:
        return [Release(*row) for row in connection.execute(listed)]


def live_id(shop: Shop) -> int | None:
    with shop.database.reading() as connection:
        return connection.execute(_LIVE).scalar()


def sources_of(shop: Shop, release_id: int | None) -> Sources:
    """With no such release, there are no files."""
    with shop.database.reading() as connection:
        zipped = connection.execute(select(releases.c.sources).filter_by(id=release_id)).scalar()
    return Sources.unzipped(zipped) if zipped else Sources({})


def live_sources(shop: Shop) -> Sources:
    return sources_of(shop, live_id(shop))


@contextmanager
def model_for(
    shop: Shop, sources: Sources, progress: Callable[[str], None] = lambda _: None
) -> Iterator[ModelFiles]:
    """A copy of their model that no other training can remove. It is trained unless a release has it."""
    trained = ModelFiles.of(shop.folder, sources)
    with shop.database.reading() as connection:
        stored = connection.execute(select(dialogue_models).filter_by(name=trained.archive.name)).first()
    if stored is None:
        train_dialogue(shop.folder, progress, sources)
    with TemporaryDirectory() as folder:
        copy = ModelFiles(Path(folder, trained.archive.name))
        copy.archive.write_bytes(stored.archive if stored else trained.archive.read_bytes())
        copy.plots.write_bytes(stored.plots if stored else trained.plots.read_bytes())
        yield copy


def keep_model(shop: Shop, release_id: int, progress: Callable[[str], None] = lambda _: None) -> None:
    """After an upgrade, a release's model may need training again. One replica does that for all."""
    sources = sources_of(shop, release_id)
    name = ModelFiles.of(shop.folder, sources).archive.name
    with alone(shop.database, "release-model"):
        with shop.database.reading() as connection:
            if _has_model(connection, name):
                return
        with model_for(shop, sources, progress) as model, shop.database.writing() as connection:
            _store(connection, model)
            connection.execute(update(releases).filter_by(id=release_id).values(model=name))


def make_live(shop: Shop, sources: Sources, model: ModelFiles, author: str, replacing: int | None) -> int:
    """Servers notice within a second. `replacing` is the release that was live when the work on this began."""
    with shop.database.writing() as connection:
        live = live_id(shop)
        changed = sources.changed_since(sources_of(shop, live))
        if live and not changed:
            return live
        if live != replacing:
            raise ShopError(f"Someone made release {live} live meanwhile. Look at it, then publish again.")
        _store(connection, model)
        row = {
            "published_at": now(),
            "author": author,
            "fingerprint": sources.fingerprint,
            "changed": changed if live else [],
            "model": model.archive.name,
            "sources": sources.zipped(),
        }
        release_id = connection.execute(insert(releases), row).inserted_primary_key[0]
        newest = select(releases.c.id).where(_STANDING).order_by(releases.c.id.desc()).limit(RELEASES_KEPT)
        connection.execute(delete(releases).where(releases.c.id < min(connection.execute(newest).scalars())))
        needed = select(releases.c.model).where(_STANDING)
        connection.execute(delete(dialogue_models).where(dialogue_models.c.name.not_in(needed)))
    return release_id


def roll_back(shop: Shop, from_id: int | None = None) -> int:
    """Returns the release that is now live. With `from_id`, a second click does not go back a second time."""
    with shop.database.writing() as connection:
        standing = [release.id for release in history(shop) if not release.withdrawn_at]
        if len(standing) < 2:
            raise ShopError("There is no earlier release to go back to.")
        if from_id not in (None, standing[0]):
            raise ShopError(f"Release {from_id} is no longer live, so nothing was rolled back.")
        connection.execute(update(releases).filter_by(id=standing[0]).values(withdrawn_at=now()))
    return standing[1]


def unpacked(shop: Shop, sources: Sources) -> Path:
    """A folder with a release's files, from which a server reads personas, needs and the glossary."""
    folder = shop.folder / "models" / "releases" / sources.fingerprint
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as scratch:
            written = sources.write(Path(scratch, "files"))
            try:
                written.rename(folder)
            except OSError:
                # Another server in the same folder may have been quicker.
                if not folder.exists():
                    raise
    return folder


def _has_model(connection: Connection, name: str) -> bool:
    return bool(connection.execute(select(dialogue_models.c.name).filter_by(name=name)).first())


def _store(connection: Connection, model: ModelFiles) -> None:
    if not _has_model(connection, name := model.archive.name):
        files = {"archive": model.archive.read_bytes(), "plots": model.plots.read_bytes()}
        connection.execute(insert(dialogue_models), {"name": name, **files})
