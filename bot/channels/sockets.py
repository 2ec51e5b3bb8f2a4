"""Rasa's Socket.IO protocol. A session's id is a signed token, so no client picks its own."""

import asyncio
import time
from dataclasses import dataclass
from typing import Any

import jwt
from pydantic import Field
from sanic import HTTPResponse, Request, response
from socketio import AsyncServer

from bot.channels.channel import Channel, Secret, origin_of
from bot.channels.composer import composer_for
from bot.channels.push import collect
from bot.channels.queues import Queue
from bot.channels.rasa_format import said_in
from bot.channels.renderers.rasa_clients import for_sockets
from bot.channels.worker import POLL_SECONDS
from bot.clerk import Clerk
from bot.logs import log_failure
from bot.reply import Message
from bot.store.tables.channels import inbox
from bot.web.guards import address_of, is_allowed
from bot.web.limits import RateLimit, TooManyRequests
from bot.web.tokens import conversation_for, new_conversation
from bot.yaml_files import Strict

_LARGEST_PACKET_BYTES = 1 << 16


class SocketKeys(Strict):
    user_message_evt: str = "user_uttered"
    bot_message_evt: str = "bot_uttered"
    namespace: str | None = Field(default=None, regex="^/")
    session_persistence: bool = True
    socketio_path: str = Field(default="/socket.io", regex=r"^/?[\w./-]+$")
    # Not optional, so that a key left blank is a fault and no open door.
    jwt_key: str = Field(default="", min_length=1)
    jwt_method: Secret = Secret("HS256")


class Sockets(Channel[SocketKeys]):
    name = "socketio"
    keys_model = SocketKeys
    unused_keys = ("metadata_key",)

    @property
    def path(self) -> str:
        return "/" + self.keys.socketio_path.strip("/")


@dataclass
class _Client:
    ip: str
    origin: str
    conversation_id: str = ""


class SocketServer:
    def __init__(self, channel: Sockets, clerk: Clerk) -> None:
        self._shop, self._keys, self._channel = channel.shop, channel.keys, channel
        self._clerk = clerk
        self._clients: dict[str, _Client] = {}
        self._pushed = Queue(self._shop.database, inbox, channel.name)
        self._limit = RateLimit("sockets")
        self._server = AsyncServer(
            async_mode="sanic",
            # Each client's messages are then handled in the order that they were sent.
            async_handlers=False,
            max_http_buffer_size=_LARGEST_PACKET_BYTES,
            cors_allowed_origins=lambda origin, environ: (
                origin and is_allowed(self._shop, origin, environ.get("HTTP_HOST", ""))
            ),
        )
        handlers = {
            "connect": self._connect,
            "disconnect": self._disconnect,
            "session_request": self._confirm_session,
            self._keys.user_message_evt: self._hear,
        }
        for event, handler in handlers.items():
            self._server.on(event, handler, self._keys.namespace)

    async def receive(self, request: Request) -> HTTPResponse:
        relay, sid = request.app.ctx.relay, request.args.get("sid")
        if not (relay and relay.brought(request)):
            self._count_address(address_of(request))
        if relay and sid and not self.holds(sid):
            if request.headers.get("upgrade"):
                # Only the replica that has the connection can upgrade it. The client goes on polling.
                return response.empty(400)
            if answer := await relay.pass_on(request, self._channel.name, sid=sid):
                return answer
        return await self._server.handle_request(request)

    def holds(self, sid: str) -> float | None:
        return time.time() if sid in self._server.eio.sockets else None

    async def run(self, _own_url: str) -> None:
        """Hands pushed messages to the clients that are connected to this process, until cancelled."""
        try:
            while True:
                await asyncio.sleep(POLL_SECONDS)
                try:
                    await self._hand_over()
                except Exception as error:
                    log_failure("Pushing to Socket.IO clients", error)
        finally:
            # An open connection would keep the server from stopping.
            for connection in list(self._server.eio.sockets.values()):
                await connection.close(wait=False)
            await self._server.shutdown()
            # The library leaves each connection's next ping asleep, which asyncio would log as an error.
            for task in asyncio.all_tasks():
                if "AsyncSocket._send_ping" in repr(task):
                    task.cancel()

    async def _hand_over(self) -> None:
        if waiting := set(self._pushed.due_lanes()):
            for client in [client for client in self._clients.values() if client.conversation_id in waiting]:
                await self._emit(client, await collect(self._pushed, client.conversation_id))

    async def _connect(self, sid: str, environ: dict[str, Any], auth: Any = None) -> bool:
        if self._keys.jwt_key:
            try:
                jwt.decode(_field(auth, "token"), self._keys.jwt_key, algorithms=[self._keys.jwt_method])
            except jwt.PyJWTError:
                return False
        request = environ["sanic.request"]
        self._clients[sid] = _Client(address_of(request), origin_of(request))
        return True

    async def _disconnect(self, sid: str, _reason: str) -> None:
        self._clients.pop(sid, None)

    async def _confirm_session(self, sid: str, data: Any = None) -> None:
        token = await self._join(sid, _field(data, "session_id"))
        await self._server.emit("session_confirm", token, to=sid, namespace=self._keys.namespace)

    async def _join(self, sid: str, token: str) -> str:
        """Carries on the token's conversation if it is ours, and otherwise opens a new one."""
        client, namespace = self._clients[sid], self._keys.namespace
        known = self._keys.session_persistence and conversation_for(self._shop, token, self._channel.name)
        await self._server.leave_room(sid, client.conversation_id, namespace)
        client.conversation_id, token = (
            (known, token) if known else new_conversation(self._shop, self._channel.name)
        )
        await self._server.enter_room(sid, client.conversation_id, namespace)
        return token

    async def _hear(self, sid: str, data: Any = None) -> None:
        client = self._clients[sid]
        if not client.conversation_id:
            await self._join(sid, _field(data, "session_id"))
        who = client.conversation_id
        try:
            self._count_address(client.ip)
            self._limit.count(who, self._shop.settings.server.messages_per_minute)
            reply = await self._clerk.turn(who, said_in(self._shop, who, _field(data, "message")))
            messages = await collect(self._pushed, who) + reply["messages"]
        except Exception as error:
            if not isinstance(error, TooManyRequests):
                log_failure("A Socket.IO message", error)
            messages = [Message(text=self._clerk.words(who, "utter_trouble"), options=[], products=[])]
        await self._emit(client, messages)

    async def _emit(self, client: _Client, messages: list[Message]) -> None:
        who = client.conversation_id
        for part in for_sockets(composer_for(self._shop, self._clerk, who, messages, client.origin)):
            await self._server.emit(self._keys.bot_message_evt, part, to=who, namespace=self._keys.namespace)

    def _count_address(self, ip: str) -> None:
        self._limit.count(ip, self._shop.settings.server.requests_per_minute)


def _field(data: Any, name: str) -> str:
    return value if isinstance(data, dict) and isinstance(value := data.get(name), str) else ""
