from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest
from sqlalchemy import select
from typer.testing import CliRunner

from bot.catalog.importing import import_products
from bot.catalog.model import Role
from bot.cli.commands.demo import app
from bot.cli.main import build_app
from bot.demo import load_demo
from bot.demo.drawing import draw
from bot.errors import ShopError
from bot.learning.report import overview
from bot.personas.profiles import save_profile
from bot.scaffold import create_shop
from bot.shop import Shop
from bot.store.tables.history import order_lines, orders
from bot.store.tables.shoppers import profiles


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    shop = Shop(create_shop(tmp_path_factory.mktemp("demo")))
    load_demo(shop)
    return shop


def rows(shop, table):
    with shop.database.reading() as connection:
        return connection.execute(select(table).order_by(*table.primary_key)).all()


def import_kettle(shop, stock=3):
    path = shop.folder / "own.csv"
    path.write_text(f"id,name,price,stock\nk1,Kettle,20,{stock}\n")
    import_products(shop, path)


def test_it_is_a_whole_shop_that_says_it_is_made_up(demo):
    catalogue = demo.catalogue()
    categories = Counter(product.category for product in catalogue.products)
    assert catalogue.is_demo
    assert set(categories) == {"TVs", "Laptops", "Phones", "Accessories"}
    assert min(categories.values()) > 50
    assert all(product.id.startswith("demo-") for product in catalogue.products)
    assert len({product.name for product in catalogue.products}) == len(catalogue.products)
    assert any(len({variant.price for variant in product.variants}) > 1 for product in catalogue.products)
    assert any(variant.regular_price for _, variant in catalogue.offers)


@pytest.mark.parametrize(
    "role",
    [Role.BRAND, Role.RATING, Role.WARRANTY, Role.DELIVERY, Role.NOVELTY, Role.RUNNING_COST, Role.COLOUR],
)
def test_every_persona_has_something_to_care_about(demo, role):
    assert demo.catalogue().with_role(role)


@pytest.mark.parametrize(
    ("category", "key"), [("TVs", "screen_size"), ("Laptops", "ram"), ("Phones", "camera")]
)
def test_prices_follow_specifications(demo, category, key):
    goods = [product for product in demo.catalogue().products if product.category == category]
    assert np.corrcoef([good.attributes[key] for good in goods], [good.price for good in goods])[0, 1] > 0.6


def test_every_picture_can_be_drawn(demo):
    for product, variant in demo.catalogue().offers:
        name = (variant.image or product.image).removeprefix("/demo/pictures/").removesuffix(".svg")
        assert ElementTree.fromstring(draw(*name.split("/"))).tag.endswith("svg")


@pytest.mark.parametrize("name", ["_frame/black/1", "kettle/black/1", "tv/pink/1", "tv/black/99", "tv/black/x"])
def test_there_are_no_other_pictures(name):
    assert draw(*name.split("/")) is None


def test_it_is_the_same_every_time(demo, shop):
    load_demo(shop)
    load_demo(shop)
    assert list(shop.catalogue().products) == list(demo.catalogue().products)
    assert rows(shop, order_lines) == rows(demo, order_lines)


def test_its_customers_fill_the_map_and_the_rules_and_are_said_to_be_made_up(demo, monkeypatch):
    monkeypatch.chdir(demo.folder)
    shown = CliRunner().invoke(build_app(), ["segments"], catch_exceptions=False).output
    assert "customers and orders are made up" in shown
    assert "if customer income is Low and product price is low then interest is high" in shown
    assert len(overview(demo).segments) > 4


def test_a_real_import_leaves_nothing_made_up(shop):
    load_demo(shop)
    save_profile(shop, "customer:demo-1", {"age": 30})
    import_kettle(shop)
    assert [row.shopper_id for row in rows(shop, profiles)] == ["customer:demo-1"]
    assert [product.name for product in shop.catalogue().products] == ["Kettle"]
    assert not shop.catalogue().is_demo
    assert rows(shop, orders) == rows(shop, order_lines) == []


@pytest.mark.parametrize("stock", [3, 0])
def test_it_never_touches_a_real_catalogue(shop, monkeypatch, stock):
    import_kettle(shop, stock)
    version = shop.catalogue().version
    with pytest.raises(ShopError, match="its own products"):
        load_demo(shop)
    monkeypatch.chdir(shop.folder)
    quietly = CliRunner().invoke(app, ["--if-empty"])
    assert (quietly.exit_code, quietly.output) == (0, "")
    assert shop.catalogue().version == version
    assert rows(shop, orders) == []


def test_the_command_fills_an_empty_shop(shop, monkeypatch):
    monkeypatch.chdir(shop.folder)
    assert CliRunner().invoke(app, ["--if-empty"]).exit_code == 0
    assert shop.catalogue().is_demo
