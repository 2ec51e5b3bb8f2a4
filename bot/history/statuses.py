"""An order's status, from the words and columns that shop systems use for it."""

from collections.abc import Iterator
from functools import cache

from bot.files.table import Table
from bot.selling.orders import VOID

_STATUSES = {
    "canceled": "cancelled", "voided": "cancelled", "void": "cancelled", "trash": "cancelled",
    "checkout-draft": "cancelled", "expired": "failed", "returned": "refunded", "pending payment": "pending",
    "draft": "cancelled", "deleted": "cancelled", "refund": "refunded", "quote": "cancelled",
    "quotation": "cancelled", "quotation sent": "cancelled", "declined": "failed",
}  # fmt: skip
_FULFILMENTS = {"fulfilled": "shipped", "partial": "partly shipped"}


def statuses_in(table: Table) -> Iterator[str | None]:
    """By row. Often only the first row of an order has one."""
    return map(
        _overall,
        table.cells("status", "order status"),
        table.cells("financial status", "payment status"),
        table.cells("fulfillment status", "fulfilment status"),
        map(bool, table.cells("cancelled at")),
    )


@cache
def _overall(stated: str, payment: str, fulfilment: str, is_cancelled: bool) -> str | None:
    if is_cancelled:
        return "cancelled"
    void = next((status for status in map(_status, (stated, payment, fulfilment)) if status in VOID), None)
    return void or _status(stated) or (_FULFILMENTS.get(fulfilment.lower(), "placed") if payment else None)


def _status(cell: str) -> str | None:
    status = cell.lower().removeprefix("wc-")[:50]
    is_cancelled = status.startswith(("cancelled ", "canceled "))
    return "cancelled" if is_cancelled else _STATUSES.get(status, status) or None
