"""Two real servers that share PostgreSQL, Redis and a secret, but no folder."""

import json
import re
import shutil
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread
from types import SimpleNamespace

import pytest
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.serving import give_model, served
from bot.conversations.payloads import signed
from bot.scaffold import create_shop
from bot.shop import REDIS_URL, SECRET, Shop
from bot.store import artefacts
from bot.store.backups import back_up, restore
from bot.teaching import releases
from bot.teaching.sources import Sources
from bot.web.routes.metrics import TOKEN
from bot.web.tokens import conversation_for
from tests.channels.stand_ins import eventually
from tests.scale.crowd import Crowd, adding, stock_mugs
from tests.services import PASSWORD

A_MINUTE = 300
SHOP_SECRET = "the-secret-that-both-replicas-share"


@pytest.fixture(scope="module")
def owner():
    """The owner's site, which is told of requests for a person, and is slow to answer."""
    told = []

    class Hook(BaseHTTPRequestHandler):
        def do_POST(self):
            told.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            time.sleep(1.5)
            self.send_response(204)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Hook) as site:
        Thread(target=site.serve_forever).start()
        yield SimpleNamespace(url=f"http://127.0.0.1:{site.server_port}/", told=told)
        site.shutdown()


@pytest.fixture(scope="module")
def pair(tmp_path_factory, postgres, redis, owner):
    first = postgres.adopt(create_shop(tmp_path_factory.mktemp("first")))
    with (first / ".env").open("a") as variables:
        variables.write(f"{SECRET}={SHOP_SECRET}\n{REDIS_URL}={redis.url}\n{TOKEN}=metrics-token\n")
    server = {"messages_per_minute": A_MINUTE, "requests_per_minute": 10**6}
    (first / "shop.yml").write_text(json.dumps({"handoff": {"webhook": owner.url}, "server": server}))
    shop = stock_mugs(Shop(first))
    give_model(first)
    second = shutil.copytree(first, tmp_path_factory.mktemp("second"), dirs_exist_ok=True)
    variables = {"SALESCLERK_RATE_LIMIT": "1", "PYTHONPATH": str(Path(__file__).parent / "watchful")}
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        servers = list(pool.map(lambda at: stack.enter_context(served(at, **variables)), (first, second)))
        yield SimpleNamespace(shop=shop, servers=servers, urls=[server.url for server in servers])


@pytest.fixture
def chats(pair):
    """One conversation, as each replica is asked about it."""
    token = pair.servers[0].chat().token
    return [server.chat(token) for server in pair.servers]


def figures(server):
    status, text, _ = server.chat("metrics-token").request("GET", "/metrics")
    assert status == 200
    families = text_string_to_metric_families(text.decode())
    return {(it.name, *it.labels.values()): it.value for family in families for it in family.samples}


def test_replicas_that_start_together_train_and_publish_once(pair):
    assert releases.live_id(pair.shop) == 1
    names = [version.name for version in artefacts.versions(pair.shop)]
    assert len(names) == len(set(names)) > 0


def test_a_conversation_goes_on_whichever_replica_answers(chats):
    one, other = chats
    one.say("hello")
    other.say("mugs under 20")
    one.reply = other.reply
    one.tap(other.products[0]["options"][0])
    assert {"attribute": "price", "max": 20} in one.reply["wishes"]
    assert len(other.history()["turns"]) == 3
    assert one.history() == other.history()


