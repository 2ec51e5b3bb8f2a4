"""What is popular and what is new is answered from the shop's data, or said to be unknown."""

import pytest

from bot.history.orders import import_orders
from bot.recommend.training import train_suggestions

DATED = """\
id,name,category,price,date added
a,Alder Mug,Mugs,8,2024-03-01
b,Birch Mug,Mugs,9,2025-11-20
c,Cedar Mug,Mugs,10,2025-02-14
"""


@pytest.mark.parametrize(
    ("asked", "told"),
    [
        ("what are people buying most", "no sales figures"),
        ("what do most customers go for?", "no sales figures"),
        ("what just came in", "doesn't list release dates"),
        ("2018 or later", "doesn't list release dates"),
    ],
)
def test_a_shop_without_the_data_says_so(browsing, asked, told):
    wishes = browsing.reply["wishes"]
    browsing.say(asked)
    assert told in browsing.text
    assert (browsing.products, browsing.reply["wishes"]) == ([], wishes)


def test_the_orders_tell_what_is_popular_among_the_goods_asked_for(talk, tv_shop, tmp_path):
    sold = ["cable-1"] * 30 + ["tv-9"] * 20 + ["tv-4"] * 10
    path = tmp_path / "orders.csv"
    path.write_text("order_id,product_id\n" + "".join(f"{number},{each}\n" for number, each in enumerate(sold)))
    import_orders(tv_shop, path)
    train_suggestions(tv_shop)
    chat = talk(tv_shop)
    chat.say("what's popular")
    assert [card["id"] for card in chat.products] == ["cable-1", "tv-9", "tv-4"]
    chat.say("what are your best selling TVs?")
    assert [card["id"] for card in chat.products] == ["tv-9", "tv-4"]


def test_dates_tell_what_is_new(talk, stock):
    chat = talk(stock(DATED))
    chat.say("latest arrivals")
    assert [card["id"] for card in chat.products] == ["b", "c", "a"]
