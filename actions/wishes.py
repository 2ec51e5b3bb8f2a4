"""Takes note of what the shopper wants."""

from dataclasses import replace

from actions.kit.phrases import in_sentence
from actions.kit.presenting import (
    admit_confusion,
    admit_unlisted,
    ask_about_guess,
    present,
    quoted,
    wish_option,
)
from actions.kit.range import tell_range
from actions.kit.rankings import ranking_asked, show_ranked
from actions.kit.turn import Move, Turn
from bot.catalog.model import CATEGORY, NAME, Kind
from bot.catalog.wish import Wish
from bot.consult.consultation import Consultation, Order
from bot.consult.limits import nudged
from bot.consult.moves import show
from bot.consult.steps import MOST_ANSWERS
from bot.conversations.notes import note
from bot.language import load_needs
from bot.language.needs import shunned
from bot.personas.signals import wish_signals


class NoteWishes(Move):
    def play(self, turn: Turn) -> None:
        heard = turn.heard
        if heard.unsold:
            turn.say(
                "utter_unfound" if turn.guess else "utter_unsold",
                goods=turn.words.listed(list(heard.unsold), "utter_list_or"),
            )
            for goods in heard.unsold:
                turn.tally("unsold", goods)
            # The rest describes goods that the shop lacks, and must not be applied to others.
            if not any(wish.attribute in (CATEGORY.key, NAME.key) for wish in heard.wishes):
                tell_range(turn)
                turn.waits = ask_about_guess(turn) or turn.consultation.browsing
                return
        ranking = ranking_asked(turn)
        is_under_way = turn.consultation.browsing or turn.consultation.wishes
        is_noted = _note(turn, [*heard.skipped])
        if ranking and show_ranked(turn, *ranking):
            return
        _admit_gaps(turn, is_noted or bool(heard.ambiguous))
        if is_noted or heard.ambiguous:
            _ask_what_was_meant(turn)
        elif heard.missing_attribute or heard.absent or heard.foreign_currency:
            turn.waits = turn.consultation.browsing
        elif heard.unread:
            admit_confusion(turn, "utter_unread_all", words=quoted(heard.unread))
        elif heard.attributes:
            # "And the colour?" names a fact and no value, so the shopper hears which there are.
            tell_range(turn, turn.catalogue.attributes[heard.attributes[0]])
            turn.waits = turn.consultation.browsing
        elif is_under_way and turn.text and not (heard.nudges or "show" in heard.requests):
            # The same page or question again would look as if it had taken the message into account.
            admit_confusion(turn, "utter_default")


class NoteAnswer(Move):
    def play(self, turn: Turn) -> None:
        wishes = [replace(wish, firm=bool(turn.entity("firm"))) for wish in turn.tapped_wishes()]
        if not wishes:
            turn.say("utter_unknown_option")
        turn.notice("answer", *wish_signals(turn.catalogue, wishes, turn.consultation.category))
        turn.consultation = turn.consultation.told(turn.catalogue, wishes)
        if turn.text and wishes and wishes[0].firm:
            turn.say("utter_understood", wishes=turn.phrases.wish(wishes[0]))


class SkipQuestion(Move):
    def play(self, turn: Turn) -> None:
        skipped = [*turn.entities("attribute"), *turn.heard.skipped] or [turn.consultation.asked]
        _note(turn, [key for key in skipped if key], "skip")
        _admit_gaps(turn, bool(turn.heard.wishes))


class ForgetWish(Move):
    def play(self, turn: Turn) -> None:
        if names := turn.entities("attribute"):
            turn.consultation = turn.consultation.told(turn.catalogue, forgotten=map(str, names))
        elif _note(turn, [*turn.heard.skipped]):
            _admit_gaps(turn, bool(turn.heard.wishes))
        else:
            turn.say("utter_which_wish" if turn.chips() else "utter_no_wishes", turn.chips())
            turn.waits = bool(turn.chips())


class GoBack(Move):
    def play(self, turn: Turn) -> None:
        if not turn.consultation.past:
            turn.say("utter_nothing_to_undo")
        turn.consultation = turn.consultation.back()


class RejectShown(Move):
    def play(self, turn: Turn) -> None:
        state = turn.consultation
        # The button of an earlier page turns down that page.
        if tapped := turn.entities("product"):
            state = replace(state, shown=tuple(map(str, tapped)))
        turn.notice("more")
        turn.consultation = state.rejecting_shown()
        # "Not the first" leaves the rest of the page worth looking at.
        if turn.heard.products:
            present(turn, show(turn.catalogue, turn.consultation, turn.outlook()))
            turn.waits = True


class TellWishes(Move):
    is_aside = True

    def play(self, turn: Turn) -> None:
        asked = turn.heard.wishes
        count = turn.catalogue.count(turn.catalogue.matching(asked or turn.consultation.wishes))
        said = [*map(turn.phrases.wish, asked)] or [chip["title"] for chip in turn.chips()]
        response = "utter_count" if asked else "utter_wishes" if said else "utter_no_wishes_yet"
        turn.say(response, wishes="; ".join(said), count=count)


