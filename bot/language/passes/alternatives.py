"""An "or" between two attributes, as in "Redmi or Realme". Wishes all hold at once, so it cannot be left so."""

from bot.catalog.model import NAME
from bot.catalog.wish import Wish
from bot.language.message import Message
from bot.language.passes.names import as_catalogued
from bot.language.terms import Term

Said = tuple[Term, Wish]


def read_alternatives(message: Message) -> None:
    found = message.found
    wanted = sorted(
        (said for said in found.wishes if said[1].any_of and said[0].words), key=lambda said: said[0].place
    )
    runs: list[list[Said]] = []
    for said in wanted:
        if runs and _is_linked(message, runs[-1][-1][0], said[0]):
            runs[-1].append(said)
        else:
            runs.append([said])
    for run in runs:
        keys = {wish.attribute for _, wish in run}
        # In "GTX 1060 or RTX 2060", each side has both attributes.
        is_whole = all(said in run for said in wanted if said[1].attribute in keys)
        if len(keys) < 2 or not is_whole:
            continue
        found.wishes = [said for said in found.wishes if said not in run]
        names = [
            wish.any_of if wish.attribute == NAME.key else as_catalogued(message.catalogue, term.stems)
            for term, wish in run
        ]
        if NAME.key in keys and all(names):
            message.wish(run[0][0], Wish(NAME.key, any_of=sum(names, ()), firm=True))
        else:
            found.ambiguous.append(tuple(wish for _, wish in run))


def _is_linked(message: Message, term: Term, following: Term) -> bool:
    between = message.terms[term.place + 1 : following.place]
    return any(each.is_("or") for each in between) and all(each.is_("or", "article") for each in between)
