"""What the shopper does not mind, or takes back: "any brand is fine", "you choose", "forget the budget"."""

from bot.catalog.model import CATEGORY, NAME, PRICE, Kind
from bot.language.facts import attributes_of
from bot.language.message import Message, use
from bot.language.terms import Term

_BETWEEN = ("chat", "around", "any", "question", "fresh", "want", "max", "min")


def read_indifference(message: Message) -> None:
    for term in message.unused():
        if term.is_("forget") and (but := _excepting(message, term)):
            kept = _subjects(message, but, 1)
            names = {CATEGORY.key, *(name for _, name in kept)}
            in_force = [*(wish.attribute for wish in message.context.wishes), *message.context.needs]
            if kept:
                _drop(message, term, [(but, name) for name in in_force if name not in names], [])
                use(*(other for other, _ in kept))
        elif term.is_("forget") and (subjects := _subjects(message, term, 1)):
            if not (term.is_("remove") and not any(_in_force(message, name) for _, name in subjects)):
                _drop(message, term, subjects, message.found.forgotten)
        elif term.is_("indifferent"):
            subjects = _subjects(message, term, 1) or _subjects(message, term, -1)
            is_of_money = term.words[-1] == "limit" and not (subjects or message.asked)
            subjects += [(term, PRICE.key)] if term.words[-1] == "budget" or is_of_money else []
            # "I don't mind Dell" lets Dell in.
            if term.is_("accepting") and subjects and not subjects[0][0].attributes:
                continue
            _drop(message, term, subjects, message.found.skipped)
        elif term.is_("any") and _is_any_at_all(message, term):
            _drop(message, term, _subjects(message, term, 1), message.found.skipped)


def _excepting(message: Message, cue: Term) -> Term | None:
    """The "except" of "drop all the filters except the price"."""
    following = message.terms[cue.place + 1 : cue.place + 6]
    but = next((term for term in following if term.words[-1] in ("but", "except", "besides")), None)
    is_of_all = following and following[0].words[0] in ("all", "everything")
    return but if is_of_all and not message.says("cart") else None


def read_pass(message: Message) -> None:
    """A shrug with no subject is about the open question."""
    found, asked = message.found, message.asked
    is_answered = found.skipped or found.forgotten or found.nudges or found.order or found.needs
    if not asked or is_answered or any(wish.attribute == asked.key for _, wish in found.wishes):
        return
    if any(_is_shrug(message, term) for term in message.terms):
        found.skipped.append(asked.key)


def _is_shrug(message: Message, term: Term) -> bool:
    if not term.is_("any", "glue"):
        return term.is_("pass", "indifferent")
    # "Anything is fine", but not "anything in red" or "do you have any?".
    is_whole = all(other.is_grammar and not other.is_("other") for other in message.clause_after(term))
    return term.is_("pass") and is_whole and not message.cue(term, -1, "sell", "show", "not")


def _is_any_at_all(message: Message, term: Term) -> bool:
    """As in "any colour", but not "any SSD laptops?" or "do you have any colours?"."""
    after = message.beside(term, 1)
    named = next(iter(message.present(after.attributes)), None)
    is_value = after.is_goods or (after.senses and not after.is_ordinary)
    is_enquiry = message.cue(term, -1, "sell") or (message.is_question and message.found.products)
    is_wanted = after.need or message.beside(after, 1).phrase == "?"
    return bool(named and named.kind is not Kind.FLAG and not (is_value or is_enquiry or is_wanted))


def _subjects(message: Message, cue: Term, step: int) -> list[tuple[Term, str]]:
    """The attributes or needs listed on one side of the cue, each with its term."""
    subjects: list[tuple[Term, str]] = []
    term: Term | None = cue
    while term and (term := message.near(term, step, lambda other: _subject(message, other), *_BETWEEN)):
        subjects.append((term, _subject(message, term) or ""))
        link = message.beside(term, step)
        if _subject(message, link) and set(link.attributes) & set(term.attributes):
            subjects.append((link, subjects[-1][1]))
            link = message.beside(link, step)
        term = link if link.is_("and", "or") else None
    return subjects


def _subject(message: Message, term: Term) -> str | None:
    if term.used:
        return None
    if term.need in message.context.needs:
        return term.need
    keys = term.attributes
    if not keys and term.adjective and term.adjective.fact:
        keys = attributes_of(message.catalogue, term.adjective.fact)
    if not keys and not term.is_grammar:
        keys = tuple(sense.attribute.key for sense in term.senses)
        named = (wish for wish in message.context.wishes if wish.attribute == NAME.key)
        if not keys and any(term.phrase in str(phrase).lower() for wish in named for phrase in wish.any_of):
            return NAME.key
    if term.is_("spend"):
        keys = (PRICE.key,)
    present = sorted(message.present(keys), key=lambda attribute: not _in_force(message, attribute.key))
    return present[0].key if present else None


def _in_force(message: Message, name: str) -> bool:
    return name in message.context.needs or any(wish.attribute == name for wish in message.context.wishes)


def _drop(message: Message, cue: Term, subjects: list[tuple[Term, str]], into: list[str]) -> None:
    for term, name in subjects:
        if name in message.catalogue.attributes:
            into.append(name)
        if _in_force(message, name):
            message.found.forgotten.append(name)
        use(cue, term)
    if subjects and "remove" in message.found.requests and cue.is_("remove"):
        message.found.requests.remove("remove")