@pytest.mark.parametrize("loses_locks", [False, True])
def test_turns_sent_to_both_at_once_are_played_in_turn_and_a_repeat_only_once(pair, chats, redis, loses_locks):
    def add(attempt):
        if loses_locks:
            redis.client().flushall()
        chat = pair.servers[attempt % 2].chat(chats[0].token)
        return chat.send(payload=adding(pair.shop), id=str(attempt // 3))["cart"][0]["quantity"]

    with ThreadPoolExecutor(12) as pool:
        assert sorted(pool.map(add, range(60))) == sorted(3 * list(range(1, 21)))


def test_both_see_an_import_and_a_restore_at_once(pair, chats):
    def prices():
        return [chat.say("show me mugs") and chat.products[0]["price"] for chat in chats]

    saved = back_up(pair.shop)
    stock_mugs(pair.shop, price=9)
    assert prices() == [9, 9]
    restore(saved, pair.shop.folder, replace=True)
    assert prices() == [8, 8]


def test_both_switch_to_a_release_made_in_one_folder(pair, chats):
    with (pair.shop.folder / "data" / "glossary.yml").open("a") as glossary:
        glossary.write("  stoneware: Stoneware is fired very hot.\n")
    sources = Sources.read(pair.shop.folder)
    with releases.model_for(pair.shop, sources) as model:
        releases.make_live(pair.shop, sources, model, "a trainer", releases.live_id(pair.shop))
    for chat in chats:
        assert eventually(lambda chat=chat: "very hot" in str(chat.say("what does stoneware mean?")))


def test_the_rate_limit_is_shared_and_redis_learns_no_names(chats, redis):
    statuses = [chats[n % 2].request("POST", "/api/messages", {})[0] for n in range(A_MINUTE + 2)]
    assert statuses == [400] * A_MINUTE + [429] * 2
    assert all(re.fullmatch(rb"salesclerk:\w{32}", key) for key in redis.client().scan_iter())


def test_a_turn_waits_for_its_lock_in_redis(pair, chats, redis):
    name = pair.shop.redis.name("lock", conversation_for(pair.shop, chats[0].token))
    with ThreadPoolExecutor() as pool:
        with redis.client().lock(name):
            waiting = pool.submit(chats[0].say, "hello")
            assert pair.servers[0].chat().say("hello") and not wait([waiting], 0.3).done
        assert waiting.result()["messages"]
    assert not redis.client().exists(name)


def test_limits_hold_on_each_replica_while_redis_is_away(chats, redis):
    with redis.crashed():
        assert chats[1].say("hello")["messages"]
        assert 429 in (chats[0].request("POST", "/api/messages", {})[0] for _ in range(2 * A_MINUTE + 1))
    eventually(lambda: chats[1].history() and redis.client().keys())


def test_the_shopper_is_told_while_the_database_is_away_and_then_carries_on(pair, chats, postgres):
    tap = {"payload": adding(pair.shop), "id": "again"}
    chats[0].send(payload=adding(pair.shop))
    with postgres.crashed():
        status, answer, _ = chats[0].request("POST", "/api/messages", tap)
        assert status == 503 and "wasn't saved" in answer["error"]
        assert chats[1].request("GET", "/health")[0] == 503
        assert figures(pair.servers[0])["salesclerk_database_up",] == 0
    assert chats[1].send(**tap)["cart"][0]["quantity"] == 2


def test_nothing_is_lost_or_doubled_when_both_stores_crash_under_load(pair, postgres, redis):
    with Crowd(pair.shop, pair.urls) as crowd:
        for store in (postgres, redis, postgres):
            assert crowd.is_served()
            with store.crashed():
                time.sleep(0.2)
        back_up(pair.shop)
        assert crowd.is_served()


def test_a_full_disk_under_postgres_is_admitted_and_recovered_from(pair, chats, postgres):
    tap = {"payload": adding(pair.shop), "id": "again"}
    chats[0].send(payload=adding(pair.shop))
    with Crowd(pair.shop, pair.urls) as crowd:
        assert crowd.is_served()
        with postgres.full():
            assert "wasn't saved" in str(chats[0].request("POST", "/api/messages", tap)[1])
        assert chats[1].send(**tap)["cart"][0]["quantity"] == 2
        assert crowd.is_served()


def test_the_owner_is_told_once(pair, chats, owner):
    chats[1].send(payload=signed(pair.shop, "/ask_person"))
    eventually(lambda: owner.told)
    eventually(lambda: figures(pair.servers[0])["salesclerk_waiting", "person_requests"] == 0)
    assert len(owner.told) == 1


def test_metrics_need_their_token(pair, chats):
    before = figures(pair.servers[0])
    chats[0].say("hello")
    after = figures(pair.servers[0])
    for name in (
        ("salesclerk_turn_seconds_count", "web"),
        ("salesclerk_request_seconds_count", "chat.say", "200"),
    ):
        assert after[name] == before.get(name, 0) + 1
    assert chats[0].request("GET", "/metrics")[0] == 401


def test_logs_hold_no_secret_or_message_and_no_outside_host_is_reached(pair, chats, postgres):
    with postgres.crashed():
        chats[0].request("POST", "/api/messages", {"text": "my private words"})
    chats[1].say("my private words")
    logs = "".join(server.log.read_text() for server in pair.servers)
    assert "A turn failed" in logs
    assert not [it for it in (PASSWORD, SHOP_SECRET, chats[0].token, "private", "mug-") if it in logs]
    assert set(re.findall(r"Reaching ([\w.:]+?)(?=\n|Reaching)", logs)) == {"127.0.0.1"}