class StartOver(Move):
    def play(self, turn: Turn) -> None:
        turn.consultation = Consultation()
        turn.slots["focus"] = None
        turn.say("utter_start_over")


def _note(turn: Turn, skipped: list[str], *did: str) -> bool:
    """Applies all that a typed message says, and repeats it back. False if it says nothing to apply."""
    heard, before = turn.heard, turn.consultation
    tapped = tuple(map(str, turn.entities("product")))
    about = tapped or heard.products or tuple(filter(None, [turn.slots["focus"]]))
    steps, order = _nudges(turn, about)
    wishes, order = [*heard.wishes, *steps], heard.order or order
    similar_to = next(iter(about or before.shown), None) if heard.similar or tapped else None
    turn.notice(*did, *wish_signals(turn.catalogue, wishes, before.category))
    if heard.foreign_currency:
        turn.say("utter_other_currency", currency=heard.foreign_currency, ours=turn.catalogue.currency)
    if not (wishes or heard.needs or skipped or heard.forgotten or order or similar_to):
        return False
    # "Any brand is fine" also takes back a brand named earlier.
    forgotten = [*heard.forgotten, *(key for key in heard.skipped if before.wish_on(key))]
    turn.consultation = before.told(turn.catalogue, wishes, heard.needs, skipped, forgotten, order, similar_to)
    needs = load_needs(turn.shop)
    wishes.sort(key=lambda wish: wish.attribute != CATEGORY.key)
    understood = [*map(turn.phrases.wish, wishes), *map(needs.label, heard.needs)]
    if heard.order and not understood and not turn.consultation.category:
        understood.append(turn.phrases.order(*heard.order))
    if understood:
        turn.say("utter_understood", wishes="; ".join(understood))
    elif forgotten:
        turn.say("utter_forgotten")
    elif skipped and before.browsing:
        turn.say("utter_acknowledge")
    if unwanted := list(filter(None, map(shunned, heard.needs))):
        turn.say("utter_by_text", words=turn.words.listed(unwanted))
    return True


def _admit_gaps(turn: Turn, is_partly_understood: bool) -> None:
    """Says what the message held that has not been acted on."""
    heard = turn.heard
    if heard.absent:
        turn.say("utter_absent_anyway", goods=turn.words.listed(list(heard.absent), "utter_list_or"))
    if heard.missing_attribute:
        admit_unlisted(turn, heard.missing_attribute)
    if heard.unread and (is_partly_understood or heard.missing_attribute):
        turn.say("utter_unread", words=quoted(heard.unread))
        if turn.guess:
            turn.say("utter_guess_aside", wish=turn.phrases.wish(turn.guess), words=_typed_as(turn, turn.guess))
    if heard.unread:
        note(unread=heard.unread)
    if heard.later:
        turn.say("utter_later", words=heard.later)


def _typed_as(turn: Turn, wish: Wish) -> str:
    attribute = turn.catalogue.attributes[wish.attribute]
    return attribute.label if attribute.kind is Kind.FLAG else turn.phrases.wish_alone(wish)


def _nudges(turn: Turn, than: tuple[str, ...]) -> tuple[list[Wish], Order | None]:
    """Where the page already reaches the end of the range, that end is put first."""
    wishes, order = [], None
    goods = [wish for wish in turn.consultation.wishes if wish.attribute == CATEGORY.key]
    for key, direction in turn.heard.nudges:
        label = in_sentence(turn.catalogue.attributes[key])
        wish = nudged(turn.catalogue, turn.consultation, key, direction, than)
        if not (wish or turn.catalogue.attributes[key].order):
            turn.say("utter_cannot_nudge", label=label)
        elif wish and turn.catalogue.matching([*goods, wish]).any():
            wishes.append(_no_looser(wish, turn.consultation.wish_on(key)))
        elif not than and len(turn.consultation.shown) > 1 and turn.consultation.order != (key, direction > 0):
            order = (key, direction > 0)
        else:
            turn.say("utter_none_higher" if direction > 0 else "utter_none_lower", label=label)
    return wishes, order


def _no_looser(wish: Wish, old: Wish | None) -> Wish:
    """ "Cheaper", said of a page that is all over the budget, must not raise the budget."""
    if old and old.firm and wish.is_range and old.is_range:
        is_looser = old.bounds[1] < wish.bounds[1] if wish.min is None else old.bounds[0] > wish.bounds[0]
        return old if is_looser else wish
    return wish


def _ask_what_was_meant(turn: Turn) -> None:
    for readings in turn.heard.ambiguous[:1]:
        options = [wish_option(turn, wish) for wish in readings[:MOST_ANSWERS]]
        neither = turn.option("utter_option_neither", "carry_on", "skip")
        turn.expect(turn.say("utter_ambiguous", [*options, neither]), repeats=True, no=neither["payload"])
        turn.waits = True
