"""One message while it is being read: its terms, and what the passes over them have found."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from bot.catalog.catalogue import Catalogue
from bot.catalog.model import CATEGORY, PRICE, Attribute, Kind, Role
from bot.catalog.wish import Wish
from bot.language.measures import is_plausible
from bot.language.needs import Needs
from bot.language.scope import Scope, scope_of
from bot.language.terms import Term, terms_of
from bot.language.texts import names_of
from bot.language.understanding import Context
from bot.language.vocabulary import Fit

# Stands for what lies beyond either end of the message.
EDGE = Term(cues=frozenset({"stop"}), used=True)
_REACH = 6
_MOST_CHECKED = 40
_BEFORE_GOODS = ("stop", "comma", "or", "and", "not", "yes", "correction", "similar", "question")
_IN_A_DESCRIPTION = (
    "article",
    "or",
    "and",
    "comma",
    "stop",
    "max",
    "min",
    "around",
    "with",
    "purpose",
    "not_after",
)
_ON_PRODUCTS = ("add", "remove", "compare", "details", "stock")
_REQUESTS = (*_ON_PRODUCTS, "explain", "cart", "show", "sell")


@dataclass
class Findings:
    """An `Understanding` in the making. Each wish comes with the term that it was read from."""

    wishes: list[tuple[Term, Wish]] = field(default_factory=list)
    needs: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    forgotten: list[str] = field(default_factory=list)
    order: tuple[str, bool] | None = None
    nudges: list[tuple[str, int]] = field(default_factory=list)
    products: list[tuple[Term, str]] = field(default_factory=list)
    candidates: list[str] = field(default_factory=list)
    similar: bool = False
    attributes: list[str] = field(default_factory=list)
    missing_attribute: str | None = None
    requests: list[str] = field(default_factory=list)
    quantity: int | None = None
    ambiguous: list[tuple[Wish, ...]] = field(default_factory=list)
    foreign_currency: str | None = None
    unsold: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)
    quantities: dict[str, int] = field(default_factory=dict)
    absent: list[str] = field(default_factory=list)
    stray: str | None = None
    later: str | None = None

    @property
    def is_empty(self) -> bool:
        return self == Findings(requests=self.requests)


class Message:
    """Each pass takes the terms that it can explain, and marks them used."""

    def __init__(self, catalogue: Catalogue, text: str, needs: Needs, context: Context) -> None:
        self.catalogue = catalogue
        self.text = text
        self.terms = terms_of(catalogue, text, needs)
        self.needs = needs
        self.context = context
        self._cues = frozenset().union(*(term.cues for term in self.terms))
        self.found = Findings(requests=[request for request in _REQUESTS if self.says(request)])
        self.price = catalogue.attributes[PRICE.key]
        self.asked: Attribute | None = catalogue.attributes.get(context.asked or "")
        known = catalogue.column(CATEGORY.key).codes_with
        self.categories = tuple(category for category in context.categories if category in known)

    @property
    def scope(self) -> Scope:
        return scope_of(self.catalogue, self.categories)

    def unused(self) -> Iterator[Term]:
        return (term for term in self.terms if not term.used)

    def typed(self, first: Term, last: Term) -> str:
        return self.text[first.start : last.end]

    def says(self, *cues: str) -> bool:
        return not self._cues.isdisjoint(cues)

    def beside(self, term: Term, step: int) -> Term:
        place = term.place + step
        return self.terms[place] if term is not EDGE and 0 <= place < len(self.terms) else EDGE

    def near(self, term: Term, step: int, test: Callable[[Term], object], *over: str) -> Term | None:
        """The next term in that direction that passes the test, if only glue and these cues lie between."""
        for _ in range(_REACH):
            term = self.beside(term, step)
            if term is not EDGE and test(term):
                return term
            if not term.is_("glue", *over):
                break
        return None

    def cue(self, term: Term, step: int, *cues: str) -> Term | None:
        return self.near(term, step, lambda other: other.is_(*cues))

    def past_fact(self, term: Term, step: int) -> Term:
        """The neighbour, or the next one if it only names a fact: "16 GB (RAM) or more"."""
        other = self.beside(term, step)
        return self.beside(other, step) if other.attributes and not other.is_grammar else other

    def clause_after(self, term: Term) -> Iterator[Term]:
        following = self.terms[term.place + 1 : term.place + 1 + _MOST_CHECKED]
        return takewhile(lambda other: not other.is_("stop", "comma"), following)

    def present(self, keys: tuple[str, ...]) -> list[Attribute]:
        """Those of these attributes that the goods in question have, the one being asked about first."""
        keys = tuple(sorted(keys, key=lambda key: key != self.context.asked))
        return [self.catalogue.attributes[key] for key in keys if self.scope.has(key)]

    def measures(self, keys: tuple[str, ...]) -> list[Attribute]:
        """The numeric ones among them, in the order given."""
        attributes = (self.catalogue.attributes.get(key) for key in keys)
        return [each for each in attributes if each and each.kind is Kind.NUMBER and self.scope.has(each.key)]

    def wish(self, term: Term, wish: Wish) -> None:
        self.found.wishes.append((term, wish))
        term.used = True

    def refer(self, term: Term, *ids: str) -> None:
        self.found.products += [(term, product_id) for product_id in ids]
        term.used = True

    @property
    def is_about_products(self) -> bool:
        """It does something with particular products, or asks about one."""
        return self.is_question or any(request in _ON_PRODUCTS for request in self.found.requests)

    @cached_property
    def is_question(self) -> bool:
        """It opens a clause as a question does, and is not "do you have a" or "can I get"."""
        if any(term.is_("sell") and self._points(self.beside(term, 1)) for term in self.terms):
            return True
        # "Can I get Netflix on the second one?" asks what it can do.
        is_on_one = any(
            term.phrase == "on" and self.beside(term, 1).is_("the", "it", "this_one") for term in self.terms
        ) and not self.says("add")
        return any(
            term.is_("question")
            and self.beside(term, -1).is_("stop", "comma", "and", "chat", "yes")
            and self.beside(term, 1).phrase not in ("you", "u", "there", "about")
            and not (
                self.beside(term, 1).phrase == "i"
                and not is_on_one
                and self.beside(term, 2).is_("glue", "want", "show", "add")
            )
            for term in self.terms
        )

    def _points(self, term: Term) -> bool:
        after = self.beside(term, 1)
        return term.is_("it", "this_one") or (
            term.is_("the") and (after.ordinal is not None or after.is_("last"))
        )

    @cached_property
    def is_shopping(self) -> bool:
        """Whether ordinary words can be trusted to mean goods: "an apple laptop", not "an apple a day"."""
        content = [term for term in self.unused() if not term.is_grammar]
        strange = sum(self.is_strange(term) and not self.is_strange(self.beside(term, -1)) for term in content)
        # In the middle of a consultation, a word is far likelier to mean what the shop means by it.
        is_under_way = self.asked is not None or bool(self.context.wishes)
        if is_under_way and (self._is_a_fragment or any(map(self._is_plainly_a_value, content))):
            return True
        goods = [term for term in content if term.is_goods or term.known_as == "goods"]
        telling = [term for term in content if term.senses or term.need or (term.amount and term.amount.unit)]
        has_a_limit = any(self._is_a_budget(term) for term in content)
        return (
            not strange
            or self._is_a_description(content)
            or len(telling) + self.says("want") * bool(goods) > min(strange, 2)
            or (self.says("want", "add") and strange <= 1 + bool(self.categories))
            or (has_a_limit and not self.is_question)
            or any(
                self.is_asked_for(term) or self.beside(term, 1).is_("with", "purpose", "max") for term in goods
            )
            or any(term.senses and not term.is_ordinary and len(term.phrase) > 3 for term in telling)
            or any(self._is_an_item(term) and self._is_plainly_a_value(term) for term in content)
            or (any(term.need for term in telling) and any(map(self._is_a_degree, self.terms)))
        )

    def _is_an_item(self, term: Term) -> bool:
        """It opens the message, as in "a plant that…", or stands alone in a list: "fussy, wet food"."""
        if term.is_goods and term.place == 1 and self.terms[0].is_("article"):
            return True
        before = self.beside(term, -2 if self.beside(term, -1).is_("not") else -1)
        return before.is_("comma", "stop") and self.beside(term, 1).is_("comma", "stop")

    @staticmethod
    def _is_a_degree(term: Term) -> bool:
        return bool(term.adjective and term.adjective.fact and term.adjective.degree != "plain")

    def _is_a_budget(self, term: Term) -> bool:
        before, after = self.beside(term, -1), self.beside(term, 1)
        is_bounded = before.phrase in ("under", "below", "max", "<", "~") or (
            before.phrase == "-" and self.beside(term, -3).is_("comma") and after.is_("comma", "stop")
        )
        return bool(is_bounded and term.amount and not term.amount.unit and not self.is_strange(after))

    def _is_plainly_a_value(self, term: Term) -> bool:
        # Brands are the values that borrow everyday words: Apple, Honor.
        is_value = any(
            (sense.fit is Fit.WHOLE or sense.is_goods)
            and sense.attribute.askable
            and (term.negated or sense.attribute.role is not Role.BRAND)
            for sense in term.senses
        )
        is_measure = (
            term.amount
            and term.amount.unit
            and any(is_plausible(self.scope, attribute, term.amount) for attribute in self.scope.measures)
        )
        return bool(is_value or is_measure or self.is_feature(term)) and (
            self.says("which") or not self.is_question
        )

    def _is_a_description(self, content: list[Term]) -> bool:
        """No sentence, and at least half made of the shop's own values: "a dry white", "hardcover thriller"."""
        values = sum(
            any(sense.fit is Fit.WHOLE or sense.is_goods for sense in term.senses) or self.is_feature(term)
            for term in content
        )
        return values >= sum(map(self.is_strange, content)) and self._is_a_fragment

    @property
    def _is_a_fragment(self) -> bool:
        return all(term.is_(*_IN_A_DESCRIPTION) or not term.cues for term in self.terms)

    def is_feature(self, term: Term) -> bool:
        """It names a yes/no attribute of the goods in question."""
        return any(attribute.kind is Kind.FLAG for attribute in self.present(term.attributes)[:1])

    @cached_property
    def is_only_numbers(self) -> bool:
        return all(term.is_grammar or term.amount for term in self.unused())

    def is_strange(self, term: Term) -> bool:
        """It means nothing in this shop or to this reader."""
        if term.is_grammar or term.has_meaning or term.known_as:
            return False
        return not all(stem in self.catalogue.derived(names_of).spellings for stem in term.stems)

    def is_asked_for(self, term: Term) -> bool:
        """It is what a "want" or an "add" is about: "I need a long cable", not "I need to flip a coin"."""
        for _ in range(_REACH):
            term = self.beside(term, -1)
            if term.is_("verb") or self.is_strange(term) or term.is_("stop"):
                break
            if term.is_("want", *_ON_PRODUCTS):
                return True
        return False

    def stands_out(self, term: Term) -> bool:
        """An ordinary word is part of a name or value only if asked for, or with nothing strange around it."""
        is_short = len(self.terms) <= 3
        if self.is_strange(self.beside(term, 1)) or not (self.is_shopping or is_short):
            return False
        before = self.near(term, -1, lambda other: not other.is_("glue") or other.is_("verb"))
        is_plain = not before or not before.is_grammar or before.is_(*_BEFORE_GOODS) or bool(before.adjective)
        is_alternative = bool(before and before.is_("or"))
        return (
            self.is_asked_for(term)
            or is_alternative
            or (is_plain and not any(map(self.is_strange, self.terms[:_MOST_CHECKED])))
        )


def use(*terms: Term | None) -> None:
    for term in terms:
        if term:
            term.used = True
