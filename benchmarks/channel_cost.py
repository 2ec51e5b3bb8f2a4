"""What a typed turn costs on Telegram, through both queues and a loopback stand-in, beside the web API.

python -m benchmarks.channel_cost DATA_FOLDER
"""

import argparse
import asyncio
import json
from collections import defaultdict
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any

import aiohttp
import psutil
from aiohttp import web
from aiohttp.test_utils import TestServer

from benchmarks.speed import AT_ONCE, JOURNEY, Shopper, faultless, laptop_shop

ROUNDS = 3 * len(JOURNEY)
_SECRET = "made-up"
_updates = count(1)
_answered: defaultdict[int, asyncio.Event] = defaultdict(asyncio.Event)


class WebShopper(Shopper):
    async def _send(self, said: dict[str, str]) -> tuple[str, list[Any]]:
        """With no buttons to tap, both kinds type the same words."""
        return (await super()._send(said))[0], []


class TelegramShopper(Shopper):
    async def _send(self, said: dict[str, str]) -> tuple[str, list[Any]]:
        """Until the reply's first message has reached the platform."""
        (answered := _answered[id(self)]).clear()
        update = {"update_id": next(_updates), "message": {"chat": {"type": "private", "id": id(self)}, **said}}
        headers = {"X-Telegram-Bot-Api-Secret-Token": _SECRET}
        async with self._session.post(
            f"{self._url}/webhooks/telegram/webhook", json=update, headers=headers, raise_for_status=True
        ):
            await answered.wait()
        return "", []


async def bot_api(request: web.Request) -> web.Response:
    _answered[(await request.json()).get("chat_id")].set()
    return web.json_response({"ok": True, "result": {"username": "made_up_bot"}})


async def measure(session: aiohttp.ClientSession, url: str, server: psutil.Process) -> None:
    """The two take turns, so that whatever else the machine is doing slows both."""
    kinds = (WebShopper, TelegramShopper)
    shoppers = {kind: [kind(session, url, seed) for seed in range(AT_ONCE)] for kind in kinds}
    waits: dict[type, list[float]] = defaultdict(list)
    spent: dict[type, float] = defaultdict(float)
    for _ in range(ROUNDS):
        for kind in kinds:
            before = sum(server.cpu_times()[:2])
            for shopper in shoppers[kind]:
                waits[kind].append(await shopper.turn())
                # The rest of the reply goes out meanwhile.
                await asyncio.sleep(0.02)
            spent[kind] += sum(server.cpu_times()[:2]) - before
    for kind in kinds:
        wait, cpu = 1000 * median(waits[kind]), 1000 * spent[kind] / len(waits[kind])
        print(f"{kind.__name__}: median {wait:.1f} ms to the first message, and {cpu:.1f} ms of CPU a turn")


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    (platform := web.Application()).router.add_post("/{bot}/{method}", bot_api)
    async with TestServer(platform) as stand_in, aiohttp.ClientSession() as session:
        keys = {"access_token": "1:made-up", "secret_token": _SECRET, "api_url": str(stand_in.make_url(""))}
        keys["webhook_url"] = "https://chat.example.com/webhooks/telegram/webhook"
        with laptop_shop(parser.parse_args().data, 1000) as folder:
            (folder / "credentials.yml").write_text(json.dumps({"telegram": keys}))
            with faultless(folder) as server:
                await measure(session, server.url, psutil.Process(server.process.pid))


if __name__ == "__main__":
    asyncio.run(main())
