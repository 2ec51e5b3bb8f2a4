"""The office's heavy work. Each line that it prints sets one field of its bot.office.jobs.Job."""

import json
import logging
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bot.errors import ShopError
from bot.files import progress
from bot.files.options import ReadOptions
from bot.shop import Shop, current_shop
from bot.store.tables import now


def import_file(
    shop: Shop, path: str, kind: str, options: dict[str, str], dry_run: bool, **choices: Any
) -> dict[str, Any]:
    from bot.catalog.sources import import_source
    from bot.files.table import left_out_lines
    from bot.history.orders import import_orders
    from bot.learning.retraining import retrain

    report: Any
    if kind == "orders":
        report = import_orders(shop, Path(path), options=ReadOptions.parse_obj(options), dry_run=dry_run)
    else:
        report = import_source(shop, path, ReadOptions.parse_obj(options), dry_run=dry_run, **choices)
    if not dry_run:
        Path(path).unlink()
        if kind == "orders":
            progress.step("Learning from the orders")
            retrain(shop)
    counts = {name: getattr(report, name, 0) for name in ("added", "updated", "unchanged", "retired")}
    return {
        "counts": [
            (name, f"{count:,}") for name, count in (*counts.items(), ("left out", len(report.left_out)))
        ],
        "details": [*getattr(report, "overview", ()), *report.notes],
        "attributes": getattr(report, "attributes", []),
        "left_out": list(left_out_lines(report.left_out)),
    }


def evaluate(shop: Shop) -> dict[str, Any]:
    from bot.recommend import evaluation
    from bot.recommend.reading import read_sales

    purchases = read_sales(shop.database).purchases
    verdicts = [
        {
            **vars(verdict),
            "measure": task.measure,
            "standings": [{"name": scorer.name, **vars(place)} for scorer, place in verdict.standings.items()],
        }
        for task, verdict in evaluation.evaluate(purchases, progress.step).items()
        if verdict
    ]
    return {
        "at": now().isoformat(),
        "orders": len(purchases),
        "is_demo": shop.catalogue().is_demo,
        "verdicts": verdicts,
    }


def publish(shop: Shop, author: str) -> int:
    from bot.teaching import publishing

    return publishing.publish(shop, author, progress.step)


_TASKS: dict[str, Callable[..., Any]] = {"import_file": import_file, "evaluate": evaluate, "publish": publish}


class _Steps(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _tell("step", record.getMessage())


def _tell(name: str, value: Any) -> None:
    print(json.dumps({name: value}), flush=True)


if __name__ == "__main__":
    progress.log.setLevel(logging.INFO)
    progress.log.addHandler(_Steps())
    try:
        _tell("result", _TASKS[sys.argv[1]](current_shop(), **json.loads(sys.argv[2])))
    except ShopError as error:
        _tell("error", str(error))
