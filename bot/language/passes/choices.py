"""Wishes about choices and yes/no features: "Lenovo or Dell", "no Chromebooks", "4K or better"."""

import re
from dataclasses import replace

from bot.catalog.model import Attribute, Kind, Role
from bot.catalog.wish import Wish
from bot.language.facts import label_words
from bot.language.lexicon import FACTS
from bot.language.message import Message, use
from bot.language.needs import without
from bot.language.passes.senses import is_mostly_in_descriptions, readings
from bot.language.terms import Term
from bot.language.tokens import key_of
from bot.language.vocabulary import Sense, Vocabulary

_NOTHING = ("None", "none", "No", "no", "No OS")
_FREED = {"free", "no", "non", "without"}
_LADDERS = [[key_of(rung) for rung in ladder] for ladder in FACTS.ladders]


def read_sizes(message: Message) -> None:
    """Where a shop has a size or a category called "Large" or "Light", the word may be no adjective."""
    for term in message.unused():
        if term.adjective:
            _read_value(message, term)


def read_choices(message: Message) -> None:
    for term in message.unused():
        opposite = FACTS.opposites.get(term.phrase)
        keys = (
            message.catalogue.derived(Vocabulary).attributes.get(opposite, ()) if opposite else term.attributes
        )
        named = next(iter(message.present(keys)), None)
        # A value of that very name is surer than a feature that merely implies it, as wireless does Bluetooth.
        is_value = (
            named and term.senses and key_of(named.label) != key_of(term.phrase) and readings(message, term)
        )
        if named and named.kind is Kind.FLAG and not (term.is_grammar or is_value):
            if message.is_shopping:
                message.wish(
                    term,
                    flag_wish(
                        message, named.key, term.negated == (bool(opposite) or _is_freed_of(named, term))
                    ),
                )
        elif named and not term.is_grammar and (wish := _having_any(message, term, named)):
            message.wish(term, wish)
        else:
            _read_value(message, term)


def _is_freed_of(flag: Attribute, term: Term) -> bool:
    """Where the feature is "Fragrance free", to want no fragrance is to want the feature."""
    label = label_words(flag)
    return bool(label & _FREED) and set(term.stems) <= label - _FREED


def _having_any(message: Message, term: Term, named: Attribute) -> Wish | None:
    """Where one choice is None, "no stone" asks for it and "with a stone" for any other."""
    is_wanted = message.beside(term, 1).is_goods or message.cue(term, -1, "with")
    if named.kind not in (Kind.CHOICE, Kind.LIST) or not (term.negated or (is_wanted and not term.senses)):
        return None
    choices = message.catalogue.column(named.key).codes_with
    if absent := tuple(choice for choice in _NOTHING if choice in choices):
        return (
            Wish(named.key, any_of=absent, firm=True)
            if term.negated
            else Wish(named.key, none_of=absent, firm=True)
        )
    return None


def flag_wish(message: Message, key: str, wanted: bool) -> Wish:
    """Where a shop only ever says yes, "without" means whatever does not say so."""
    wish = Wish(key, any_of=(wanted,), firm=True)
    return wish if wanted or message.scope.count(wish) else Wish(key, none_of=(True,), firm=True)


def _read_value(message: Message, term: Term) -> None:
    if not (senses := readings(message, term)):
        return
    neighbours = (message.beside(term, -1), message.beside(term, 1))
    use(
        term,
        *(other for other in neighbours if senses[0].attribute.key in other.attributes and not other.senses),
    )
    if term.negated:
        for sense in senses:
            message.wish(term, Wish(sense.attribute.key, none_of=sense.values, firm=True))
        if is_mostly_in_descriptions(message, term, senses[0]):
            message.found.needs.append(without(term.phrase))
    elif len(senses) > 1:
        message.found.ambiguous.append(tuple(sense.wish for sense in senses))
    elif upwards := _direction(message, term):
        # "Class C or better" uses less energy.
        is_cost = senses[0].attribute.role is Role.RUNNING_COST
        widened = _widened(message, term, senses[0], (upwards > 0) != is_cost)
        message.wish(term, (widened or senses[0]).wish)
        if not widened and (after := message.past_fact(term, 1)).is_("min_after", "max_after"):
            message.found.unread.append(message.typed(after, after))
    else:
        message.wish(term, senses[0].wish)


def _direction(message: Message, term: Term) -> int:
    """+1 for "at least an i5" and "4K or better", -1 for their opposites, and 0 for the choice alone."""
    after = message.past_fact(term, 1)
    if (
        after.is_("min_after", "max_after")
        and after.phrase != "plus"
        and not message.beside(after, 1).has_meaning
    ):
        return 1 if after.is_("min_after") else -1
    named = message.beside(term, -1)
    before = message.cue(named if named.attributes and named.used else term, -1, "min", "max")
    if before and not before.used and before.phrase != "from":
        return 1 if before.is_("min") else -1
    return 0


def _widened(message: Message, term: Term, sense: Sense, upwards: bool) -> Sense | None:
    """None if nothing tells which choices are better."""
    order = sense.attribute.order
    if places := [order.index(value) for value in sense.values if value in order]:
        return replace(sense, values=order[min(places) :] if upwards else order[: max(places) + 1])
    known = message.catalogue.derived(Vocabulary).senses
    for ladder in _LADDERS:
        rungs = [rung for key in ladder if (rung := known.get(key, {}).get(sense.attribute.key))]
        if places := [at for at, rung in enumerate(rungs) if set(sense.values) <= set(rung.values)]:
            for rung in rungs[places[0] :] if upwards else rungs[: places[0]]:
                sense |= rung
            return sense
    return _numbered_on(message, sense, term.words[-1], upwards)


def _numbered_on(message: Message, sense: Sense, number: str, upwards: bool) -> Sense | None:
    """After the GTX 1070 comes the GTX 1080: the same words, and a figure as long."""
    family, found, _ = sense.values[0].partition(number)
    if not (found and number.isdecimal()):
        return None
    model = re.compile(rf"{re.escape(family)}(\d{{{len(number)}}})(?!\d)")
    values = (model.match(str(value)) for value in message.catalogue.column(sense.attribute.key).codes_with)
    beyond = [
        value.string for value in values if value and (value[1] > number if upwards else value[1] < number)
    ]
    return sense | replace(sense, values=tuple(beyond))
