from dataclasses import replace

import numpy as np
import pytest

from bot.consult.consultation import Consultation
from bot.consult.moves import show
from bot.consult.outlook import Leaning
from bot.learning.customers import records_of
from bot.learning.outlook import priors_of
from bot.learning.report import overview
from bot.learning.training import train
from bot.personas.profiles import record_survey, save_profile
from bot.recommend.training import train_suggestions
from bot.shoppers.privacy import erase


def shown(chat):
    if not chat.products:
        chat.tap("show")
    return [card["id"] for card in chat.products]


def test_rank_is_points_over_showings():
    events = [("a", event) for event in ("show", "show", "click", "cart", "purchase")]
    records = records_of([*events, ("b", "show"), ("c", "view"), ("d", "purchase")])
    assert {record.product_id: record.rank for record in records} == {"a": 2.5, "b": 0, "c": 1, "d": 2}


def test_no_history_changes_nothing(store):
    assert not train(store.shop)
    store.log("web:guest", "show", *store.everything[:8])
    outlook = store.outlook("web:guest")
    assert (outlook.preference, outlook.question_scale) == (None, {})


def test_a_few_clicks_help_even_before_any_training(store):
    store.log("web:guest", "show", *store.everything[:12])
    store.log("web:guest", "click", "tv-2", "tv-5", "tv-8")
    assert store.share("web:guest", store.everything[14::3]) > 1.5 * store.share(
        "web:guest", store.everything[12::3]
    )


def test_a_liking_for_the_cheap_end_counts_against_the_dear_end_unseen(store):
    store.log("web:guest", "show", *store.everything[:30])
    store.log("web:guest", "click", *store.everything[:6])
    assert store.share("web:guest", store.everything[54:]) < store.share("web:guest", store.everything[30:36])


def test_what_was_passed_over_is_held_back(store):
    store.log("web:guest", "show", *["tv-3"] * 3, "tv-4")
    store.log("web:guest", "click", "tv-4")
    assert store.share("web:guest", ["tv-3"]) < store.share("web:guest", ["tv-24"]) / 2


def test_a_newcomer_is_placed_by_profile_and_moves_by_acting(trained):
    save_profile(trained.shop, "member:new", {"age": 27})
    cheap, dear = trained.cheap_pixens, trained.dear_norvas
    assert trained.share("member:new", cheap) > 3 * trained.share("member:new", dear)
    trained.log("member:new", "click", *dear[:4])
    assert trained.share("member:new", dear) > 3 * trained.share("member:new", cheap)


def test_each_segment_has_its_own_likely_products(trained):
    likely = {
        age: {product.id for product in segment.likely[:4]}
        for segment in overview(trained.shop).segments
        for age in segment.description
    }
    assert likely["favourite brand is Pixen"] <= {*trained.cheap_pixens}
    assert likely["favourite brand is Norva"] <= {*trained.dear_norvas}


def test_the_network_learns_ranks_from_quality(store):
    rated = [one for number, one in enumerate(store.everything) if number % 7 >= 5]
    with store.shop.database.writing():
        for visit in range(150):
            for product_id in store.random.sample(store.everything, 12):
                for event in ["show", "click", "cart"] if product_id in rated else ["show"]:
                    store.log(f"web:{visit}", event, product_id)
    train(store.shop)
    catalogue = store.shop.catalogue()
    ranks = np.exp(priors_of(store.shop, catalogue).tastes.start(0))
    is_rated = np.array([product.id in rated for product in catalogue.products])
    assert ranks[is_rated].mean() == pytest.approx(3, abs=0.8)
    assert ranks[~is_rated].mean() < 0.5


def test_a_customers_own_orders_come_first_until_they_are_erased(store):
    with store.shop.database.writing():
        for number in [*range(300)] * 3:
            store.sell(f"customer:c{number}", f"tv-{number % 60}", f"tv-{(number + 1 + number // 60) % 60}")
    train_suggestions(store.shop)
    assert store.share("customer:c7", ["tv-7", "tv-8"]) > 0.5
    erase(store.shop, "customer:c7")
    assert store.outlook("customer:c7").preference is None


def test_the_chat_shows_a_segments_products_but_never_hides_what_is_asked_for(trained, talk):
    chat = talk(trained.shop)
    save_profile(trained.shop, chat.conversation_id, {"age": 22})
    chat.say("I need a TV")
    assert {*shown(chat)} <= {*trained.cheap_pixens}
    chat.say("a Quill over 1300 dollars")
    assert {*shown(chat)} == {"tv-56", "tv-59"}


def test_a_need_comes_before_what_sells(trained):
    unsold = np.array([product.attributes["brand"] == "Quill" for product in trained.shop.catalogue().products])
    outlook = replace(trained.outlook("web:guest"), leanings=[Leaning("gaming", 0.3 + 0.4 * unsold)])
    page = show(trained.shop.catalogue(), Consultation(), outlook)
    assert {match.product.attributes["brand"] for match in page.matches} == {"Quill"}


def test_a_shopper_who_asks_is_told_their_survey_result_and_segment(trained, talk):
    chat = talk(trained.shop)
    save_profile(trained.shop, chat.conversation_id, {"age": 66})
    record_survey(trained.shop, chat.conversation_id, [2, 2])
    chat.say("what do you know about me?")
    told = dict(chat.reply["messages"][0]["table"]["rows"])
    assert told["What the survey found"] == "Looks for the best price"
    assert "Norva" in told["Grouped with customers whose"]


@pytest.mark.parametrize("has_history", [False, True])
def test_an_owners_rule_goes_by_the_shoppers_own_answer(store, has_history):
    if has_history:
        store.trade()
        train(store.shop)
    save_profile(store.shop, "web:young", {"age": 24, "star_sign": "Leo"})
    save_profile(store.shop, "web:other", {"age": 24, "star_sign": "Virgo"})
    quills = store.everything[2::3]
    before = store.share("web:other", quills)
    rule = "if customer star sign is leo and product brand is Quill then interest is high"
    store.configure(f"learning: {{rules: [{rule}]}}")
    assert store.share("web:young", quills) > 1.2 * before
    assert store.share("web:other", quills) == pytest.approx(before)
    assert overview(store.shop).rules[0].state == "on"
