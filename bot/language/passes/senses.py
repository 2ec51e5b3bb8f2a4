"""Which of a word's readings as a catalogue value the sentence supports, and which is likeliest."""

from bot.catalog.model import CATEGORY, Attribute, Role
from bot.language.message import Message
from bot.language.terms import Term
from bot.language.texts import descriptions_of
from bot.language.vocabulary import Fit, Sense

_PLAINEST_ROLES = (Role.CATEGORY, Role.BRAND, Role.SUBCATEGORY, Role.COLOUR, Role.SIZE)
_NEVER_VALUES = ("glue", "stop", "comma", "or", "and", "not")
# A reading that covers less than this share of the best one's products is too rare to ask about.
_RIVAL_SHARE = 0.2
_DESCRIBED_LEAD = 5


def readings(message: Message, term: Term) -> list[Sense]:
    """The likeliest sense, then any that the shopper could as well have meant."""
    scope = message.scope
    ranks = {sense: _rank(message, term, sense) for sense in term.senses if _is_supported(message, term, sense)}
    if not ranks:
        return []
    best, *others = sorted(ranks, key=lambda sense: (ranks[sense], scope.count(sense.wish)), reverse=True)
    most = scope.count(best.wish)
    # AMD as a processor and as graphics are rivals; "4K" in two columns is one fact.
    return [best] + [
        other
        for other in others
        if ranks[other] == ranks[best]
        and scope.count(other.wish) >= most * _RIVAL_SHARE > 0
        and scope.count_both(best.wish, other.wish) < most / 2
    ]


def _rank(message: Message, term: Term, sense: Sense) -> tuple[bool, ...]:
    is_here = message.scope.count(sense.wish) > 0
    return (
        is_here and _is_named(message, term, sense.attribute),
        is_here and sense.attribute is message.asked,
        sense.attribute.key == CATEGORY.key and sense.is_goods,
        is_here,
        sense.attribute.askable,
        is_beside_kin(message, term, sense),
        sense.fit is Fit.WHOLE and sense.attribute.role in _PLAINEST_ROLES,
        sense.fit is Fit.WHOLE,
    )


def _is_supported(message: Message, term: Term, sense: Sense) -> bool:
    is_whole = sense.fit is Fit.WHOLE or sense.is_goods
    # "Storage" names an attribute, although the value "Flash Storage" holds the word too.
    if not is_whole and term.attributes and term.is_ordinary:
        return False
    if _is_named(message, term, sense.attribute) and not _is_only_grammar(message, term):
        return True
    if term.amount and term.amount.is_bare and term.amount.scale == 1:
        return is_beside_kin(message, term, sense) or _is_insisted_on(message, term, sense)
    if term.is_grammar or len(term.phrase) == 1:
        return _is_insisted_on(message, term, sense)
    if sense.attribute is message.asked or not term.is_ordinary:
        return True
    # "Jeans" are not the colour Jean, nor the maker Jean Shop.
    if (
        term.known_as == "goods"
        and term.phrase.endswith("s")
        and sense.attribute.role in (Role.COLOUR, Role.BRAND)
    ):
        return False
    if not term.negated and is_mostly_in_descriptions(message, term, sense):
        return False
    if is_whole or (term.known_as == "colour" and sense.attribute.role is Role.COLOUR):
        is_last = not message.is_strange(message.beside(term, 1))
        return message.is_shopping or (is_last and message.is_asked_for(term))
    # A shop whose TVs have a "Smart Remote" does not thereby sell remotes.
    if term.known_as == "goods" and message.cue(term, -1, "sell"):
        return False
    return message.scope.count(sense.wish) > 0 and message.stands_out(term)


def _is_only_grammar(message: Message, term: Term) -> bool:
    """The A of "energy class A or B" is no article."""
    return term.is_(*_NEVER_VALUES) and not (term.phrase == "a" and message.beside(term, 1).is_grammar)


