"""Words that no column holds: the shop's nearest word is offered, or the products' text is gone by."""

import pytest

CELLAR = """\
id,name,category,price,pairing,description
a,Alder Hill,Red,12,Beef,Aged in oak. Contains sulphites.
b,Birch Lane,Red,14,Cheese,"Young and fresh, with no added sulphites."
c,Cedar Row,Sparkling,20,Dessert,Fine bubbles.
d,Damson Way,White,9,Dessert,Sulphites help it keep.
e,Elm Court,White,10,Beef,Crisp.
f,Fir Top,Sparkling,25,Cheese,Toasty.
"""


@pytest.fixture
def cellar(talk, stock):
    return talk(stock(CELLAR))


def test_a_guess_is_applied_only_after_a_yes(cellar):
    cellar.say("something for pudding")
    assert 'The nearest that I have is "Pairing: Dessert"' in cellar.text
    assert cellar.reply["wishes"] == []
    cellar.say("yes")
    assert cellar.reply["wishes"] == [{"attribute": "pairing", "any_of": ["Dessert"]}]


def test_goods_are_not_denied_while_the_shop_has_the_like(cellar):
    cellar.say("do you sell champagne")
    assert 'Sparkling". Shall I' in cellar.text and "don't sell" not in cellar.text
    cellar.say("no")
    assert cellar.reply["wishes"] == []
    cellar.say("do you sell kettles")
    assert "don't sell kettles" in cellar.text and "nearest" not in cellar.text


def test_a_guess_does_not_hold_up_the_wishes_that_were_understood(cellar):
    cellar.say("a red for steak")
    assert 'If you meant "Pairing: Beef"' in cellar.text
    assert {card["id"] for card in cellar.products} == {"a", "b"}


def test_what_is_shunned_comes_last_and_is_marked(cellar):
    cellar.say("a red without sulphites")
    assert "please check" in cellar.text
    assert [(card["id"], card["caveats"]) for card in cellar.products] == [
        ("b", []),
        ("a", ["Its text mentions sulphites"]),
    ]
