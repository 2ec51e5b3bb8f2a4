"""Lets a command bring the models that it uses up to date."""

from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from bot.shop import Shop


def refresh(shop: "Shop", *names: str) -> None:
    from bot.learning.retraining import TRAINERS

    if trained := [name for name in names if TRAINERS[name](shop)]:
        typer.echo(f"Trained: {', '.join(trained)}.", err=True)
    tell_unused(shop, *names)


def tell_unused(shop: "Shop", *names: str) -> None:
    """Of these models, or of all."""
    from bot.gate import why_unused
    from bot.learning.retraining import TRAINERS

    for name in names or TRAINERS:
        if reason := why_unused(shop, name):
            typer.echo(reason, err=True)
