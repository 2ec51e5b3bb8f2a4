"""Puts a question or a page of products to the shopper."""

import json
from collections.abc import Sequence
from typing import Any

from actions.kit.cards import card, comparison
from actions.kit.phrases import capitalised, in_sentence
from actions.kit.turn import Turn
from bot.catalog.model import CATEGORY, PRICE, Kind
from bot.catalog.wish import Wish
from bot.consult.limits import Conflict, conflicts
from bot.consult.moves import next_move
from bot.consult.steps import Answer, Page, Question
from bot.conversations.notes import note_question
from bot.dialogue.prompts import Prompt, payload
from bot.reply import Option

OFFER_PERSON_AFTER = 2
_MOST_QUOTED = 4


def present(turn: Turn, move: Question | Page) -> None:
    if isinstance(move, Question):
        _ask(turn, move)
    elif move.matches:
        show_page(turn, move)
    else:
        turn.say("utter_empty_shop")


def resume(turn: Turn) -> None:
    """Asks the open question again, if there is one."""
    prompt = turn.prompt
    if prompt.repeat:
        turn.send(prompt.repeat)
        return
    product = turn.catalogue.product(turn.slots["focus"] or "")
    if product and prompt.yes and prompt.yes == prompt.offer and json.dumps(product.id) in prompt.yes:
        add = Option(title=turn.words("utter_option_add"), payload=prompt.yes, control="add")
        turn.say("utter_offer_to_add", [add], name=product.name)
        return
    # A yes or no would now be about the aside.
    turn.slots["prompt"] = (
        vars(Prompt(compared=prompt.compared, facts=prompt.facts)) if prompt.compared or prompt.facts else None
    )
    if turn.consultation.asked:
        present(turn, next_move(turn.catalogue, turn.consultation, turn.outlook()))


def carry_on(turn: Turn) -> None:
    """As `resume`, but a shopper who has not yet been asked anything gets a first question."""
    if turn.consultation.asked or turn.consultation.browsing or turn.slots["prompt"]:
        resume(turn)
    else:
        present(turn, next_move(turn.catalogue, turn.consultation, turn.outlook()))


def admit_confusion(turn: Turn, response: str, /, **values: Any) -> None:
    """Says so, and leaves the conversation where it was."""
    turn.slots["prompt"] = turn.slots_before["prompt"]
    turn.slots["misunderstood"] = (turn.slots_before["misunderstood"] or 0) + 1
    turn.tally("misunderstood")
    if turn.slots["misunderstood"] >= OFFER_PERSON_AFTER + bool(values and turn.guess):
        # Which words were lost is worth saying every time.
        if values:
            turn.say(response, **values)
        turn.say("utter_offer_person", [person_option(turn)])
    else:
        turn.say(response, **values)
    if not (values and ask_about_guess(turn)):
        carry_on(turn)
    turn.waits = True


def ask_about_guess(turn: Turn) -> bool:
    """Asks whether words that matched nothing meant the shop's nearest. False if nothing is near."""
    if not turn.guess:
        return False
    yes, no = wish_option(turn, turn.guess), turn.option("utter_option_not_that", "carry_on", "skip")
    message = turn.say("utter_guess", [yes, no], wish=turn.phrases.wish(turn.guess))
    turn.expect(message, yes=yes["payload"], no=no["payload"])
    turn.waits = True
    return True


def wish_option(turn: Turn, wish: Wish) -> Option:
    """Tapping it counts as typing the wish."""
    shape = wish.to_json()
    return Option(
        title=capitalised(turn.phrases.wish(wish)), payload=payload("answer", wish=shape, firm=True), wish=shape
    )


def admit_unlisted(turn: Turn, label: str) -> None:
    turn.say(
        turn.words.first_of(f"utter_not_listed_{label.replace(' ', '_')}", "utter_not_listed"), label=label
    )
    turn.tally("unlisted", label)


def quoted(phrases: Sequence[str]) -> str:
    """For a response that puts the outer quotation marks."""
    return '", "'.join(phrases[:_MOST_QUOTED])


def person_option(turn: Turn) -> Option:
    return turn.option("utter_option_person", "ask_person", "person")


