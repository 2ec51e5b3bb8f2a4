from datetime import datetime

import pytest

from bot.catalog.sources import import_source
from bot.errors import ShopError
from bot.history.orders import import_orders
from bot.history.past_orders import Order, load_orders
from bot.shoppers.identity import customer_by_email

PRODUCTS = """Handle,Title,Option1 Name,Option1 Value,Variant SKU,Variant Price
tee,Tee,Size,S,T-S,20
tee,,,M,T-M,20
mug,Mug,Title,Default Title,,8
"""
SHOPIFY = """Name,Email,Financial Status,Fulfillment Status,Created at,Cancelled at,Lineitem quantity,Lineitem name,Lineitem sku,Billing Name
#1001,Ann@Example.com,paid,fulfilled,2024-03-01 07:00:00 -0500,,1,Tee - S,T-S,Ann Quigley
#1001,Ann@Example.com,,,2024-03-01 07:00:00 -0500,,2,Tee - M,T-M,
#1001,Ann@Example.com,,,2024-03-01 07:00:00 -0500,,1,Mug,,
#1002,,paid,unfulfilled,2024-03-02 07:00:00 -0500,2024-03-03 07:00:00 -0500,1,Old lamp,L-1,Bo Quigley
"""  # noqa: E501
INVOICES = """InvoiceNo,StockCode,Description,Quantity,InvoiceDate,UnitPrice,CustomerID
1,85123A,CARRIAGE LANTERN,6.0,2010-12-01 08:26:00,2.55,17850.0
1,71053,HEART,2.0,2010-12-01 08:26:00,3.39,17850.0
1,POST,POSTAGE,1.0,2010-12-01 08:26:00,18.0,17850.0
2,71053,HEART,1.0,2010-12-02 08:26:00,3.39,
3,71053,damaged,-9.0,2010-12-02 09:00:00,0.0,
"""
CREDITS = """C4,85123A,CARRIAGE LANTERN,-2.0,2010-12-03 08:26:00,2.55,17850.0
C4,71053,HEART,-2.0,2010-12-03 08:26:00,3.39,17850.0
"""


def stored(shop):
    with shop.database.reading() as connection:
        return load_orders(connection)


def test_shopify_orders_find_products_by_sku_or_name_and_keep_no_person(shop, file):
    import_source(shop, str(file(PRODUCTS)))
    report = import_orders(shop, file(SHOPIFY))
    ann = customer_by_email(shop, "ann@example.com")
    assert stored(shop) == {
        "#1001": Order(ann, datetime(2024, 3, 1, 12), "shipped", {"tee": 3, "mug": 1}),
        "#1002": Order(None, datetime(2024, 3, 2, 12), "cancelled", {"L-1": 1}),
    }
    assert report.unknown_products == {"L-1"}
    saved = b"".join(path.read_bytes() for path in shop.folder.glob("shop.db*")).lower()
    assert b"quigley" not in saved
    assert b"example.com" not in saved


def test_orders_imported_first_are_tied_to_products_that_come_later(shop, file):
    import_orders(shop, file(SHOPIFY))
    import_source(shop, str(file(PRODUCTS)))
    assert stored(shop)["#1001"].items == {"tee": 3, "mug": 1}
    assert import_orders(shop, file(SHOPIFY)).unchanged == 2


@pytest.mark.parametrize(
    "text",
    [
        "Order Number,Order Status,Customer User ID,SKU,Item Name,Quantity (- Refund)\n"
        "7,Completed,0,T-S,Tee,2\n7,Completed,0,,Mug,1\n",
        "order_id,status,customer_id,line_item_1,line_item_2\n"
        "7,wc-completed,0,name:Tee|sku:T-S|quantity:2,name:Mug|quantity:1\n",
        "order_id,status,customer_id,line_items\n7,completed,0,name:Tee|sku:T-S|quantity:2;name:Mug|quantity:1\n",
    ],
)
def test_woocommerce_exports_read_alike(shop, file, text):
    import_source(shop, str(file(PRODUCTS)))
    import_orders(shop, file(text))
    assert stored(shop) == {"7": Order(None, None, "completed", {"tee": 2, "mug": 1})}


