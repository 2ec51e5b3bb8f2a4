"""Passes a request on to the replica that has what it is about, so that no load balancer need be sticky.

A Socket.IO connection, an uploaded file, a running job and a loaded draft each live in one replica. Replicas
reach each other through Redis's channels, which store nothing, and what they send is encrypted.
"""

import asyncio
import secrets
from base64 import urlsafe_b64encode
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any

import aiohttp
import orjson
from cryptography.fernet import Fernet
from redis import RedisError
from redis.asyncio import Redis
from sanic import HTTPResponse, Request
from sanic.exceptions import ServiceUnavailable
from yarl import URL

from bot.errors import ShopError
from bot.logs import log_failure
from bot.shop import Shop
from bot.store.redis_link import RedisLink

_MARK = "X-Salesclerk-Relayed"
_EVERYONE = "everyone"
_ASKING_SECONDS = 2
# Longer than a long poll.
_FORWARDING_SECONDS = 90
_HOP_HEADERS = {"connection", "content-length", "transfer-encoding", "expect"}
# JSON has no bytes, and this encoding has a character for each.
_BYTES = "latin-1"


class Relay:
    def __init__(self, shop: Shop, link: RedisLink, topics: Mapping[str, Callable[..., float | None]]) -> None:
        """A topic's function says when this replica got the thing that its arguments name, if it has."""
        self._name = secrets.token_hex(6)
        self._topics = topics
        self._link = link
        self._redis = Redis.from_url(link.url, socket_connect_timeout=_ASKING_SECONDS, socket_keepalive=True)
        self._cipher = Fernet(urlsafe_b64encode(bytes.fromhex(shop.sign("relay", "key"))))
        self._mark = shop.sign("relay", "mark")
        self._is_listening = False
        self._awaited: dict[str, asyncio.Queue[Any]] = {}
        self._serving: set[asyncio.Task[None]] = set()

    def brought(self, request: Request) -> bool:
        """Whether another replica has passed it here."""
        return secrets.compare_digest(
            request.headers.get(_MARK, "").encode(errors="replace"), self._mark.encode()
        )

    async def pass_on(self, request: Request, topic: str, **parameters: Any) -> HTTPResponse | None:
        """The answer of the replica that got the thing last. None if that is this one, or nobody."""
        holder = None if self.brought(request) else await self._holder(topic, parameters)
        return await self._forward(holder, request) if holder else None

    async def _holder(self, topic: str, parameters: dict[str, Any]) -> str | None:
        claims = []
        with suppress(RedisError, asyncio.TimeoutError):
            async with self._asking(_EVERYONE, {"topic": topic, "parameters": parameters}) as (count, answers):
                for _ in range(count):
                    claims.append(await asyncio.wait_for(answers.get(), _ASKING_SECONDS))
        held = [(it["since"], it["name"] == self._name, it["name"]) for it in claims if it and it["since"]]
        _, is_here, name = max(held, default=(0, True, ""))
        return None if is_here else name

    async def _forward(self, replica: str, request: Request) -> HTTPResponse:
        sent = {
            "method": request.method,
            "path": f"{request.path}?{request.query_string}",
            "headers": _lasting(request.headers),
            "body": request.body.decode(_BYTES),
        }
        with suppress(RedisError, asyncio.TimeoutError):
            async with self._asking(replica, sent) as (count, answers):
                if count and (got := await asyncio.wait_for(answers.get(), _FORWARDING_SECONDS)):
                    return HTTPResponse(got["body"].encode(_BYTES), got["status"], got["headers"])
        # It may have been carried out, so it must not be tried here too.
        raise ServiceUnavailable("The server that has this did not answer. Please try again.")

    async def run(self, own_url: str) -> None:
        """Until cancelled, or until Redis goes away."""
        try:
            async with self._redis.pubsub(ignore_subscribe_messages=True) as channels:
                await channels.subscribe(*(self._link.name("relay", to) for to in (self._name, _EVERYONE)))
                self._is_listening = True
                async for message in channels.listen():
                    self._take(orjson.loads(self._cipher.decrypt(message["data"])), own_url)
        except RedisError as error:
            raise ShopError(f"Redis: {error}") from None
        finally:
            # An answer that is sent before this replica listens again is lost, so nobody must wait for one.
            self._is_listening = False
            for answers in self._awaited.values():
                answers.put_nowait(None)
            for task in self._serving:
                task.cancel()
            await self._redis.connection_pool.disconnect()

    @asynccontextmanager
    async def _asking(self, to: str, question: Any) -> AsyncIterator[tuple[int, asyncio.Queue[Any]]]:
        """How many replicas heard it, and their answers as they come."""
        answers = self._awaited[number := secrets.token_hex(8)] = asyncio.Queue()
        try:
            letter = {"number": number, "from": self._name, "question": question}
            yield await self._send(to, letter) if self._is_listening else 0, answers
        finally:
            del self._awaited[number]

    async def _send(self, to: str, letter: dict[str, Any]) -> int:
        sealed = self._cipher.encrypt(orjson.dumps(letter))
        return await asyncio.wait_for(
            self._redis.publish(self._link.name("relay", to), sealed), _ASKING_SECONDS
        )

    def _take(self, letter: dict[str, Any], own_url: str) -> None:
        if "question" in letter:
            self._serving.add(task := asyncio.create_task(self._serve(letter, own_url)))
            task.add_done_callback(self._serving.discard)
        elif letter["number"] in self._awaited:
            self._awaited[letter["number"]].put_nowait(letter["answer"])

    async def _serve(self, letter: dict[str, Any], own_url: str) -> None:
        question, answer = letter["question"], None
        try:
            if "topic" in question:
                answer = {
                    "name": self._name,
                    "since": self._topics[question["topic"]](**question["parameters"]),
                }
            else:
                answer = await self._replay(question, own_url)
        except Exception as error:
            log_failure("Answering another replica", error)
        with suppress(RedisError, asyncio.TimeoutError):
            await self._send(letter["from"], {"number": letter["number"], "answer": answer})

    async def _replay(self, request: dict[str, Any], own_url: str) -> dict[str, Any]:
        """Through this server's own door, so that it meets every guard."""
        async with (
            aiohttp.ClientSession(auto_decompress=False, skip_auto_headers=["Accept-Encoding"]) as session,
            session.request(
                request["method"],
                URL(own_url + request["path"], encoded=True),
                headers=[(_MARK, self._mark), *map(tuple, request["headers"])],
                data=request["body"].encode(_BYTES) or None,
                allow_redirects=False,
            ) as got,
        ):
            body = (await got.read()).decode(_BYTES)
            return {"status": got.status, "headers": _lasting(got.headers), "body": body}


def _lasting(headers: Any) -> list[tuple[str, str]]:
    return [(str(name), value) for name, value in headers.items() if name.lower() not in _HOP_HEADERS]
