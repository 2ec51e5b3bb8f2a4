"""Shops of other trades, from the owner's file to the reading of a shopper's words."""

from datetime import date

import pytest

from benchmarks.phrase_labels import faults
from bot.catalog.importing import import_products
from bot.language import Context, understand
from bot.scaffold import create_shop
from bot.shop import Shop

FILES = {
    "wines": """Wine,Country,Grape,Colour,Vintage,Bottle (ml),Price
Old Vine,France,Merlot,Red,2015,750,£12
Hill Top,Italy,Shiraz,Red,2018,750,£2100
Sea View,Spain,Verdejo,White,2021,375,£9""",
    "cars": """Make,Model,Year,Mileage,Seats,Condition,Price
Norva,Dash,2016,"61,000",5,Used - Good,£6000
Tavio,Roam,2020,"12,000",7,New,£19000""",
    "home": """Name,Type,Width,Height,Capacity,Energy class,Delivery,Price
Tall Larder,Fridges,60 cm,180 cm,300 L,A,Next day,500
Short Larder,Fridges,55 cm,85 cm,120 L,C,5 days,200
Tall Cooler,Fridges,70 cm,190 cm,400 L,B,5 days,900
Quick Wash,Dishwashers,60 cm,85 cm,12 place settings,D,5 days,400""",
    "snacks": """Name,Category,Allergens,Pack size,Price
Oat Thins,Biscuits,"Nuts, Milk",200 g,250
Rye Thins,Biscuits,Gluten,400 g,350""",
    "rings": """Name,Category,Metal,Stone,Finish,Ring size,Price
Luna Ring,Jewellery,Gold,None,Shiny,L,90
Sol Ring,Jewellery,Silver,Pearl,Matt,M,60
Luna 1.5 dwt Chain,Jewellery,Gold,None,Matt,,70""",
    "creams": """Name,Category,Skin type,Fragrance free,SPF,Price
Calm Cream,Moisturisers,"Dry, Sensitive",yes,30,12
Glow Cream,Moisturisers,Oily,no,50,20""",
    "cellar": """Name,Category,Grape,Vintage,Price
Old Vine,Red,Merlot,2015,12
Sea View,White,Verdejo,2021,9
Salt Air,White,Chardonnay,2022,11""",
    "bikes": """Name,Category,Frame size,Wheel size (in),Colour,Price
Sprout,Kids Bikes,S,20,Dark Green,200
Strada,Road Bikes,M,28,Black,1800
Ridge,Mountain Bikes,L,29,Navy,900""",
    "pets": """Name,Category,Animal,Pack weight,Price
Pouch,Wet Food,Cat,0.4 kg,2
Sack,Dry Food,Dog,12 kg,40
Scoop,Dry Food,Cat,2 kg,9""",
    "beers": "Beer,ABV,Price\nPale One,4.5%,3\nDark Two,10%,5",
    "toys": "Toy,Ages,Price\nStack Cups,2+,9\nStar Base,8+,40",
    "shoes": "Name,Size,Price\nDash,US 9,90\nRoam,US 9.5,80",
    "monitors": """name,screen_size,aspect_ratio,brand,price
Norva One,31.5,16:9,Norva,300
Tavio Two,34,21:9,Tavio,400
Tavio Three,32.9,16:9,Tavio,500""",
}


@pytest.fixture(scope="module")
def catalogues(tmp_path_factory):
    found = {}
    for trade, text in FILES.items():
        shop = Shop(create_shop(tmp_path_factory.mktemp(trade) / "shop"))
        path = shop.folder / f"{trade}.csv"
        path.write_text(text, encoding="utf-8")
        import_products(shop, path)
        found[trade] = shop.catalogue()
    return found


