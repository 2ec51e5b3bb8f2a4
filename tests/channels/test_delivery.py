"""Who may call, and what becomes of messages when something fails."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.channels.queues import Queue
from bot.conversations.transcripts import transcript
from bot.store.tables import all_tables
from bot.store.tables.channels import inbox
from tests.channels.stand_ins import eventually, post

ADD = "add the Norva NX100 to my cart"


def said(shopper):
    return [turn.said for turn in transcript(shopper.town.shop.database, shopper.conversation, 100)]


def test_a_caller_without_the_secret_is_refused(shopper):
    platform, url, event = shopper.platform, shopper.town.server.url, shopper.typed("hello")
    body, _ = platform.signed(event, platform.secret)
    assert platform.deliver(url, event, secret="another")[0] == 403
    for method in ("POST", "GET"):
        assert post(url, f"/webhooks/{platform.name}/webhook", body, {}, method)[0] == 403
    assert not shopper.look().texts


def test_slack_refuses_an_old_request_and_answers_its_challenge(town):
    slack, challenge = town.platforms["slack"], {"type": "url_verification", "challenge": "abc"}
    assert slack.deliver(town.server.url, challenge) == (200, "abc")
    assert (
        post(town.server.url, "/webhooks/slack/webhook", *slack.signed(challenge, slack.secret, 600))[0] == 403
    )


def test_messengers_challenge_needs_the_verify_token(town):
    path = "/webhooks/facebook/webhook?hub.mode=subscribe&hub.challenge=42&hub.verify_token="
    assert post(town.server.url, path + "our-word", None, {}, "GET") == (200, "42")
    assert post(town.server.url, path + "other", None, {}, "GET")[0] == 403


def test_a_signed_body_of_the_wrong_shape_is_a_bad_request(town):
    for name, event in (("facebook", {"entry": [1]}), ("telegram", [1]), ("twilio", {"Body": "hello"})):
        assert town.platforms[name].deliver(town.server.url, event)[0] == 400


def test_half_an_emoji_and_a_very_long_message_are_answered(town):
    shopper = town.shopper("telegram")
    assert "welcome" in shopper.say("hello \ud83d").text
    assert "more than I can read" in shopper.say("tv " * 1300).text


def test_a_redelivery_adds_nothing(shopper):
    event = shopper.typed(ADD)
    with ThreadPoolExecutor() as pool:
        list(pool.map(shopper.deliver, [event] * 4))
    assert shopper.look().text.count("added") == 1
    assert said(shopper) == [ADD]


@pytest.mark.parametrize(("app", "seconds"), [("telegram", 2), ("slack", 2), ("facebook", 1), ("sms", 1)])
def test_a_rate_limit_is_waited_out(town, app, seconds):
    shopper = town.shopper(app)
    platform, before = shopper.platform, len(shopper.platform.calls)
    platform.troubles.append(platform.SLOW_DOWN)
    assert shopper.say("hello").text.count("welcome") == 1
    (refused_at, _, refused), (sent_at, _, sent) = platform.calls[before : before + 2]
    assert sent == refused
    assert sent_at - refused_at >= seconds


def test_an_outage_holds_up_no_other_platform_and_keeps_the_order(town):
    waiting, other = town.shopper("telegram"), town.shopper("slack")
    waiting.platform.down = True
    try:
        waiting.deliver(*map(waiting.typed, ("hello", ADD, "goodbye")))
        assert "welcome" in other.say("hello").text
        assert not waiting.platform.screens[waiting.user]
    finally:
        waiting.platform.down = False
    text = waiting.look().text
    assert text.index("welcome") < text.index("added") < text.index("Goodbye")
    assert "telegram-token" not in town.server.log.read_text()


def test_a_refused_reply_does_not_close_the_chat(town):
    shopper = town.shopper("sms")
    shopper.platform.troubles.append(shopper.platform.REFUSAL)
    assert not shopper.say("hello").texts
    assert "cart is empty" in shopper.say("show my cart").text


def test_a_kill_loses_and_repeats_nothing_and_polling_takes_over(own_town):
    town = own_town.start()
    shopper, poller = town.shopper("slack"), town.shopper("telegram")
    shopper.browse()
    old_button = shopper.tapped("Details")
    shopper.platform.down = True
    texts = [ADD, *(f"under ${1000 + n}" for n in range(10))]
    events = list(map(shopper.typed, texts))
    shopper.deliver(*events)
    town.server.process.kill()
    town.server.process.wait()

    shopper.platform.down = False
    del town.credentials["telegram"]["webhook_url"]
    town.write_credentials()
    poller.platform.updates += [poller.typed("hello"), poller.typed(ADD)]
    town.start()
    assert shopper.deliver(*events).look().text.count("added") == 1
    assert said(shopper)[-len(texts) :] == texts and said(shopper).count(ADD) == 1
    assert "Screen size" in shopper.deliver(old_button).look().text
    eventually(lambda: not poller.platform.updates)
    assert "added" in poller.look().text
    assert said(poller) == ["hello", ADD]


def test_two_servers_share_the_work(own_town):
    town = own_town
    urls = [town.start().server.url, town.start().server.url]
    texts = [f"a tv under ${800 + n}" for n in range(6)]
    shoppers = [town.shopper(app) for app in ("sms", "telegram", "slack", "facebook")]
    for text in texts:
        for shopper in shoppers:
            event = shopper.typed(text)
            assert [shopper.platform.deliver(url, event)[0] for url in urls] == [200, 200]
        urls.reverse()
    for shopper in shoppers:
        assert re.findall(r"up to \$80(\d)", shopper.look().text) == list("012345")
        assert said(shopper) == texts


def test_a_flood_waits_and_is_not_lost(own_town):
    (own_town.shop.folder / "shop.yml").write_text("server: {messages_per_minute: 2}")
    town = own_town.start(SALESCLERK_RATE_LIMIT="1")
    flooder = town.shopper("slack")
    flooder.deliver(*(flooder.typed("hello") for _ in range(4)))
    assert "welcome" in town.shopper("slack").say("hello").text
    eventually(lambda: len(said(flooder)) == 2)
    assert len(town.rows("channel_inbox", address=flooder.conversation)) == 2


def test_a_card_or_a_password_is_never_stored(town):
    def stored():
        return str([town.rows(name) for name in all_tables().tables if name != "dialogue_models"])

    shopper, web = town.shopper("sms"), town.server.chat()
    web.say("I want to talk to a person")
    web.say("my card is 4111 1111 1111 1111")
    web.say("let me log in")
    assert "form" in web.reply["messages"][-1]
    web.say("zxqvbnmwq")
    with town.shop.database.writing() as connection:
        # A lane that is held keeps its later messages in the queue.
        (queue := Queue(town.shop.database, inbox, "twilio")).add(connection, shopper.conversation, {})
        held = queue.claim(connection, shopper.conversation)
    queued = shopper.deliver(shopper.typed("my password is Tr0ub4dor&3")) and stored()
    with town.shop.database.writing() as connection:
        queue.finish(connection, held)
    shopper.look()
    assert said(shopper) == ["my password is [password hidden]"]
    assert not re.search("4111 1111|zxqvbnmwq|Tr0ub4dor", queued + stored() + town.server.log.read_text(), re.I)


def test_the_office_shows_a_refused_reply_and_a_request_that_was_not_passed_on(own_town, log_in):
    (own_town.shop.folder / "shop.yml").write_text("currency: USD\nhandoff: {email: owner@shop.example}")
    shopper, owner = own_town.start().shopper("facebook"), log_in(own_town.server)
    shopper.say("I want to talk to a person")
    eventually(lambda: "Not passed on" in owner.get("/office/requests").text)
    shopper.platform.troubles.append(shopper.platform.REFUSAL)
    owner.post("/office/requests/1", text="Hello")
    assert "Hello" in shopper.look().text and "did not reach" not in owner.get("/office/requests/1").text
    shopper.platform.troubles.append(shopper.platform.REFUSAL)
    owner.post("/office/requests/1", text="Still there?")
    shopper.look()
    page = owner.get("/office/requests/1").text
    assert "did not reach the shopper" in page and "set mail.host" in page
    assert "did not reach" not in owner.post("/office/requests/1", text="And now?").text
