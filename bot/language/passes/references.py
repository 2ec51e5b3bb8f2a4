"""Which products a message points at, by place, description or pronoun, and whether it wants ones like them."""

from collections.abc import Iterable

from bot.catalog.model import Product
from bot.language.message import Message
from bot.language.passes.descriptions import read_description, read_title
from bot.language.passes.places import read_place
from bot.language.terms import Term


def read_references(message: Message) -> None:
    context = message.context
    shown, focus, cart = (
        _products(message, ids) for ids in (context.shown, [context.focus or ""], context.cart)
    )
    is_about_cart = bool(cart) and (message.says("remove") or not shown)
    listed = context.cart if is_about_cart else context.shown
    pools = [cart, shown, focus] if is_about_cart else [shown, focus, cart]
    if context.compared and not is_about_cart:
        pools.insert(0, _products(message, context.compared))
    for term in message.unused():
        if term.titled:
            read_title(message, term, pools)
        elif not read_place(message, term, listed):
            read_description(message, term, pools)
    for term in message.unused():
        # A "not" reaches across "it", unless it ends the clause: "I don't want it".
        if term.is_("it") and focus and message.beside(term, 1).is_("stop", "comma", "chat"):
            term.negated |= message.beside(term, -1).phrase in ("want", "like") and bool(
                message.cue(term, -1, "not")
            )
        if _is_pronoun(message, term):
            _read_pronoun(message, term, [product.id for product in pools[0]], focus[0].id if focus else None)
    # "Not the second, the third".
    wanted = [pair for pair in message.found.products if not pair[0].negated]
    if message.found.products and not (wanted or message.is_question):
        # "I don't want the cable" takes it out of the cart.
        is_held = all(product in context.cart for _, product in message.found.products)
        message.found.requests.append("remove" if is_held and (message.says("want") or not shown) else "refuse")
    message.found.products = wanted or message.found.products
    _read_likeness(message, focus)


def _products(message: Message, ids: Iterable[str]) -> list[Product]:
    return [product for product in map(message.catalogue.product, ids) if product]


def _is_pronoun(message: Message, term: Term) -> bool:
    """Most "it"s point at nothing: "it should be light", "make it 900", "one that folds"."""
    found = message.found
    is_listed = message.says("compare") or message.beside(term, 1).is_("and")
    if (found.products or found.candidates or found.stray) and not (is_listed and term.is_("it", "this_one")):
        return False
    if term.is_("this_one", "other_one"):
        return True
    if term.phrase == "that" and not message.beside(term, -1).is_(
        "stop", "question", "add", "remove", "glue", "details", "compare", "similar"
    ):
        return False
    is_counted = message.beside(term, -1).is_("times") and message.beside(term, -2).small_count is not None
    is_pointed = is_counted or term.negated or message.is_about_products or follows_likeness(message, term)
    return is_pointed and term.is_("it", "all_shown") and not message.is_strange(message.beside(term, 1))


def _read_pronoun(message: Message, term: Term, listed: list[str], focus: str | None) -> None:
    # With one product in focus, "are they wireless?" is about a pair of headphones.
    is_one_pair = focus and term.is_("it") and not message.says("compare", "which")
    # "Add them", said of headphones, and "add both" do not ask for a whole page.
    is_two = bool({"both", "two"}.intersection(term.words))
    is_vague = (
        message.says("add") and len(listed) > 2 and (is_two or (term.is_("it") and not message.says("any")))
    )
    if term.is_("all_shown") and not (is_one_pair or is_vague):
        message.refer(term, *listed)
        return
    focus = None if is_vague and is_two else focus
    if term.is_("other_one"):
        listed, focus = [product for product in listed if product != focus], None
    if focus or len(listed) == 1:
        message.refer(term, focus or listed[0])
    elif message.found.products:
        message.found.stray = message.typed(term, term)
    else:
        message.found.candidates += listed


def follows_likeness(message: Message, term: Term) -> bool:
    """As in "like this" and "similar to the second", but not "I like this"."""
    like = message.near(term, -1, lambda other: other.is_("similar") or other.phrase == "like", "numbered")
    return like is not None and not message.beside(like, -1).is_("liking")


def _read_likeness(message: Message, focus: list[Product]) -> None:
    found = message.found
    word = next((term for term in message.terms if term.is_("similar") and not term.is_("around")), None)
    is_bare = word and (
        message.beside(word, 1).is_("with") or all(term.is_grammar for term in message.clause_after(word))
    )
    if word and is_bare and focus and not (found.products or found.candidates):
        message.refer(word, focus[0].id)
    is_asked = word is not None and not message.is_question and bool(found.products or found.candidates)
    found.similar = is_asked or any(follows_likeness(message, term) for term, _ in found.products)
