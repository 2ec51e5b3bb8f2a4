"""`salesclerk suggest`: the chat's models, for the shop's own scripts."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import orjson
import typer

from bot.cli.training import refresh
from bot.errors import ShopError

if TYPE_CHECKING:
    from bot.shop import Shop

app = typer.Typer()
suggest = typer.Typer(help="Answer each JSON line on standard input with one line.", no_args_is_help=True)
app.add_typer(suggest, name="suggest")

Answer = Callable[["Shop", dict[str, Any]], dict[str, Any]]


@suggest.command()
def cart() -> None:
    """What goes with a cart: {"cart": ["tv-7"], "count": 4}"""
    from bot.recommend.requests import suggest_cart

    _stream(suggest_cart, "suggestions")


@suggest.command("next")
def next_order() -> None:
    """What a customer needs next: {"customer_id": "c1", "count": 10}"""
    from bot.recommend.requests import suggest_next

    _stream(suggest_next, "suggestions")


@suggest.command()
def persona() -> None:
    """The persona of a profile: {"age": 22, "interests": ["sport"]}"""
    from bot.personas.suggesting import suggest_persona

    _stream(suggest_persona, "personas")


def _stream(answer: Answer, model: str) -> None:
    from bot.shop import current_shop

    shop = current_shop()
    refresh(shop, model)
    faults = []
    for number, line in enumerate(sys.stdin.buffer, 1):
        if not (line := line.removeprefix(b"\xef\xbb\xbf").strip()):
            continue
        try:
            reply = answer(shop, _request(line))
        except ShopError as error:
            reply = {"error": str(error), "line": number}
            faults.append(f"line {number}: {error}")
        sys.stdout.buffer.write(orjson.dumps(reply, option=orjson.OPT_APPEND_NEWLINE))
        sys.stdout.flush()
    if faults:
        raise ShopError(f"{len(faults)} of the lines got no answer. The first was {faults[0]}")


def _request(line: bytes) -> dict[str, Any]:
    try:
        request = orjson.loads(line)
    except orjson.JSONDecodeError as error:
        raise ShopError(f"This is not JSON: {error.msg}.") from None
    if not isinstance(request, dict):
        raise ShopError("A line must be a JSON object.")
    return request
