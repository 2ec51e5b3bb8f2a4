"""Sets apart what holds no wish ("my old Dell broke", "I'm 22"), and tells verbs from goods."""

from collections.abc import Iterable

from bot.catalog.wish import Wish
from bot.language.facts import attributes_of
from bot.language.lexicon import GOODS, GRAMMAR
from bot.language.measures import value_in
from bot.language.message import Message, use
from bot.language.numbers import Amount
from bot.language.scope import scope_of
from bot.language.terms import Term
from bot.language.texts import names_of
from bot.language.tokens import singular
from bot.language.vocabulary import KINDS_OF_GOODS, Fit, Sense, Vocabulary

_WEARERS = {word: wearer for wearer, words in GOODS.wearers.items() for word in words}
_OLDEST = 120
_OLDEST_CHILD = 12
_LONGEST_TRAIT = 4


def set_asides_apart(message: Message) -> None:
    for term in message.unused():
        if term.is_("aside"):
            for other in message.clause_after(term):
                if other.is_("want", "fresh", "and", "max", "add") or other.fact == "price":
                    break
                other.used = not _is_to_be_replaced(message, other)
        elif term.amount and _is_personal_number(message, term):
            _suit_the_age(message, term, term.amount)
            use(term, after if (after := message.beside(term, 1)).is_grammar else None)
        elif _tells_of_owning(message, term):
            _set_apart_what_is_owned(message, term)
        elif term.phrase in _WEARERS and (term.senses or message.cue(term, -1, "purpose")):
            _name_the_wearer(message, term)
        elif _is_a_container(message, term):
            term.cues, term.known_as, term.attributes = frozenset({"glue", "times", "container"}), None, ()
        elif term.is_("verb"):
            _make_verb(term, message.beside(term, 1))
        elif term.cues and _is_noun(message, term):
            message.found.requests = [request for request in message.found.requests if not term.is_(request)]
            term.cues = frozenset()


def _is_personal_number(message: Message, term: Term) -> bool:
    amount, after = term.amount, message.beside(term, 1)
    if not amount or amount.currencies or message.measures(after.attributes):
        return False
    is_dated = message.measures(attributes_of(message.catalogue, "release date"))
    if is_dated and amount.unit == "yr" and message.beside(term, -1).is_("min", "max", "than"):
        return False
    is_of_a_dependant = (
        message.beside(term, -1).phrase == "is" and message.beside(term, -2).phrase in GOODS.dependants
    )
    is_age = (
        (is_of_a_dependant or message.beside(term, -1).is_("age")) and amount.is_bare and amount.value < _OLDEST
    )
    return (
        is_age
        or after.is_("age_after", "count_after")
        or (amount.unit in ("yr", "months") and after.phrase == "old")
    )


def _suit_the_age(message: Message, term: Term, age: Amount) -> None:
    """Where goods have a minimum age, "for a 5 year old" is a wish."""
    if age.unit in (None, "yr", "months") and not message.beside(term, 1).is_("count_after"):
        for attribute in message.measures(attributes_of(message.catalogue, "minimum age"))[:1]:
            message.wish(term, Wish(attribute.key, max=value_in(age, attribute), firm=True))
        is_child = age.value <= _OLDEST_CHILD and message.says("purpose") and not term.used
        need = message.needs.named.get("child")
        if is_child and (kinds := message.catalogue.derived(Vocabulary).senses.get("kid")):
            _name_the_range(message, term, kinds.values())
        if is_child and need and message.needs.applies(message.catalogue, need, message.categories):
            message.found.needs.append(need)


def _name_the_range(message: Message, term: Term, senses: Iterable[Sense]) -> None:
    """A bike for a child is among the Kids Bikes, if the shop has such a range of the goods named."""
    goods = [sense.wish for other in message.terms for sense in other.senses if sense.is_goods]
    for sense in senses:
        if (
            sense.attribute.role in KINDS_OF_GOODS
            and message.catalogue.matching([sense.wish, *goods[:1]]).any()
        ):
            message.wish(term, sense.wish)
            return


