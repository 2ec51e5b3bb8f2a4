"""Carts, and what is handed over to the shop."""

from sqlalchemy import JSON, Column, DateTime, Integer, String, Table, Text

from bot.store.tables import metadata

cart_lines = Table(
    "cart_lines",
    metadata,
    Column("shopper_id", String, primary_key=True),
    Column("product_id", String, primary_key=True),
    Column("variant_id", String, primary_key=True),
    Column("quantity", Integer, nullable=False),
    Column("added_at", DateTime, nullable=False),
)

# The reference travels in the checkout link, and comes back with the order.
checkouts = Table(
    "checkouts",
    metadata,
    Column("ref", String, primary_key=True),
    Column("conversation_id", String, nullable=False, index=True),
    Column("shopper_id", String, nullable=False, index=True),
    Column("created_at", DateTime, nullable=False),
)

person_requests = Table(
    "person_requests",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("conversation_id", String, nullable=False, index=True),
    Column("shopper_id", String, nullable=False, index=True),
    Column("created_at", DateTime, nullable=False),
    Column("contact", Text),
    Column("wishes", JSON, nullable=False),
    # When to try sending it to the owner. Null once it has gone.
    Column("due_at", DateTime, index=True),
    Column("attempts", Integer, nullable=False),
    # Why the last attempt failed, if it did.
    Column("failure", Text),
)