def _ask(turn: Turn, question: Question) -> None:
    note_question(question)
    attribute = question.attribute
    skip = turn.option("utter_option_skip", "skip", "skip", attribute=attribute.key)
    options = [
        *(_answer(turn, answer) for answer in question.options),
        skip,
        turn.option("utter_option_show", "show_now", "show"),
        *_ways_back(turn),
    ]
    # A flag's role does not tell what to ask: "waterproof" is a feature, and so is "curved".
    by_role = (
        () if attribute.kind is Kind.FLAG or not attribute.role else (f"utter_question_{attribute.role.value}",)
    )
    response = turn.words.first_of(
        f"utter_question_on_{attribute.key}", *by_role, f"utter_question_{attribute.kind.value}"
    )
    text = attribute.question or capitalised(turn.words(response, label=in_sentence(attribute)))
    frame = (
        "utter_question_recheck"
        if question.recheck
        else "utter_question_finer"
        if question.finer
        else "utter_question"
    )
    turn.expect(turn.say(frame, options, question=text), no=skip["payload"])
    turn.consultation = turn.consultation.after(question)


def _answer(turn: Turn, answer: Answer) -> Option:
    wish = answer.wish
    is_flag = turn.catalogue.attributes[wish.attribute].kind is Kind.FLAG
    is_the_rest = wish.none_of and not (wish.any_of or wish.is_range or is_flag)
    title = answer.label or (turn.words("utter_option_other") if is_the_rest else turn.phrases.wish_alone(wish))
    shape = wish.to_json()
    return Option(
        title=capitalised(title), payload=payload("answer", wish=shape), wish=shape, count=answer.count
    )


def _ways_back(turn: Turn) -> list[Option]:
    return [
        turn.option("utter_option_back", "go_back", "back"),
        turn.option("utter_option_restart", "start_over", "restart"),
    ]


def show_page(turn: Turn, page: Page, response: str | None = None) -> None:
    products = [match.product for match in page.matches]
    ids = [product.id for product in products]
    near = sum(bool(match.misses) for match in page.matches)
    if any(wish.firm for wish in page.matches[0].misses):
        # The cards say the rest. The last is about the budget, if any is.
        found = conflicts(turn.catalogue, turn.consultation)
        for conflict in (*found[:1], *found[1:][-1:]):
            _explain(turn, conflict)
    options = [turn.option("utter_option_more", "show_more", "more", product=ids)]
    if len(ids) - near > 1 and turn.verdict.style.compares:
        turn.say("utter_comparison", table=comparison(turn, products))
    elif len(ids) > 1:
        options.append(turn.option("utter_option_compare", "compare", "compare", product=ids))
    message = turn.say(
        response or _introduction(turn, page, near),
        [*options, *_ways_back(turn)],
        [card(turn, match, match.product.id == page.pick) for match in page.matches],
        pick=next(product.name for product in products if product.id == page.pick),
        order=turn.phrases.order(*turn.consultation.order) if turn.consultation.order else "",
    )
    turn.expect(message, yes=payload("like_product"), no=options[0]["payload"])
    turn.consultation = turn.consultation.after(page)
    turn.slots["focus"] = ids[0] if len(ids) == 1 else None
    turn.record("show", ids)


def _introduction(turn: Turn, page: Page, near: int) -> str:
    if page.exhausted:
        return "utter_page_exhausted"
    if near == len(page.matches):
        return "utter_page_near_more" if turn.consultation.rejected else "utter_page_near"
    if near:
        return "utter_page_mixed"
    if turn.consultation.order:
        return "utter_page_sorted"
    return "utter_page" if len(page.matches) > 1 else "utter_page_of_one"


def _explain(turn: Turn, conflict: Conflict) -> None:
    wish, attribute = conflict.wish, turn.catalogue.attributes[conflict.wish.attribute]
    given = sorted(conflict.given, key=lambda other: other.attribute != CATEGORY.key)
    values: dict[str, Any] = {
        "wish": turn.phrases.wish(wish),
        "scope": turn.words("utter_conflict_scope", wishes="; ".join(map(turn.phrases.wish, given)))
        if given
        else "",
        "nearest": turn.phrases.value(attribute, conflict.nearest),
    }
    turn.tally("unmet", "; ".join(map(turn.phrases.wish, [*given, wish])))
    if conflict.nearest is None:
        turn.say("utter_conflict", **values)
    elif attribute is PRICE and wish.min is None:
        turn.say("utter_conflict_budget", **values)
    else:
        turn.say("utter_conflict_range", **values)
