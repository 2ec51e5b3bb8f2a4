"""A section is one entry in the navigation, with the pages and forms under it."""

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

from bot import office
from bot.office.accounts import Role
from bot.shop import Shop
from bot.web.guards import MAX_BODY_BYTES

# Takes a Visit, then the path's parameters. A plain function runs in a thread, a coroutine on the event loop.
Handler = Callable[..., Any]
# Takes the shop, then the path's parameters. Says when this replica got what the page is about, if it has.
Held = Callable[..., float | None]
Registered = TypeVar("Registered", bound=Handler)


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    handler: Handler
    # The page to draw again, with the error and what was typed, if the handler raises ShopError.
    again: Handler | None = None
    max_bytes: int = MAX_BODY_BYTES
    # The replica that got it last answers.
    held: Held | None = None

    @property
    def topic(self) -> str:
        return f"{self.method} {self.path}"


@dataclass(frozen=True)
class Section:
    name: str
    # A section with no title is not in the navigation.
    title: str | None
    # None opens it to those who are not logged in.
    role: Role | None
    group: str = ""
    order: int = 0
    # A number to show beside the title. It is asked for on every page, so it must be cheap.
    badge: Callable[[Shop], int] | None = None
    routes: list[Route] = field(default_factory=list)

    @property
    def url(self) -> str:
        return f"/office/{self.name}".rstrip("/")

    def get(self, path: str = "", held: Held | None = None) -> Callable[[Registered], Registered]:
        return self._adding("GET", path, held=held)

    def post(
        self,
        path: str = "",
        again: Handler | None = None,
        max_bytes: int = MAX_BODY_BYTES,
        held: Held | None = None,
    ) -> Callable[[Registered], Registered]:
        return self._adding("POST", path, again=again, max_bytes=max_bytes, held=held)

    def _adding(self, method: str, path: str, **options: Any) -> Callable[[Registered], Registered]:
        def add(handler: Registered) -> Registered:
            self.routes.append(Route(method, self.url + path, handler, **options))
            return handler

        return add


@cache
def all_sections() -> list[Section]:
    """The `section` of every module in a package named `pages` under bot.office."""
    names = (module.name for module in pkgutil.walk_packages(office.__path__, "bot.office."))
    found = (importlib.import_module(name).section for name in names if ".pages." in name)
    return sorted(found, key=lambda section: section.order)
