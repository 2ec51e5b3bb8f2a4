from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.catalog.catalogue import Catalogue
from bot.catalog.model import Attribute, Kind, Product, Role, Variant
from bot.catalog.wish import Wish
from bot.consult.consultation import Consultation
from bot.consult.moves import Question, next_move


def shop_of(values, unit=None):
    """Products that differ in one number only."""
    products = [
        Product(str(n), f"Thing {n}", "Things", (Variant(str(n), 5.0),), {"amount": float(value)})
        for n, value in enumerate(values)
    ]
    return Catalogue(products, [Attribute("amount", "Amount", Kind.NUMBER, unit, Role.SIZE)])


def categories_of(sizes):
    places = [(category, n) for category, size in sizes.items() for n in range(size)]
    return Catalogue([Product(f"{c}{n}", f"{c} {n}", c, (Variant(f"{c}{n}", 5.0),)) for c, n in places], [])


def limits(catalogue, guest):
    return [(a.wish.min, a.wish.max) for a in next_move(catalogue, Consultation(), guest).options]


def test_ranges_are_round_and_even(guest):
    assert limits(shop_of(n + 0.95 for n in range(600)), guest) == [
        (None, 99.99), (100, 199.99), (200, 299.99), (300, 399.99), (400, 499.99), (500, None),
    ]  # fmt: skip


def test_standard_sizes_are_named_as_they_are(guest):
    assert limits(shop_of([4, 8, 16] * 20, "GB"), guest) == [(4, 4), (8, 8), (16, 16)]


def test_neighbouring_figures_share_an_option_unless_they_are_sizes(guest):
    sizes = shop_of([*range(22, 28)] * 10, "h")
    hours = Catalogue(sizes.products, [replace(sizes.attributes["amount"], role=Role.SPECIFICATION)])
    assert len(limits(sizes, guest)) == 6
    assert len(limits(hours, guest)) <= 3


def test_what_the_thing_is_comes_before_a_finer_budget(guest):
    products = [
        Product(str(n), f"Cans {n}", "Headphones", (Variant(str(n), 10.0 + n),), {"wireless": n % 2 == 0})
        for n in range(400)
    ]
    catalogue = Catalogue(products, [Attribute("wireless", "Wireless", Kind.FLAG, role=Role.FEATURE)])
    state = Consultation().told(
        catalogue, [Wish("price", 100, 199.99), Wish("category", any_of=("Headphones",))]
    )
    assert next_move(catalogue, state, guest).attribute.key == "wireless"


def test_years_are_cut_at_decades(guest):
    assert [low for low, _ in limits(shop_of(range(1960, 2020)), guest)] == [None, 1970, 1980, 1990, 2000, 2010]


@given(st.lists(st.integers(-(10**7), 10**7), min_size=30, max_size=90, unique=True), st.integers(0, 4))
def test_every_number_is_in_exactly_one_range(guest, figures, decimals):
    values = [figure / 10**decimals for figure in figures]
    move = next_move(shop_of(values), Consultation(), guest)
    if isinstance(move, Question):
        wishes = [answer.wish for answer in move.options]
        assert all(lower.max < upper.min for lower, upper in pairwise(wishes))
        assert all(sum(wish.accepts(value) for wish in wishes) == 1 for value in values)
    else:
        assert len(move.matches) == 4


GOODS = ["bags", "belts", "coats", "dresses", "gloves", "hats", "jeans", "rings", "shirts", "shoes", "socks"]
FASHION = {f"{who} {goods}": 12 for who in ("women's", "men's", "kids") for goods in GOODS}
UNRELATED = {f"{first}{second}ware": 12 for first in "BCDFGHKLMN" for second in "aeiouy"}


def test_many_categories_are_offered_as_families(guest):
    question = next_move(categories_of({**FASHION, "Toiletries": 12}), Consultation(), guest)
    assert [answer.label for answer in question.options[:3]] == ["Women's", "Men's", "Kids"]
    assert sum(answer.count for answer in question.options) == 34 * 12


def test_tags_that_name_goods_group_unrelated_categories(guest):
    plain = categories_of(UNRELATED)
    tagged = [
        replace(
            p, attributes={"tags": ("Parts" if p.category < "G" else "Tools", *["Black"] * (p.category < "L"))}
        )
        for p in plain.products
    ]
    catalogue = Catalogue(tagged, [Attribute("tags", "Tags", Kind.LIST, askable=False)])
    options = next_move(catalogue, Consultation(), guest).options
    assert [(answer.label, answer.count) for answer in options] == [("Tools", 36 * 12), ("Parts", 24 * 12)]


@pytest.mark.parametrize("sizes", [FASHION, UNRELATED])
def test_any_of_many_categories_is_a_few_taps_away(guest, sizes):
    catalogue = categories_of(sizes)
    for category in sizes:
        state, taps = Consultation(), 0
        while isinstance(move := next_move(catalogue, state, guest), Question):
            [wish] = [answer.wish for answer in move.options if answer.wish.accepts(category)]
            state, taps = state.after(move).told(catalogue, [wish]), taps + 1
        assert taps <= 4
        assert {match.product.category for match in move.matches} == {category}


def tagged(count, tags):
    """Each product has two tags, and no tag is common."""
    products = [
        Product(
            str(n),
            f"Gift {n}",
            "Gifts",
            (Variant(str(n), 5.0),),
            {"tags": (f"t{n % tags}", f"u{n * 7 // 11 % tags}")},
        )
        for n in range(count)
    ]
    return Catalogue(products, [Attribute("tags", "Tags", Kind.LIST, role=Role.FEATURE)])


def test_rare_items_share_an_option_and_common_ones_stand_alone(guest):
    rare, common = (next_move(tagged(600, tags), Consultation(), guest).options for tags in (40, 6))
    assert [len(answer.wish.any_of) for answer in rare] == [3, 3, 3, 3, 3, 0]
    assert rare[-1].count < 0.7 * 600
    assert max(len(answer.wish.any_of) for answer in common) == 1


def test_ruling_out_one_of_several_items_leaves_the_others_wanted():
    catalogue, either = tagged(600, 40), Wish("tags", any_of=("t1", "t2"), firm=True)
    state = Consultation().told(catalogue, [either]).told(catalogue, [Wish("tags", none_of=("t1",), firm=True)])
    assert (catalogue.matching(state.wishes) == catalogue.matches(Wish("tags", any_of=("t2",)))).all()
    assert either not in state.told(catalogue, [Wish("tags", none_of=("t1", "t2"), firm=True)]).wishes
