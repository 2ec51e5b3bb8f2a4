"""Choices and flags: the likeliest values by name, and "something else" for the rest."""

import numpy as np

from bot.catalog.column import Scores
from bot.catalog.wish import Wish
from bot.consult.facets.base import (
    LONG_TAIL,
    MOST_NAMES,
    STANDS_ALONE,
    Facet,
    Sample,
    Split,
    information,
    tally,
    with_catch_all,
)
from bot.consult.steps import MOST_ANSWERS, PAGE_SIZE

# With less belief than this on the values left out, the last option is named like the others.
_WORTH_A_CATCH_ALL = 0.02


class Choices(Facet):
    def split(self, sample: Sample, to_beat: float = 0.0) -> Split | None:
        mass, anchors = tally(self.column.codes.take(sample.offers), sample)
        present = np.flatnonzero(anchors[1:]) + 1
        unlisted = bool(anchors[0])
        if len(present) + unlisted < 2:
            return None
        likeliest = present[np.argsort(-mass[present], kind="stable")].tolist()
        named = likeliest[:MOST_ANSWERS]
        catch_all = unlisted or len(present) > MOST_ANSWERS or 1 - mass[named].sum() > _WORTH_A_CATCH_ALL
        if catch_all:
            # It keeps a value that is in play, so that no option is a dead end.
            named = named[: min(MOST_ANSWERS - 1, len(named) - (not unlisted))]
        groups = [[code] for code in self._in_reading_order(named)]
        tail = likeliest[len(named) :]
        if mass[tail].sum() > LONG_TAIL and anchors[tail].sum() > PAGE_SIZE and not self.attribute.order:
            _share_out(tail[:-1], groups, mass)
        masses = [sum(mass[code] for code in group) for group in groups]
        bits = information([*masses, max(0.0, 1 - sum(masses))] if catch_all else masses) * (1 - mass[0])
        if bits <= to_beat:
            return None
        wishes = [Wish(self.key, any_of=tuple(self._choice(code) for code in group)) for group in groups]
        return Split(with_catch_all(wishes) if catch_all else wishes, bits)

    def _choice(self, code: int) -> str:
        return str(self.column.values[code])

    def _in_reading_order(self, codes: list[int]) -> list[int]:
        if not self.attribute.order:
            return codes
        return sorted(codes, key=lambda code: np.nan_to_num(self.column.numbers[code], nan=np.inf))


def _share_out(codes: list[int], groups: list[list[int]], mass: Scores) -> None:
    """Adds each value to the lightest option, for as long as "something else" is the heavier of the two."""
    held = [mass[group].sum() for group in groups]
    for code in codes:
        roomy = [
            place
            for place, group in enumerate(groups)
            if len(group) < MOST_NAMES and mass[group[0]] < STANDS_ALONE
        ]
        place = min(roomy, key=held.__getitem__, default=None)
        if place is None or held[place] + mass[code] >= 1 - sum(held):
            return
        groups[place].append(code)
        held[place] += mass[code]


class Flags(Facet):
    """Products that do not list the flag fall under "no", as the clerk cannot promise it of them."""

    def split(self, sample: Sample, to_beat: float = 0.0) -> Split | None:
        has = (self.column.numbers == 1).take(self.column.codes.take(sample.offers))
        mass, anchors = tally(has.view(np.uint8), sample, 2)
        if not anchors.all():
            return None
        no = Wish(self.key, none_of=(True,)) if self.counts[0] else Wish(self.key, any_of=(False,))
        return Split([Wish(self.key, any_of=(True,)), no], information(mass.tolist()))
