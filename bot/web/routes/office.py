"""Mounts the back office's sections behind its guards: a login, a role, the origin and a form token."""

import asyncio
import hmac
import inspect
import mimetypes
import re
import secrets
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from urllib.parse import quote, unquote

from sanic import Blueprint, HTTPResponse, Request, response
from sanic.exceptions import Forbidden, PayloadTooLarge, SanicException

from bot.clerk import Clerk
from bot.errors import ShopError
from bot.logs import log_failure
from bot.office.accounts import account_of
from bot.office.sections import Handler, Route, Section, all_sections
from bot.office.visit import COOKIE, STATIC_FILES, Visit
from bot.shop import Shop
from bot.teaching.sharing import catch_up

_SESSION = re.compile(r"[\w-]{43}", re.ASCII)
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
    "X-Robots-Tag": "noindex",
}

# The office's own threads, so that a slow report never keeps the chat waiting for one.
_workers = ThreadPoolExecutor(4, "office")


def blueprint(shop: Shop, clerk: Clerk) -> Blueprint:
    routes = Blueprint("office")
    routes.ctx.topics = {}

    def guarded(section: Section, route: Route) -> Callable[..., Awaitable[HTTPResponse]]:
        async def handle(request: Request, **parameters: object) -> HTTPResponse:
            sent = request.cookies.get(COOKIE, "")
            session = sent if _SESSION.fullmatch(sent) else secrets.token_urlsafe(32)
            visit = Visit(shop, clerk, request, section, session, account_of(shop, session))
            given = {
                name: unquote(part) if isinstance(part, str) else part for name, part in parameters.items()
            }
            answer = await _answer(visit, route, given)
            answer.headers.update(_HEADERS)
            return answer

        return handle

    for section in all_sections():
        for number, route in enumerate(section.routes):
            if route.held:
                routes.ctx.topics[route.topic] = partial(route.held, shop)
            # Streaming lets the body wait until the sender is known to be allowed one so large.
            routes.add_route(
                guarded(section, route),
                route.path,
                [route.method],
                name=f"{section.name}_{number}",
                stream=route.method == "POST",
            )

    @routes.get("/office/static/<name>")
    async def static(_request: Request, name: str) -> HTTPResponse:
        if name not in STATIC_FILES:
            return response.empty(404)
        kind, headers = mimetypes.guess_type(name)[0], {"Cache-Control": "max-age=300"}
        return response.raw(STATIC_FILES[name].read_bytes(), content_type=kind, headers=headers)

    return routes


async def _answer(visit: Visit, route: Route, parameters: dict[str, object]) -> HTTPResponse:
    try:
        if role := visit.section.role:
            if not visit.account:
                wanted = visit.request.path if route.method == "GET" else visit.section.url
                return response.redirect(f"/office/login?next={quote(wanted)}", status=303)
            if not visit.account.may(role):
                raise Forbidden("This page is for the shop's owners.")
        if route.method == "POST":
            await _receive_form(visit, route.max_bytes)
        relay = route.held and visit.request.app.ctx.relay
        if relay and (answer := await relay.pass_on(visit.request, route.topic, **parameters)):
            return answer
        if visit.account:
            await asyncio.get_running_loop().run_in_executor(_workers, catch_up, visit.shop)
        try:
            return await _run(route.handler, visit, parameters)
        except ShopError as error:
            if route.again is None:
                raise
            visit.error = str(error)
            return await _run(route.again, visit, parameters)
    except (ShopError, SanicException) as error:
        visit.error, status = str(error), getattr(error, "status_code", 400)
    except Exception as error:
        log_failure(f"Serving {route.path}", error)
        visit.error, status = "Something went wrong on the server. Its log has the details.", 500
    return visit.page("refused.html", status)


async def _receive_form(visit: Visit, max_bytes: int) -> None:
    request = visit.request
    if not _is_from_the_office(visit):
        raise Forbidden("This form was sent from another site, so nothing was done.")
    request.stream.request_max_size = max_bytes
    try:
        await request.receive_body()
    except PayloadTooLarge:
        raise PayloadTooLarge(f"That is too large. The limit here is {max_bytes >> 20} MB.") from None
    sent = request.headers.get("x-csrf") or await asyncio.to_thread(visit.field, "csrf")
    if not hmac.compare_digest(sent.encode(errors="replace"), visit.csrf.encode()):
        raise Forbidden("This form has expired, so nothing was done. Go back, reload the page and try again.")


def _is_from_the_office(visit: Visit) -> bool:
    """A client that sends neither header is no browser, and still needs the form token."""
    headers = visit.request.headers
    if site := headers.get("sec-fetch-site"):
        return site == "same-origin"
    return "origin" not in headers or headers["origin"].partition("://")[2] == visit.request.host


async def _run(handler: Handler, visit: Visit, parameters: dict[str, object]) -> HTTPResponse:
    work = partial(handler, visit, **parameters)
    if inspect.iscoroutinefunction(handler):
        return await work()
    return await asyncio.get_running_loop().run_in_executor(_workers, work)
