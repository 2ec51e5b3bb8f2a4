"""What sells most and what is newest, by the shop's orders and by the dates in its catalogue."""

import re
from collections.abc import Iterable
from itertools import islice

from actions.kit.presenting import show_page
from actions.kit.turn import Turn
from bot.catalog.catalogue import Catalogue
from bot.catalog.model import Kind, Role
from bot.consult.single import match_of
from bot.consult.steps import PAGE_SIZE, Page
from bot.recommend.advice import bestsellers

_DATED = re.compile(r"added|created|arriv|listed|publish|release|launch")
_ISO_DATE = re.compile(r"\d{4}-\d\d")


def ranking_asked(turn: Turn) -> tuple[str, list[str]] | None:
    """The response that introduces it, and the ids of products, the first first."""
    heard = turn.heard
    key, is_descending = heard.order or ("", False)
    is_by_popularity = is_descending and turn.catalogue.attributes[key].role is Role.POPULARITY
    if heard.missing_attribute == "popularity" or (is_by_popularity and "review" not in turn.text.lower()):
        sold = bestsellers(turn.shop, count=len(turn.catalogue.products))
        return "utter_page_bestsellers", [suggestion.product_id for suggestion in sold]
    if heard.missing_attribute == "release date" and not re.search(r"\d{4}|old", turn.text):
        return "utter_page_newest", turn.catalogue.derived(_newest_first)
    return None


def show_ranked(turn: Turn, response: str, ids: Iterable[str]) -> bool:
    """The first of them that meet the wishes in force. False if none does."""
    catalogue, state = turn.catalogue, turn.consultation
    fitting = catalogue.matching(state.wishes)
    kept = (each for each in ids if each in catalogue.position_of and fitting[catalogue.offers_of(each)].any())
    matches = tuple(match_of(catalogue, state, turn.outlook(), each) for each in islice(kept, PAGE_SIZE))
    if matches:
        show_page(turn, Page(matches, matches[0].product.id), response)
        turn.waits = True
    return bool(matches)


def _newest_first(catalogue: Catalogue) -> list[str]:
    for key, attribute in catalogue.attributes.items():
        if attribute.kind in (Kind.TEXT, Kind.CHOICE) and _DATED.search(key):
            dates = {product.id: str(product.attributes.get(key)) for product in catalogue.products}
            return sorted(
                filter(lambda each: _ISO_DATE.match(dates[each]), dates), key=dates.__getitem__, reverse=True
            )
    return []
