"""What shoppers have done. Product ids are not foreign keys, since history outlives a catalogue."""

from sqlalchemy import JSON, Column, DateTime, Float, ForeignKey, Integer, String, Table

from bot.store.tables import metadata

orders = Table(
    "orders",
    metadata,
    Column("id", String, primary_key=True),
    # Rises in the order that orders arrived, and so orders them where the shop has no dates.
    Column("sequence", Integer, nullable=False, index=True),
    Column("shopper_id", String, index=True),
    Column("placed_at", DateTime),
    # "cancelled" and "refunded" orders teach the models nothing.
    Column("status", String),
    Column("tracking_url", String),
)

order_lines = Table(
    "order_lines",
    metadata,
    Column("order_id", String, ForeignKey("orders.id", ondelete="CASCADE"), primary_key=True),
    Column("product_id", String, primary_key=True),
    Column("quantity", Float, nullable=False),
    # Where the line stands in its order, from 0, if that is known. Neighbours tend to go together.
    Column("place", Integer),
    # One tree to fill in place of two, so a large import holds the write lock for less time.
    sqlite_with_rowid=False,
)

# Goods that an imported credit note took back. They are already taken off the order's lines.
order_returns = Table(
    "order_returns",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("credit_id", String, nullable=False),
    Column("product_id", String, nullable=False),
    Column("order_id", String, ForeignKey("orders.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("quantity", Float, nullable=False),
)

activity = Table(
    "activity",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("visit_id", String, nullable=False, index=True),
    Column("shopper_id", String, index=True),
    Column("product_id", String, nullable=False),
    Column("event", String, nullable=False),
    Column("at", DateTime),
)

survey_answers = Table(
    "survey_answers",
    metadata,
    Column("id", String, primary_key=True),
    Column("shopper_id", String, index=True),
    Column("persona", String, nullable=False),
    # Profile lines as given: {"age": 22, "interests": ["sport"]}
    Column("profile", JSON, nullable=False),
)
