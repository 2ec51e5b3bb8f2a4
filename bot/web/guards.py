"""Stands before /api/: allowed origins, a rate limit for each address, and errors as JSON."""

import json
import time
from functools import lru_cache
from typing import Any

from sanic import HTTPResponse, Request, Sanic, response
from sanic.exceptions import Forbidden, InvalidUsage, SanicException
from yarl import URL

from bot import metrics
from bot.errors import ShopError
from bot.logs import log_failure
from bot.shop import Shop
from bot.store.faults import storage_fault
from bot.web.limits import RateLimit

MAX_BODY_BYTES = 1 << 20

_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST, PUT, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Max-Age": "7200",
}


def guard(app: Sanic, shop: Shop) -> None:
    app.config.REQUEST_MAX_SIZE = MAX_BODY_BYTES
    app.config.PROXIES_COUNT = _proxies(shop)
    RateLimit.shared = shop.redis
    by_address = RateLimit("api")

    # Sanic also runs this for a request that matches no route, as a preflight does.
    @app.on_request
    async def admit(request: Request) -> HTTPResponse | None:
        request.ctx.came_at = time.perf_counter()
        if not request.path.startswith("/api/"):
            return None
        if origin := request.headers.get("origin"):
            if not is_allowed(shop, origin, request.host):
                raise Forbidden("This site may not use the chat. Add it to server.allowed_origins in shop.yml.")
            request.ctx.allowed_origin = origin
        if request.method == "OPTIONS":
            return response.empty(headers=_PREFLIGHT)
        by_address.count(address_of(request), shop.settings.server.requests_per_minute)
        return None

    @app.on_response
    async def add_headers(request: Request, answer: HTTPResponse) -> None:
        answer.headers["X-Content-Type-Options"] = "nosniff"
        if request.path.startswith("/api/"):
            answer.headers.update({"Cache-Control": "no-store", "Vary": "Origin"})
        if origin := getattr(request.ctx, "allowed_origin", None):
            answer.headers["Access-Control-Allow-Origin"] = origin
            answer.headers["Access-Control-Expose-Headers"] = "Retry-After"

    @app.on_response
    async def measure(request: Request, answer: HTTPResponse) -> None:
        if came_at := getattr(request.ctx, "came_at", None):
            route = (request.name or "none").removeprefix(f"{app.name}.")
            metrics.request_seconds.labels(route, answer.status).observe(time.perf_counter() - came_at)

    @app.exception(Exception)
    def explain(request: Request, error: Exception) -> HTTPResponse:
        if isinstance(error, SanicException) and (status := getattr(error, "status_code", 500)) != 500:
            return response.json({"error": str(error)}, status, headers=getattr(error, "headers", None))
        log_failure(f"Serving {request.name}", error)
        if storage_fault(error) or isinstance(error, TimeoutError):
            return response.json({"error": "The shop's records are out of reach. Please try again."}, 503)
        return response.json({"error": "Something went wrong on the server."}, 500)


def _proxies(shop: Shop) -> int:
    """A deployment that brings its own proxy can say so without editing shop.yml."""
    count = shop.variable("SALESCLERK_PROXIES") or str(shop.settings.server.proxies)
    if not count.isdecimal():
        raise ShopError("SALESCLERK_PROXIES must be a whole number.")
    return int(count)


def address_of(request: Request) -> str:
    return request.remote_addr or request.ip


def json_body(request: Request) -> dict[str, Any]:
    # Unlike the faster parsers, the standard one accepts the half emoji that a cut string can end with.
    try:
        body = json.loads(request.body)
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise InvalidUsage("The body must be a JSON object.")
    return body


def is_allowed(shop: Shop, origin: str, host: str) -> bool:
    settings = shop.settings
    allowed = _origins(settings.url, settings.server.public_url, *settings.server.allowed_origins)
    return origin.partition("://")[2] == host or origin in allowed or "*" in allowed


@lru_cache(maxsize=1)
def _origins(*urls: str | None) -> set[str]:
    """As browsers write them: in lower case, with no path and no default port."""
    return {url if url == "*" else str(URL(url).origin()) for url in urls if url}
