import json
import subprocess

import pytest
from sqlalchemy import PrimaryKeyConstraint, UniqueConstraint, insert, select

from benchmarks.serving import SCRIPTS
from bot.personas.profiles import profile_of, record_survey, save_profile
from bot.personas.verdict import notice, persona_of
from bot.shoppers import activity, codes, members, privacy
from bot.shoppers.identity import customer_by_email, shopper_of
from bot.shoppers.sessions import sign_in, sign_out
from bot.store.tables import all_tables, now
from bot.store.tables.conversations import turns
from bot.store.tables.history import order_lines, orders
from bot.store.tables.selling import cart_lines

ANN, BOB = "customer:ann", "customer:bob"


def shop_around(shop, conversation, mark):
    """Leaves `mark` in the transcript, the cart, the activity log and the profile."""
    shopper = shopper_of(shop.database, conversation)
    line = {"shopper_id": shopper, "product_id": mark, "variant_id": mark, "quantity": 1, "added_at": now()}
    with shop.database.writing() as connection:
        connection.execute(
            insert(turns), {"conversation_id": conversation, "at": now(), "said": mark, "reply": {}}
        )
        connection.execute(insert(cart_lines), line)
    activity.record(shop.database, conversation, shopper, "click", [mark])
    save_profile(shop, shopper, {"career": mark})


def buy(shop, shopper, order):
    with shop.database.writing() as connection:
        connection.execute(insert(orders), {"id": order, "sequence": 1, "shopper_id": shopper})
        connection.execute(insert(order_lines), {"order_id": order, "product_id": "lamp", "quantity": 1})


def exported(shop, shopper):
    return privacy.as_json(privacy.export(shop, shopper)).decode()


@pytest.fixture
def busy(shop):
    shop_around(shop, "web:1", "ann-as-guest")
    sign_in(shop, "web:1", ANN, "shop", "web:2")
    shop_around(shop, "web:2", "ann-signed-in")
    record_survey(shop, ANN, [0])
    sign_in(shop, "sms:3", ANN, "link")
    shop_around(shop, "sms:3", "ann-by-sms")
    buy(shop, ANN, "order-1")
    sign_in(shop, "web:2", BOB, "shop", "web:4")
    shop_around(shop, "web:4", "bob-signed-in")
    return shop


def test_a_guest_brings_everything_to_their_account(shop):
    save_profile(shop, ANN, {"age": 30, "career": "chef"})
    shop_around(shop, "web:1", "nurse")
    notice(shop, "web:1", "same as last time")
    link = privacy.export_path(shop, "web:1")
    sign_in(shop, "web:1", ANN, "shop", "web:2")
    known = privacy.known_about(shop, ANN)
    assert (known.profile, known.cart, known.activity) == ({"Age": "30", "Career": "nurse"}, 1, 1)
    assert known.verdict.persona == "loyal"
    assert privacy.export(shop, "web:1") == {}
    assert codes.holder(shop, "export", link.rpartition("/")[2]) is None


def test_the_newer_survey_answer_stands_with_the_whole_profile(shop):
    save_profile(shop, ANN, {"age": 30})
    for _ in range(3):
        notice(shop, ANN, "the cheapest")
    record_survey(shop, "web:1", [1])
    sign_in(shop, "web:1", ANN, "shop")
    [answer] = privacy.export(shop, ANN)["survey_answers"]
    assert (answer["persona"], answer["profile"]) == ("passive", {"age": 30})
    assert persona_of(shop, ANN).persona == "passive"


def test_the_next_person_on_a_browser_sees_nothing_of_the_last(busy):
    assert "ann" not in exported(busy, BOB)
    sign_out(busy, "web:4")
    assert privacy.export(busy, shopper_of(busy.database, "web:4")) == {}
    assert "bob-signed-in" in exported(busy, BOB)


def test_an_export_has_every_conversation_and_order_line(busy):
    data = privacy.export(busy, ANN)
    assert [turn["said"] for turn in data["turns"]] == ["ann-as-guest", "ann-signed-in", "ann-by-sms"]
    assert data["order_lines"] == [{"order_id": "order-1", "product_id": "lamp", "quantity": 1, "place": None}]
    assert "bob" not in exported(busy, ANN)


def test_erasure_leaves_no_trace_in_the_files_and_spares_others(busy):
    bobs = exported(busy, BOB)
    privacy.erase(busy, ANN)
    stored = b"".join(path.read_bytes() for path in busy.folder.glob("shop.db*"))
    assert not [trace for trace in (b"ann-", ANN.encode(), b"sms:3") if trace in stored]
    assert exported(busy, BOB) == bobs
    with busy.database.reading() as connection:
        assert connection.execute(select(orders.c.id, orders.c.shopper_id)).all() == [("order-1", None)]


def test_a_guest_can_be_erased_too(shop):
    shop_around(shop, "web:1", "nurse")
    privacy.erase(shop, "web:1")
    assert (privacy.export(shop, "web:1"), profile_of(shop, "web:1")) == ({}, {})


def test_every_table_that_is_unique_by_shopper_is_merged_by_name():
    """Moving rows blindly would collide in such a table, so a new one needs a line in `sessions.merge`."""
    unique = {
        table.name
        for table in all_tables().sorted_tables
        for constraint in table.constraints
        if isinstance(constraint, PrimaryKeyConstraint | UniqueConstraint)
        and "shopper_id" in constraint.columns
    }
    assert unique == {"cart_lines", "profiles", "members"}


def test_the_owners_commands(shop):
    def owner(*arguments):
        command = [SCRIPTS / "salesclerk", "members", *arguments]
        return subprocess.run(command, cwd=shop.folder, input="n", text=True, capture_output=True)

    members.register(shop, "web:1", "web:2", "ann@example.com", "a password")
    buy(shop, customer_by_email(shop, "ann@example.com"), "order-1")
    assert codes.holder(shop, "owner_reset", owner("reset", "ann@example.com").stdout)
    assert owner("erase", "ann@example.com").returncode == 1
    printed = owner("export", "ann@example.com").stdout
    assert {"members", "orders"} <= json.loads(printed).keys()
    assert "argon2" not in printed
    assert owner("erase", "ann@example.com", "--yes").returncode == 0
    assert "Nothing is kept about" in owner("export", "ann@example.com").stderr
