"""Products at hand, picked by what they are: "the Samsung", "the 55 inch one", "the cheaper one"."""

from collections.abc import Sequence

from bot.catalog.model import Attribute, Kind, Product, Role, Value
from bot.language.facts import attributes_of
from bot.language.lexicon import FACTS, Adjective
from bot.language.measures import exact_limits, value_in
from bot.language.message import Message, use
from bot.language.terms import Term
from bot.language.texts import names_of, stems_of

_LONGEST = 8
# A bare number up to this is a place or a quantity, and no size.
_SMALL = 6
Pools = Sequence[list[Product]]


def read_title(message: Message, term: Term, pools: Pools) -> None:
    """Of several products with one name, those at hand are meant. With none at hand, it stays a wish."""
    named = [message.catalogue.products[position] for position in term.titled[:_LONGEST]]
    at_hand = (found for pool in pools if (found := [other for other in pool if other.name == named[0].name]))
    if fitting := next(at_hand, named if len(named) == 1 and message.is_about_products else []):
        _choose(message, term, fitting)


def read_description(message: Message, term: Term, pools: Pools) -> None:
    # "Not the Samsung" rules out a brand, unless one is in the cart.
    if term.negated and message.beside(term, -1).is_("the"):
        pools = [[product for product in pool if product.id in message.context.cart] for pool in pools]
    elif not _opens_description(message, term):
        return
    for pool in pools:
        described, fitting = _described(message, term, pool)
        if not described:
            continue
        after = message.beside(described[-1], 1)
        is_complete = after.is_grammar or after.attributes or after.fact or after.amount
        # "The Samsung ones" and "the Samsung TVs" are a wish, unless something is to be done with them.
        is_general = after.is_("ones") or (len(fitting) > 1 and described[-1].is_goods)
        if (
            is_complete
            and not _is_another_model(message, described, fitting)
            and (message.is_about_products or not is_general)
        ):
            _choose(message, term, fitting)
            use(after if after.is_("one") else None)
            for other in described:
                other.used = not any(_picks_variant(other, product) for product in fitting)
            return
    is_pointed_at = message.beside(term, -1).is_("the") and message.beside(term, 1).phrase == "one"
    if is_pointed_at and term.senses and message.is_question and message.context.shown:
        message.found.stray = message.typed(message.beside(term, -1), message.beside(term, 1))
        use(term)


def _is_another_model(message: Message, described: list[Term], fitting: list[Product]) -> bool:
    """An iPhone 15 on the page is not "the iPhone 14"."""
    # Nor are the Pro and the Pro Max on it "the iPhone 15" of a comparison.
    if message.says("compare") and len(fitting) > 1 and len(described) > 1 and described[-1].small_count:
        return True
    after = message.beside(described[-1], 1)
    stems = (*described[-1].stems, *after.stems)
    is_model = (after.small_count or 0) > _SMALL and not described[-1].senses
    return is_model and len(message.catalogue.derived(names_of).having(stems)) > 0


def _opens_description(message: Message, term: Term) -> bool:
    before = message.beside(term, -1)
    if term.negated or (term.is_grammar and not term.adjective):
        return False
    if not message.is_about_products and any(sense.attribute is message.asked for sense in term.senses):
        return False
    if before.is_("the"):
        return not before.negated
    # "The difference between i5 and i7" is not about the laptops that have them.
    is_a_term = (message.says("define") or any(other.phrase == "vs" for other in message.terms)) and any(
        sense.attribute.role is not Role.BRAND for sense in term.senses
    )
    if term.small_count or is_a_term:
        return False
    if before.small_count:
        return message.says("add", "remove") or (
            bool(message.context.cart) and message.says("only", "correction")
        )
    if before.is_("stop", "and", "or", "with", "comma"):
        return message.says("compare") or (message.says("add", "remove") and bool(message.found.products))
    return before.is_("add", "remove", "compare", "details")


def _described(message: Message, term: Term, pool: list[Product]) -> tuple[list[Term], list[Product]]:
    """The run of terms from here that some products of the pool fit, and those products."""
    described: list[Term] = []
    while not term.used and len(described) < _LONGEST and (fitting := _fitting(message, term, pool)):
        described.append(term)
        if term.adjective and message.beside(term, 1).fact:
            described.append(message.beside(term, 1))
        pool, term = fitting, message.beside(described[-1], 1)
    return described, pool


def _fitting(message: Message, term: Term, pool: list[Product]) -> list[Product]:
    adjective, named = term.adjective, message.beside(term, 1)
    # "The top rated one".
    if adjective and not adjective.fact and named.fact:
        adjective = Adjective(
            named.fact, adjective.direction or FACTS.facts[named.fact].better, adjective.degree
        )
    if adjective and adjective.fact and adjective.degree != "plain":
        # "The cheapest" alone searches the shop; "add the cheapest" and "the cheaper one" choose from the page.
        is_one_of_these = (
            adjective.degree == "comparative" and message.beside(term, 1).is_("one") and len(pool) > 1
        )
        is_counted = message.beside(term, -2).is_("times") and any(other.small_count for other in message.terms)
        if not (is_one_of_these or is_counted or message.says("add", "remove", "details", "compare")):
            return []
        values = {
            at: value * adjective.direction
            for key in attributes_of(message.catalogue, adjective.fact)[:1]
            for at, product in enumerate(pool)
            if isinstance(value := product.value(key, product.variants[0]), float | int)
        }
        return [pool[max(values, key=values.__getitem__)]] if values else []
    if term.phrase == "one" or (term.is_grammar and not (term.is_("suffix") or term.senses)):
        return []
    return [product for product in pool if _fits(message, term, product)]


def _fits(message: Message, term: Term, product: Product) -> bool:
    if term.stems and not term.attributes and set(term.stems) <= set(stems_of(product.name)):
        return True
    attributes = message.catalogue.attributes.values() if term.amount or term.attributes else ()
    return any(
        any(sense.wish.accepts(product.value(sense.attribute.key, variant)) for sense in term.senses)
        or any(_holds(message, term, other, product.value(other.key, variant)) for other in attributes)
        for variant in product.variants
    )


def _holds(message: Message, term: Term, attribute: Attribute, held: Value | None) -> bool:
    """Whether a product's value is the feature or the amount that the term names."""
    if attribute.kind is Kind.FLAG:
        after = message.beside(term, 1)
        return held is True and attribute.key in term.attributes and (after.is_("one") or after.is_goods)
    if not term.amount or not isinstance(held, float | int) or (term.small_count or _SMALL) < _SMALL:
        return False
    if (value := value_in(term.amount, attribute)) is None:
        return False
    low, high = exact_limits(message.scope, attribute, value)
    return low <= held <= high or round(held) == value


def _picks_variant(term: Term, product: Product) -> bool:
    options = product.variants[0].options if len(product.variants) > 1 else ()
    return any(sense.attribute.key in options for sense in term.senses)


def _choose(message: Message, term: Term, fitting: list[Product]) -> None:
    ids, focus = [product.id for product in fitting], message.context.focus
    if len(ids) == 1 or message.says("compare", "all_shown"):
        message.refer(term, *ids)
    elif focus and focus in ids:
        message.refer(term, focus)
    else:
        message.found.candidates += ids
        use(term)
