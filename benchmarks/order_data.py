"""The public order data, split in time, and Salesclerk as its commands show it."""

import gzip
import json
import os
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from benchmarks.serving import SCRIPTS, scratch_shop

ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


@dataclass(frozen=True)
class Split:
    """Order lines, oldest first, under the plain headers of `salesclerk import orders`."""

    train: pd.DataFrame
    test: pd.DataFrame


@dataclass(frozen=True)
class Orders:
    name: str
    lines: pd.DataFrame
    # Marks the lines to hold out: applied to all lines for the test, and again to the rest for validation.
    is_latest: Callable[[pd.DataFrame], pd.Series]

    def final(self) -> Split:
        return self._split(self.lines)

    def validation(self) -> Split:
        return self._split(self.final().train)

    def _split(self, lines: pd.DataFrame) -> Split:
        latest = self.is_latest(lines)
        return Split(lines[~latest], lines[latest])


def online_retail(data: Path) -> Orders:
    """Without cancellations, fees and free lines. The last 56 days are those from 2011-10-15."""
    headers = {
        "InvoiceNo": "order_id", "StockCode": "product_id", "CustomerID": "customer_id", "InvoiceDate": "date",
        "Quantity": "quantity", "Description": "name", "UnitPrice": "price",
    }  # fmt: skip
    types = {"InvoiceNo": str, "StockCode": str, "CustomerID": "Int64"}
    lines = pd.read_csv(data / "orders/online_retail.csv.gz", dtype=types, parse_dates=["InvoiceDate"])
    lines = lines.rename(columns=headers)[list(headers.values())].sort_values("date", kind="stable")
    lines = lines[(lines.quantity > 0) & (lines.price > 0) & lines.product_id.str.match(r"\d{5}")]
    lines = lines.assign(
        product_id=lines.product_id.str.upper(), customer_id=lines.customer_id.astype("string")
    )
    return Orders(
        "Online Retail", lines, lambda part: part.date >= part.date.max().normalize() - pd.Timedelta(days=55)
    )


def groceries(data: Path) -> Orders:
    """The last fifth of the baskets is held out."""
    lines = pd.read_csv(data / "orders/groceries.csv").set_axis(["order_id", "name"], axis=1)
    lines = lines.assign(product_id="g" + lines.name.astype("category").cat.codes.astype(str), price=1)
    return Orders("Groceries", lines, lambda part: part.order_id > 0.8 * part.order_id.max())


def ta_feng(data: Path) -> Orders:
    """Each customer's last basket is held out."""
    customers = json.loads(gzip.decompress((data / "orders/tafeng_baskets.json.gz").read_bytes()))
    rows = [
        (f"{customer}-{number}", f"p{item}", customer, f"Item {item}", 1)
        for customer, baskets in customers.items()
        for number, basket in enumerate(baskets)
        for item in basket
    ]
    lines = pd.DataFrame(rows, columns=["order_id", "product_id", "customer_id", "name", "price"])
    return Orders(
        "Ta-Feng", lines, lambda part: part.order_id == part.groupby("customer_id").order_id.transform("last")
    )


def baskets_of(lines: pd.DataFrame, key: str = "order_id") -> pd.Series:
    """The distinct products of each order, or of each customer."""
    return lines.drop_duplicates([key, "product_id"]).groupby(key, sort=False).product_id.agg(list)


@contextmanager
def shop_with(lines: pd.DataFrame, kinds: tuple[str, ...] = ("products", "orders")) -> Iterator[Path]:
    """A shop that has these orders, and the products in them with only an id, a name and a price."""
    with scratch_shop() as shop:
        products = lines.groupby("product_id").agg(name=("name", "last"), price=("price", "median"))
        products.rename_axis("id").to_csv(shop.folder / "products.csv", float_format="%.2f")
        lines.drop(columns=["name", "price"]).to_csv(shop.folder / "orders.csv", index=False)
        for kind in kinds:
            salesclerk(shop.folder, "import", kind, f"{kind}.csv")
        yield shop.folder


def salesclerk(folder: Path, *arguments: str, lines: str = "") -> str:
    command = [SCRIPTS / "salesclerk", *arguments]
    ran = subprocess.run(
        command, cwd=folder, env=os.environ | ONE_THREAD, input=lines, capture_output=True, text=True
    )
    if ran.returncode:
        raise RuntimeError(ran.stderr)
    return ran.stdout


def suggest(folder: Path, task: str, requests: list[dict[str, Any]]) -> list[list[str]]:
    answers = salesclerk(folder, "suggest", task, lines="\n".join(map(json.dumps, requests)))
    return [json.loads(line)["products"] for line in answers.splitlines()]
