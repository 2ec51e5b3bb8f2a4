"""Socket.IO, with the library's own client and with the real rasa-webchat in Chromium."""

import hashlib
import re
import subprocess
import tarfile
from contextlib import ExitStack, closing
from pathlib import Path

import jwt
import pytest
import socketio
from playwright.sync_api import expect, sync_playwright

from bot.channels.push import push
from tests.channels.stand_ins import StandIn, eventually, post
from tests.services import program

WEBCHAT = "rasa-webchat@1.0.1"
WEBCHAT_SHA512 = (
    "2ddd73549bd301a4ebb3a039a7cb7bd1a80d36b2984725e5bea5d94600680ef2"
    "8a5176c0d238492840a2e5b74f1a5691ea3b26a96b55ca51d2f98a88aa8d31f3"
)
CACHE = Path(__file__).parents[2] / ".rasa"
NOTE = {"text": "Hello from Sam", "options": [], "products": []}


class Client:
    def __init__(self, url, session=None, **options):
        self.heard, confirmed = [], []
        self.socket = socketio.Client(reconnection=False, handle_sigint=False)
        self.socket.on("bot_uttered", self.heard.append)
        self.socket.on("session_confirm", confirmed.append)
        self.socket.connect(url, transports="polling", wait_timeout=30, **options)
        self.socket.emit("session_request", {"session_id": session})
        [self.session] = eventually(lambda: confirmed)

    def hears(self, words):
        return eventually(lambda: words in str(self.heard))

    def say(self, message, session=None):
        self.socket.call("user_uttered", {"message": message, "session_id": session or self.session})
        return self

    def close(self):
        # A polite end would wait for the open poll to time out.
        self.socket.eio.disconnect(abort=True)


@pytest.fixture
def connect():
    with ExitStack() as clients:
        yield lambda town, *args, **more: clients.enter_context(closing(Client(town.server.url, *args, **more)))


@pytest.fixture(scope="module")
def webchat_script():
    archive = CACHE / f"{WEBCHAT.replace('@', '-')}.tgz"
    if not archive.exists():
        CACHE.mkdir(exist_ok=True)
        subprocess.run([program("npm"), "pack", "--silent", "--ignore-scripts", WEBCHAT], cwd=CACHE, check=True)
    assert hashlib.sha512(archive.read_bytes()).hexdigest() == WEBCHAT_SHA512
    with tarfile.open(archive) as package:
        return package.extractfile("package/lib/index.js").read().decode()


def test_a_reconnecting_client_carries_on_and_gets_what_was_pushed(town, connect):
    first = connect(town)
    assert first.say("add the Norva NX100 to my cart").hears("added")
    # Engine.IO's close packet, sent by hand so as to know when the server has had it.
    post(town.server.url, f"/socket.io/?EIO=4&transport=polling&sid={first.socket.eio.sid}", "1", {})
    push(town.shop, f"socketio:{first.session.partition('.')[0]}", NOTE)
    again = connect(town, first.session)
    assert again.session == first.session
    assert again.hears("Hello from Sam")
    assert again.say("show my cart").hears("Norva NX100")


def test_no_client_chooses_its_identity(town, connect):
    owner = connect(town)
    owner.say("add the Norva NX100 to my cart")
    for claimed in (owner.session.partition(".")[0], town.server.chat().token, ["x"]):
        other = connect(town, claimed)
        assert other.session != claimed
        assert other.say("show my cart", claimed).hears("cart is empty")


def test_jwt_origins_and_a_clean_stop(own_town, connect):
    key = "a-made-up-key-of-thirty-two-bytes"
    own_town.credentials["socketio"] = {"jwt_key": key}
    own_town.write_credentials()
    (own_town.shop.folder / "shop.yml").write_text("url: https://shop.example.com")
    town = own_town.start()
    with pytest.raises(socketio.exceptions.ConnectionError):
        connect(town)
    assert connect(town, auth={"token": jwt.encode({}, key)}).say("/get_started").hears("welcome")
    for origin, status in (("https://shop.example.com", 200), ("https://other.example.com", 400)):
        assert (
            post(town.server.url, "/socket.io/?EIO=4&transport=polling", None, {"Origin": origin}, "GET")[0]
            == status
        )
    town.server.process.terminate()
    assert town.server.process.wait(60) == 0
    assert not re.search("Traceback|destroyed", town.server.log.read_text())


class Site(StandIn):
    """Another origin, for the widget to be embedded in."""

    def serve(self, *_):
        return 200, "", {"Content-Type": "text/html"}


def test_the_real_rasa_webchat(town, webchat_script):
    assert "bot_uttered" in str(shop_in_webchat(town.server.url, webchat_script))
    assert "Traceback" not in town.server.log.read_text()


def shop_in_webchat(url, webchat_script):
    """Returns what came by WebSocket."""

    def open_chat():
        page.goto(site.url)
        page.add_script_tag(content=webchat_script)
        page.evaluate(
            "socketUrl => WebChat.default({socketUrl, initPayload: '/greet', customMessageDelay: () => 0})",
            url,
        )

    def say(text):
        page.locator(".rw-new-message").fill(text)
        page.keyboard.press("Enter")

    def shown(selector, text):
        found = page.locator(selector, has_text=text).last
        expect(found).to_be_visible(timeout=30_000)
        return found

    with closing(Site()) as site, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program("chromium")).new_page()
        page.route("https://*/**", lambda route: route.abort())
        frames = []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
        open_chat()
        page.locator(".rw-launcher").click()
        shown(".rw-reply", "TVs").click()
        shown(".rw-reply", "Back")
        say("under $800")
        shown(".rw-response", "Got it")
        say("show me now")
        shown(".rw-carousel-card", "Norva *Two* <!channel>").get_by_text("Add to cart").click()
        added = shown(".rw-response", "I've added Norva *Two* <!channel> [a](b) @everyone")
        assert added.locator("em, a").count() == 0

        open_chat()
        shown(".rw-response", "I've added")
        say("check out")
        assert "/cart/tv-2:1?" in shown("a.rw-reply", "Go to checkout").get_attribute("href")
    return frames
