"""Wishes about product names: "a ThinkPad", "iPhone 15 Pro Max", or "a lantern" in an unsorted shop."""

import re
from itertools import islice, product

import numpy as np

from bot.catalog.catalogue import Catalogue
from bot.catalog.column import Positions
from bot.catalog.model import CATEGORY, NAME, Kind, Role
from bot.catalog.wish import Wish
from bot.language.lexicon import GOODS
from bot.language.measures import is_plausible, is_screen
from bot.language.message import Message, use
from bot.language.passes.goods import move_to_categories
from bot.language.passes.references import follows_likeness
from bot.language.terms import Term
from bot.language.texts import descriptions_of, names_of, stems_of
from bot.language.vocabulary import Fit, Sense

_LONGEST_NAME = 8
_MOST_SPELLINGS = 6
_LAST_MODEL_NUMBER = 20
# Two letters are a name only if this many products share them.
_RANGE = 5
# Among more namesakes than this, the shopper means a range and not one model.
_MOST_NAMESAKES = 60
# An attribute with more values than this holds loose tags.
_MOST_CURATED = 200
_SYNONYMS = {
    stems_of(phrase): [stems_of(other) for other in group] for group in GOODS.same_goods for phrase in group
}


def read_names(message: Message) -> None:
    for term in message.unused():
        if term.titled:
            name = message.catalogue.products[term.titled[0]].name
            _record(message, [term], (name,), np.array(term.titled))
        elif term.small_count and message.beside(term, -1).is_("the"):
            _read_sibling(message, term)
        elif _is_brand(term) or _can_open(message, term) or _is_measured_in_names(message, term):
            _read_run(message, term)


def _read_sibling(message: Message, term: Term) -> None:
    """After "an XPS 13", "the 15" is an XPS 15."""
    named = (wish.any_of[0] for wish in message.context.wishes if wish.attribute == NAME.key and wish.any_of)
    *family, number = stems_of(str(next(named, ""))) or ("",)
    if family and number.isdecimal() and message.beside(term, 1).is_grammar:
        stems = (*family, term.phrase)
        if phrases := as_catalogued(message.catalogue, stems):
            _record(message, [term], phrases, message.catalogue.derived(names_of).having(stems))


def _is_brand(term: Term) -> bool:
    return any(sense.attribute.role is Role.BRAND for sense in term.senses) and not term.is_grammar


def _can_open(message: Message, term: Term) -> bool:
    """Whether a name is the best reading of this term."""
    if term.is_grammar or term.amount or term.need or term.is_goods:
        return False
    # A "ring" is goods, although the shop has a ring size.
    is_goods = term.known_as == "goods" and not (term.fact or message.beside(term, -1).amount)
    if message.present(term.attributes) and not (is_goods and not message.is_feature(term)):
        return False
    if len(term.phrase) < 2 or term.known_as == "purpose" or (term.fact and message.is_question):
        return False
    needs_a_sign = term.is_ordinary and not _is_brand(message.beside(term, -1))
    if (
        needs_a_sign
        and not _is_a_yardstick(message, term)
        and (message.cue(term, -1, "purpose") or not message.stands_out(term))
    ):
        return False
    named = len(_holders(message, term.stems)[1])
    return named >= (1 if len(term.phrase) > 2 or not term.phrase.isalpha() else _RANGE) and all(
        sense.attribute is not message.asked
        and named > message.scope.count(sense.wish) * _lead_over(message, sense)
        for sense in term.senses
    )


def _is_measured_in_names(message: Message, term: Term) -> bool:
    """As "1.5 ton" is, in a shop that has no column for it."""
    after = message.beside(term, 1)
    is_unit = not (after.has_meaning or after.is_grammar or after.known_as or after.phrase.endswith("s"))
    if not (term.amount and term.amount.is_bare and is_unit) or message.is_about_products:
        return False
    positions = _holders(message, term.stems + after.stems)[1][:_MOST_NAMESAKES]
    phrase = f" {term.phrase} {after.phrase}"
    return any(phrase in message.catalogue.products[position].name.lower() for position in positions)


