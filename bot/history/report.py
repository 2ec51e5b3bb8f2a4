"""What an import of history did."""

from dataclasses import dataclass, field

from bot.errors import ShopError
from bot.files.table import LeftOut, left_out_lines


@dataclass(frozen=True)
class HistoryReport:
    kind: str
    added: int
    updated: int
    unchanged: int
    left_out: list[LeftOut]
    # Named by the file but not in the catalogue. Their history is kept.
    unknown_products: set[str] = field(default_factory=set)
    # The header that each field was found under, if any.
    columns: dict[str, str | None] = field(default_factory=dict)

    def __str__(self) -> str:
        summary = f"{self.kind}: {self.added:,} added, {self.updated:,} updated, {self.unchanged:,} unchanged."
        return "\n".join([summary, *self.notes])

    @property
    def notes(self) -> list[str]:
        notes = []
        if self.columns:
            used = (f"{name} from {found!r}" if found else f"no {name}" for name, found in self.columns.items())
            notes.append(f"Read with {', '.join(used)}.")
        if self.unknown_products:
            notes.append(
                f"Products not in the catalogue: {len(self.unknown_products):,}, such as "
                f"{min(self.unknown_products)!r}. Their history is kept, and counts once they are imported."
            )
        return notes


def nothing_to_import(kind: str, left_out: list[LeftOut]) -> ShopError:
    return ShopError(
        "\n  ".join([f"The file holds no {kind} that can be imported.", *left_out_lines(left_out)])
    )
