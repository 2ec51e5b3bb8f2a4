"""How far a "not" reaches, over the next thing said and any alternatives to it: "no Apple, Dell or HP"."""

from bot.language.message import EDGE, Message
from bot.language.passes.senses import is_beside_kin
from bot.language.terms import Term

_LONGEST_LIST = 12


def mark_negations(message: Message) -> None:
    for term in message.terms:
        # "A Nothing phone".
        is_brand = term.senses and message.beside(term, 1).is_goods
        if (term.is_("not") and not (is_brand or _is_a_retort(message, term))) or _excepts(message, term):
            _negate_from(message, message.near(term, 1, _is_something, "want", "verb"))
        elif term.is_("too", "less") and _is_only_a_value(after := message.beside(term, 1)):
            # "Too sweet" and "less sweet" both turn sweet down.
            after.negated = True
        elif term.is_("not_after") and ((before := message.beside(term, -1)).senses or not before.is_grammar):
            before.negated = True
        elif term.is_("scorn") and not (term.negated or message.is_question):
            _negate_scorned(message, term)


def _negate_scorned(message: Message, scorn: Term) -> None:
    """ "Silver is ugly", "Acer laptops are really bad"."""
    verb = message.near(scorn, -1, lambda term: term.phrase in ("is", "are", "looks", "look"), "chat", "too")
    subject = message.beside(verb, -1) if verb else EDGE
    subject = (
        message.beside(subject, -1) if subject.is_goods and message.beside(subject, -1).senses else subject
    )
    subject.negated |= bool(subject.senses) and not subject.is_goods


def _is_a_retort(message: Message, term: Term) -> bool:
    """The "no" of "no a Windows one" only lacks its comma."""
    return term.phrase == "no" and message.beside(term, 1).is_("article", "the")


def _excepts(message: Message, term: Term) -> bool:
    """The "but" of "any colour but pink"."""
    if term.phrase != "but" or not message.beside(term, -2).is_("any"):
        return False
    noun, value = message.beside(term, -1), message.beside(term, 1)
    return not value.is_grammar and any(
        noun.is_goods or sense.attribute.key in noun.attributes for sense in value.senses
    )


def _is_only_a_value(term: Term) -> bool:
    return bool(term.senses) and not (term.is_grammar or term.attributes or term.is_goods or term.amount)


def _is_something(term: Term) -> bool:
    return not term.is_("glue", "want", "verb") or term.is_("fresh") or term.need is not None


def _negate_from(message: Message, term: Term | None) -> None:
    for listed in range(_LONGEST_LIST):
        if term is None or term.is_("stop", "comma", "fresh", "not"):
            return
        after = message.beside(term, 1)
        # "Not Windows 7" says nothing against Windows.
        if after.amount and term.senses and any(is_beside_kin(message, after, sense) for sense in after.senses):
            term.used, term, after = True, after, message.beside(after, 1)
        term.negated = True
        if not listed and _leads_on(message, term) and (subject := message.near(term, 1, _is_something)):
            if not (subject.senses or subject.attributes):
                return
            term.cues, term.fact = term.cues or frozenset({"verb"}), None
            term = subject
        else:
            term = after if _are_alike(term, after) else _next_in_list(message, term, is_first=not listed)


def _leads_on(message: Message, term: Term) -> bool:
    """What is refused comes after this word: "not too soft", "I don't drink red"."""
    if term.is_("too"):
        return not message.beside(term, 1).adjective
    is_verb = term.is_ordinary and not (
        term.senses or term.attributes or term.amount or term.need or term.is_grammar
    )
    return is_verb and message.beside(term, -2).phrase in ("i", "we", "he", "she", "they", "who", "do", "does")


def _next_in_list(message: Message, term: Term, is_first: bool) -> Term | None:
    link = message.beside(term, 1)
    link = message.beside(link, 1) if link.is_goods else link
    following = message.near(link, 1, lambda other: not other.is_("glue", "or", "and"), "or", "and")
    if not following or link.is_("or"):
        return following
    # "Not Apple, Dell" asks for Dell. Only a list that goes on is all ruled out.
    goes_on = not is_first or message.beside(following, 1).is_("or", "and", "comma")
    is_listed = link.is_("and") or (link.is_("comma") and goes_on)
    return following if is_listed and _are_alike(term, following) else None


def _are_alike(term: Term, other: Term) -> bool:
    return any(sense.attribute is second.attribute for sense in term.senses for second in other.senses)
