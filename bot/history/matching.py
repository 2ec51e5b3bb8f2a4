"""Finds the product that a row of history means, by id, SKU, platform id or name."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from unicodedata import normalize

from sqlalchemy import bindparam, delete, select, true, update
from sqlalchemy.engine import Connection

from bot.history.past_orders import LINES_IN_ORDER, line_rows
from bot.shop import Shop
from bot.store.bulk import insert_rows
from bot.store.tables.catalogue import catalogue_state, products, variants
from bot.store.tables.history import activity, order_lines, order_returns


class ProductFinder:
    def __init__(self, connection: Connection) -> None:
        names = connection.execute(select(products.c.name, products.c.id)).all()
        self.ids = {product_id for _, product_id in names}
        self._codes: dict[str, str | None] = {}
        self._names: dict[str, str | None] = {}
        # A real order must not be tied to a demo product that happens to share its name.
        if not connection.execute(select(catalogue_state).where(catalogue_state.c.is_demo == true())).first():
            self._names = _unique(names)
            for code in variants.c.checkout_id, variants.c.id, variants.c.product_id:
                self._codes |= _unique(connection.execute(select(code, variants.c.product_id.label("of"))))

    def find(self, codes: Sequence[str], name: str = "") -> str | None:
        for code in codes:
            if found := code if code in self.ids else self._codes.get(_folded(code)):
                return found
        # A name may stand where an id should. Platforms add the variant to it: "Hoodie - Red / M".
        name = _folded(name or next(filter(None, codes), ""))
        while name and name not in self._names:
            name = name.rpartition(" - ")[0]
        return self._names.get(name)


def _folded(text: str) -> str:
    return " ".join(normalize("NFKC", text).casefold().split())


def _unique(pairs: Iterable[Sequence[str]]) -> dict[str, str | None]:
    """A text that two products share means neither."""
    meant: dict[str, str | None] = {}
    for text, product_id in pairs:
        if text and meant.setdefault(key := _folded(text), product_id) != product_id:
            meant[key] = None
    return meant


def link_history(shop: Shop) -> None:
    """Ties history that was imported before its products, and so holds their SKUs or names, to their ids."""
    with shop.database.reading() as connection:
        unknown = {
            code
            for table in (order_lines, activity)
            for code in connection.execute(
                select(table.c.product_id).distinct().where(table.c.product_id.not_in(select(products.c.id)))
            ).scalars()
        }
        if not unknown:
            return
        finder = ProductFinder(connection)
    if meant := {code: found for code in unknown if (found := finder.find([code]))}:
        with shop.database.writing() as connection:
            _rename(connection, meant)


def _rename(connection: Connection, meant: dict[str, str]) -> None:
    for table in activity, order_returns:
        rows = connection.execute(select(table.c.id, table.c.product_id))
        if renamed := [{"row": row, "product_id": meant[code]} for row, code in rows if code in meant]:
            connection.execute(update(table).where(table.c.id == bindparam("row")), renamed)
    # Two variants of one product in an order become one line.
    merged: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for order_id, code, quantity in connection.execute(LINES_IN_ORDER):
        merged[order_id][meant.get(code, code)] += quantity
    connection.execute(delete(order_lines))
    insert_rows(connection, order_lines, [row for order in merged.items() for row in line_rows(*order)])
