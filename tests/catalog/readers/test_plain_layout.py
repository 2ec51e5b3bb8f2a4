import pytest

from bot.catalog.importing import import_products
from bot.errors import ShopError


@pytest.fixture
def offered(shop):
    def load(text):
        (path := shop.folder / "goods.csv").write_text(text, encoding="utf-8")
        import_products(shop, path)
        return {product.name: product for product in shop.catalogue().products}

    return load


@pytest.mark.parametrize(
    ("text", "categories"),
    [
        ("Cut,Price\nBEEF,\nRibeye,32\nBrisket,12\nLamb:,\nShank,14", ["Beef", "Beef", "Lamb"]),
        ("Category,Name,Price\nBeef,Ribeye,32\n,Brisket,12\nLamb,Shank,14\n,Leg,9", ["Beef", "Beef", "Lamb"]),
        ("Category,Name,Price\nBeef,Ribeye,32\n,Brisket,12\nBeef,Shank,14\n,Leg,9", ["Beef", "Other", "Beef"]),
        ("Name,Price\nRump,\nRibeye,32\nBrisket,12\nShank,14", ["Goods"] * 3),
    ],
)
def test_a_category_that_stands_once_holds_for_its_rows(offered, text, categories):
    products = offered(text)
    assert [products[name].category for name in ("Ribeye", "Brisket", "Shank")] == categories


def test_prices_under_sizes_are_variants(offered):
    products = offered("Coffee,Origin,250g,1kg\nGuji,Ethiopia,£10.50,£36\nNyeri,Kenya,£11,-\nHuila,Colombia,,")
    prices = {name: sorted(variant.price for variant in product.variants) for name, product in products.items()}
    assert prices == {"Guji": [10.5, 36], "Nyeri": [11]}


def test_counts_under_sizes_are_no_prices(offered):
    assert offered("Name,Price,S,M\nTee,9,4,12")["Tee"].price == 9


@pytest.mark.parametrize(
    ("header", "cell", "name", "price"),
    [
        ("Price", "£9.50/m", "Linen (per m)", 9.5),
        ("Price", '"2,40 € per 100 g"', "Linen (per 100 g)", 2.4),
        ("Price per kg (£)", "9.50", "Linen (per kg)", 9.5),
        ("Price", "£9.50 each", "Linen", 9.5),
        ("Price/unit", "£9.50 inc VAT", "Linen", 9.5),
        ("Price", '"₹1,299/-"', "Linen", 1299),
    ],
)
def test_a_price_by_measure_says_so(offered, header, cell, name, price):
    assert {name: product.price for name, product in offered(f"Name,{header}\nLinen,{cell}").items()} == {
        name: price
    }


@pytest.mark.parametrize(
    ("headers", "on_offer", "gone"),
    [
        ("Status", "Just in", "SOLD"),
        ("Qty", "100+", "0"),
        ("Qty", "3.0", "0.0"),
        ("Published", "Y", "N"),
        ("Status", "1.0", "0.0"),
        ("Metres left", "23.5", "0"),
        ("Btls in stock", "24", "nil"),
        ("Free Stock", "3", "0"),
        ("In stock?", "Y", "Due Feb"),
        ("Current Quantity Quay,Current Quantity Mall", "-2,1", "0,"),
    ],
)
def test_what_is_gone_is_not_offered(offered, headers, on_offer, gone):
    assert list(offered(f"Name,Price,{headers}\nHere,5,{on_offer}\nGone,5,{gone}")) == ["Here"]


@pytest.mark.parametrize(("sale", "price"), [("$199", 199), ("199.00", 199), ("20", 249), ("yes", 249)])
def test_a_sale_column_is_a_price_only_if_it_looks_like_one(offered, sale, price):
    assert offered(f"Name,Price,Sale\nRug,$249,{sale}")["Rug"].price == price


def test_a_tills_costs_and_suppliers_stay_private(offered):
    rug = offered("Name,Price,Default Unit Cost,Default Vendor Name,Bin\nRug,249,80,Loomco,A3")["Rug"]
    assert not rug.attributes


@pytest.mark.parametrize(
    "headers",
    [
        "PurchasesUnitPrice,SalesUnitPrice",
        "Price (tax excl.),Price (tax incl.)",
        "Price,Price inc VAT",
        "Net Price,Retail inc VAT",
        "Prix HT,Prix TTC",
    ],
)
def test_the_price_is_what_the_shopper_pays_and_the_other_is_not_told(offered, headers):
    rug = offered(f"Name,{headers}\nRug,50.00,60.00")["Rug"]
    assert (rug.price, dict(rug.attributes)) == (60, {})


@pytest.mark.parametrize("headers", ["Bottle price,Case price", "Bottle £,Case £"])
def test_of_two_likely_prices_neither_is_guessed(offered, headers):
    with pytest.raises(ShopError, match="The price could be in"):
        offered(f"Name,{headers}\nRioja,18,102")


def test_counts_under_sizes_are_the_variants_stock(offered):
    products = offered("Name,Price,7,8,9\nBoot,110,1,0,4\nClog,40,0,,-")
    assert list(products) == ["Boot"]
    assert [variant.options["size"] for variant in products["Boot"].variants] == [7, 9]


def test_options_that_are_named_in_cells_become_attributes(offered):
    products = offered("Name,Price,Option 1 Name,Option 1 Value\nRing,9,Finish,Matte\nChain,9,Clasp,Hook")
    assert [dict(products[name].attributes) for name in ("Ring", "Chain")] == [
        {"finish": "Matte"},
        {"clasp": "Hook"},
    ]


def test_the_root_of_a_tree_of_categories_is_no_category(offered):
    assert offered("Name,Price,Category\nDesk,9,All / Saleable / Furniture")["Desk"].category == "Furniture"


def test_a_weight_in_a_name_is_no_model_number(offered):
    products = offered("Name,Price\nHeather Honey 227g,9\nPlum Jam 340g,4\nCider Vinegar 1L,3")
    assert not any("brand" in product.attributes for product in products.values())
