"""Shows the owner what the clerk has learned, and takes a model back."""

from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.training import refresh

if TYPE_CHECKING:
    from rich.console import Console

app = typer.Typer()
models = typer.Typer()
app.add_typer(models, name="models")

_PRODUCTS_SHOWN = 3

Name = Annotated[str, typer.Argument(help="A model's name, as `salesclerk models` lists it.")]


@app.command()
def segments(as_json: Annotated[bool, typer.Option("--json", help="Print it all as JSON.")] = False) -> None:
    """Show the customer segments, their likely products, the rules and what each persona does."""
    import orjson
    from rich.table import Table

    from bot.learning.report import overview
    from bot.shop import current_shop

    shop = current_shop()
    refresh(shop, "preferences", "habits")
    learned, console = overview(shop), _console()
    if shop.catalogue().is_demo:
        typer.echo(
            "The demo's customers and orders are made up, so this says nothing about real shoppers.", err=True
        )
    if as_json:
        shown = [{**vars(one), "likely": [product.id for product in one.likely]} for one in learned.segments]
        typer.echo(orjson.dumps({**vars(learned), "segments": shown}))
        return
    table = Table("Segment", "Cell", "Customers", "Who", "Likely products", box=None, pad_edge=False)
    for one in learned.segments:
        who, likely = "\n".join(one.description), (product.name for product in one.likely[:_PRODUCTS_SHOWN])
        table.add_row(
            str(one.number),
            f"{one.row},{one.column}",
            f"{one.customers:,}",
            who or "average",
            "\n".join(likely),
        )
    console.print(table if learned.segments else "No segments yet: it takes about 70 customers to make some.")
    if learned.rules:
        console.print("\nRules. To change one, copy it under `learning: rules:` or `disabled:` in shop.yml.")
    for rule in learned.rules:
        source = f"{rule.count} groups, strength {rule.strength:.2f}" if rule.count else "yours"
        console.print(f"- {rule.sentence}  # {rule.state}; {source}", soft_wrap=True)
    if learned.habits:
        console.print("\nPersonas", *learned.habits, sep="\n- ", soft_wrap=True)


@models.callback(invoke_without_command=True)
def list_models(context: typer.Context) -> None:
    """List the versions of each learned model, or roll one back."""
    if context.invoked_subcommand:
        return
    from rich.table import Table

    from bot.shop import current_shop
    from bot.store import artefacts

    shop = current_shop()
    live = artefacts.live_ids(shop).values()
    table = Table("Model", "Version", "Trained (UTC)", "State", "Score", "To beat", box=None, pad_edge=False)
    for one in artefacts.versions(shop):
        scores = ("" if score is None else f"{score:.4f}" for score in (one.score, one.rival_score))
        state = "live" if one.id in live else one.state
        table.add_row(one.name, str(one.id), f"{one.trained_at:%Y-%m-%d %H:%M}", state, *scores)
    _console().print(table if table.rows else "No models yet. `salesclerk train` makes them.")


@models.command()
def rollback(name: Name) -> None:
    """Go back to the version before the live one, and stay there until `models resume`."""
    from bot.shop import current_shop
    from bot.store.artefacts import roll_back

    version = roll_back(current_shop(), name)
    now = f"Version {version} of {name} is live" if version else f"The clerk now works without {name}"
    typer.echo(f"{now}, until `salesclerk models resume {name}`.")


@models.command()
def resume(name: Name) -> None:
    """Let new versions of a model go live again after a rollback."""
    from bot.shop import current_shop
    from bot.store import artefacts

    artefacts.resume(current_shop(), name)
    typer.echo(f"New versions of {name} go live again.")


def _console() -> "Console":
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False)
