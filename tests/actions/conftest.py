import itertools

import pytest

from bot.catalog.importing import import_products

HEADER = "id,name,category,price,brand,screen size,hdr,weight,warranty,rating,stock,url"
SHIRTS = """\
Handle,Title,Type,Published,Option1 Name,Option1 Value,Option2 Name,Option2 Value,Variant SKU,\
Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,Variant Price
tee,Harbour Tee,Shirts,true,Color,Red,Size,S,red-s,shopify,0,deny,20
tee,,,,,Red,,M,red-m,shopify,3,deny,20
tee,,,,,Red,,L,red-l,shopify,3,deny,22
tee,,,,,Blue,,S,blue-s,shopify,3,deny,20
tee,,,,,Blue,,L,blue-l,shopify,3,deny,22
"""


def made_up_rows():
    tvs = itertools.product(("Norva", "Pixen", "Quill"), (32, 43, 50, 55, 65, 75), ("yes", "no"))
    for number, (brand, size, hdr) in enumerate(tvs, 1):
        price = size * 8 + number + (150 if hdr == "yes" else 0)
        weight = "" if brand == "Quill" else f"{size / 4} kg"
        yield (
            f"tv-{number},{brand} Vista {100 + number},TVs,{price},{brand},{size} in,{hdr},{weight},"
            f"{1 + number % 3} years,{3 + number % 5 * 0.4:.1f},5,https://shop.example/tv-{number}"
        )
    yield "mount-1,Holdfast Wall Mount,Mounts,40,Holdfast,,,2 kg,,,2,https://shop.example/mount-1"
    yield "cable-1,Cable 10[m] {gold},Cables,9.5,Linko,,,,,,,https://shop.example/cable-1"


@pytest.fixture
def stock(shop, tmp_path):
    def load(text, **options):
        path = tmp_path / "products.csv"
        path.write_text(text)
        import_products(shop, path, currency="USD", **options)
        return shop

    return load


@pytest.fixture
def tv_shop(stock):
    return stock("\n".join([HEADER, *made_up_rows()]))


@pytest.fixture
def chat(talk, tv_shop):
    return talk(tv_shop)


@pytest.fixture
def browsing(chat):
    """A shopper who has four TVs in front of them."""
    chat.say("I need a TV over 500 dollars")
    if not chat.products:
        chat.tap("show")
    assert len(chat.products) == 4
    return chat


@pytest.fixture
def shirts(talk, stock):
    chat = talk(stock(SHIRTS))
    chat.say("show me shirts")
    return chat


@pytest.fixture
def configure(shop):
    return lambda text: (shop.folder / "shop.yml").write_text(text)
