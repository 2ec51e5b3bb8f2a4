"""Saves and loads versions of trained models, as arrays and JSON and never as pickles."""

import io
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any, Literal, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import bindparam, delete, func, insert, select, update
from sqlalchemy.engine import Connection

from bot.errors import ShopError
from bot.shop import Shop
from bot.store.tables import now
from bot.store.tables.artefacts import artefacts

# Of those that passed. Of every other state, only the newest is kept.
VERSIONS_KEPT = 3
# A running clerk makes several an hour, so the last of some earlier days are kept too, to roll back to.
DAYS_KEPT = 3

# The newest version that passed is live. One that did worse on held-out activity is refused. While any is
# rolled back, new ones are waiting. Resuming lets those pass, and leaves the rolled back withdrawn.
State = Literal["passed", "refused", "rolled back", "waiting", "withdrawn"]
# A new version's, and the live one's. Higher is better.
HeldOutScores = tuple[float, float]

Built = TypeVar("Built")

_NAMED = artefacts.c.name == bindparam("model")
_ALL_LIVE = select(artefacts.c.name, func.max(artefacts.c.id)).filter_by(state="passed").group_by("name")
_LIVE = select(func.max(artefacts.c.id)).filter_by(state="passed").where(_NAMED)
_built: "WeakKeyDictionary[Shop, dict[tuple[str, Any], tuple[int, Any]]]" = WeakKeyDictionary()


@dataclass(frozen=True)
class Artefact:
    arrays: Mapping[str, NDArray[Any]]
    facts: Mapping[str, Any]


@dataclass(frozen=True)
class Version:
    id: int
    name: str
    trained_at: datetime
    state: State
    score: float | None
    rival_score: float | None


def save(
    shop: Shop,
    name: str,
    fingerprint: str,
    arrays: Mapping[str, NDArray[Any]],
    facts: Mapping[str, Any],
    scores: HeldOutScores | None = None,
) -> None:
    """`fingerprint` stands for the data trained on, so that training can tell when a model is out of date.

    A version that `scores` worse than the live one is kept for the record, and refused.
    """
    packed = io.BytesIO()
    np.savez(packed, **arrays)
    row = {
        "name": name,
        "fingerprint": fingerprint,
        "trained_at": now(),
        "facts": facts,
        "arrays": packed.getvalue(),
        **dict(zip(("score", "rival_score"), scores or (), strict=False)),
    }
    with shop.database.writing() as connection:
        state: State = "waiting" if _ids(connection, name, "rolled back") else "passed"
        if scores and not scores[0] >= scores[1]:
            state = "refused"
        connection.execute(insert(artefacts), {**row, "state": state})
        _prune(connection, name, state)


def fingerprint(shop: Shop, name: str) -> str | None:
    """That of the latest training, live or not: the same data would only give the same model again."""
    latest = select(artefacts.c.fingerprint).filter_by(name=name).order_by(artefacts.c.id.desc()).limit(1)
    with shop.database.reading() as connection:
        return connection.execute(latest).scalar()


def load(shop: Shop, name: str, build: Callable[[Artefact], Built]) -> Built | None:
    """`build` of the live version, repeated only when another goes live. None if there is none."""
    known = _built.setdefault(shop, {})
    with shop.database.reading() as connection:
        live = connection.execute(_LIVE, {"model": name}).scalar()
        if live is None:
            return None
        if known.get((name, build), (None,))[0] != live:
            row = connection.execute(select(artefacts).where(artefacts.c.id == live)).one()
            with np.load(io.BytesIO(row.arrays), allow_pickle=False) as arrays:
                known[name, build] = (live, build(Artefact(dict(arrays), row.facts)))
    return known[name, build][1]


def live_ids(shop: Shop) -> dict[str, int]:
    with shop.database.reading() as connection:
        return dict(connection.execute(_ALL_LIVE).all())


def versions(shop: Shop) -> list[Version]:
    """By name, the newest first."""
    listed = select(*(artefacts.c[field.name] for field in fields(Version)))
    with shop.database.reading() as connection:
        return [Version(*row) for row in connection.execute(listed.order_by("name", artefacts.c.id.desc()))]


def roll_back(shop: Shop, name: str) -> int | None:
    """Returns the version that is now live, or None if the clerk now does without this model."""
    with shop.database.writing() as connection:
        if not (passed := _ids(connection, name, "passed")):
            raise ShopError(f"No model '{name}' is live. These are: {', '.join(live_ids(shop)) or 'none'}.")
        connection.execute(update(artefacts).filter_by(id=passed[0]).values(state="rolled back"))
        _prune(connection, name, "rolled back")
    return next(iter(passed[1:]), None)


def resume(shop: Shop, name: str) -> None:
    with shop.database.writing() as connection:
        if not _ids(connection, name, "rolled back"):
            raise ShopError(f"No model '{name}' has been rolled back.")
        changes: dict[State, State] = {"rolled back": "withdrawn", "waiting": "passed"}
        for old, new in changes.items():
            connection.execute(update(artefacts).filter_by(name=name, state=old).values(state=new))
            _prune(connection, name, new)


def _ids(connection: Connection, name: str, state: State) -> list[int]:
    found = select(artefacts.c.id).filter_by(name=name, state=state).order_by(artefacts.c.id.desc())
    return connection.execute(found).scalars().all()


def _prune(connection: Connection, name: str, state: State) -> None:
    found = select(artefacts.c.id, artefacts.c.trained_at).filter_by(name=name, state=state)
    days = {id: at.date() for id, at in connection.execute(found.order_by(artefacts.c.id))}
    kept = list(days)[-1:]
    if state == "passed":
        last_of_day = {day: id for id, day in days.items()}
        kept = list(days)[-VERSIONS_KEPT:] + list(last_of_day.values())[-DAYS_KEPT - 1 :]
    connection.execute(delete(artefacts).where(artefacts.c.id.in_(days.keys() - kept)))
