"""Shows the owner how shoppers are placed in personas."""

from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.training import refresh

if TYPE_CHECKING:
    from bot.personas.classifier import Classifier
    from bot.personas.styles import Personas

app = typer.Typer()

_SIGNS_SHOWN = 3


@app.command()
def personas(
    as_json: Annotated[bool, typer.Option("--json", help="Print the whole model as JSON.")] = False,
) -> None:
    """Check data/personas.yml, and show the classifier's weights. Trains it first if it is out of date."""
    import json

    from bot.personas.classifier import live_classifier
    from bot.personas.styles import load_personas
    from bot.shop import current_shop

    shop = current_shop()
    refresh(shop, "personas")
    defined = load_personas(shop)
    classifier = live_classifier(shop, defined)
    if as_json:
        artefact = classifier.to_artefact()
        arrays = {name: array.tolist() for name, array in artefact.arrays.items()}
        typer.echo(json.dumps({**artefact.facts, "line_weights": classifier.line_weights, **arrays}))
    else:
        _show(defined, classifier)


def _show(defined: "Personas", classifier: "Classifier") -> None:
    import numpy as np
    from rich.console import Console
    from rich.table import Table

    from bot.personas.fitting import MIN_ANSWERS
    from bot.personas.lines import line_named

    console = Console(markup=False, highlight=False, emoji=False)
    if classifier.answers:
        first, last = classifier.history[0], classifier.history[-1]
        console.print(f"Learned from {classifier.answers:,} survey answers ({classifier.form.value}).")
        console.print(
            f"Fitness went from {first:,.1f} to {last:,.1f} in {len(classifier.history)} generations."
        )
    else:
        console.print(f"Using the priors in data/personas.yml until {MIN_ANSWERS} surveys have a profile.")

    weights = Table("Line", "Weight", *classifier.groups, box=None, pad_edge=False)
    signs = []
    for (name, weight), row in zip(classifier.line_weights.items(), classifier.weights, strict=True):
        label = line_named(defined.lines, name).label
        weights.add_row(label, f"{weight:.0%}", *(f"{cell:.2f}" for cell in row))
        if shares := classifier.tables[name].shares:
            lifts = np.exp(classifier.lifts(name, np.array(list(shares.values()))))
            keys = [f"{label}: {key}" for key in shares]
            signs.append([(column.max(), keys[column.argmax()]) for column in lifts.T])
    strongest = Table("Persona", "Share", "Strongest signs", box=None, pad_edge=False)
    for place, group in enumerate(classifier.groups):
        best = sorted((line[place] for line in signs), reverse=True)[:_SIGNS_SHOWN]
        told = "\n".join(f"×{lift:.1f} {sign}" for lift, sign in best if lift > 1)
        strongest.add_row(group, f"{classifier.overall[place]:.0%}", told)
    console.print("", weights, "", strongest)