@pytest.mark.parametrize(
    ("trade", "text", "label"),
    [
        ("wines", "a crisp white", "colour=white"),
        ("wines", "a french red under 20", "country=france; colour=red; price<=20"),
        ("wines", "a 2018 shiraz", "vintage=2018..2018; grape=shiraz"),
        ("wines", "2019 or older", "vintage<=2019"),
        ("wines", "a red from before 2018", "colour=red; vintage<=2017"),
        ("wines", "a red under 2020", "colour=red; price<=2020"),
        ("wines", "I don't drink red", "colour!=red"),
        ("wines", "6 bottles of white for a tenner", "colour=white; price<=10; quantity:6"),
        ("wines", "a nice red for a steak dinner, under 25", "colour=red; price<=25"),
        ("wines", "any grape but merlot", "grape!=merlot"),
        ("wines", "2018 or later", "vintage>=2018"),
        ("cellar", "white wine thats not chardonnay", "category=white; grape!=chardonnay"),
        ("cellar", "gift for my boss, 10-20, impressive", "price=10..20"),
        ("cellar", "a red, not too heavy", "category=red; unread:heavy"),
        ("bikes", "road bike 1500-2500 size m", "price=1500..2500; frame_size=m"),
        ("bikes", "bike for my 7 year old daughter", "category=kids"),
        ("bikes", "a bike in green or blue", "colour=green|navy"),
        ("pets", "my cat is 14 and fussy, wet food", "category=wet; animal=cat"),
        ("pets", "dry food, a big bag", "needs:high pack_weight"),
        ("creams", "factor 50 moisturiser", "spf>=50"),
        ("home", "a fridge to fit a 58 cm gap", "width<=58"),
        ("home", "a fridge, max 65 wide, min 58", "width=58..65"),
        ("home", "I need it by next week", "delivery<=7"),
        ("beers", "2018 or later", "missing:release date"),
        ("beers", "what just came in", "missing:release date"),
        ("beers", "what are people buying most", "missing:popularity"),
        ("cars", "latest arrivals", "order:year+"),
        ("cars", "ideally under 7000 but I could stretch to 9000", "price<=9000"),
        ("creams", "a moisturiser without fragrance", "fragrance_free=yes"),
        ("creams", "I have oily skin and need spf50", "skin_type=oily; spf>=50"),
        ("home", "a fridge, max 60 x 180 cm", "width<=60; height<=180"),
        ("home", "a fridge under 100 km", "unread"),
        ("monitors", "34 inch is too big", "screen_size<=32.9"),
        ("rings", "too shiny", "finish!=shiny"),
        ("rings", "a gold ring with no stone", "metal=gold; name=ring; stone=none"),
        ("rings", "not too shiny, with a stone", "finish!=shiny; stone!=none"),
        ("rings", "a 1.5 dwt chain", "name=1.5 dwt chain"),
        ("cars", "a 7 seater with under 50,000 miles", "seats=7..7; mileage<=50000"),
        ("cars", "I don't drive a Norva", "brand!=norva"),
        ("cars", "a used norva", "condition=used; brand=norva"),
        ("home", "a fridge under 1m tall", "height<=100"),
        ("home", "no more than 60 cm wide", "width<=60"),
        ("home", "a dishwasher for 12 place settings", "capacity_2>=12"),
        ("home", "a fridge over 10 cubic feet", "capacity>=283.17"),
        ("home", "energy class A or B", "energy_class=a|b"),
        ("home", "energy class B or better", "energy_class=a|b"),
        ("home", "next day delivery", "delivery<=1"),
        ("snacks", "nut free cookies", "allergens!=nuts"),
        ("snacks", "biscuits under 300", "price<=300"),
        ("toys", "a toy for my 5 year old", "ages<=5"),
        ("shoes", "trainers in size 9", "size=9"),
        ("monitors", "32 inch, 16:9", "screen_size=31.5..32; aspect_ratio=16:9"),
    ],
)
def test_wishes(catalogues, needs, trade, text, label):
    assert not faults(understand(catalogues[trade], text, needs, Context()), label)


def test_a_word_of_names_leans_where_it_would_leave_nothing(catalogues, needs):
    def read(text):
        return understand(catalogues["home"], text, needs, Context())

    assert not faults(read("a fridge, larder, under 300"), "name=larder; price<=300")
    assert not faults(read("a fridge, larder, over 800"), "needs:larder; price>=800")


@pytest.mark.parametrize("name", ["Norva One", "Tavio Three"])
def test_a_name_that_ends_in_a_number_word_is_found(catalogues, needs, name):
    reading = understand(catalogues["monitors"], f"add the {name} to my cart", needs, Context())
    assert [catalogues["monitors"].product(key).name for key in reading.products] == [name]
    assert reading.quantity is None


def test_a_percentage_off_is_no_other_percentage(catalogues, needs):
    assert understand(catalogues["beers"], "a beer at 10%", needs, Context()).wishes
    assert not understand(catalogues["beers"], "can I get 10% off", needs, Context()).wishes


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("no older than 5 years", "year>={}"),
        ("from the last 5 years", "year>={}"),
        ("at least 5 years old", "year<={}"),
    ],
)
def test_an_age_is_a_limit_on_the_year(catalogues, needs, text, label):
    reading = understand(catalogues["cars"], text, needs, Context())
    assert [wish.min or wish.max for wish in reading.wishes] == [date.today().year - 5]
    assert not faults(reading, label.format(date.today().year - 5))
