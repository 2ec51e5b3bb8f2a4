"""Commands that train the clerk and let it talk."""

import logging
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.training import tell_unused

if TYPE_CHECKING:
    from bot.shop import Shop

app = typer.Typer()


@app.command()
def train() -> None:
    """Train whatever is out of date."""
    if not _train(opened_shop()):
        typer.echo("Everything is up to date.", err=True)


@app.command()
def run(
    host: Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 is every one.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 5005,
) -> None:
    """Train if need be, then serve the chat, the widget and the storefront."""
    from bot.channels.credentials import load_channels
    from bot.runtime.start import open_live
    from bot.store.sole import alone
    from bot.teaching import releases, upgrading
    from bot.teaching.publishing import release_to_serve
    from bot.training import train_selling
    from bot.web.server import reserve, serve

    shop = opened_shop()
    # A missing secret is better told before the training than after it.
    load_channels(shop)
    if upgrading.is_due(shop.folder):
        tell("This Salesclerk has newer default files, which its actions may need. Run `salesclerk upgrade`.")
    with reserve(host, port) as listener:
        # Of replicas that start together, one trains, and the others find its release.
        with alone(shop.database, "training"):
            release_id = release_to_serve(shop, tell)
            shop.taught = releases.unpacked(shop, releases.sources_of(shop, release_id))
            train_selling(shop, tell)
        tell_unused(shop)
        tell("Starting the clerk")
        clerk, warmer = open_live(shop, release_id)
        serve(shop, clerk, warmer, listener, lambda url: _announce(shop, url), clerk.follow)


@app.command()
def chat() -> None:
    """Talk to the clerk in the terminal."""
    from bot.cli.terminal import converse
    from bot.runtime.start import open_clerk

    _train(shop := opened_shop())
    tell("Starting the clerk")
    converse(open_clerk(shop)[0])


def tell(step: str) -> None:
    typer.echo(step, err=True)


def _announce(shop: "Shop", url: str) -> None:
    from bot.office.accounts import first_owner_path

    if path := first_owner_path(shop):
        typer.echo(f"Make the owner's account for the back office at {url}{path}", err=True)
    typer.echo(f"Serving at {url} (Ctrl+C stops it)", err=True)


def opened_shop() -> "Shop":
    from bot.environment import load_secrets
    from bot.shop import current_shop

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    shop = current_shop()
    load_secrets(shop)
    return shop


def _train(shop: "Shop") -> bool:
    from rich.console import Console

    from bot import training

    console = Console(stderr=True)
    with console.status("Training") as spinner:
        trained = training.train(shop, spinner.update if console.is_terminal else console.print)
    if trained:
        console.print(f"Trained: {', '.join(trained)}.")
    tell_unused(shop)
    return bool(trained)
