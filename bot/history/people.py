"""Who a row of history is about, without keeping their name or address."""

import re
from functools import cache

from bot.files.table import Table
from bot.shop import Shop
from bot.shoppers.identity import customer_by_email, customer_named

_ID = (
    "customer_id", "customer_user", "customer user id", "user_id", "client_id", "customer number",
    "customer no", "customer code", "cust no", "cust id", "member_number", "member id", "kundennummer",
)  # fmt: skip
# These may hold ids or names.
_EITHER = ("customer", "buyer username")
# Namesakes are taken for one person, so these count only where there is no address.
_NAME = ("customer name", "contact name", "client name", "client", "buyer name", "buyer")
_EMAIL = (
    "email", "customer_email", "billing_email", "email (billing)", "billing email address", "email address",
    "customer account email address", "buyer email", "contact email",
)  # fmt: skip
NO_VALUE = {"", "na", "n/a", "nan", "null", "none", "-", "\\n"}
_NOBODY = NO_VALUE | {"guest", "anonymous", "unknown"}
# What a till calls a customer whom it does not know.
_PASSER_BY = re.compile(r"(walk.?in|cash|counter|guest)( (customer|sale)s?)?", re.IGNORECASE)


def customer_header(table: Table) -> str | None:
    return table.find(*_ID, *_EITHER, *_EMAIL, *_NAME)


def shoppers_in(shop: Shop, table: Table, by_name: bool = False) -> list[str | None]:
    """Each row's shopper id, or None for a guest."""
    # WooCommerce calls every guest customer 0.
    is_shop_export = table.find(*_EMAIL, "status", "order status")
    nobody = _NOBODY | {"0"} if is_shop_export else _NOBODY
    may_be_names = not table.find(*_ID)

    def is_nobody(cell: str) -> bool:
        return cell.lower() in nobody or bool(_PASSER_BY.fullmatch(cell))

    @cache
    def shopper(known_as: str, address: str, name: str) -> str | None:
        if is_nobody(known_as):
            other = address if "@" in address else name if by_name and may_be_names else ""
            return None if is_nobody(other) else customer_by_email(shop, other)
        if " " in known_as or (may_be_names and not any(map(str.isdigit, known_as))):
            return customer_by_email(shop, known_as)
        return customer_named(shop, known_as)

    return list(map(shopper, table.ids(*_ID, *_EITHER), table.cells(*_EMAIL), table.cells(*_NAME)))
