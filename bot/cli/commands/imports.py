"""`salesclerk import`: products and history from a shop's own files."""

import csv
import gc
import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Protocol

import typer
from typer import Argument, Option

from bot.cli.training import refresh
from bot.errors import ShopError
from bot.files import progress
from bot.files.options import DateOrder, DecimalMark, ReadOptions

if TYPE_CHECKING:
    from bot.files.table import LeftOut

app = typer.Typer()
imports = typer.Typer(no_args_is_help=True)
app.add_typer(imports, name="import")

File = Annotated[Path, Argument(help="CSV, TSV, xlsx or JSON Lines, which may be gzipped.")]
DryRun = Annotated[bool, Option("--dry-run", help="Report what would change, and change nothing.")]
Decimal = Annotated[DecimalMark | None, Option(help="The decimal mark, if the numbers do not show it.")]
Dates = Annotated[DateOrder | None, Option(help="The order in 01/02/2024, if the dates do not show it.")]
Encoding = Annotated[str | None, Option(help="Needed only beyond UTF-8, UTF-16 and Windows-1252.")]
Sheet = Annotated[str | None, Option(help="The sheet to read, in a workbook that has several.")]
LeftOutFile = Annotated[Path | None, Option("--left-out", help="List every row left out in this new CSV file.")]


class Report(Protocol):
    @property
    def left_out(self) -> "list[LeftOut]": ...


@imports.callback()
def prepare(context: typer.Context) -> None:
    """Load products or history from a file."""
    handler = logging.StreamHandler()
    progress.log.setLevel(logging.INFO)
    progress.log.addHandler(handler)
    context.call_on_close(lambda: progress.log.removeHandler(handler))
    # An import makes millions of objects and no cycles, so the collector would only slow it.
    gc.disable()
    context.call_on_close(gc.enable)


@imports.command()
def products(
    source: Annotated[str, Argument(metavar="FILE_OR_URL", help="A platform's export or feed, or a table.")],
    category: Annotated[str | None, Option(help="The parent of any categories in the file.")] = None,
    currency: Annotated[str | None, Option(help="The code of the prices' currency, such as EUR.")] = None,
    retire_missing: Annotated[
        bool, Option("--retire-missing", help="Take products that it lacks off offer.")
    ] = False,
    dry_run: DryRun = False,
    decimal: Decimal = None,
    dates: Dates = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
    left_out: LeftOutFile = None,
) -> None:
    """Add or update products. The format is recognised from the content."""
    from bot.catalog.sources import import_source
    from bot.shop import current_shop

    report = import_source(
        current_shop(),
        source,
        ReadOptions(decimal=decimal, dates=dates, encoding=encoding, sheet=sheet),
        category=category,
        currency=currency,
        dry_run=dry_run,
        retire_missing=retire_missing,
    )
    _show(report, dry_run, left_out)


@imports.command()
def feed(
    name: Annotated[str, Argument(help="Its name under `feeds` in shop.yml.")],
    dry_run: DryRun = False,
    allow_shrinking: Annotated[
        bool, Option("--allow-shrinking", help="Accept a loss of most products.")
    ] = False,
) -> None:
    """Refresh a feed now, as the running clerk does on its schedule."""
    from bot.catalog.sources import import_feed
    from bot.shop import current_shop

    _show(import_feed(current_shop(), name, dry_run=dry_run, allow_shrinking=allow_shrinking), dry_run, None)


@imports.command("orders", help="Load past orders, from a table or a Shopify or WooCommerce export.")
@imports.command("events", help="Load what visitors viewed, put in their carts and bought.")
@imports.command("survey", help="Load profiles whose persona is known.")
def history(
    context: typer.Context,
    file: File,
    dry_run: DryRun = False,
    decimal: Decimal = None,
    dates: Dates = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
    left_out: LeftOutFile = None,
) -> None:
    from bot.history.events import import_events
    from bot.history.orders import import_orders
    from bot.history.survey import import_survey
    from bot.shop import current_shop

    load = {"orders": import_orders, "events": import_events, "survey": import_survey}[str(context.info_name)]
    options = ReadOptions(decimal=decimal, dates=dates, encoding=encoding, sheet=sheet)
    _show(load(current_shop(), file, options=options, dry_run=dry_run), dry_run, left_out)
    if load is import_survey and not dry_run:
        progress.step("Learning from the answers")
        refresh(current_shop(), "personas")


def _show(report: Report, dry_run: bool, left_out_file: Path | None) -> None:
    from bot.files.table import left_out_lines

    print(report)
    if report.left_out:
        print(f"Rows left out: {len(report.left_out):,}", *left_out_lines(report.left_out), sep="\n  ")
    if dry_run:
        print("This was a dry run: nothing was changed.")
    if left_out_file:
        try:
            with left_out_file.open("x", newline="", encoding="utf-8") as file:
                csv.writer(file).writerows([("line", "reason"), *sorted(report.left_out)])
        except OSError as error:
            raise ShopError(
                f"The import is done, but {left_out_file} was not written: {error.strerror}."
            ) from None