def _lead_over(message: Message, sense: Sense) -> int:
    """How many times more products a word must name than it covers as this value, to be read as a name."""
    if (
        sense.attribute.kind is Kind.LIST
        and len(message.catalogue.column(sense.attribute.key).codes_with) > _MOST_CURATED
    ):
        return 1
    return 9 if sense.fit is Fit.WHOLE else 2


def _holders(message: Message, stems: tuple[str, ...]) -> tuple[tuple[str, ...], Positions]:
    """The products named with these words, or failing that with a synonym, and the words that found them."""
    names = message.catalogue.derived(names_of)
    split = tuple(stems_of(" ".join(_letters_and_digits(stem) for stem in stems)))
    for words in (stems, ("".join(stems),), split, *_SYNONYMS.get(stems, ())):
        if len(positions := names.having(words)):
            return words, positions
    return stems, positions


def _letters_and_digits(word: str) -> str:
    """ "iphone15" as "iphone 15"."""
    letters = word.rstrip("0123456789")
    return f"{letters} {word[len(letters) :]}" if len(letters) > 2 else word


def _read_run(message: Message, first: Term) -> None:
    names = message.catalogue.derived(names_of)
    run, (stems, positions) = [first], _holders(message, first.stems)
    while len(run) < _LONGEST_NAME and _can_continue(message, run[-1], term := message.beside(run[-1], 1)):
        longer = (*stems, *stems_of(message.typed(term, term) if term.amount else term.phrase))
        if not len(found := names.having(longer)):
            break
        run, stems, positions = [*run, term], longer, found
    if (_is_brand(first) and len(run) == 1) or _is_descriptive(message, run, stems, positions):
        return
    if _is_brand(first):
        # "Not a Dell XPS" rules out the model, and says nothing of the brand.
        run[1].negated, first.used, run = first.negated, first.negated, run[1:]
    phrases = as_catalogued(message.catalogue, stems)
    # "iPhone 13 or 14".
    link, other = message.beside(run[-1], 1), message.beside(run[-1], 2)
    if run[-1].small_count and link.is_("or") and other.small_count and len(stems) > 1:
        others = as_catalogued(message.catalogue, (*stems[:-1], other.phrase))
        run, phrases = [*run, other] if others else run, phrases + others
    if phrases:
        _record(message, run, phrases, positions)


def as_catalogued(catalogue: Catalogue, stems: tuple[str, ...]) -> tuple[str, ...]:
    """The phrases that names have for these stems, in the shop's capitals: "ThinkPad", "Cable", "Cables"."""
    spellings = catalogue.derived(names_of).spellings
    phrases = []
    for words in islice(product(*(spellings.get(stem, ()) for stem in stems)), _MOST_SPELLINGS):
        for position in catalogue.names.having(" ".join(words))[:1]:
            written = {word.lower(): word for word in re.findall(r"[\w.]+", catalogue.products[position].name)}
            phrases.append(" ".join(written.get(word, word) for word in words))
    return tuple(phrases)


def _can_continue(message: Message, last: Term, term: Term) -> bool:
    if term.used:
        return False
    after = message.beside(term, 1)
    if term.amount:
        # "Nokia 3310" is a name; "Samsung 55 TV", "Sony 4K" and "XPS 16 RAM" are not.
        is_model = term.amount.is_bare or (
            len(term.words) == 2 and len(term.words[1]) == 1 and term.words[1].isalpha()
        )
        is_value = (term.senses or term.attributes) and len(term.words) > 1
        # "OnePlus 12 price" is no price of 12.
        is_no_price = after.fact == "price" and not is_plausible(message.scope, message.price, term.amount)
        is_measure = (after.attributes and not (after.is_grammar or is_no_price)) or (
            _is_brand(last) and (after.is_goods or _is_screen_size(message, term.amount.value))
        )
        return is_model and not (is_value or is_measure or (term.phrase == "one" and _is_brand(last)))
    if term.is_grammar or term.is_("suffix"):
        return term.is_("suffix") and not (term.is_("max") and after.amount and _is_brand(last))
    if _is_brand(last) and len(term.phrase) > 1:
        return _can_open(message, term)
    return not (term.is_goods or term.attributes or any(sense.fit is Fit.WHOLE for sense in term.senses))


def _is_screen_size(message: Message, value: float) -> bool:
    """An "LG 55" has 55 inches, but a "Nokia 6" is a model."""
    screens = filter(is_screen, message.scope.measures)
    return value > _LAST_MODEL_NUMBER and any(value in message.scope.numbers(screen.key) for screen in screens)


