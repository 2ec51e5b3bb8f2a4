from datetime import datetime

import pytest
from sqlalchemy import select

from bot.errors import ShopError
from bot.history.events import import_events
from bot.store.tables.history import activity


def stored(shop):
    columns = (activity.c[name] for name in ("visit_id", "shopper_id", "product_id", "event", "at"))
    with shop.database.reading() as connection:
        return connection.execute(select(*columns).order_by(activity.c.id)).all()


def test_a_repeat_within_a_file_counts_and_a_repeat_of_the_file_does_not(shop, file):
    text = "visit_id,product_id,event\nv,a,View\nv,a,view\nv,a,remove_from_cart\n"
    assert [line for line, _ in import_events(shop, file(text)).left_out] == [4]
    report = import_events(shop, file(text + "v,a,add_to_cart\n"))
    assert (report.added, report.unchanged) == (1, 2)
    assert [row.event for row in stored(shop)] == ["view", "view", "cart"]


def test_a_file_that_counts_its_visits_from_1_again_is_refused(shop, file):
    def visits(event, *times):
        rows = (f"{number},a,{event},2026-{time}\n" for number, time in enumerate(times, 1))
        return file("visit_id,product_id,event,time\n" + "".join(rows))

    import_events(shop, visits("view", "03-01 23:50", "03-01 23:55", "03-01 23:58"))
    with pytest.raises(ShopError, match="already has a visit '1'"):
        import_events(shop, visits("view", "04-01 09:00", "04-01 09:10", "04-01 09:20"))
    assert import_events(shop, visits("cart", "03-02 00:05", "03-02 00:09", "03-04 10:00")).added == 3
    assert len(stored(shop)) == 6
    one_returns = "visit_id,product_id,event,time\n" + "".join(f"{n},a,view,2026-05-01\n" for n in (3, 4, 5))
    assert import_events(shop, file(one_returns)).added == 3


def test_rees46(shop, file):
    header = "event_time,event_type,product_id,user_id,user_session\n"
    path = file(header + "2021-02-12 20:40:19 UTC,purchase,35,1515915625604828577,Lq\n")
    import_events(shop, path, dry_run=True)
    assert stored(shop) == []
    import_events(shop, path)
    assert stored(shop) == [
        ("Lq", "customer:1515915625604828577", "35", "purchase", datetime(2021, 2, 12, 20, 40, 19))
    ]


def test_diginetica_has_a_file_for_each_event(shop, file):
    import_events(shop, file("session_id;user_id;item_id;timeframe;eventdate\n1;NA;8;5000;2016-05-09\n"))
    import_events(
        shop, file("sessionId;userId;timeframe;eventdate;ordernumber;itemId\n1;7;9000;2016-05-09;3;8\n")
    )
    assert stored(shop) == [
        ("1", None, "8", "view", datetime(2016, 5, 9, 0, 0, 5)),
        ("1", "customer:7", "8", "purchase", datetime(2016, 5, 9, 0, 0, 9)),
    ]


def test_the_day_and_the_time_may_each_have_a_column(shop, file):
    import_events(shop, file("visit_id,product_id,event,Date,Time\nv,a,view,13/03/2024,2:05 PM\n"))
    assert stored(shop)[0].at == datetime(2024, 3, 13, 14, 5)