def test_fees_are_left_out_and_cancellations_come_off_their_order_once(shop, file):
    report = import_orders(shop, file(INVOICES + CREDITS))
    assert [line for line, _ in report.left_out] == [4, 6]
    for again in INVOICES + CREDITS, INVOICES:
        assert import_orders(shop, file(again)).unchanged == 2
    assert {key: (order.shopper_id, order.items) for key, order in stored(shop).items()} == {
        "1": ("customer:17850", {"85123A": 4}),
        "2": (None, {"71053": 1}),
    }


def test_a_later_file_can_cancel_an_earlier_files_goods(shop, file):
    import_orders(shop, file(INVOICES))
    assert import_orders(shop, file(f"{INVOICES.splitlines()[0]}\n{CREDITS}")).updated == 1
    assert stored(shop)["1"].items == {"85123A": 4}


def test_overlapping_files_add_up_and_an_old_one_undoes_nothing(shop, file):
    header = "order_id,product_id,status\n"
    import_orders(shop, file(header + "1,a,refunded\n2,a,pending\n"))
    report = import_orders(shop, file(header + "1,a,pending\n2,a,completed\n2,b,completed\n3,c,\n"))
    assert (report.added, report.updated, report.unchanged) == (1, 1, 1)
    assert [(order.status, order.items) for order in stored(shop).values()] == [
        ("refunded", {"a": 1}),
        ("completed", {"a": 1, "b": 1}),
        (None, {"c": 1}),
    ]


def test_bad_rows_are_listed_and_a_dry_run_saves_nothing(shop, file):
    text = "order_id,product_id,quantity,date\n1,a,,\n,a,1,\n2,,1,\n3,a,some,\n4,a,1,soon\n"
    report = import_orders(shop, file(text), dry_run=True)
    assert (report.added, stored(shop)) == (1, {})
    assert report.left_out == [
        (3, "no order id"),
        (4, "no product"),
        (5, "the quantity is 'some'"),
        (6, "'soon' is not a date"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("order_id,product_id,date\n1,a,2024-01-05\n2,b,01/02/2024\n", "Line 3.*ambiguous"),
        ("order_id,colour\n1,red\n", "no 'product_id' column"),
        ("order_id,product_id\n", "holds no orders"),
    ],
)
def test_a_refused_file_saves_nothing(shop, file, text, cause):
    with pytest.raises(ShopError, match=cause):
        import_orders(shop, file(text))
    assert stored(shop) == {}


HEADER = "order_id,product_id,customer_id,date\n"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("1,tea,,2024-01-05\n2,jam,,2024-01-05", "1,mug,,2025-03-01\n2,pot,,2025-03-01"),
        ("1,tea,,2024-01-05\n2,jam,,2024-01-05", "1,mug,,2024-01-05\n2,pot,,2024-01-05"),
        ("1,tea,,2024-01-05\n2,tea,,2024-01-05", "1,tea,,2025-01-05\n2,tea,,2025-01-05"),
        ("1,tea,,\n2,jam,,", "1,mug,,\n2,pot,,"),
        ("1,tea,c1,\n2,jam,c2,", "1,tea,c8,\n2,jam,c9,"),
        ("1,tea,c1,\n2,jam,c1,", "1,mug,c1,\n2,pot,c1,"),
        ("1,tea,c1,2024-01-05", "1,mug,c8,2024-01-05\n2,pot,c9,2024-01-05"),
    ],
)
def test_two_files_that_both_count_from_one_are_not_mixed(shop, file, first, second):
    import_orders(shop, file(HEADER + first))
    before = stored(shop)
    with pytest.raises(ShopError, match="numbers that clash"):
        import_orders(shop, file(HEADER + second))
    assert stored(shop) == before


def test_nor_are_they_when_pasted_into_one(shop, file):
    with pytest.raises(ShopError, match="Line 4: order '1' has another customer or date on line 2"):
        import_orders(shop, file(HEADER + "1,tea,c1,\n2,jam,,2023-01-05\n1,mug,c8,\n2,pot,,2024-01-05"))


