from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.catalog.catalogue import Catalogue
from bot.catalog.model import Role
from bot.catalog.wish import Wish
from bot.consult.consultation import Consultation
from bot.consult.moves import Page, Question, next_move, show, warm
from bot.consult.outlook import Leaning, Outlook

STYLES = ["guest", "playful", "passive", "thrifty", "meticulous", "prestige", "loyal"]


def walk(catalogue, state, outlook, choose, turns=12):
    """Each move with the state that led to it. `choose` gives a question's answer, or None to skip."""
    for _ in range(turns):
        move = next_move(catalogue, state, outlook)
        yield state, move
        state = state.after(move)
        if isinstance(move, Page):
            state = state.rejecting_shown()
        elif wish := choose(move):
            state = state.told(catalogue, [wish])
        else:
            state = state.told(catalogue, skipped=[state.asked])


def truthful(product):
    def choose(question):
        value = product.value(question.attribute.key, product.variants[0])
        return next((answer.wish for answer in question.options if answer.wish.accepts(value)), None)

    return choose


def ids(page):
    return [match.product.id for match in page.matches]


def check_question(catalogue, state, question):
    wishes = [answer.wish for answer in question.options]
    assert 2 <= len(wishes) <= 6
    assert question.attribute.key not in {"code", *state.skipped}
    assert question.finer or question.recheck or not state.wish_on(question.attribute.key)
    in_play = np.flatnonzero(catalogue.matching(state.wishes))
    left = [catalogue.offers[offer] for offer in in_play if catalogue.offers[offer][0].id not in state.rejected]
    for product, variant in left:
        value = product.value(question.attribute.key, variant)
        fitting = sum(wish.accepts(value) for wish in wishes)
        assert fitting == 1 or (isinstance(value, tuple) and fitting)
    for answer in question.options if left else ():
        after = state.after(question).told(catalogue, [answer.wish])
        assert catalogue.count(catalogue.matching(after.wishes)) == answer.count
        assert answer.count or state.rejected
    assert not question.recheck or state.rejected or not left


def check_page(state, page):
    assert 1 <= len(set(ids(page))) == len(page.matches) <= 4
    assert page.pick in ids(page)
    assert page.exhausted or not set(ids(page)) & set(state.rejected)
    for match in page.matches:
        failed = [w for w in state.wishes if not w.accepts(match.product.value(w.attribute, match.variant))]
        assert list(match.misses) == failed
        assert "category" not in [wish.attribute for wish in failed]
        assert match.reasons
    assert [bool(match.misses) for match in page.matches] == sorted(bool(m.misses) for m in page.matches)


@given(style=st.sampled_from(STYLES), chance=st.randoms(use_true_random=True))
def test_any_taps_get_sound_questions_and_honest_pages(catalogue, personas, style, chance):
    def choose(question):
        return chance.choice([None, *(answer.wish for answer in question.options)])

    for state, move in walk(catalogue, Consultation(), Outlook(personas.style(style)), choose):
        if isinstance(move, Page):
            check_page(state, move)
            assert state.rejected or not any(match.misses for match in move.matches)
        else:
            check_question(catalogue, state, move)


@given(chance=st.randoms(use_true_random=True))
def test_a_second_question_on_a_list_of_colours_never_undoes_the_first(catalogue, guest, chance):
    painted = Catalogue(catalogue.products[:60], [replace(catalogue.attributes["apps"], role=Role.COLOUR)])
    keen = replace(guest, question_scale={"apps": 100})
    for state, move in walk(painted, Consultation(), keen, lambda asked: chance.choice(asked.options).wish, 3):
        check_page(state, move) if isinstance(move, Page) else check_question(painted, state, move)


def test_a_category_too_large_to_weigh_whole_is_still_covered(make_catalogue, guest):
    large = make_catalogue(tvs=6000)
    warm(large)
    for product in large.products[:3]:
        moves = list(walk(large, Consultation(), guest, truthful(product), 10))
        for state, move in moves:
            check_page(state, move) if isinstance(move, Page) else check_question(large, state, move)
        assert any(isinstance(move, Page) and product.id in ids(move) for _, move in moves)


