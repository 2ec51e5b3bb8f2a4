import pytest

from bot.scaffold import TEMPLATE
from bot.teaching.checks import faults_in
from bot.teaching.sources import Sources

DEFAULTS = Sources.read(TEMPLATE)
STORY = "stories:\n  - story: mine\n    steps:\n      - intent: thank\n"
SCRIPT = "conversations:\n  - conversation: mine\n    turns:\n      - say: hi\n"


def test_the_defaults_have_no_faults():
    assert faults_in(DEFAULTS) == []


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("data/stories/x.yml", STORY + "\t- action: utter_bot\n", 5, "not valid YAML"),
        ("data/stories/x.yml", STORY + "      - action: utter_godbye\n", 5, "Did you mean utter_goodbye?"),
        ("data/stories/x.yml", STORY + "      - acton: utter_bot\n", 5, "`acton`: this key is not known"),
        ("data/stories/x.yml", STORY + "        action: utter_bot\n", 4, "a dash of its own"),
        ("data/stories/x.yml", STORY + "      - action: utter_bot\n", 5, "small_talk.yml, line"),
        ("data/stories/x.yml", STORY.replace("thank", "thnak"), 4, "not listed in domain.yml"),
        ("data/stories/x.yml", STORY + "stories: []\n", 5, "already on line 1"),
        ("data/stories/x.yml", STORY.replace("stories", "storys"), 1, "`storys`: this key is not known"),
        ("data/stories/x.yml", "- a list\n", 1, "must start with a key"),
        ("data/stories/x.yml", "stories: &a [*a]\n", 1, "nested 40 deep"),
        ("data/nlu/x.yml", "nlu:\n  - intent: greet\n    examples: |\n      - yo!\n      ahoy\n", 5, "a dash"),
        ("data/nlu/x.yml", "responses:\n  utter_x:\n    - text: it is ${HOME}\n", 3, "Put quotes"),
        ("data/nlu/x.yml", "responses:\n  utter_x:\n    - text: {shop}\n", 3, "must be text"),
        ("data/glossary.yml", "terms:\n  SSD: Storage.\n  RAM:\n", 3, "`RAM`: this needs a value"),
        ("data/needs.yml", "needs: {}\n\nhihg: {}\n", 3, "`hihg`"),
        ("tests/x.yml", SCRIPT + "      - intent: greet\n", 5, "exactly one of say, tap and send"),
        ("tests/x.yml", SCRIPT + "    persona: stingy\n", 5, "no persona stingy"),
    ],
)
def test_a_mistake_is_found_on_its_line(name, text, line, words):
    faults = [fault for fault in faults_in(DEFAULTS.with_text(name, text)) if words in fault.message]
    assert [(fault.file, fault.line) for fault in faults] == [(name, line)]


def test_a_missing_response_is_only_a_warning_but_a_missing_slot_is_an_error():
    domain = DEFAULTS.text("domain.yml").replace("  utter_question:", "  utter_renamed:")
    [fault] = faults_in(DEFAULTS.with_text("domain.yml", domain))
    assert "default wording for utter_question." in fault.message and fault.kind == "warning"
    domain = DEFAULTS.text("domain.yml").replace("  status:", "  renamed:")
    [fault] = faults_in(DEFAULTS.with_text("domain.yml", domain))
    assert "needs status." in fault.message and fault.kind == "error"


def test_a_longer_story_may_differ_from_a_shorter_one():
    story = STORY.replace("thank", "ask_bot") + "      - action: utter_bot\n      - action: action_resume\n"
    story += "      - intent: thank\n      - action: utter_goodbye\n"
    assert faults_in(DEFAULTS.with_text("data/stories/x.yml", story)) == []


def test_files_saved_on_windows_read_alike_or_name_the_cause():
    def saved_as(encoding):
        texts = {name: DEFAULTS.text(name).replace("\n", "\r\n") for name in DEFAULTS.files}
        files = {name: text.encode("utf-8-sig") for name, text in texts.items()}
        return Sources(files | {"data/glossary.yml": "terms:\r\n  café: Coffee.\r\n".encode(encoding)})

    assert faults_in(saved_as("utf-8-sig")) == []
    assert str(*faults_in(saved_as("cp1252"))).startswith("data/glossary.yml:2: This is not UTF-8")
