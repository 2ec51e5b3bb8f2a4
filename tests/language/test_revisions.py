"""Messages whose meaning rests on what has been said before."""

import pytest

EARLIER = "a laptop under 900 with 512 GB, no Dell or HP"


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("anything under 700?", "price<=700"),
        ("make that 700", "price<=700"),
        ("make that 256", "storage>=256"),
        ("256 is enough", "storage>=256"),
        ("raise the budget by 200", "price<=1100"),
        ("100 less", "price<=800"),
        ("900 is a bit much, 750", "price<=750"),
        ("my budget went up to 2000", "price<=2000"),
        ("dell is fine actually", "dropped:brand; brand!=hp"),
        ("remove all filters except price", "dropped:storage|brand"),
        ("asus, no wait, acer", "brand=acer"),
        ("she hates apple", "brand!=apple"),
        ("acer laptops are really bad", "brand!=acer"),
        ("asus or acer, whichever is cheaper", "brand=asus|acer; order:price-"),
        ("a thinkpad or an asus", "name=thinkpad|asus"),
        ("an i7 or windows", "ambiguous:cpu|os"),
        ("not too big, not too small", ""),
        ("an rtx 4060 or a radeon 7700", "gpu=4060|radeon"),
        ("do I need an i7", "requests:explain"),
        ("is 8 GB enough?", "requests:explain"),
        ("what's the difference between i5 and i7", "requests:compare|explain"),
    ],
)
def test_after_earlier_wishes(read, misread, text, label):
    assert not misread(text, label, category="Laptops", wishes=read(EARLIER).wishes)


def test_a_wish_ends_where_the_new_goods_have_no_such_fact(read):
    assert read("headphones", wishes=read("16 GB of RAM, under 900").wishes).forgotten == ("ram",)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("something by the same brand", "brand=dell"),
        ("cheaper than the macbook air", "products:macbook; similar; nudges:price-"),
        ("I don't like the first", "products:1; requests:refuse"),
    ],
)
def test_after_a_product(misread, text, label):
    assert not misread(text, label, category="Laptops", shown=("thinkpad", "xps"), focus="xps")
