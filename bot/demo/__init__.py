"""A made-up electronics shop, for trying the clerk before a real catalogue is imported."""

import csv
import tempfile
from pathlib import Path
from random import Random

from sqlalchemy import select

from bot.demo.accessories import accessories
from bot.demo.devices import devices
from bot.demo.goods import Row, rows_of
from bot.demo.orders import save_orders
from bot.errors import ShopError
from bot.shop import Shop
from bot.store.tables.catalogue import products

SEED = 7


def has_products(shop: Shop) -> bool:
    """Sold-out and retired ones count too, which the live catalogue leaves out."""
    with shop.database.reading() as connection:
        return connection.execute(select(products.c.id).limit(1)).first() is not None


def load_demo(shop: Shop) -> None:
    """Imports the same made-up products, customers and orders every time."""
    # The storefront imports this package for its pictures, and must not load the importer's libraries.
    from bot.catalog.importing import import_products

    if has_products(shop) and not shop.catalogue().is_demo:
        raise ShopError(
            "This shop has its own products, so the demo was not loaded. "
            "Try it in a new folder with `salesclerk init DIR --demo`."
        )
    random = Random(SEED)
    sold, extras = devices(random), accessories(random)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "demo.csv"
        _write(path, [row for good in sold + extras for row in rows_of(good, random)])
        import_products(shop, path, currency=shop.settings.currency or "USD", demo=True)
    save_orders(shop.database, sold, extras, random)


def _write(path: Path, rows: list[Row]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(header for row in rows for header in row)))
        writer.writeheader()
        writer.writerows(rows)
