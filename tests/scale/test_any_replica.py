"""The office and Socket.IO behind a balancer that sends each request to the other of two copied folders."""

import html
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from benchmarks.serving import WebChat, give_model, served
from bot.channels.push import push
from bot.scaffold import create_shop
from bot.shop import REDIS_URL, Shop
from bot.teaching import releases
from tests.channels import test_sockets as sockets
from tests.channels.conftest import PRODUCTS
from tests.channels.stand_ins import eventually
from tests.scale.balancer import balancing

GLOSSARY = "data/glossary.yml"
SETTINGS = """name: First
currency: USD
server: {allowed_origins: ["*"]}
checkout: {link: "https://shop.example.com/cart/{items}?ref={ref}", item: "{id}:{quantity}"}
"""
webchat_script = sockets.webchat_script


@pytest.fixture(scope="module")
def front(tmp_path_factory, postgres, redis):
    first = postgres.adopt(create_shop(tmp_path_factory.mktemp("first")))
    with (first / ".env").open("a") as variables:
        variables.write(f"{REDIS_URL}={redis.url}\n")
    (first / "shop.yml").write_text(SETTINGS)
    (first / "credentials.yml").write_text("socketio:\n")
    shop = Shop(first)
    assert releases.live_id(shop) is None
    give_model(first)
    folders = [first, shutil.copytree(first, tmp_path_factory.mktemp("second"), dirs_exist_ok=True)]
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        servers = list(pool.map(lambda folder: stack.enter_context(served(folder)), folders))
        url = stack.enter_context(balancing([server.url for server in servers]))
        yield SimpleNamespace(url=url, folder=first, folders=folders, shop=shop, servers=servers)
        logs = "".join(server.log.read_text() for server in servers)
        assert "Traceback" not in logs, logs


@pytest.fixture(scope="module")
def owner(front, log_in):
    return log_in(front)


def shown(owner, path, words):
    """Waits for the words, and then needs them from each replica."""
    eventually(lambda: words in owner.get(path).text)
    pages = [owner.get(path).text for _ in range(2)]
    assert all(words in page for page in pages)
    return pages[-1]


def hidden(page, name):
    return html.unescape(re.search(rf'name="{name}" value="([^"]*)"', page)[1])


def test_an_upload_is_checked_and_imported(front, owner):
    parts = {'"csrf"': owner.csrf, '"kind"': "products", '"file"; filename="goods.csv"': PRODUCTS}
    body = "".join(
        f"--_cut_\r\nContent-Disposition: form-data; name={name}\r\n\r\n{value}\r\n"
        for name, value in parts.items()
    )
    kind = {"Content-Type": "multipart/form-data; boundary=_cut_"}
    taken = owner.send("POST", "/office/upload", f"{body}--_cut_--\r\n", kind, follow=False)
    assert taken.status == 303, taken.text
    path = taken.headers["Location"]
    shown(owner, path, "Nothing has changed yet")
    [holder] = [it for it in front.servers if list(it.folder.rglob("goods.csv"))]
    other = type(owner)(next(it for it in front.servers if it is not holder))
    other.cookies, other.csrf = owner.cookies, owner.csrf
    other.post(f"{path}/import")
    shown(owner, path, "Imported.")
    assert len(front.shop.catalogue().products) == 63


def test_settings_reach_both_and_a_hand_edit_is_not_overwritten(front, owner):
    def save(opened, name):
        text = SETTINGS.replace("First", name)
        return owner.post("/office/settings/file", text=text, revision=hidden(opened, "revision")).text

    assert "Saved." in save(owner.get("/office/settings/file").text, "Second")
    eventually(lambda: all(Shop(folder).settings.name == "Second" for folder in front.folders))
    opened = owner.get("/office/settings/file").text
    (front.folders[1] / "shop.yml").write_text(SETTINGS.replace("First", "By hand"))
    eventually(lambda: front.shop.settings.name == "By hand")
    assert all("Someone else changed" in save(opened, "Third") for _ in range(2))


def test_a_slip_in_one_folder_stops_no_shopper(front):
    good = (file := front.folder / "shop.yml").read_text()
    file.write_text("name: [")
    assert all(WebChat(front.url).say("hello")["messages"] for _ in range(2))
    assert front.servers[0].chat().say("hello")["messages"]
    assert front.servers[0].log.read_text().count("last good version") <= 2
    file.write_text(good)


def test_a_draft_is_edited_tried_and_published(front, owner):
    opened = (front.folder / GLOSSARY).read_text()
    owner.post("/office/files/save", name=GLOSSARY, opened=opened, text=f"{opened}  zed: Zed is a letter.\n")
    owner.post("/office/try/load")
    shown(owner, "/office/try", "Start a new chat")
    owner.post("/office/try/begin")
    for question in ("hello", "what does zed mean?"):
        owner.send("POST", "/office/try/say", f"csrf={owner.csrf}&text={question}", follow=False)
    shown(owner, "/office/try", "Zed is a letter")
    assert "Zed is" not in str(WebChat(front.url).say("what does zed mean?"))

    for folder in front.folders:
        (folder / "tests" / "conversations.yml").unlink(missing_ok=True)
    owner.post("/office/publish", seen=hidden(shown(owner, "/office/publish", "tests/conversations"), "seen"))
    assert all("notice working" in owner.get("/office/publish").text for _ in range(2))
    eventually(lambda: "notice working" not in owner.get("/office/publish").text)
    for server in front.servers:
        eventually(lambda server=server: "Zed is" in str(server.chat().say("what does zed mean?")))


def test_a_displaced_edit_is_shown_until_it_is_seen(front, owner):
    glossary = front.folder / GLOSSARY
    glossary.write_text(glossary.read_text().replace("  zed: Zed is a letter.\n", ""))
    page = shown(owner, "/office/files", "-  zed: Zed is a letter.")
    assert "replaced other" not in owner.post(re.search(r"/office/displaced/\d+", page)[0]).text


def test_long_polling_carries_a_conversation_and_resumes_after_a_redis_restart(front, redis):
    with closing(sockets.Client(front.url)) as client:
        assert client.say("add the Okra Three to my cart").hears("added")
        push(front.shop, f"socketio:{client.session.partition('.')[0]}", sockets.NOTE)
        assert client.hears("Hello from Sam")
    with redis.crashed():
        pass
    eventually(lambda: len(redis.client().pubsub_channels()) == 3)
    with closing(sockets.Client(front.url, client.session)) as again:
        assert again.say("show my cart").hears("Okra Three")


def test_the_real_rasa_webchat(front, webchat_script):
    sockets.shop_in_webchat(front.url, webchat_script)
