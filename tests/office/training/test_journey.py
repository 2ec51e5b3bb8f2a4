"""A trainer's work from end to end, on one running server. It trains once, so the tests follow on."""

import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from playwright.sync_api import expect
from sqlalchemy import func, select

from benchmarks.serving import SCRIPTS, scratch_shop, served
from bot.demo import load_demo
from bot.store.tables import all_tables
from bot.teaching import releases

TRAINING_MS = 600_000
JOBS = "We are not hiring just now."
OWN_ACTION = """
from rasa_sdk import Action


class Wave(Action):
    def name(self):
        return "action_wave"

    def run(self, dispatcher, tracker, domain):
        dispatcher.utter_message(text="The clerk waves.")
        return []
"""


@pytest.fixture(scope="module")
def demo():
    with scratch_shop() as shop:
        load_demo(shop)
        yield shop


@pytest.fixture(scope="module")
def server(demo):
    with served(demo.folder) as running:
        yield running


def salesclerk(shop, *arguments):
    return subprocess.run([SCRIPTS / "salesclerk", *arguments], cwd=shop.folder, capture_output=True, text=True)


def answer_to(server, text):
    chat = server.chat()
    chat.say(text)
    return chat.text


def soon(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.3)


def row_counts(shop):
    tables = [
        table for table in all_tables().sorted_tables if {"conversation_id", "shopper_id"} & {*table.c.keys()}
    ]
    with shop.database.reading() as connection:
        return [connection.execute(select(func.count()).select_from(table)).scalar() for table in tables]