def _is_descriptive(message: Message, run: list[Term], stems: tuple[str, ...], positions: Positions) -> bool:
    """Most cotton shirts and yoga pants do not say so in their names, so those words must not filter."""
    has_goods = any(term.is_goods for term in message.terms)
    is_plain = all(term.is_ordinary and term.known_as != "goods" and not _is_brand(term) for term in run)
    # "With 2 SIMs" is a feature, which most names leave out.
    opening = message.near(run[0], -1, lambda term: term.phrase == "with" or term.small_count)
    if (
        opening
        and message.says("with")
        and not (message.says("compare", "add") or run[0].negated)
        and (has_goods or message.categories)
        and not is_one_makers(message.catalogue, positions)
    ):
        return True
    # A word that is scattered over other categories names no goods to turn to.
    if message.categories and not message.scope.products[positions].any() and run[-1].known_as != "goods":
        codes = message.catalogue.column(CATEGORY.key).codes[message.catalogue.first_offer[positions]]
        if len(codes) and (codes != codes[0]).any():
            return True
    if not (is_plain and (has_goods or message.categories)):
        return False
    if not message.scope.products[positions].any():
        return has_goods
    if message.beside(run[-1], 1).is_goods:
        return not is_one_makers(message.catalogue, positions)
    return len(message.catalogue.derived(descriptions_of).having(stems)) > 3 * len(positions)


def is_one_makers(catalogue: Catalogue, positions: Positions) -> bool:
    """A word that one maker among several uses is the name of a range: a Pixel phone, a Surface laptop."""
    for brand in catalogue.with_role(Role.BRAND):
        column = catalogue.column(brand.key)
        codes = column.codes[catalogue.first_offer[positions]]
        return len(column.codes_with) > 1 and bool(codes[0] and (codes == codes[0]).all())
    return False


def _record(message: Message, run: list[Term], phrases: tuple[str, ...], positions: Positions) -> None:
    first, before, after = run[0], message.beside(run[0], -1), message.beside(run[-1], 1)
    # A shop with coffee mugs does not thereby sell coffee machines.
    if first.is_ordinary and after.known_as == "goods" and not (after.senses or after.attributes or after.used):
        return
    use(*run)
    is_like = follows_likeness(message, before if _is_brand(before) else first)
    is_like = is_like or _is_a_yardstick(message, before if _is_brand(before) else first)
    meant = _meant(message, positions, phrases[0]) if message.is_about_products or is_like else []
    meant = meant[:1] if is_like else meant
    if first.negated:
        message.wish(first, Wish(NAME.key, none_of=phrases, firm=True))
    elif len(meant) == 1:
        message.found.similar |= is_like
        use(before if _is_brand(before) else None)
        message.refer(first, message.catalogue.products[meant[0]].id)
    else:
        message.wish(first, Wish(NAME.key, any_of=phrases, firm=True))
        if not message.scope.products[positions].any() and not any(term.is_goods for term in message.unused()):
            move_to_categories(message, message.catalogue.first_offer[positions])


def _is_a_yardstick(message: Message, term: Term) -> bool:
    """As in "cheaper than the Pixel 8"."""
    than = message.cue(term, -1, "than")
    return bool(than and message.beside(than, -1).adjective) and not message.is_question


def _meant(message: Message, positions: Positions, phrase: str) -> list[int]:
    """Of "Galaxy S24 5G" and "Galaxy S24 Ultra", "the Galaxy S24" adds only a maker in front and figures."""
    if not 1 < len(positions) <= _MOST_NAMESAKES:
        return positions[:2].tolist()
    catalogue, added = message.catalogue, {}
    for position in positions.tolist():
        rest = set(stems_of(catalogue.products[position].name)[1:]) - set(stems_of(phrase))
        if message.says("compare") or all(word[0].isdecimal() or word in catalogue.attributes for word in rest):
            added[position] = (sum(not word[0].isdecimal() for word in rest), len(rest))
    plainest = [position for position, count in added.items() if count == min(added.values())]
    # Any one of a model's versions will do for a comparison, but not for the cart.
    return plainest[:1] if message.says("compare") else plainest
