"""A shop: its folder, settings, database and live catalogue."""

import hashlib
import hmac
import os
import secrets
import tempfile
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from dotenv import dotenv_values

from bot.catalog.catalogue import Catalogue
from bot.catalog.loading import catalogue_version, load_catalogue
from bot.errors import ShopError
from bot.logs import log_failure
from bot.settings import Settings
from bot.store.database import Database
from bot.store.opening import open_local, open_shared
from bot.yaml_files import read_yaml

if TYPE_CHECKING:
    from bot.store.redis_link import RedisLink

Loaded = TypeVar("Loaded")

DATABASE_URL = "SALESCLERK_DATABASE_URL"
REDIS_URL = "SALESCLERK_REDIS_URL"
SECRET = "SALESCLERK_SECRET"
_SHORTEST_SECRET = 32


class Shop:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        if not (self.folder / "shop.yml").is_file():
            raise ShopError(
                f"{self.folder} is not a shop: it has no shop.yml. Make one with `salesclerk init DIR`."
            )
        # Where data/ is read from. A server points it at the published release.
        self.taught = self.folder
        # A server sets this, and so outlives a slip in a file that it has once read.
        self.keeps_last_good = False
        self._loaded: tuple[tuple[int, str], Catalogue] | None = None
        self._files: dict[tuple[str, Callable[[Path], Any]], tuple[object, Any]] = {}

    @property
    def settings(self) -> Settings:
        return self.watched("shop.yml", _read_settings)

    @cached_property
    def database(self) -> Database:
        url = self.variable(DATABASE_URL)
        return open_shared(self.folder, url, self.mark) if url else open_local(self.folder)

    @cached_property
    def redis(self) -> "RedisLink | None":
        if not (url := self.variable(REDIS_URL)):
            return None
        from bot.store.redis_link import RedisLink

        return RedisLink(url, self.sign)

    def variable(self, name: str) -> str | None:
        """From the environment, or else from the shop's .env file."""
        return os.environ.get(name) or self.watched(".env", _read_variables).get(name)

    def catalogue(self) -> Catalogue:
        """The products on offer now. It is read again only after an import or the owner has changed it."""
        shaped_by = self.watched("shop.yml", _read_catalogue_settings)
        if self._loaded is None or self._loaded[0] != (self.database.recall(catalogue_version), shaped_by):
            with self.database.reading() as connection:
                loaded = load_catalogue(connection, self.settings.currency, self.settings.catalogue)
            self._loaded = ((loaded.version, shaped_by), loaded)
        return self._loaded[1]

    def watched(self, name: str, read: Callable[[Path], Loaded]) -> Loaded:
        """`read` of a file in the shop's folder, repeated only when the file changes, appears or goes."""
        path = (self.taught if name.startswith("data/") else self.folder) / name
        stamp = None
        with suppress(FileNotFoundError):
            status = path.stat()
            stamp = (path, status.st_mtime_ns, status.st_size)
        known = self._files.get((name, read))
        if known is None or known[0] != stamp:
            try:
                known = (stamp, read(path))
            except ShopError as error:
                if known is None or not self.keeps_last_good:
                    raise
                log_failure(f"Reading {name}", ShopError(f"{error}\nThe last good version stays in use."))
                known = (stamp, known[1])
            self._files[name, read] = known
        return known[1]

    def sign(self, purpose: str, text: str) -> str:
        """A keyed hash that only this shop can make. One made for one purpose is useless for another."""
        message = f"{purpose}\n{text}".encode(errors="surrogatepass")
        return hmac.new(self.secret, message, hashlib.sha256).hexdigest()

    @property
    def mark(self) -> str:
        """The same wherever the secret is, without giving it away."""
        return self.sign("identity", "")

    @cached_property
    def secret(self) -> bytes:
        secret = (self.variable(SECRET) or "").strip().encode() or self._secret_in_file()
        if len(secret) < _SHORTEST_SECRET:
            raise ShopError(
                f"The shop's secret ({SECRET}, or else .secret) needs {_SHORTEST_SECRET} characters or more."
            )
        return secret

    def _secret_in_file(self) -> bytes:
        path = self.folder / ".secret"
        if not path.exists():
            # Linking a finished file lets two processes that start together agree on one key.
            with tempfile.NamedTemporaryFile("w", dir=self.folder) as draft, suppress(FileExistsError):
                print(secrets.token_hex(32), file=draft, flush=True)
                os.fsync(draft.fileno())
                path.hardlink_to(draft.name)
        return path.read_bytes().strip()


def _read_variables(path: Path) -> dict[str, str | None]:
    return dotenv_values(path, interpolate=False)


def _read_settings(path: Path) -> Settings:
    return read_yaml(path, Settings)


def _read_catalogue_settings(path: Path) -> str:
    """As text, which is quick to compare on every turn."""
    return _read_settings(path).json(include={"currency", "catalogue"})


_open_shop = lru_cache(maxsize=8)(Shop)
# Set during a turn of a rehearsal, which must leave no trace in the real shop.
stand_in: ContextVar[Shop | None] = ContextVar("stand_in", default=None)


def current_shop() -> Shop:
    """The shop in the working folder, opened once, as Rasa finds its own files there too."""
    return stand_in.get() or _open_shop(Path.cwd())
