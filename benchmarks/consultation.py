"""How soon simulated guests are shown the product that they have in mind, against strict ID3.

python -m benchmarks.consultation DATA_FOLDER [--catalogue laptops.csv] [--guests 1000] [--in-process]
"""

import json
import math
import random
import subprocess
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import mean
from typing import Annotated

import typer

from benchmarks.id3 import StrictClerk, Tree
from benchmarks.serving import SCRIPTS, Server, scratch_shop, served
from benchmarks.shoppers import FLAWLESS, Clerk, Habits, Listed, Turn, turns_to_find
from bot.catalog.catalogue import Catalogue
from bot.consult.consultation import Consultation
from bot.consult.moves import Page, next_move
from bot.consult.outlook import Outlook
from bot.consult.shelf import Shelves
from bot.personas.styles import GUEST, Style, load_personas

# A flawless guest who is still looking after this many turns counts as having taken this many.
_LONGEST = 30


class WebClerk:
    def __init__(self, server: Server, style: Style) -> None:
        self._chat, self._style = server.chat(), style

    def open(self) -> Turn:
        if self._style.name == GUEST:
            self._chat.greet()
        else:
            self._chat.say(f"switch to the {self._style.name} style")
        return self._turn()

    def answer(self, place: int | None) -> Turn:
        self._chat.tap("skip" if place is None else self._answers[place])
        return self._turn()

    def none_of_these(self) -> Turn:
        self._chat.tap("more")
        return self._turn()

    def _turn(self) -> Turn:
        self._answers = [option for option in self._chat.options if "wish" in option]
        return Turn([option["wish"] for option in self._answers], [card["id"] for card in self._chat.products])


class DirectClerk:
    """The same moves with no server, for quick tuning."""

    def __init__(self, catalogue: Catalogue, style: Style) -> None:
        self._catalogue, self._outlook = catalogue, Outlook(style)

    def open(self) -> Turn:
        return self._turn(Consultation())

    def answer(self, place: int | None) -> Turn:
        state = self._state
        if place is None:
            return self._turn(state.told(self._catalogue, skipped=[str(state.asked)]))
        return self._turn(state.told(self._catalogue, [state.options[place]]))

    def none_of_these(self) -> Turn:
        return self._turn(self._state.rejecting_shown())

    def _turn(self, state: Consultation) -> Turn:
        move = next_move(self._catalogue, state, self._outlook)
        self._state = state.after(move)
        if isinstance(move, Page):
            return Turn(products=self._state.shown)
        return Turn([wish.to_json() for wish in self._state.options])


def attributes_asked(catalogue: Catalogue) -> list[str]:
    """All that the clerk may ask about, so that the baseline has the same."""
    shelves = catalogue.derived(Shelves).by_category.values()
    return sorted({"category", *(facet.key for shelf in shelves for facet in shelf.facets)})


def measure(clerk: Callable[[], Clerk], wanted: Sequence[Listed], habits: Habits) -> tuple[float, float, float]:
    """The shares not shown their product within 12 and 8 turns, and a flawless guest's mean turns."""
    turns = [
        turns_to_find(clerk(), product, habits, seed, 12) or math.inf for seed, product in enumerate(wanted)
    ]
    each_once = {product["id"]: product for product in wanted}.values()
    flawless = (turns_to_find(clerk(), product, FLAWLESS, 0, _LONGEST) or _LONGEST for product in each_once)
    return mean(count > 12 for count in turns), mean(count > 8 for count in turns), mean(flawless)


def _row(name: str, figures: Sequence[float]) -> None:
    print(f"| {name} | {figures[0]:.1%} | {figures[1]:.1%} | {figures[2]:.2f} |", flush=True)


def main(
    data: Path,
    catalogue: Annotated[list[str] | None, typer.Option(help="Files under DATA/catalogues.")] = None,
    persona: Annotated[list[str] | None, typer.Option(help="Without one: the guest and all personas.")] = None,
    guests: int = 1000,
    adjacent: Annotated[bool, typer.Option(help="Wrong answers are next to the right one.")] = False,
    guesses: Annotated[bool, typer.Option(help="Guests tap at random when no option fits.")] = False,
    in_process: bool = False,
) -> None:
    habits = Habits(adjacent=adjacent, guesses=guesses)
    for name in catalogue or ["laptops.csv", "tvs.csv"]:
        with scratch_shop() as shop, ExitStack() as stack:
            run = partial(subprocess.run, cwd=shop.folder, check=True, capture_output=True, text=True)
            run(
                [
                    SCRIPTS / "salesclerk",
                    "import",
                    "products",
                    data.resolve() / "catalogues" / name,
                    "--category",
                    Path(name).stem,
                ]
            )
            products = list(
                map(json.loads, run([SCRIPTS / "salesclerk", "products", "--json"]).stdout.splitlines())
            )
            wanted = list(islice(cycle(random.Random(0).sample(products, len(products))), guests))
            print(f"\n{name}: {len(products):,} products, {guests:,} guests\n")
            print("| Clerk | Not shown in 12 | Not shown in 8 | Flawless turns |\n|---|---|---|---|")
            tree = Tree(products, attributes_asked(shop.catalogue()))
            baseline = measure(partial(StrictClerk, tree), wanted, habits)
            _row("Strict ID3", baseline)
            _row("Target", (baseline[0] / 10, baseline[1] / 3, 1.5 + math.log(len(products) / 4, 6)))
            clerk = partial(DirectClerk, shop.catalogue())
            if not in_process:
                clerk = partial(WebClerk, stack.enter_context(served(shop.folder)))
            personas = load_personas(shop)
            for style in map(personas.style, persona or [GUEST, *personas.styles]):
                _row(style.name, measure(partial(clerk, style), wanted, habits))


if __name__ == "__main__":
    typer.run(main)
