import pytest

from actions.kit.wording import Wording
from bot.selling.handoff import recent_requests


@pytest.mark.parametrize(
    "aside",
    ["do you deliver?", "can I return it?", "where is my order?", "show my cart", "are you a bot?", "thanks"],
)
def test_an_aside_leaves_the_question_open(chat, aside):
    chat.say("I need a TV")
    question, wishes = chat.reply["messages"][-1], chat.reply["wishes"]
    chat.say(aside)
    assert len(chat.reply["messages"]) == 2
    assert (chat.reply["messages"][-1], chat.reply["wishes"]) == (question, wishes)


def test_terms_come_from_the_settings_or_are_admitted_to_be_unknown(chat, configure):
    configure("policies: {shipping: Free over $50.}")
    chat.say("how much is delivery?")
    assert chat.text == "Free over $50."
    chat.say("what's your returns policy?")
    assert "don't have" in chat.text


def test_a_person_gets_the_wishes_the_transcript_and_the_contact(chat, tv_shop):
    chat.say("I need a TV, not a Quill")
    question = chat.reply["messages"][-1]
    chat.say("can I talk to a human")
    chat.say("it's shopper@example.org")
    assert chat.reply["messages"][-1] == question
    (request,) = recent_requests(tv_shop, 5)
    assert request["contact"] == "shopper@example.org"
    assert "Not Quill" in request["wishes"]
    assert {"from": "shopper", "text": "I need a TV, not a Quill"} in request["transcript"]


def test_a_person_is_offered_after_repeated_misunderstanding(chat):
    chat.say("what's the capital of Peru")
    assert "person" not in {option.get("control") for option in chat.options}
    chat.say("zxqv blorp")
    assert "person" in {option.get("control") for option in chat.options}


@pytest.mark.parametrize("strange", ["", "   ", "a" * 5000, "\x00\ud800", "🙂🙂", "{persona} {0}", "/restart"])
def test_strange_messages_leave_the_cart_alone(browsing, strange):
    browsing.tap("add")
    before = browsing.reply
    browsing.say(strange)
    assert browsing.text
    assert browsing.reply["cart"] == before["cart"]
    assert strange == "/restart" or browsing.reply["wishes"] == before["wishes"]


@pytest.mark.parametrize(
    ("typed", "secret", "told"),
    [
        ("here's my card 4242 4242 4242 4242", "4242 4242", "looked like a payment card"),
        ("my password is bluefish77", "bluefish77", "looked like a password"),
    ],
)
def test_a_secret_is_kept_nowhere_and_the_shopper_is_told(browsing, tv_shop, typed, secret, told):
    wishes = browsing.reply["wishes"]
    browsing.say(typed)
    assert browsing.text.count(told) == 1
    assert browsing.reply["wishes"] == wishes
    stored = b"".join(path.read_bytes() for path in tv_shop.folder.glob("shop.db*"))
    assert b"hidden]" in stored
    assert secret.encode() not in stored


def test_a_domain_that_lacks_a_response_gets_the_default_wording():
    assert (
        Wording({}, {}, None)("utter_later", words="a mount")
        == "One thing at a time, so ask me for a mount next."
    )
