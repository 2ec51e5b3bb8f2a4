"""Made-up exports in the layouts of Wix and Squarespace."""

from bot.catalog.readers import read_products

WIX = """\
handleId,fieldType,name,productImageUrl,collection,sku,price,surcharge,visible,discountMode,discountValue,\
inventory,cost,productOptionName1,productOptionDescription1
p1,Product,Mat,a.jpg;b.jpg,All Products;Mats,M,40.0,,true,PERCENT,25.0,InStock,15,Colour,#00f:Blue;#0f0:Green
p1,Variant,,,,M-B,,,true,,,5,,,#00f:Blue
p1,Variant,,,,M-G,,4.0,true,,,OutOfStock,,,#0f0:Green
p2,Product,Strap,,Props,,8.0,,false,AMOUNT,2.0,InStock,2,Length,Short;Long
p9,Variant,,,,X,,,true,,,5,,,Red
"""
SQUARESPACE = """\
Product ID [Non Editable],Product Page,Product URL,Title,SKU,Option Name 1,Option Value 1,Price,Sale Price,\
On Sale,Stock,Categories,Visible
61a,shop,fig,Fig Candle,F-S,Size,Small,14.00,10.00,No,0,"/gifts, /home/scented-candles",Yes
,,,,F-L,Size,Large,24.00,20.00,Yes,Unlimited,,
61b,shop,soap,Soap,S,,,6.00,0.00,No,3,/soaps,No
"""


def read(tmp_path, text):
    (path := tmp_path / "export.csv").write_text(text)
    return read_products(path, shop_url="https://shop.example")


def offers(product):
    return [(one.id, one.options, one.price, one.regular_price, one.available) for one in product.variants]


def test_wix_adds_surcharges_and_takes_off_discounts(tmp_path):
    listing = read(tmp_path, WIX)
    mat, strap = listing.products
    assert offers(mat) == [
        ("M-B", {"Colour": "Blue"}, 30, 40, True),
        ("M-G", {"Colour": "Green"}, 33, 44, False),
    ]
    assert (mat.category_path, mat.image) == (("Mats",), "https://static.wixstatic.com/media/a.jpg")
    assert (strap.variants[0].price, strap.cells, strap.listed) == (6, {"Length": ("Short", "Long")}, False)
    assert listing.left_out == [(6, "a variant whose product is not in the file")]


def test_squarespaces_sale_price_holds_only_while_it_is_on_sale(tmp_path):
    candle, soap = read(tmp_path, SQUARESPACE).products
    assert offers(candle) == [
        ("F-S", {"Size": "Small"}, 14, None, False),
        ("F-L", {"Size": "Large"}, 20, 24, True),
    ]
    assert (candle.category_path, candle.url) == (
        ("Home", "Scented candles"),
        "https://shop.example/shop/p/fig",
    )
    assert not soap.listed
