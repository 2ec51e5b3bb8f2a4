"""Serves everything from one address."""

import asyncio
import importlib
import pkgutil
import re
import socket
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from sanic import Request, Sanic
from threadpoolctl import threadpool_limits
from yarl import URL

from bot.catalog.feeds import keep_fresh
from bot.clerk import Clerk
from bot.conversations.transcripts import expire
from bot.errors import ShopError
from bot.learning.background import learn_forever
from bot.logs import log_failure
from bot.selling.handoff import deliver_forever
from bot.selling.staff_chats import release_forever
from bot.shop import Shop
from bot.store.backends.base import BUSY_SECONDS
from bot.store.sole import run_alone
from bot.teaching.sharing import share_forever
from bot.warming import Warmer
from bot.web import routes
from bot.web.guards import guard

Job = Callable[[], Awaitable[None]]

_EXPIRY_SECONDS = 3600
_RESTART_SECONDS = 3
# These read the catalogue only within a turn, where the clerk itself catches up with an import.
_NEVER_STALE = re.compile(r"GET /(health|metrics)|POST /api/messages|\w+ /(webhooks/\w+/webhook|socket\.io).*")


def reserve(host: str, port: int) -> socket.socket:
    """Binds the port before any slow work, but refuses connections until `serve` can answer them."""
    with _explaining_refusal(host, port):
        family, kind, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.socket(family, kind)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
    return listener


def build_app(shop: Shop, clerk: Clerk, warmer: Warmer) -> Sanic:
    """Every module in bot/web/routes/ is mounted. A messaging channel is one more such module."""
    app = Sanic("salesclerk", configure_logging=False, env_prefix=None)
    app.config.RESPONSE_TIMEOUT = 2 * BUSY_SECONDS
    guard(app, shop)
    topics: dict[str, Callable[..., float | None]] = {}
    app.ctx.relay = None
    if shop.redis:
        from bot.web.relay import Relay

        app.ctx.relay = Relay(shop, shop.redis, topics)

    @app.on_request
    async def await_catalogue(request: Request) -> None:
        if not _NEVER_STALE.fullmatch(f"{request.method} {request.path}"):
            await warmer.catch_up()

    for module in pkgutil.iter_modules(routes.__path__):
        app.blueprint(
            mounted := importlib.import_module(f"{routes.__name__}.{module.name}").blueprint(shop, clerk)
        )
        topics.update(getattr(mounted.ctx, "topics", {}))
    return app


def serve(
    shop: Shop,
    clerk: Clerk,
    warmer: Warmer,
    listener: socket.socket,
    on_ready: Callable[[str], None],
    follow: Job,
) -> None:
    """Until SIGINT or SIGTERM. Turns that have begun are then finished and answered."""
    shop.keeps_last_good = True
    app = build_app(shop, clerk, warmer)
    host, port = listener.getsockname()[:2]
    app.ctx.own_url = str(URL.build(scheme="http", host=host, port=port))
    # One replica does these for all.
    chores: dict[str, Job] = {
        "Refreshing the feeds": lambda: keep_fresh(shop),
        "Taking back chats that nobody answers": lambda: release_forever(shop, clerk),
        "Passing on requests for a person": lambda: deliver_forever(shop),
        "Learning": lambda: learn_forever(shop),
        "Expiring transcripts": lambda: _expire_forever(shop),
    }
    jobs: dict[str, Job] = {
        "Reloading the catalogue": warmer.watch,
        "Sharing the shop's files": lambda: share_forever(shop),
        "Switching to a new release": follow,
        "Doing the chores": lambda: run_alone(shop.database, "chores", lambda: _supervise_all(chores)),
    }
    if app.ctx.relay:
        jobs["Listening to the other replicas"] = lambda: app.ctx.relay.run(app.ctx.own_url)
    tasks: list[asyncio.Task[None]] = []

    @app.after_server_start
    async def start(*_: object) -> None:
        tasks.extend(asyncio.create_task(_supervise(name, job)) for name, job in jobs.items())
        on_ready(app.ctx.own_url)

    @app.before_server_stop
    async def stop(*_: object) -> None:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    with _explaining_refusal(host, port):
        listener.listen()
    # A turn's matrices are too small for BLAS's other threads, which would only spin on the other cores.
    with threadpool_limits(1):
        app.run(sock=listener, backlog=1024, access_log=False, motd=False)


@contextmanager
def _explaining_refusal(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ShopError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Choose another with --host or --port."
        ) from None


async def _supervise_all(jobs: dict[str, Job]) -> None:
    await asyncio.gather(*(_supervise(name, job) for name, job in jobs.items()))


async def _supervise(name: str, job: Job) -> None:
    while True:
        try:
            return await job()
        except Exception as error:
            log_failure(name, error)
            await asyncio.sleep(_RESTART_SECONDS)


async def _expire_forever(shop: Shop) -> None:
    while True:
        await asyncio.to_thread(expire, shop.database, shop.settings.server.transcript_days)
        await asyncio.sleep(_EXPIRY_SECONDS)
