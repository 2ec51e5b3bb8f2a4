"""One reader to a file format. `read_products` picks it."""

from pathlib import Path

from bot.catalog.readers.google import is_google, read_google
from bot.catalog.readers.google_xml import table_of_feed
from bot.catalog.readers.listing import Listing
from bot.catalog.readers.magento import is_magento, read_magento
from bot.catalog.readers.plain import read_plain
from bot.catalog.readers.shopify import is_shopify, read_shopify
from bot.catalog.readers.shopify_json import read_shopify_json, shopify_products
from bot.catalog.readers.squarespace import is_squarespace, read_squarespace
from bot.catalog.readers.wix import is_wix, read_wix
from bot.catalog.readers.woocommerce import is_woocommerce, read_woocommerce
from bot.errors import ShopError
from bot.files.opening import Json, Xml, as_table, open_file
from bot.files.options import UNAIDED, ReadOptions
from bot.files.progress import step


def read_products(path: Path, options: ReadOptions = UNAIDED, shop_url: str | None = None) -> Listing:
    """`shop_url` completes the addresses of pages and images where a platform exports only their ends."""
    shop_url = shop_url and shop_url.rstrip("/")
    opened = open_file(path, options)
    if isinstance(opened, Xml):
        return read_google(table_of_feed(opened.text, options))
    if isinstance(opened, Json) and (products := shopify_products(opened.value)) is not None:
        return read_shopify_json(products, options, shop_url)
    table = as_table(opened, options)
    step(f"Finding the products in {len(table.lines):,} rows")
    if table.has("Lineitem name"):
        raise ShopError("This is a Shopify export of orders. Load it with `salesclerk import orders`.")
    if is_shopify(table):
        return read_shopify(table, shop_url)
    if is_woocommerce(table):
        return read_woocommerce(table, shop_url)
    if is_magento(table):
        return read_magento(table, shop_url)
    if is_squarespace(table):
        return read_squarespace(table, shop_url)
    if is_wix(table):
        return read_wix(table)
    return read_google(table) if is_google(table) else read_plain(table)
