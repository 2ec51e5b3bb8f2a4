"""Which shop a shared database belongs to."""

from sqlalchemy import Column, String, Table

from bot.store.tables import NOT_COPIED, metadata

# At most one row: a hash keyed with the shop's secret, which tells a replica whether it has the right one.
shop_identity = Table("shop_identity", metadata, Column("mark", String, primary_key=True), info=NOT_COPIED)