def _tells_of_owning(message: Message, term: Term) -> bool:
    """As in "I have a Dell" and "my phone is slow", but not "can I have" or "remove my cable"."""
    if term.phrase in ("my", "our"):
        return not message.says("cart", "remove") and not message.beside(term, -1).is_("purpose")
    is_statement = message.beside(term, -1).phrase == "i" and not message.beside(term, -2).is_("question")
    return term.phrase in ("have", "got", "use") and is_statement


def _set_apart_what_is_owned(message: Message, term: Term) -> None:
    # "I have oily skin" names a fact of the goods, and is a wish.
    clause = list(message.clause_after(term))[:_LONGEST_TRAIT]
    named = {key for other in clause if not (other.is_goods or other.known_as) for key in other.attributes}
    if not message.says("service") and any(
        sense.attribute.key in named for other in clause for sense in other.senses if not other.attributes
    ):
        return
    for other in message.clause_after(term):
        if _is_to_be_replaced(message, other) or (other.senses and other.phrase in GOODS.dependants):
            continue
        if other.senses or other.known_as:
            use(other)
        elif other.has_meaning or not other.is_("glue") or other.is_("with", "purpose", "want"):
            break


def _is_to_be_replaced(message: Message, term: Term) -> bool:
    """Whoever tells of their broken TV and wants no other goods is after a TV."""
    if not (term.is_goods and message.says("want")) or message.says("service"):
        return False
    return not any(
        other.is_goods or other.known_as == "goods"
        for other in message.terms
        if other is not term and not other.is_grammar
    )


def _name_the_wearer(message: Message, term: Term) -> None:
    """ "For my husband" is read as "for men", unless more follows: "for my dad's laptop"."""
    senses = message.catalogue.derived(Vocabulary).senses
    is_last = not message.beside(term, 1).has_meaning
    if is_last and all(wearer in senses for wearer in GOODS.wearers):
        whole = [sense for sense in senses[_WEARERS[term.phrase]].values() if sense.fit is Fit.WHOLE]
        # A stray category called "Women's" does not hold what the shop has for women.
        shop, least = scope_of(message.catalogue), len(message.catalogue.offers) / 10
        if whole := [
            sense for sense in whole if sense.attribute.key != "tags" and shop.count(sense.wish) >= least
        ]:
            term.senses, term.cues = whole, frozenset()


def _is_a_container(message: Message, term: Term) -> bool:
    if singular(term.phrase) not in GRAMMAR.containers or term.senses or term.is_grammar:
        return False
    before = message.beside(term, -1)
    is_measured = message.beside(term, 1).phrase == "of" or before.amount or before.adjective
    is_named = len(message.catalogue.derived(names_of).having(term.stems)) > 0
    return bool(is_measured) and not (
        is_named
        or (term.attributes and not before.small_count)
        or (before.adjective and before.adjective.fact != "size")
    )


def _make_verb(cue: Term, verb: Term) -> None:
    """In "I want to watch" and "to flip a coin", no watch or Flip is meant."""
    if verb.is_ordinary and not verb.is_grammar:
        verb.senses, verb.known_as = [], None
        if not verb.has_meaning and not cue.is_("liking") and cue.phrase != "you":
            verb.cues = frozenset({"verb"})


def _is_noun(message: Message, term: Term) -> bool:
    """In "a cap", "a black top" and "do you sell fans", words that are mostly grammar are goods."""
    before, after = message.beside(term, -1), message.beside(term, 1)
    before = message.beside(before, -1) if before.phrase in ("matching", "new", "nice") else before
    is_opened = (
        before.is_("article", "the", "sell", "show")
        or before.known_as == "colour"
        or bool(before.senses)
        or len(message.terms) == 1
    )
    is_closed = not (after.has_meaning or after.is_("one") or after.ordinal is not None or after.phrase == "of")
    is_the_cart = term.is_("cart") and (
        before.phrase == "my" or not (term.is_goods or before.is_("sell", "article"))
    )
    return (term.is_goods or term.known_as == "goods") and is_opened and is_closed and not is_the_cart
