"""What an import understood and changed, for the owner to check."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from bot.catalog.display import money
from bot.catalog.planning import Plan
from bot.catalog.printing import Summary, attribute_table, summaries
from bot.files.currencies import SIGNS, currency_shown
from bot.files.table import LeftOut


@dataclass
class ImportReport:
    added: int
    updated: int
    unchanged: int
    retired: int
    ends_demo: bool
    left_out: list[LeftOut]
    overview: list[str]
    attributes: list[Summary]
    notes: list[str]

    @classmethod
    def of(cls, plan: Plan, stated: str | None, setting: str | None, ends_demo: bool) -> "ImportReport":
        before = plan.before.records
        added = len(plan.named.keys() - before.keys())
        unchanged = sum(plan.records[key] == before.get(key) for key in plan.named) if before else 0
        currency = currency_shown(stated, setting)
        notes = list(_notes(plan, currency, ends_demo))
        if stated in SIGNS and not setting:
            notes.append(f"{stated} is taken as {currency}. If that is wrong, set `currency` in shop.yml.")
        updated = len(plan.named) - added - unchanged
        told = list(_overview(plan, currency)), _attributes(plan), notes
        return cls(added, updated, unchanged, len(plan.retired), ends_demo, plan.left_out, *told)

    def __str__(self) -> str:
        counts = {
            "added": self.added,
            "updated": self.updated,
            "unchanged": self.unchanged,
            "retired": self.retired,
        }
        lines = ["Products: " + ", ".join(f"{n:,} {what}" for what, n in counts.items()), *self.overview]
        if self.attributes:
            lines.append("Attributes (correct them under `catalogue` in shop.yml):")
        return "\n".join([*lines, *attribute_table(self.attributes), *self.notes])


def _overview(plan: Plan, currency: str | None) -> Iterator[str]:
    records = list(map(plan.records.__getitem__, plan.named))
    fields = plan.plain.fields if plan.plain else {}
    found = ", ".join(
        f"{field.removeprefix('likely_').replace('_', ' ')} from {header!r}" for field, header in fields.items()
    )
    yield f"Read as: {plan.listing.format}" + (f", with {found}" if found else "")
    categories = Counter(record.product.category for record in records)
    more = f" and {len(categories) - 8:,} more" if len(categories) > 8 else ""
    yield "Categories: " + ", ".join(f"{name} ({n:,})" for name, n in categories.most_common(8)) + more
    variants = [variant for record in records for variant in record.variants]
    prices = [variant.price for variant in variants]
    spread = f", over {len(prices):,} variants" if len(prices) > len(records) else ""
    yield f"Prices: {money(min(prices), currency)} to {money(max(prices), currency)}{spread}"
    unsold = {record.product.id for record in records if not record.product.listed}
    if sold_out := {variant.product_id for variant in variants if not variant.available}:
        unsold |= sold_out.difference(variant.product_id for variant in variants if variant.available)
    if unsold:
        yield f"Sold out or hidden, and so not offered: {len(unsold):,}"
    if plan.plain and plan.plain.duplicates:
        yield f"Duplicate rows merged: {plan.plain.duplicates:,}"


def _attributes(plan: Plan) -> list[Summary]:
    found = [each for key, each in plan.attributes.items() if key in plan.description.reading.attributes]
    return list(summaries(found, plan.examples(list(plan.named)))) if found else []


def _notes(plan: Plan, currency: str | None, ends_demo: bool) -> Iterator[str]:
    reading = plan.description.reading
    for field, header in plan.plain.fields.items() if plan.plain else ():
        if field.startswith("likely_"):
            meant = field.removeprefix("likely_")
            yield f"{header!r} looks like the {meant}. If it is not, head the right column {meant!r}."
    if reading.withheld:
        yield f"Not imported, as they are for the shop's own use: {', '.join(reading.withheld)}"
    for header, (line, cell, count) in reading.unread.items():
        yield f"Cells of {header} not understood: {count:,}, such as {str(cell)[:40]!r} on line {line}"
    if ends_demo:
        yield "These replace the demo shop, with its customers, its orders and all that was learned from them."
    if not currency:
        yield "Prices show without a currency. Name it with --currency, or as `currency` in shop.yml."
