"""Adds and updates products: all of a file or none of it."""

from pathlib import Path

from sqlalchemy import delete, or_, select
from sqlalchemy.engine import Connection

from bot.catalog.planning import Choices, Plan
from bot.catalog.readers import read_products
from bot.catalog.readers.listing import Listing
from bot.catalog.readers.plain_listing import PlainListing
from bot.catalog.report import ImportReport
from bot.catalog.stored import Stored, read_stored, stamp, write_stored
from bot.demo.customers import PREFIX as MADE_UP_CUSTOMERS
from bot.errors import ShopError
from bot.files.currencies import SIGNS, currency_named
from bot.files.options import UNAIDED, ReadOptions
from bot.files.progress import step
from bot.files.table import left_out_lines
from bot.shop import Shop
from bot.store.tables import all_tables

__all__ = ["ImportReport", "import_listing", "import_products"]

_MADE_UP = "demo-%"


def import_products(
    shop: Shop,
    path: Path,
    *,
    options: ReadOptions = UNAIDED,
    category: str | None = None,
    currency: str | None = None,
    dry_run: bool = False,
    retire_missing: bool = False,
    demo: bool = False,
) -> ImportReport:
    return import_listing(
        shop,
        read_products(path, options, shop.settings.url),
        category=category,
        currency=currency,
        dry_run=dry_run,
        retire_missing=retire_missing,
        demo=demo,
        file_name=path.name,
    )


def import_listing(
    shop: Shop,
    listing: Listing,
    *,
    category: str | None = None,
    currency: str | None = None,
    dry_run: bool = False,
    retire_missing: bool = False,
    demo: bool = False,
    retire_variants: bool = False,
    file_name: str = "",
) -> ImportReport:
    """Afterwards the listing's products carry the ids that they have in the shop."""
    category = (category or "").strip() or None
    choices = Choices(
        category, retire_missing, retire_missing or retire_variants, file_name, shop.settings.url, demo
    )

    def planned(stored: Stored) -> tuple[ImportReport, Stored]:
        ends_demo = stored.is_demo and not demo
        before = Stored() if ends_demo else stored
        agreed = _currency(listing, currency, before.currency, shop.settings.currency)
        step(f"Understanding {len(listing.products):,} products")
        plan = Plan(listing, before, choices)
        if not plan.named:
            raise ShopError(_why_empty(plan))
        after = Stored(plan.records, plan.attributes, agreed, demo)
        return ImportReport.of(plan, agreed, shop.settings.currency, ends_demo), after

    # The work is done before the write lock is taken, and again under it only if the shop changed meanwhile.
    with shop.database.reading() as connection:
        seen, stored = stamp(connection), read_stored(connection)
    report, after = planned(stored)
    if dry_run or after == stored:
        return report
    step("Saving")
    with shop.database.writing() as connection:
        if stamp(connection) != seen:
            stored = read_stored(connection)
            report, after = planned(stored)
        if report.ends_demo:
            _erase_demo(connection)
        write_stored(connection, stored, after)
    return report


def _currency(listing: Listing, option: str | None, stored: str | None, setting: str | None) -> str | None:
    """The code or shared sign to store. What only shop.yml says is not stored, so it can be corrected there."""
    given = option and currency_named(option)
    if option and not given:
        raise ShopError(f"{option!r} is not a currency. Give its three-letter code, such as EUR or USD.")
    if given and listing.currency and given != listing.currency:
        raise ShopError(f"The file's prices are in {listing.currency}, not {given}.")
    stated = given or listing.currency or (listing.sign if isinstance(listing, PlainListing) else None)
    shops = (setting or stored) if stored in SIGNS else stored or setting
    if stated and shops and set(SIGNS.get(stated, [stated])).isdisjoint(SIGNS.get(shops, [shops])):
        raise ShopError(
            f"These prices are in {stated}, but the shop's are in {shops}. A shop has one currency."
        )
    return (stored or stated) if stated in SIGNS else stated or stored


def _why_empty(plan: Plan) -> str:
    if plan.plain and (lacking := plan.plain.missing_field):
        headers = ", ".join(dict.fromkeys([*plan.plain.fields.values(), *plan.plain.columns]))[:400]
        return (
            f"The file has no {lacking!r} column, and updates no product that the shop has. "
            f"Its columns are: {headers}. If one of them holds the {lacking}s, head it {lacking!r}."
        )
    reasons = left_out_lines(plan.left_out, 5)
    return "\n  ".join(["The file has no products that can be sold, so nothing was changed.", *reasons])


def _erase_demo(connection: Connection) -> None:
    """Removes all that refers to made-up products, customers or answers, and what was learned from it."""
    tables = all_tables().tables
    orders, lines, answers, models = (
        tables[name] for name in ("orders", "order_lines", "survey_answers", "artefacts")
    )
    made_up = select(lines.c.order_id).where(lines.c.product_id.like(_MADE_UP))
    connection.execute(delete(orders).where(or_(orders.c.id.like(_MADE_UP), orders.c.id.in_(made_up))))
    for table in tables.values():
        if "product_id" in table.c:
            connection.execute(delete(table).where(table.c.product_id.like(_MADE_UP)))
        if "shopper_id" in table.c:
            connection.execute(delete(table).where(table.c.shopper_id.startswith(MADE_UP_CUSTOMERS)))
    had_answers = connection.execute(delete(answers).where(answers.c.id.like(_MADE_UP))).rowcount
    # Personas are learned from survey answers alone.
    connection.execute(delete(models).where(models.c.name.not_in([] if had_answers else ["personas"])))