def test_one_clash_among_overlapping_orders_is_left_out(shop, file):
    import_orders(shop, file(HEADER + "1,tea,c1,\n2,jam,c2,\n3,mug,c3,"))
    before = stored(shop)
    report = import_orders(shop, file(HEADER + "1,tea,c1,\n2,jam,c2,\n3,pot,c9,"))
    assert (stored(shop), report.left_out) == (before, [(4, "the shop has another order with this number")])


@pytest.mark.parametrize(
    ("again", "goods"),
    [
        ("1,jam,,2024-01-05", {"tea", "jam"}),
        ("1,tea,,2024-05-01", {"tea"}),
        ("1,tea,c2,2024-01-05", {"tea"}),
        ("1,jam,ann@example.com,2024-01-06", {"tea", "jam"}),
    ],
    ids=["continued", "day and month swapped", "customer corrected", "known by address"],
)
def test_the_same_order_told_otherwise_is_no_clash(shop, file, again, goods):
    import_orders(shop, file(HEADER + "1,tea,c1,2024-01-05"))
    assert import_orders(shop, file(HEADER + again)).updated == 1
    assert stored(shop)["1"].items.keys() == goods


@pytest.mark.parametrize(
    "text",
    [
        "Order #,Date,Item,Qty\n1,13/03/2024,Tee,1\n,,Mug,2",
        "Order,Date,Item 1,Qty 1,Item 2,Qty 2,Item 3\n1,13/03/2024,Tee,,Mug,2,",
        "Order Ref,Date,Order Lines/Product,Order Lines/Quantity\n1,3/13/24,[T-S] a,1\n,,[x] Mug,2",
        'Receipt No,Sold On,Items\n1,13 March 2024,"Tee, 2 x Mug"',
        "order-id,purchase-date,sku,quantity-purchased\n1,2024-03-13,T-S,1\n1,2024-03-13,mug,2",
        "Num,Date,Customer,Product/Service,Qty\n1,03/13/2024,Cash Sale,Tee,1\n1,03/13/2024,Walk-in,Mug,2",
    ],
)
def test_orders_as_tills_and_marketplaces_save_them(shop, file, text):
    import_source(shop, str(file(PRODUCTS)))
    import_orders(shop, file(text))
    assert stored(shop) == {"1": Order(None, datetime(2024, 3, 13), None, {"tee": 1, "mug": 2})}


def test_the_report_names_a_column_that_it_did_not_find(shop, file):
    report = import_orders(shop, file("order_id,product_id,shopper,date\n1,tea,c1,2024-03-13"))
    assert "no customer, date from 'date', no quantity" in str(report)


def test_a_sales_book_without_numbers_is_read_by_customer_and_day(shop, file):
    book = "Date,Customer Name,Product\n13/03/2024,Ann,tea\n13/03/2024,Bo,tea\n13/03/2024,ann,jam\n"
    import_orders(shop, file(book))
    report = import_orders(shop, file(book + "14/03/2024,Ann,mug\n14/03/2024,Walk-in,mug"))
    assert (report.added, report.unchanged, len(report.left_out)) == (1, 2, 1)
    assert [sorted(order.items) for order in stored(shop).values()] == [["jam", "tea"], ["tea"], ["mug"]]
    assert "ann" not in str(stored(shop)).lower()


@pytest.mark.parametrize(
    ("cells", "status"),
    [("Paid,Fulfilled", "shipped"), ("REFUNDED,pending", "refunded"), ("Paid,Canceled", "cancelled")],
)
def test_payment_and_fulfilment_give_the_status(shop, file, cells, status):
    import_orders(shop, file(f"Order number,SKU,Payment status,Fulfillment status\n1,tea,{cells}"))
    assert stored(shop)["1"].status == status


def test_a_row_without_goods_still_gives_its_order_a_customer_and_status(shop, file):
    import_orders(shop, file("Receipt Number,Customer Code,Status,Sku\n1,c1,Voided,\n1,,,tea"))
    assert stored(shop) == {"1": Order("customer:c1", None, "cancelled", {"tea": 1})}


def test_a_name_matches_however_its_accents_are_encoded(shop, file):
    import_source(shop, str(file("id,name,price\nc,Caf\u00e9,3")))
    import_orders(shop, file("order_id,item\n1,Cafe\u0301"))
    assert stored(shop)["1"].items == {"c": 1}