@pytest.mark.parametrize("slip_at", [None, 0, 1, 2])
def test_one_wrong_tap_loses_nobody(catalogue, tvs, guest, slip_at):
    for product in catalogue.products[:300:17]:
        asked = []

        def choose(question, product=product, asked=asked):
            right = truthful(product)(question)
            asked.append(question)
            if len(asked) - 1 == slip_at:
                return next(answer.wish for answer in question.options if answer.wish != right)
            return right

        moves = walk(catalogue, tvs, guest, choose, 6 if slip_at is None else 12)
        assert any(isinstance(move, Page) and product.id in ids(move) for _, move in moves), product.id


def test_a_finer_budget_leaves_a_way_out_of_the_range_tapped(catalogue, tvs, guest):
    state = tvs.told(catalogue, [Wish("price", 700, 899.99), Wish("hdr", none_of=(True,))])
    question = next_move(catalogue, state, replace(guest, question_scale={"price": 100}))
    assert question.finer
    outside = [a.wish for a in question.options if a.wish.bounds[1] < 700 or a.wish.bounds[0] >= 900]
    assert outside
    assert state.after(question).told(catalogue, outside[:1]).wish_on("price") == outside[0]


def test_a_typed_limit_is_firm_and_never_asked_again(catalogue, tvs, personas):
    start = tvs.told(catalogue, [Wish("price", max=600, firm=True), Wish("screen", min=40, firm=True)])
    for _, move in walk(catalogue, start, Outlook(personas.style("thrifty")), lambda q: q.options[-1].wish, 40):
        if isinstance(move, Page):
            assert all(match.variant.price <= 600 for match in move.matches)
        else:
            assert move.attribute.key not in ("price", "screen", "diagonal")


def test_a_width_waits_for_the_budget(catalogue, tvs, personas):
    keen = Outlook(personas.default, question_scale={"width": 100})
    asked = [
        m.attribute.key for _, m in walk(catalogue, tvs, keen, lambda _: None, 6) if isinstance(m, Question)
    ]
    assert asked[asked.index("price") + 1] == "width"


def test_every_product_is_shown_once_before_the_clerk_says_that_was_all(catalogue, guest):
    start = Consultation().told(catalogue, [Wish("category", any_of=("Shirts",), firm=True)])
    pages = [move for _, move in walk(catalogue, start, guest, lambda _: None, 20) if isinstance(move, Page)]
    seen = [product_id for page in pages if not page.exhausted for product_id in ids(page)]
    assert sorted(seen) == sorted(f"shirt-{number}" for number in range(40))
    assert pages[-1].exhausted
    assert pages[-1].matches


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("key", "descending"), [("price", False), ("rating", True)])
def test_an_order_sorts_truly_whatever_the_persona(catalogue, tvs, personas, style, key, descending):
    state = tvs.told(catalogue, [Wish("screen", min=50)], order=(key, descending))
    page = next_move(catalogue, state, Outlook(personas.style(style)))
    values = [p.value(key, v) for p, v in catalogue.offers if p.attributes.get("screen", 0) >= 50]
    best = sorted(filter(None, values), reverse=descending)[:4]
    assert [match.product.value(key, match.variant) for match in page.matches] == best


def test_a_page_names_the_one_variant_that_meets_both_wishes(catalogue, personas):
    wishes = [Wish("colour", any_of=("Red",), firm=True), Wish("size", any_of=("M",), firm=True)]
    page = show(catalogue, Consultation().told(catalogue, wishes), Outlook(personas.style("prestige")))
    assert [match.variant.options for match in page.matches] == [{"colour": "Red", "size": "M"}] * 4


def test_personas_differ_in_questions_and_picks_but_not_in_prices(catalogue, tvs, personas):
    outlooks = {name: Outlook(personas.style(name)) for name in STYLES}
    openers = {name: next_move(catalogue, tvs, outlook).attribute.key for name, outlook in outlooks.items()}
    assert (openers["thrifty"], openers["prestige"], openers["passive"]) == ("price", "brand", "warranty")
    picks = {name: show(catalogue, tvs, outlook).matches[0] for name, outlook in outlooks.items()}
    assert picks["thrifty"].variant.price < 500 < 1000 < picks["prestige"].variant.price
    assert picks["playful"].product.attributes["year"] >= 2024

    def questions(name):
        moves = walk(catalogue, tvs, outlooks[name], truthful(catalogue.products[5]))
        return [type(move) for _, move in moves].index(Page)

    assert questions("passive") < questions("meticulous")
    shirts = Consultation().told(catalogue, [Wish("category", any_of=("Shirts",))])
    for outlook in outlooks.values():
        assert all(m.variant.price == m.product.price for m in show(catalogue, shirts, outlook).matches)


