import json
from urllib.parse import parse_qs, urlsplit

from bot.selling.orders import report_order
from bot.selling.signatures import signature_of


def links(chat):
    return [link["url"] for message in chat.reply["messages"] for link in message.get("links", ())]


def titles(chat):
    return [option["title"] for option in chat.reply["messages"][-1]["options"]]


def test_add_change_and_remove_in_words(browsing):
    second = browsing.products[1]["id"]
    browsing.say("I'll take two of the second one")
    assert browsing.reply["cart"] == [{"id": second, "quantity": 2}]
    browsing.say("change the quantity to 3")
    assert browsing.reply["cart"] == [{"id": second, "quantity": 3}]
    browsing.say("remove it from my cart")
    assert browsing.reply["cart"] == []


def test_an_unclear_product_is_asked_for(browsing):
    third = browsing.products[2]
    browsing.say("add it to my cart")
    assert browsing.reply["cart"] == []
    browsing.tap(browsing.options[2])
    assert browsing.reply["cart"] == [{"id": third["id"], "quantity": 1}]


def test_no_more_than_the_stock_is_added(chat):
    chat.say("add 5 of the Holdfast Wall Mount to my cart")
    assert chat.reply["cart"] == [{"id": "mount-1", "quantity": 2}]
    assert "only offer 2" in chat.text


def test_removing_what_is_not_in_the_cart_removes_nothing(chat):
    chat.say("add the Holdfast Wall Mount to my cart")
    chat.say("remove the kettle from my cart")
    assert chat.reply["cart"] == [{"id": "mount-1", "quantity": 1}]


def test_the_variant_is_asked_for_and_sold_out_ones_are_not_offered(shirts):
    shirts.tap("add")
    assert (shirts.reply["cart"], titles(shirts)) == ([], ["Red", "Blue"])
    shirts.say("red")
    assert titles(shirts) == ["M", "L"]
    shirts.say("how much is shipping?")
    assert titles(shirts) == ["M", "L"]
    shirts.say("size L please")
    assert [line["variant"] for line in shirts.reply["cart"]] == ["red-l"]


def test_a_sold_out_variant_is_not_swapped_for_another(shirts):
    shirts.say("add it in red, size S")
    assert shirts.reply["cart"] == []
    assert "isn't available" in shirts.text


def test_what_sells_out_leaves_the_cart_with_a_word(chat, stock):
    chat.say("add the Holdfast Wall Mount to my cart")
    stock("id,name,price,stock\nmount-1,Holdfast Wall Mount,40,0\n")
    chat.say("checkout")
    assert "no longer available" in chat.text
    assert (links(chat), chat.reply["cart"]) == ([], [])


def test_without_platform_ids_checkout_links_to_the_product_page(chat, configure):
    configure("url: https://shop.example\ncheckout: {platform: shopify}")
    chat.say("add the Holdfast Wall Mount to my cart")
    chat.say("checkout")
    assert links(chat) == ["https://shop.example/mount-1"]


def test_the_order_comes_back_to_its_own_shopper_only(chat, talk, configure, tv_shop):
    configure("checkout: {link: 'https://shop.example/buy?items={items}&ref={ref}'}")
    chat.say("add the Holdfast Wall Mount to my cart")
    chat.tap("checkout")
    query = parse_qs(urlsplit(links(chat)[0]).query)
    assert query["items"] == ["mount-1:1"]
    body = json.dumps({"order_id": "A17", "ref": query["ref"][0], "lines": [{"id": "mount-1"}]}).encode()
    report_order(tv_shop, body, signature_of(tv_shop, body))
    chat.say("where is my order?")
    assert "Order A17" in chat.text
    assert chat.reply["cart"] == []
    stranger = talk(tv_shop)
    stranger.say("where is my order A17?")
    assert "A17" not in stranger.text


def test_a_pairing_is_suggested_once_and_can_be_waved_away(browsing, configure):
    configure("suggestions: {pairings: {TVs: [mount-1]}}")
    browsing.tap("add")
    assert [card["id"] for card in browsing.products] == ["mount-1"]
    assert "often" not in browsing.text
    browsing.say("no thanks")
    browsing.say("checkout")
    assert (browsing.products, len(browsing.reply["cart"])) == ([], 1)


def test_a_suggestion_is_taken_with_a_yes(browsing, configure):
    configure("suggestions: {pairings: {TVs: [mount-1]}}")
    browsing.tap("add")
    browsing.say("sure")
    assert browsing.reply["cart"][1] == {"id": "mount-1", "quantity": 1}


def test_a_shop_with_no_orders_or_pairings_suggests_nothing(browsing):
    browsing.tap("add")
    assert browsing.products == []


def test_which_one_can_be_answered_in_words(browsing):
    second = browsing.products[1]["id"]
    browsing.say("add two of those to my cart")
    browsing.say("the second one")
    assert browsing.reply["cart"] == [{"id": second, "quantity": 2}]


def test_how_many_is_answered_with_a_number(browsing):
    browsing.tap("add")
    browsing.say("change the quantity")
    browsing.say("3")
    assert [line["quantity"] for line in browsing.reply["cart"]] == [3]
