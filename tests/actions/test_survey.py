import pytest

from bot.history.survey import import_survey
from bot.personas.profiles import profile_of, record_survey
from bot.personas.verdict import persona_of
from bot.shoppers.sessions import sign_in


def consult_as(chat, persona):
    chat.say(f"switch to the {persona} style")
    chat.say("I need a TV")
    question = chat.reply["messages"][-1]
    chat.tap("show")
    return question, chat.products


def test_the_survey_places_a_guest_and_survives_an_aside(chat, tv_shop):
    chat.greet()
    chat.tap("Find my style")
    chat.tap("It was a bargain")
    chat.say("do you deliver?")
    for answer in ("I sort by price", "Nothing at all", "Paying full price"):
        chat.say(answer)
    chat.say("I'm 34")
    chat.tap("Back to shopping")
    assert persona_of(tv_shop, chat.conversation_id).persona == "thrifty"
    assert "Looks for the best price" in chat.text
    assert any("wish" in option for option in chat.options)


def test_personas_differ_in_questions_and_ranking_but_never_in_price(talk, tv_shop):
    thrifty_question, cheap = consult_as(talk(tv_shop), "thrifty")
    prestige_question, dear = consult_as(talk(tv_shop), "prestige")
    assert thrifty_question["options"][0]["wish"]["attribute"] == "price"
    assert prestige_question["options"][0]["wish"]["attribute"] == "brand"
    assert max(card["price"] for card in cheap) < min(card["price"] for card in dear)
    assert all(card["price"] == tv_shop.catalogue().product(card["id"]).price for card in (*cheap, *dear))


def test_the_meticulous_shopper_gets_a_comparison(chat):
    consult_as(chat, "meticulous")
    assert any("table" in message for message in chat.reply["messages"])


def test_what_a_guest_asks_for_moves_their_persona_and_they_can_ask_why(chat):
    chat.say("what's the cheapest TV?")
    chat.say("any deals?")
    chat.say("why did I get this persona?")
    assert "Looks for the best price" in chat.text
    assert "low prices" in chat.text


def test_once_the_survey_is_full_a_member_is_placed_from_their_profile(chat, tv_shop, configure):
    configure("members: {survey_until: 0}")
    sign_in(tv_shop, chat.conversation_id, "customer:c1", "shop")
    chat.greet()
    assert "Find my style" not in [option["title"] for option in chat.options]
    chat.tap("A little about me")
    chat.say("71")
    chat.say("stop")
    assert persona_of(tv_shop, "customer:c1").source == "profile"
    assert any("wish" in option for option in chat.options)
    chat.greet()
    assert "A little about me" not in [option["title"] for option in chat.options]


@pytest.mark.parametrize(
    ("typed", "goes_on"), [("I'd rather not say", True), ("cancel", False), ("quit the survey", False)]
)
def test_a_shopper_can_pass_a_question_or_leave_the_survey(chat, typed, goes_on):
    chat.say("take the survey")
    chat.say(typed)
    assert (" of 4" in chat.text) == goes_on


def test_a_choice_of_persona_can_be_taken_back(chat, tv_shop):
    chat.say("switch to the prestige style")
    chat.say("choose another persona")
    chat.tap("You decide")
    assert persona_of(tv_shop, chat.conversation_id).persona == "guest"


@pytest.mark.parametrize(
    ("typed", "persona"),
    [
        ("change my style, I'm not thrifty", "guest"),
        ("don't treat me as a thrifty shopper, change my style", "guest"),
        ("I'm not thrifty, switch to the prestige style", "prestige"),
    ],
)
def test_a_persona_that_is_denied_is_not_chosen(chat, tv_shop, typed, persona):
    chat.say(typed)
    assert persona_of(tv_shop, chat.conversation_id).persona == persona


def test_an_answer_can_be_given_by_its_place(chat, tv_shop):
    for typed in ("I need a TV", "show me", "take the survey", "the third one", "3", "third", "the third"):
        chat.say(typed)
    assert persona_of(tv_shop, chat.conversation_id).persona == "thrifty"


def test_an_imported_profile_is_the_members_to_see_correct_and_drop(chat, tv_shop, tmp_path):
    (answers := tmp_path / "answers.csv").write_text(
        "customer_id,persona,age,sex,career\nc1,loyal,71,male,chef"
    )
    import_survey(tv_shop, answers)
    sign_in(tv_shop, chat.conversation_id, "customer:c1", "shop")
    chat.say("I'm retired")
    chat.say("forget my age")
    assert "out of your profile: Age" in chat.text
    assert profile_of(tv_shop, "customer:c1") == {"sex": "male", "career": "Retired"}


def test_an_import_leaves_an_answer_given_in_the_chat(tv_shop, tmp_path):
    record_survey(tv_shop, "customer:c1", [2])
    (answers := tmp_path / "answers.csv").write_text("customer_id,persona\nc1,loyal")
    assert import_survey(tv_shop, answers).added == 0
    assert persona_of(tv_shop, "customer:c1").persona == "thrifty"