def is_mostly_in_descriptions(message: Message, term: Term, sense: Sense) -> bool:
    """Where one product has wool as its material and fifty only describe it, wool must lean and not filter."""
    if sense.is_goods or sense.attribute.role is Role.BRAND or term.known_as == "colour":
        return False
    described = message.catalogue.derived(descriptions_of).having(term.stems)
    return int(message.scope.products[described].sum()) > _DESCRIBED_LEAD * message.scope.count(sense.wish) > 0


def _is_insisted_on(message: Message, term: Term, sense: Sense) -> bool:
    """A value that is also grammar, a letter or a number: the brand Nothing, size M, an open back."""
    if term.phrase == "used":
        return message.beside(term, -1).is_("article", "stop", "want", "or")
    if sense.fit < Fit.WHOLE:
        return False
    before, after = message.beside(term, -1), message.beside(term, 1)
    if sense.attribute is message.asked:
        return len(message.terms) == 1 or _is_the_answer(message, term)
    if sense.attribute.role is Role.BRAND:
        return before.phrase in ("from", "by") or (after.is_goods and not term.adjective)
    if before.is_("or") and any(wish.attribute == sense.attribute.key for _, wish in message.found.wishes):
        return not term.cues
    # The size S is also a part of model names.
    is_plain = not term.cues or (term.cues == {"suffix"} and len(message.terms) == 1)
    if sense.attribute.role is Role.SIZE and is_plain and message.scope.count(sense.wish):
        is_adjective = after.attributes or before.is_("too", "how") or after.is_("enough")
        is_listed = before.is_("comma") and message.beside(before, -1).has_meaning
        is_in = (message.beside(before, -1) if before.is_("article") else before).phrase == "in"
        is_lone = (
            bool(message.categories or message.context.focus)
            and len(message.terms) == 1
            and message.asked is not message.price
        )
        is_placed = is_listed or is_in or is_lone or "colour" in (before.known_as, after.known_as)
        return is_placed or (message.is_shopping and not (term.amount or is_adjective))
    if sense.is_goods:
        is_noun = before.phrase in ("a", "an") or before.senses or before.is_("stop", "sell")
        return bool(is_noun) and after.is_("stop", "comma", "max", "purpose") and not term.is_("chat")
    return after.phrase == "back"


def _is_the_answer(message: Message, term: Term) -> bool:
    """As "right please" is to the question of which hand, and "right, any" is not."""
    is_alone = all(other.is_grammar or other.used or other.senses for other in message.terms)
    after = message.beside(term, 1)
    is_last = after.is_("stop", "or", "chat", "glue", "max_after", "min_after") or (
        after.is_("comma") and not term.is_("chat")
    )
    return is_alone and is_last and not (term.is_("yes") or _is_only_grammar(message, term))


def _is_named(message: Message, term: Term, attribute: Attribute) -> bool:
    def names_it(other: Term) -> bool:
        return attribute.key in other.attributes

    return names_it(message.beside(term, 1)) or bool(message.near(term, -1, names_it, "min", "max"))


def is_beside_kin(message: Message, term: Term, sense: Sense) -> bool:
    """Whether a neighbour backs this reading: "GTX 1060", "Android 14", "red or orange"."""
    # "What about 1060?", after a GTX 1070.
    is_in_force = any(wish.attribute == sense.attribute.key and wish.any_of for wish in message.context.wishes)
    is_figure = (
        term.amount and message.is_only_numbers and not message.says("max", "min", "around", "max_after")
    )
    if is_in_force and is_figure and message.asked not in message.scope.measures:
        return True
    for step in (-1, 1):
        other = message.beside(term, step)
        is_alternative = other.is_("or")
        other = message.beside(other, step) if is_alternative else other
        for kin in () if other.is_grammar or (other.amount and term.amount) else other.senses:
            if kin.attribute is sense.attribute and (is_alternative or set(kin.values) & set(sense.values)):
                return True
            if step < 0 and sense.attribute.key == f"{kin.attribute.key}_version":
                return True
    return False
