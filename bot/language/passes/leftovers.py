"""Accounts for what no pass explained: questions of meaning, facts merely named, and unread words."""

from bot.catalog.model import Kind, Role
from bot.catalog.units import unit_named
from bot.catalog.wish import Wish
from bot.language.facts import attributes_of, fact_of
from bot.language.lexicon import ADJECTIVES, english_words
from bot.language.message import Message, use
from bot.language.needs import extreme
from bot.language.passes.unsold import forget_wishes_for_unsold_goods, is_unsold
from bot.language.terms import Term
from bot.language.texts import names_of

_MOST_REPORTED = 8
_SHORT = 4
# The count in the dictionary from which a word is among the commonest 4,000 or so.
_EVERYDAY = 15_000


def read_explanation(message: Message) -> None:
    """ "What's an SSD?" and "what is HDR" ask for a meaning, and wish for nothing."""
    found = message.found
    if found.products or found.candidates:
        return
    for term in message.terms:
        if (
            term.is_("define")
            and not message.beside(term, 1).is_("the", "chat", "it")
            and not message.says("cart")
        ):
            after = message.beside(term, 1)
            if term.is_("compare") and not _is_a_term(message, after):
                continue
            if not after.is_grammar or (term.phrase == "what is" and after.phrase in ("a", "an")):
                found.requests.append("explain")
    if any(_asks_for_advice(message, term) for term in message.terms):
        found.requests.append("explain")
        found.attributes += [
            sense.attribute.key for term in message.terms for sense in term.senses[:1] if not term.is_goods
        ]
        use(*message.terms)
        return
    if "explain" in found.requests:
        is_praise = any(term.adjective and not term.has_meaning for term in message.terms)
        if is_praise or message.says("correction"):
            found.requests = [request for request in found.requests if request != "explain"]
            return
        for term in message.unused():
            found.attributes += term.attributes[:1]
            use(term)


def _asks_for_advice(message: Message, term: Term) -> bool:
    """ "Do I need an SSD?", "is 8 GB enough?", "is OLED better than LED?", "LED vs LCD"."""
    before, after = message.beside(term, -1), message.beside(term, 1)
    if term.is_("advice"):
        return bool(
            message.near(
                term, 1, lambda other: (other.senses or other.attributes or other.amount) and not other.is_goods
            )
        )
    if term.phrase in ("vs", "versus"):
        return all(each.senses and not each.amount and _is_a_term(message, each) for each in (before, after))
    is_compared = (term.is_("than") and after.senses and not after.amount) or (
        term.is_("scorn") and before.senses
    )
    return message.is_question and bool(
        is_compared or (term.is_("enough") and message.terms[0].phrase in ("is", "are", "will", "would"))
    )


def _is_a_term(message: Message, term: Term) -> bool:
    """The difference between OLED and LED is explained, and that between two models is shown."""
    if any(sense.attribute.role is not Role.BRAND for sense in term.senses):
        return True
    return not len(message.catalogue.derived(names_of).having(term.stems))


def read_facts(message: Message) -> None:
    found = message.found
    for term in message.unused():
        before, after = message.beside(term, -1), message.beside(term, 1)
        if term.is_("chat") or (term.is_grammar and not term.fact) or term.is_goods:
            continue
        # "How much RAM" is not about the price, and a "yogurt maker" not about the brand.
        if (term.is_("how") and (after.attributes or after.fact)) or message.is_strange(before):
            continue
        # "How tall is it in inches?" asks about no screen.
        if before.phrase == "in" and unit_named(term.phrase):
            use(term)
            continue
        if term.known_as == "goods" and message.cue(term, -1, "want") and not before.is_("with"):
            continue
        if present := message.present(term.attributes):
            # "With fast charging" asks for plenty of it.
            is_wanted = (before.is_("with") or term.words[0] in ADJECTIVES) and not message.is_question
            fact = fact_of(message.catalogue, present[0].key)
            if is_wanted and present[0].kind is Kind.NUMBER and fact and fact.bare == "min":
                found.needs.append(extreme(present[0].key, 1))
            elif is_wanted and present[0].kind is Kind.NUMBER and message.scope.tally(present[0].key)[0]:
                # "With SPF", where some have none.
                least = float(message.scope.numbers(present[0].key)[0])
                message.wish(term, Wish(present[0].key, min=least, firm=True))
            else:
                found.attributes += [each.key for each in present[: 3 if term.fact == "dimensions" else 1]]
            use(term)
        elif term.fact and (found.products or found.candidates or message.is_shopping):
            found.missing_attribute = term.fact
            use(term)


