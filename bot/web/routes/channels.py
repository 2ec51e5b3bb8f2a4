"""The channels that credentials.yml sets up, at Rasa's addresses."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from sanic import Blueprint, HTTPResponse, Request, Sanic

from bot.channels.channel import Channel
from bot.channels.credentials import load_channels
from bot.channels.expiry import expire_forever
from bot.channels.platforms.base import Platform
from bot.channels.rest import Rest, RestEndpoint
from bot.channels.sockets import Sockets, SocketServer
from bot.channels.webhooks import Webhook
from bot.clerk import Clerk
from bot.shop import Shop


class _Routes(Blueprint):
    def mount(
        self, channel: Channel, receive: Callable[[Request], Awaitable[HTTPResponse]], *methods: str
    ) -> None:
        # Sanic sets attributes on a handler, which a bound method does not allow.
        @self.route(channel.path, methods=methods, name=channel.name)
        async def handler(request: Request) -> HTTPResponse:
            return await receive(request)

    def register(self, app: Sanic, options: dict[str, Any]) -> None:
        # Socket.IO upgrades an ordinary route's connection, which Sanic allows only if it is told beforehand.
        app.enable_websocket()
        super().register(app, options)


def blueprint(shop: Shop, clerk: Clerk) -> Blueprint:
    routes = _Routes("channels")
    services: list[Webhook | SocketServer] = []
    tasks: list[asyncio.Task[None]] = []
    for channel in load_channels(shop):
        if isinstance(channel, Platform):
            services.append(webhook := Webhook(channel, clerk))
            routes.mount(channel, webhook.receive, "GET", "POST")
        elif isinstance(channel, Sockets):
            services.append(server := SocketServer(channel, clerk))
            routes.mount(channel, server.receive, "GET", "POST", "OPTIONS")
            routes.ctx.topics = {channel.name: server.holds}
        elif isinstance(channel, Rest):
            routes.mount(channel, RestEndpoint(channel, clerk).receive, "POST")

    @routes.after_server_start
    async def start(app: Sanic, *_: object) -> None:
        tasks.extend(asyncio.create_task(service.run(app.ctx.own_url)) for service in services)
        tasks.append(asyncio.create_task(expire_forever(shop)))

    @routes.before_server_stop
    async def stop(*_: object) -> None:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    return routes