def test_a_loyal_shopper_is_shown_their_brand(catalogue, tvs, personas):
    shirt = catalogue.product("shirt-3")
    page = show(catalogue, tvs, Outlook(personas.style("loyal"), bought=[shirt.id, "gone"]))
    assert {match.product.attributes["brand"] for match in page.matches} == {shirt.attributes["brand"]}
    assert page.matches[0].reasons[0].kind == "familiar"


def test_a_need_and_a_learned_preference_lift_products_and_filter_none(catalogue, tvs, guest):
    fast = catalogue.matches(Wish("refresh", min=120)).astype(float)
    gamer = replace(guest, leanings=[Leaning("gaming", fast, ("refresh",))])
    reasons = [match.reasons[0] for match in show(catalogue, tvs, gamer).matches]
    assert {(reason.need, reason.value) for reason in reasons} == {("gaming", 120)}
    assert sum(answer.count for answer in next_move(catalogue, tvs, gamer).options) >= 300
    preference = np.ones(len(catalogue.products))
    preference[42] = 10
    assert show(catalogue, tvs, replace(guest, preference=preference)).pick == "tv-42"


def test_a_wish_for_something_big_is_not_met_with_a_question_on_size(catalogue, tvs, guest):
    eager = replace(guest, question_scale={"screen": 100})
    big = Leaning("high screen", catalogue.matches(Wish("screen", min=60)).astype(float), ("screen",))
    assert next_move(catalogue, tvs, eager).attribute.key == "screen"
    assert next_move(catalogue, tvs, replace(eager, leanings=[big])).attribute.key != "screen"


def test_like_this_one_but_different(catalogue, guest):
    original = catalogue.product("tv-8")
    state = Consultation().told(
        catalogue, [Wish("brand", none_of=(original.attributes["brand"],), firm=True)], similar_to="tv-8"
    )
    page = next_move(catalogue, state, guest)
    assert all(
        abs(m.product.attributes["screen"] / original.attributes["screen"] - 1) < 0.2 for m in page.matches
    )
    assert not any(match.misses for match in page.matches)


def test_a_page_avoids_four_look_alikes(catalogue, guest):
    model = catalogue.products[0]
    clones = [replace(model, id=f"clone-{number}") for number in range(6)]
    others = [
        replace(p, attributes={**p.attributes, "rating": 4.0}) for p in (*clones, *catalogue.products[1:6])
    ]
    page = show(Catalogue(others, catalogue.attributes.values()), Consultation(), guest)
    assert len({match.product.name for match in page.matches}) == 4


@pytest.mark.parametrize("size", [0, 1, 5])
def test_a_tiny_shop_goes_straight_to_a_page(catalogue, guest, size):
    tiny = Catalogue(catalogue.products[:size], catalogue.attributes.values())
    warm(tiny)
    assert len(next_move(tiny, Consultation(), guest).matches) == min(size, 4)


def test_the_cheapest_come_first_even_when_a_limit_cannot_be_met(catalogue, guest):
    wishes = [Wish("category", any_of=("TVs",), firm=True), Wish("screen", min=200, firm=True)]
    page = show(catalogue, Consultation().told(catalogue, wishes, order=("price", False)), guest)
    assert page.matches[0].variant.price == min(p.price for p in catalogue.products if p.category == "TVs")


def test_a_shopper_who_has_searched_long_is_shown_a_page_sooner(catalogue, tvs, guest):
    budgets = [Wish("price", max=most, firm=True) for most in range(200, 900, 20)]
    states = [tvs.told(catalogue, [budget]) for budget in budgets]
    fresh, tired = (
        {
            at
            for at, state in enumerate(states)
            if isinstance(next_move(catalogue, replace(state, effort=effort), guest), Page)
        }
        for effort in (0, 7)
    )
    assert fresh < tired


def test_answers_and_refusals_count_as_effort_until_the_goods_change(catalogue, tvs, guest):
    asked = tvs.after(next_move(catalogue, tvs, guest))
    answered = asked.told(catalogue, asked.options[:1])
    refused = answered.after(show(catalogue, answered, guest)).rejecting_shown()
    assert [state.effort for state in (answered, refused, refused.back())] == [1, 2, 1]
    assert Consultation.from_json(refused.to_json()).effort == 2
    assert refused.told(catalogue, forgotten=["category"]).effort == 0
