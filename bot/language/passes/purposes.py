"""What a product is wanted for: a trainer's need, or failing that, words that the products' own text uses."""

from itertools import takewhile

from bot.catalog.model import NAME, Kind
from bot.catalog.wish import Wish
from bot.language.message import Message, use
from bot.language.needs import without
from bot.language.passes.names import is_one_makers
from bot.language.terms import Term
from bot.language.vocabulary import Fit

_LONGEST_DESCRIPTION = 3


def read_needs(message: Message) -> None:
    for term in message.unused():
        # "Running shorts", but not "running Windows".
        is_chat = term.is_("chat") and not message.beside(term, 1).is_goods
        if not term.need or is_chat or _is_asked_about(message, term) or _is_rather_a_value(message, term):
            continue
        if term.negated:
            message.found.forgotten += [term.need] if term.need in message.context.needs else []
            term.used = not term.senses
        elif message.is_shopping and message.needs.applies(message.catalogue, term.need, message.categories):
            message.found.needs.append(term.need)
            use(term)


def _is_asked_about(message: Message, term: Term) -> bool:
    """ "Does it come with Office?" is not about office work."""
    return message.is_question and message.beside(term, -1).phrase in ("come with", "comes with", "include")


def _is_rather_a_value(message: Message, term: Term) -> bool:
    """ "A gaming laptop" picks the shop's own Gaming range, where "for gaming" only leans."""
    if any(sense.attribute is message.asked for sense in term.senses):
        return True
    # "For a senior cat".
    is_choice = any(sense.fit is Fit.WHOLE and sense.attribute.kind is Kind.CHOICE for sense in term.senses)
    if is_choice and not term.is_goods and (message.beside(term, 1).senses or len(message.terms) == 1):
        return True
    if message.cue(term, -1, "purpose") and not term.negated:
        return False
    return message.is_feature(term) or any(sense.fit is Fit.WHOLE and sense.is_goods for sense in term.senses)


def read_described(message: Message) -> None:
    """Words that nothing else explains lean towards the products whose text has them, or away."""
    is_ruling_out = message.context.wishes and message.says("not")
    if not (message.is_shopping or is_ruling_out) or (message.is_question and message.found.products):
        return
    for term in message.unused():
        run = list(takewhile(_can_describe, message.terms[term.place : term.place + _LONGEST_DESCRIPTION]))
        if not run or (
            term.known_as in ("goods", "brand")
            and not term.negated
            and not message.near(term, -1, lambda other: other.is_("purpose", "with"))
        ):
            continue
        if _is_asked_about(message, term):
            continue
        # A shop whose texts speak of yoga mats does not thereby sell them.
        if (
            len(run) > 1
            and run[-1].known_as == "goods"
            and not (run[-1].senses or term.negated or message.cue(term, -1, "purpose", "with"))
        ):
            continue
        for words in (run, run[:1]):
            phrase = " ".join(each.phrase for each in words)
            need = without(phrase) if term.negated else phrase
            is_meant = term.negated or _is_wanted(message, words)
            if (
                len(phrase) > 2
                and is_meant
                and message.needs.applies(message.catalogue, need, message.categories)
            ):
                message.found.needs.append(need)
                use(*words)
                break


def _can_describe(term: Term) -> bool:
    return not (term.used or term.is_grammar or term.amount or term.attributes)


def _is_wanted(message: Message, run: list[Term]) -> bool:
    """Descriptions hold most words, so these must stand where a wish would."""
    if message.is_strange(after := message.beside(run[-1], 1)) and after.is_ordinary and message.says("sell"):
        return False
    is_alone = all(
        other in run or other.used or other.is_("glue", "stop", "comma", "and", "or") for other in message.terms
    )
    return bool(
        is_alone or after.is_goods or message.is_asked_for(run[0]) or message.cue(run[0], -1, "purpose", "with")
    )


def loosen_names(message: Message) -> None:
    """A plain word of some names leans, where as a filter it would rule out all that meets the other wishes."""
    found, catalogue = message.found, message.catalogue
    named = [(term, wish) for term, wish in found.wishes if wish.attribute == NAME.key]
    if len(named) != 1 or not _only_describes(message, *named[0]):
        return
    restated = {wish.attribute for _, wish in found.wishes}
    others = [wish for _, wish in found.wishes if wish.attribute != NAME.key]
    left = catalogue.matching(others + [old for old in message.context.wishes if old.attribute not in restated])
    term, wish = named[0]
    if left.any() and not (left & catalogue.matches(wish)).any():
        found.wishes.remove(named[0])
        found.needs.append(term.phrase)


def _only_describes(message: Message, term: Term, wish: Wish) -> bool:
    """The goods are named by another word, and this one is no maker's range."""
    return (
        bool(wish.any_of and term.is_ordinary and not term.known_as)
        and " " not in str(wish.any_of[0])
        and any(other.is_goods for other in message.terms)
        and not is_one_makers(message.catalogue, message.catalogue.names.having(str(wish.any_of[0])))
    )
