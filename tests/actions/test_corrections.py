"""Changes of mind about the cart, and messages that ask for two things."""

import pytest


def held(chat):
    return {line.get("variant", line["id"]): line["quantity"] for line in chat.reply["cart"]}


def ids(chat):
    return [card["id"] for card in chat.products]


def test_each_product_gets_its_own_quantity_and_both_can_go(browsing):
    first, _, third, _ = ids(browsing)
    browsing.say("3 of the first and 2 of the third")
    assert held(browsing) == {first: 3, third: 2}
    browsing.say("remove the first and the second")
    assert held(browsing) == {}


def test_a_slip_is_swapped_for_the_product_meant(browsing):
    first, second, *_ = ids(browsing)
    browsing.say("add the first one")
    browsing.say("wait no the second")
    assert held(browsing) == {second: 1}
    browsing.say("add the first one too")
    assert held(browsing) == {second: 1, first: 1}


@pytest.mark.parametrize("stray", ["add the kettle", "add the sixth one", "remove the second one"])
def test_a_product_that_is_not_there_changes_nothing(browsing, stray):
    browsing.say("add the first one")
    before = held(browsing)
    browsing.say(stray)
    assert held(browsing) == before


def test_a_variant_is_changed_or_repeated_in_another_size(shirts):
    shirts.say("add it in red, size M")
    shirts.say("change it to large")
    assert held(shirts) == {"red-l": 1}
    # Red is sold out in S, and the shopper has not asked for blue.
    shirts.say("change it to small")
    assert held(shirts) == {"red-l": 1}
    assert "isn't available" in shirts.text


def test_a_variant_asked_about_is_not_asked_for_again(shirts):
    shirts.say("do you have it in medium?")
    shirts.say("add it")
    assert held(shirts) == {"red-m": 1}
    shirts.say("and one in L")
    assert held(shirts) == {"red-m": 1, "red-l": 1}


def test_a_wish_and_a_question_are_both_answered(chat, configure):
    configure("policies: {shipping: Free over $50., returns: Within 30 days.}")
    chat.say("I need a TV under 600, and do you deliver? Can I return it?")
    assert chat.text.startswith("Free over $50.\nWithin 30 days.\nGot it: TVs; up to $600.")
    assert len(chat.reply["messages"]) == 4


def test_adding_and_checking_out_take_one_message(browsing):
    first = browsing.products[0]
    browsing.say("add the first one and check out")
    assert browsing.reply["messages"][-1]["links"][0]["url"] == first["url"]


def test_checking_out_waits_for_the_size(shirts):
    shirts.say("add it and check out")
    assert shirts.text.startswith("Which")
    assert "empty" not in shirts.text


def test_second_goods_wait_their_turn(chat):
    chat.say("I need a TV and a mount")
    assert chat.reply["wishes"] == [{"attribute": "category", "any_of": ["TVs"]}]
    assert "ask me for a mount next" in chat.text


def test_the_next_goods_start_without_the_old_wishes(chat):
    chat.say("a TV under 30 kg, show me")
    if not chat.products:
        chat.tap("show")
    chat.say("add the first one")
    chat.say("I also need a mount")
    assert chat.reply["wishes"] == [{"attribute": "category", "any_of": ["Mounts"]}]


def test_the_last_addition_is_counted_up_and_down_and_undone(browsing):
    first = ids(browsing)[0]
    browsing.say("add the first one")
    for typed, count in (("2 more", 3), ("one less", 2), ("make it 4", 4)):
        browsing.say(typed)
        assert held(browsing) == {first: count}
    browsing.say("undo")
    assert held(browsing) == {}
    browsing.say("add the first one")
    browsing.say("I changed my mind, I don't want it")
    assert held(browsing) == {}


@pytest.mark.parametrize("vague", ["add them", "add both"])
def test_a_whole_page_is_not_added_on_a_vague_word(browsing, vague):
    browsing.say(vague)
    assert (browsing.text, held(browsing)) == ("Which one do you mean?", {})


def test_both_are_the_two_just_compared(browsing):
    first, _, third, _ = ids(browsing)
    browsing.say("compare 1 and 3")
    browsing.say("add both")
    assert held(browsing) == {first: 1, third: 1}


def test_a_product_that_is_turned_down_leaves_the_page(browsing):
    second = ids(browsing)[1]
    browsing.say("I don't like the second")
    assert len(ids(browsing)) == 4 and second not in ids(browsing)


def test_a_question_is_put_again_about_another_product(browsing):
    third = browsing.products[2]["name"]
    browsing.say("what warranty does the first have")
    browsing.say("and the third?")
    assert browsing.text.startswith(f"The warranty of {third} is")


def test_an_offer_stands_through_a_question_about_it(browsing):
    browsing.say("which would you buy")
    (pick,) = ids(browsing)
    browsing.say("why")
    browsing.say("yes")
    assert held(browsing) == {pick: 1}


def test_a_variant_is_chosen_in_any_order_or_left_to_the_clerk(shirts):
    shirts.say("add it")
    shirts.say("large")
    shirts.say("any")
    assert held(shirts) == {"red-l": 1}


def test_a_colour_that_is_named_wins_over_one_wished_for(shirts):
    shirts.say("in blue")
    shirts.say("add it in red, size L")
    assert held(shirts) == {"red-l": 1}


def test_dropping_a_wish_leaves_the_cart_alone(browsing):
    first = ids(browsing)[0]
    browsing.say("add the first one")
    browsing.say("with HDR")
    browsing.say("remove the HDR")
    assert held(browsing) == {first: 1}
