"""The optional survey and profile, and the persona that comes of them."""

import re

from actions.kit.presenting import admit_confusion
from actions.kit.turn import Move, Turn
from bot.dialogue.prompts import payload
from bot.personas.phrases import Phrases
from bot.personas.profiles import choose_persona, open_lines, record_survey, save_profile, survey_wanted
from bot.personas.reading import read_profile
from bot.personas.styles import GUEST, load_personas
from bot.reply import Option
from bot.shoppers.identity import is_member

# The answers so far travel in the buttons, one character each.
_SKIPPED = "-"
_REASONS_TOLD = 4
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
# In a button, these stand for the place before the profile's first line, and for no persona.
_START, _NOBODY = "*", "*"
# A plain "no" passes one question. These end them all.
_LEAVING = re.compile(r"\b(?:stop|quit|cancel|exit|enough|later|not now|no thanks?|no more)\b", re.IGNORECASE)


def ways_to_a_persona(turn: Turn) -> list[Option]:
    """What a greeting offers. Once enough have taken the survey, the classifier needs a member's profile."""
    is_placed = bool(turn.verdict.reasons)
    if survey_wanted(turn.shop, turn.shopper) or not (is_member(turn.shopper) or is_placed):
        return [turn.option("utter_option_survey", "take_survey")]
    if not is_placed and open_lines(turn.shop, turn.shopper):
        return [turn.option("utter_option_profile", "give_profile", line=_START)]
    return []


class AskSurvey(Move):
    def play(self, turn: Turn) -> None:
        survey, answers = load_personas(turn.shop).survey, turn.entity("answers") or ""
        if _LEAVING.search(turn.text):
            turn.say("utter_acknowledge")
            return
        if len(answers) >= len(survey):
            record_survey(
                turn.shop,
                turn.shopper,
                [int(mark) if mark.isdecimal() else None for mark in answers[: len(survey)]],
            )
            _ask_profile(turn, after=None)
            return
        question = survey[len(answers)]
        answers_offered = [
            Option(title=answer.text, payload=payload("take_survey", answers=f"{answers}{place}"))
            for place, answer in enumerate(question.answers)
        ]
        skip = turn.option("utter_option_pass", "take_survey", "skip", answers=answers + _SKIPPED)
        message = turn.say(
            "utter_survey_question",
            [*answers_offered, skip, turn.option("utter_option_end_survey", "carry_on")],
            question=question.question,
            place=len(answers) + 1,
            count=len(survey),
        )
        turn.expect(message, repeats=True, no=skip["payload"])
        turn.slots["prompt"]["by_title"] = _by_place(answers_offered) | turn.slots["prompt"]["by_title"]
        turn.waits = True


class NoteProfile(Move):
    def play(self, turn: Turn) -> None:
        line, value = turn.entity("line"), turn.entity("value")
        profile = {line: value} if line and value else read_profile(turn.shop, turn.text, line)
        if profile:
            save_profile(turn.shop, turn.shopper, profile)
        if line and not profile and _LEAVING.search(turn.text):
            _announce(turn, "utter_survey_done")
        elif line:
            _ask_profile(turn, after=line)
        elif profile:
            _announce(turn, "utter_profile_noted")
        else:
            admit_confusion(turn, "utter_default")


class ChoosePersona(Move):
    def play(self, turn: Turn) -> None:
        if turn.entity("persona") == _NOBODY:
            choose_persona(turn.shop, turn.shopper, None)
            turn.say("utter_persona_released")
            return
        styles = load_personas(turn.shop).styles
        names = Phrases((words, name) for name, style in styles.items() for words in (name, style.title))
        tapped = turn.entity("persona")
        named = {tapped} & styles.keys() or names.wanted_in(tapped or turn.text)
        if len(named) == 1:
            choose_persona(turn.shop, turn.shopper, named.pop())
            _announce(turn, "utter_persona_chosen")
            return
        options = [
            Option(title=style.title, payload=payload("choose_persona", persona=name))
            for name, style in styles.items()
        ]
        if turn.verdict.source == "chosen":
            options.append(turn.option("utter_option_no_persona", "choose_persona", persona=_NOBODY))
        turn.expect(turn.say("utter_which_persona", options))
        turn.waits = True


class ExplainPersona(Move):
    is_aside = True

    def play(self, turn: Turn) -> None:
        verdict = turn.verdict
        options = [
            turn.option("utter_option_survey", "take_survey"),
            turn.option("utter_option_choose_persona", "choose_persona"),
        ]
        reasons = "; ".join(reason.label for reason in verdict.reasons[:_REASONS_TOLD])
        response = (
            "utter_persona_none"
            if verdict.persona == GUEST
            else "utter_persona_was_chosen"
            if verdict.source == "chosen"
            else "utter_persona_why"
        )
        turn.say(response, options, title=verdict.style.title, reasons=reasons)


def _by_place(options: list[Option]) -> dict[str, str]:
    """While a question is open, "the second one" is its second answer, and no product."""
    return {
        said: option["payload"]
        for place, (word, option) in enumerate(zip(_PLACES, options, strict=False), 1)
        for said in (str(place), word, f"the {word}", f"{word} one", f"the {word} one")
    }


def _ask_profile(turn: Turn, after: str | None) -> None:
    keys = list(load_personas(turn.shop).lines)
    later = keys[keys.index(after) + 1 :] if after in keys else keys
    for key, line in open_lines(turn.shop, turn.shopper):
        if key in later and line.question:
            options = [
                Option(title=it.title, payload=payload("give_profile", line=key, value=it.title))
                for it in line.options
            ]
            skip = turn.option("utter_option_pass", "give_profile", "skip", line=key)
            # As if the last line had been passed.
            end = turn.option("utter_option_end_survey", "give_profile", line=keys[-1])
            openings = {None: "utter_profile_first_question", _START: "utter_profile_opening"}
            message = turn.say(
                openings.get(after, "utter_profile_question"),
                [*options, skip, end],
                question=line.question,
            )
            turn.expect(message, repeats=True, other=skip["payload"], no=skip["payload"])
            turn.waits = True
            return
    _announce(turn, "utter_survey_done")


def _announce(turn: Turn, response: str) -> None:
    verdict = turn.verdict
    turn.say("utter_thanks_for_telling" if verdict.persona == GUEST else response, title=verdict.style.title)
