"""Checks that the files agree with each other."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from bot.catalog.model import Role
from bot.scaffold import TEMPLATE
from bot.teaching.checks.faults import Fault, perhaps
from bot.teaching.checks.located import Table, line_at
from bot.teaching.checks.project import Example, Plot, Project, example_key
from bot.teaching.scripts import KEY
from bot.teaching.sources import DOMAIN, Sources

_RASA_INTENTS = {"nlu_fallback", "restart", "back", "session_start", "out_of_scope"}
_RASA_ACTIONS = {
    f"action_{name}"
    for name in (
        *(
            "listen",
            "restart",
            "session_start",
            "default_fallback",
            "deactivate_loop",
            "revert_fallback_events",
        ),
        *("default_ask_affirmation", "default_ask_rephrase", "two_stage_fallback", "unlikely_intent", "back"),
        *("extract_slots", "send_text"),
    )
}
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_PAYLOAD_INTENT = re.compile(r"/([^{@]+)")


@cache
def defaults() -> Project:
    return Project(Sources.read(TEMPLATE))


def placeholders(variations: list[Any]) -> set[str]:
    return {name for variation in variations for name in _PLACEHOLDER.findall(variation.get("text", ""))}


def reference_faults(project: Project) -> Iterator[Fault]:
    intents = {*project.declared("intents"), *_RASA_INTENTS}
    yield from _plot_faults(project, intents)
    yield from _contradictions(project)
    yield from _example_faults(project, intents)
    yield from _response_faults(project, intents)
    yield from _missing_parts(project)
    for file, script in project.entries(KEY):
        yield from _persona_faults(project, file, script.get("persona"))


def _intent_faults(file: str, line: int, intent: str, intents: set[str]) -> Iterator[Fault]:
    if intent.partition("/")[0] not in intents:
        yield Fault(file, line, f"The intent {intent} is not listed in domain.yml.{perhaps(intent, intents)}")


def _persona_faults(project: Project, file: str, persona: Any) -> Iterator[Fault]:
    if persona and "data/personas.yml" in project.documents and str(persona) not in project.personas:
        yield Fault(
            file, persona.line, f"There is no persona {persona}. Choose from {', '.join(project.personas)}."
        )


def _plot_faults(project: Project, intents: set[str]) -> Iterator[Fault]:
    responses = {name.partition("/")[0] for name in project.responses}
    actions = {*project.declared("actions"), *project.declared("forms"), *responses, *_RASA_ACTIONS, "..."}
    used = set()
    for plot in project.plots:
        for step in (part for whole in plot.steps for part in whole.get("or") or [whole]):
            if intent := step.get("intent"):
                used.add(intent)
                yield from _intent_faults(plot.file, intent.line, str(intent), intents)
            if (action := step.get("action")) and action not in actions:
                kind = "response" if action.startswith("utter_") else "action"
                yield Fault(
                    plot.file, action.line, f"domain.yml has no {kind} {action}.{perhaps(action, actions)}"
                )
    if not project.unreadable:
        for intent in set(project.declared("intents")) - used:
            yield Fault(DOMAIN, intent.line, f"No story or rule says what to do after {intent}.", "warning")


def _contradictions(project: Project) -> Iterator[Fault]:
    """Among plain stories and rules. Training finds the rest, when it replays every story."""
    chosen: dict[tuple[str, ...], tuple[str, Plot]] = {}
    for plot in project.plots:
        is_plain = len(plot.body) == 2 and all(step.keys() in ({"intent"}, {"action"}) for step in plot.steps)
        if plot.file.startswith("tests/") or not is_plain:
            continue
        before: tuple[str, ...] = ()
        for step in [*plot.steps, None]:
            move = step.get("action") if step else None
            move = move if move and move != "action_listen" else "waits for the shopper"
            other_move, other = chosen.setdefault(before, (move, plot))
            if before and move != other_move:
                yield Fault(
                    plot.file,
                    (step or plot.steps[-1]).line,
                    f'After {before[-1]}, "{plot.name}" {_does(move)}, but "{other.name}" '
                    f"({other.file}, line {other.body.line}) {_does(other_move)}. "
                    "Change that one, or begin this one a turn earlier.",
                )
                break
            before += tuple(step.values()) if step else ()


def _does(move: str) -> str:
    return move if " " in move else f"has {move}"


def _example_faults(project: Project, intents: set[str]) -> Iterator[Fault]:
    for file, entry in project.entries("nlu"):
        if "intent" in entry:
            yield from _intent_faults(file, entry.line, entry["intent"], intents)
    seen: dict[str, Example] = {}
    for example in project.examples:
        first = seen.setdefault(example_key(example.text), example)
        if not example.text.startswith("-"):
            yield Fault(example.file, example.line, "An example starts with a dash and a space.")
        elif first.intent != example.intent:
            message = f"This is an example of {first.intent} too ({first.file}, line {first.line})."
            yield Fault(example.file, example.line, message, "warning")


def _response_faults(project: Project, intents: set[str]) -> Iterator[Fault]:
    slots = set(project.declared("slots"))
    in_stories = {step.get("action") for plot in project.plots for step in plot.steps}
    for name, (file, variations) in project.responses.items():
        if not name.startswith("utter_"):
            yield Fault(file, variations.line - 1, f"A response's name starts with utter_, unlike {name}.")
        default = defaults().responses.get(name)
        filled = slots | placeholders(default[1] if default else [])
        for variation in variations:
            for condition in variation.get("condition", ()):
                if condition["name"] == "persona":
                    yield from _persona_faults(project, file, condition.get("value"))
            for button in variation.get("buttons", ()):
                if meant := _PAYLOAD_INTENT.match(button.get("payload", "")):
                    yield from _intent_faults(file, button.line, meant[1], intents)
            # A shop's own action may fill in anything.
            for unknown in placeholders([variation]) - filled if default or name in in_stories else ():
                message = f"Shoppers may see {{{unknown}}} as it stands.{perhaps(unknown, filled)}"
                yield Fault(file, line_at(variation, ["text"]), message, "warning")
        if default and all("condition" in variation or "channel" in variation for variation in variations):
            yield Fault(
                file, variations.line, f"{name} needs one variation with no condition, for everyone else."
            )


def _missing_parts(project: Project) -> Iterator[Fault]:
    """The built-in actions fail without their slots, and only at the turn that needs them."""
    if "action_consult" not in project.declared("actions"):
        return
    optional = {step.get("action") for plot in defaults().plots for step in plot.steps}
    optional |= {f"utter_question_{role.value}" for role in Role}
    needed: dict[str, set[str]] = {
        "responses": set(defaults().responses) - optional,
        "slots": set(defaults().declared("slots")),
    }
    domain: Table = project.documents[DOMAIN]
    for key, names in needed.items():
        for name in names - {*project.responses, *project.declared("slots")}:
            line, advice = line_at(domain, [key]), "Put it back, or run `salesclerk upgrade` if it is new."
            if key == "slots":
                yield Fault(DOMAIN, line, f"The clerk needs {name}. {advice}")
            elif not name.startswith("utter_question_on_"):
                yield Fault(DOMAIN, line, f"The clerk uses its default wording for {name}. {advice}", "warning")
