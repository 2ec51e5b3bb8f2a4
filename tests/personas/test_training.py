import json
import subprocess

import pytest

from benchmarks.serving import SCRIPTS
from bot.errors import ShopError
from bot.history.survey import import_survey
from bot.personas.profiles import save_profile
from bot.personas.reading import read_profile
from bot.personas.suggesting import suggest_persona
from bot.personas.training import train
from bot.personas.verdict import persona_of

YOUNG, OLD = {"age": 22, "interests": ["sport"]}, {"age": 71, "career": "retired"}


def survey(shop, each):
    """Made up, and the opposite of the stated priors."""
    path = shop.folder / "survey.csv"
    rows = "loyal,23,falconer,sport;chess\nplayful,68,retired,gardening\n" * each
    path.write_text(f"persona,age,career,interests\n{rows}")
    import_survey(shop, path)


def personas(shop):
    train(shop)
    return [suggest_persona(shop, profile)["persona"] for profile in (YOUNG, OLD)]


def test_under_thirty_answers_the_stated_priors_apply(shop):
    survey(shop, each=14)
    assert personas(shop) == ["playful", "passive"]


def test_thirty_answers_take_over_in_the_command_and_the_chat(shop):
    save_profile(shop, "web:a", YOUNG)
    assert persona_of(shop, "web:a").persona == "playful"
    survey(shop, each=15)
    assert personas(shop) == ["loyal", "playful"]
    assert persona_of(shop, "web:a").persona == "loyal"
    assert read_profile(shop, "I'm a falconer") == {"career": "falconer"}


def test_only_a_change_trains_again(shop):
    assert [train(shop), train(shop)] == [True, False]
    survey(shop, each=15)
    assert [train(shop), train(shop)] == [True, False]
    path = shop.folder / "data/personas.yml"
    path.write_text(path.read_text().replace("form: log_shares_by_persona", "form: weighted_sum"))
    assert train(shop)
    assert personas(shop) == ["loyal", "playful"]


def test_a_renamed_persona_does_not_break_the_chat(shop):
    survey(shop, each=15)
    train(shop)
    save_profile(shop, "web:a", YOUNG)
    path = shop.folder / "data/personas.yml"
    path.write_text(path.read_text().replace("playful", "fun"))
    assert persona_of(shop, "web:a").persona == "fun"


def test_a_request_is_told_what_was_of_no_use(shop):
    answer = suggest_persona(shop, {"agee": 22, "age": 900, "income": "high"})
    assert (answer["persona"], answer["ignored"]) == ("prestige", ["agee", "age"])
    assert sum(answer["memberships"].values()) == pytest.approx(1)
    with pytest.raises(ShopError, match='"age" must be'):
        suggest_persona(shop, {"age": {"years": 22}})


def test_the_owner_can_read_the_weights(shop):
    survey(shop, each=15)
    command = [SCRIPTS / "salesclerk", "personas"]
    shown = subprocess.check_output(command, cwd=shop.folder, text=True)
    assert "Learned from 30 survey answers" in shown
    assert "Age: 20s" in shown
    model = json.loads(subprocess.check_output([*command, "--json"], cwd=shop.folder))
    assert list(model["line_weights"]) == ["age", "career", "interests"]
    assert model["history"][0] < model["history"][-1]