def click(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_like_messages_are_labelled_together(demo, server, browse):
    page = browse(server, "trainer")
    page.goto("/office/inbox")
    expect(page.get_by_text("Nothing to label")).to_be_visible()
    for text in (
        "is your company hiring people",
        "is your firm hiring workers",
        "is the company hiring graduates",
    ):
        answer_to(server, text)
    answer_to(server, "<b>tell</b> me a joke")
    page.reload()
    jobs = page.locator(".group").first
    expect(jobs.get_by_label("Message")).to_have_count(3)
    jobs.get_by_label("These mean").select_option("+")
    jobs.get_by_label("Name it").fill("ask about hiring")
    jobs.get_by_label("The clerk answers").fill(JOBS)
    click(page, "Add as examples")
    expect(page.locator(".group h2")).to_contain_text(["<b>tell</b> me a joke"])
    click(page, "Dismiss")
    expect(page.get_by_text("Nothing to label")).to_be_visible()
    assert "- is your firm hiring workers" in (demo.folder / "data/nlu/own.yml").read_text()


def test_a_conversation_explains_itself_and_becomes_a_story_and_a_test(demo, server, browse):
    chat = server.chat()
    chat.say("a TV under 900")
    assert "bits" not in str([chat.reply, chat.history()])
    chat.tap(chat.options[0])
    chat.say("thank you")
    page = browse(server, "trainer")
    page.goto("/office/conversations")
    page.get_by_label("The shopper said").fill("900 tv")
    click(page, "Search")
    page.get_by_role("link", name="a TV under 900").click()
    for words in ("inform", "guest", "Up to $900", "should cut the choice"):
        expect(page.locator(".turn dl").first).to_contain_text(words, ignore_case=True)
    conversation = page.url
    page.get_by_label("To", exact=False).last.select_option("1")
    click(page, "Save as a test")
    click(page, "Save")
    expect(page.get_by_text("Saved in the draft")).to_be_visible()

    page.goto(conversation)
    click(page, "Save as a story")
    editor = page.locator("textarea")
    story = (
        editor.input_value().partition("- intent: thank")[0] + "- intent: thank\n      - action: action_wave\n"
    )
    editor.fill(story)
    expect(page.locator(".faults")).to_contain_text(f"line {story.count(chr(10))} domain.yml has no action")
    expect(page.locator(".story .faulty")).to_contain_text("action_wave")
    click(page, "Save")
    expect(page.get_by_text("The draft has mistakes")).to_be_visible()

    (demo.folder / "actions" / "wave.py").write_text(OWN_ACTION)
    page.goto("/office/files/edit?name=domain.yml")
    editor.fill(editor.input_value().replace("\nactions:\n", "\nactions:\n  - action_wave\n"))
    click(page, "Save")
    expect(page.get_by_text("No mistakes found")).to_be_visible()


def test_the_side_chat_has_the_draft_and_leaves_no_trace(demo, server, browse):
    page = browse(server, "trainer")
    page.goto("/office/responses?words=demo+shop+hello")
    page.get_by_role("link", name="utter_welcome_demo").click()
    page.locator("[name=new-thrifty]").fill("Hello, bargain hunter!")
    click(page, "Save")
    before = row_counts(demo)
    page.goto("/office/try")
    click(page, "Load the draft")
    page.get_by_label("Shop as").select_option("thrifty", timeout=TRAINING_MS)
    click(page, "Start a new chat")
    expect(page.get_by_text("Hello, bargain hunter!")).to_be_visible()
    click(page, "TVs")
    for text, heard in (
        ("is your company hiring", JOBS),
        ("show me what you have", "Add to cart"),
        ("add the first one", "add_to_cart"),
        ("tell me a joke", "out_of_scope"),
        ("I want to talk to a person", "ask_person"),
    ):
        page.get_by_label("Your message").fill(text)
        click(page, "Send")
        expect(page.locator(".turn").last).to_contain_text(text)
        expect(page.locator(".turn").last).to_contain_text(heard)
    assert row_counts(demo) == before
    assert JOBS not in answer_to(server, "is your company hiring")


def test_publishing_switches_the_model_under_a_conversation_and_one_click_goes_back(server, browse):
    chat, done = server.chat(), Event()
    wishes = chat.say("a TV under 900")["wishes"]
    chat.tap(chat.options[0])

    def keep_talking():
        other = server.chat()
        other.say("a TV under 900")
        while not done.wait(0.1):
            assert (other.say("what is in my cart?")["wishes"], "empty" in other.text) == (wishes, True)

    page = browse(server, "trainer")
    page.goto("/office/publish")
    with ThreadPoolExecutor() as threads:
        talking = threads.submit(keep_talking)
        try:
            click(page, "Publish")
            expect(page.get_by_text("Shoppers are talking to release 2")).to_be_visible(timeout=TRAINING_MS)
            assert chat.say("is your company hiring")["wishes"][:2] == wishes
            assert JOBS in chat.text
            fresh = server.chat()
            fresh.say("a TV under 900")
            fresh.tap(fresh.options[0])
            assert fresh.say("thank you")["messages"][0]["text"] == "The clerk waves."
            click(page, "Roll back to 1")
            expect(page.get_by_text("Shoppers are talking to release 1")).to_be_visible(timeout=TRAINING_MS)
        finally:
            done.set()
    talking.result()
    assert chat.say("is your company hiring")["wishes"][:2] == wishes
    assert JOBS not in chat.text


def test_a_failed_test_changes_nothing_even_after_a_restart_and_the_command_reaches_servers(demo, server):
    glossary, failing = demo.folder / "data/glossary.yml", demo.folder / "tests/test_failing.yml"
    glossary.write_text(glossary.read_text().replace("An SSD is storage", "An SSD is drafted storage"))
    failing.write_text(
        "stories:\n  - story: rude\n    steps: [{user: hello, intent: greet}, {action: utter_bot}]\n"
    )
    (demo.folder / "tests/failing.yml").write_text(
        "conversations:\n  - conversation: dear\n    turns:\n      - say: hello\n      - {tap: tvs, cart: 3}\n"
    )
    failed = salesclerk(demo, "publish")
    assert failed.returncode == 1
    assert 'tests/test_failing.yml:2: "rude" has utter_bot after the intent greet' in failed.stderr
    assert 'tests/failing.yml:5: In "dear", expected cart 3, but got 0.' in failed.stderr

    with served(demo.folder) as replica:
        assert releases.live_id(demo) == 1
        assert not any("drafted" in answer_to(each, "what is an SSD?") for each in (server, replica))
        for path in demo.folder.glob("tests/*failing.yml"):
            path.unlink()
        assert salesclerk(demo, "publish").stdout == "Release 3 is live.\n"
        soon(lambda: all("drafted" in answer_to(each, "what is an SSD?") for each in (server, replica)))
    assert salesclerk(demo, "rollback").stdout == "Release 1 is live.\n"
    soon(lambda: "drafted" not in answer_to(server, "what is an SSD?"))
    assert "no earlier release" in salesclerk(demo, "rollback").stderr