def read_leftovers(message: Message) -> None:
    lacks_goods = bool(message.found.unsold)
    is_all_lost = message.found.is_empty and len(message.terms) <= _SHORT
    runs: list[list[Term]] = []
    for term in message.unused():
        is_lost_wish = term.need or (term.adjective and term.adjective.fact and term.cues <= {"suffix"})
        if term.is_grammar and not is_lost_wish:
            continue
        if runs and runs[-1][-1].place == term.place - 1:
            runs[-1].append(term)
        else:
            runs.append([term])
    for run in runs[:_MOST_REPORTED]:
        # Ruling out what the shop lacks asks for nothing.
        if run[0].negated and run[0].known_as:
            if _is_absent(message, run[0]):
                message.found.absent.append(message.typed(run[0], run[0]))
                continue
            if not message.is_shopping or run[0].known_as == "purpose":
                continue
        if _is_pointed_at(message, run):
            message.found.stray = message.typed(run[0], run[-1])
        if not run[0].negated and is_unsold(message, run):
            message.found.unsold.append(message.typed(run[0], run[-1]))
            lacks_goods |= any(term.known_as == "goods" for term in run)
        elif is_all_lost or _is_content(message, run):
            message.found.unread.append(message.typed(run[0], run[-1]))
            if not any(
                term.negated or term.amount or term.known_as in ("colour", "brand", "purpose") for term in run
            ):
                message.found.unmatched += filter(
                    None, [" ".join(term.phrase for term in run if not term.attributes)]
                )
    if lacks_goods:
        forget_wishes_for_unsold_goods(message)


def _is_absent(message: Message, term: Term) -> bool:
    lists_colours = bool(message.present(attributes_of(message.catalogue, "colour")))
    return not term.senses and (term.known_as == "brand" or (term.known_as == "colour" and lists_colours))


def _is_pointed_at(message: Message, run: list[Term]) -> bool:
    """As in "add the kettle", which must not add whatever was last talked about."""
    before = message.beside(run[0], -1)
    cue = message.beside(before, -1) if before.is_("the", "article") or before.small_count else before
    is_listed = cue.is_("and") and before.is_("the") and message.says("add", "remove", "compare")
    is_priced = before.is_("the") and message.beside(cue, -1).phrase == "how much"
    return (cue.is_("add", "remove", "compare", "details") or is_listed or is_priced) and not run[0].amount


def _is_content(message: Message, run: list[Term]) -> bool:
    """Everyday words are the story around a wish, unless they stand where a wish would."""
    if any(
        term.has_meaning or term.known_as or term.adjective or english_words().get(term.phrase, 0) < _EVERYDAY
        for term in run
    ):
        return True
    if run[0].negated or message.cue(run[0], -1, "with", "purpose", "want") or len(run) == len(message.terms):
        return True
    before, after = message.beside(run[0], -1), message.beside(run[-1], 1)
    if before.phrase in ("is", "am", "are") and run[0].phrase.endswith("ing"):
        return False
    is_an_item = before.is_("comma") and after.is_("comma", "stop", "and") and len(run) <= 2
    is_asked_about = message.is_question and bool(message.found.products or message.found.candidates)
    follows_a_value = before.used and bool(before.senses) and after.is_("stop", "comma")
    return after.has_meaning or follows_a_value or is_an_item or is_asked_about
