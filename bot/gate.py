"""The one way for a trained model to go live: no worse than the live one, on activity that neither has seen."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

import numpy as np

from bot.catalog.column import Mask, Scores
from bot.shop import Shop
from bot.store import artefacts
from bot.store.artefacts import Artefact, HeldOutScores
from bot.store.tables import now

_MARKS = "learned_until"


class Mark(NamedTuple):
    """How far into a log a model has learned: the latest day, and how many entries were of that very moment.

    A log is given by its `days_of`, oldest first. Undated entries come before all others.
    """

    day: float
    ties: int = 0

    @classmethod
    def end_of(cls, days: Scores) -> "Mark":
        # An order misdated 2099 must not make all that follows look old.
        days = np.nan_to_num(days)
        day = days[days <= _today()].max(initial=0)
        return cls(float(day), int((days == day).sum()))

    def place_in(self, days: Scores) -> int:
        """Where the entries that the model has not seen begin."""
        days = np.nan_to_num(days)
        return int((days < self.day).sum() + min(self.ties, (days == self.day).sum()))


class Candidate(NamedTuple):
    artefact: Artefact
    # None if there is nothing to test it on.
    scores: HeldOutScores | None
    # One for each log that it has learned from.
    marks: Sequence[Mark] = ()


def renew(shop: Shop, name: str, fingerprint: str, learn: Callable[[], Candidate | None]) -> bool:
    """True if the data had changed and a version was trained, whether or not that went live."""
    if artefacts.fingerprint(shop, name) == fingerprint or not (new := learn()):
        return False
    facts = {**new.artefact.facts, _MARKS: list(map(list, new.marks))}
    # Rounding error is no reason to refuse a model.
    scores = new.scores and (round(new.scores[0], 5), round(new.scores[1], 5))
    artefacts.save(shop, name, fingerprint, new.artefact.arrays, facts, scores)
    return True


def held_out(shop: Shop, name: str, days: Scores, seen_until: float | None = None) -> Mask:
    """By entry of a model's one log: whether it is in the later half of what came since the live version.

    A trial version learns the rest, and stands in for the candidate, which has learned everything. A live
    version that was stored without marks has seen the day `seen_until`, or else all before it was trained.
    """
    day = seen_until or days_of([live_since(shop, name)])[0]
    [mark] = live_marks(shop, name) or [Mark(day, len(days))]
    first, end, places = mark.place_in(days), np.count_nonzero(~(days > _today())), np.arange(len(days))
    return (places >= (first + end) // 2) & (places < end)


def live_marks(shop: Shop, name: str) -> list[Mark]:
    """Empty for a model that was stored without them."""
    return artefacts.load(shop, name, _marks_in) or []


def live_since(shop: Shop, name: str) -> datetime:
    live = artefacts.live_ids(shop).get(name)
    return next((one.trained_at for one in artefacts.versions(shop) if one.id == live), datetime.max)


def days_of(times: Sequence[datetime | None]) -> Scores:
    """Days since 1970, or NaN."""
    return np.array([time and (time - datetime(1970, 1, 1)) / timedelta(days=1) for time in times], dtype=float)


def why_unused(shop: Shop, name: str) -> str | None:
    """A sentence for the owner, if a model's newest version is not the live one."""
    newest = next((one for one in artefacts.versions(shop) if one.name == name), None)
    if newest is None or newest.state in ("passed", "withdrawn"):
        return None
    unused = f"Version {newest.id} of {name} is not in use"
    if newest.state != "refused":
        return f"{unused} until `salesclerk models resume {name}`, since you rolled back."
    instead = "The one before stays live" if name in artefacts.live_ids(shop) else "The clerk does without"
    scores = f"{newest.score:.4f} on the latest activity, with {newest.rival_score:.4f} to beat"
    return f"{unused}: it scored {scores}. {instead}."


def _today() -> float:
    return days_of([now()])[0]


def _marks_in(artefact: Artefact) -> list[Mark]:
    return [Mark(*mark) for mark in artefact.facts.get(_MARKS, ())]
