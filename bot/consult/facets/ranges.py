"""Numbers, cut into round ranges of about equal belief."""

from itertools import pairwise, product

import numpy as np

from bot.catalog.column import Column, Mask, Positions, Scores
from bot.catalog.model import PRICE, Role
from bot.catalog.wish import Wish
from bot.consult.facets.base import SLIP, Facet, Sample, Split, information, surprise, tally
from bot.consult.steps import MOST_ANSWERS

_MOST_CUTS = 400
_CUTS_TRIED = 36
_MOST_STANDARD_SIZES = 40
# 570 and 1,750 are round enough for a finer question, and 574 and 1,730 are not.
_ROUGHEST = 2.0
# People count in ones and in fives, and a step of five feels the shorter.
_STEPS = {1: 1.0, 5: 0.7}
# Nobody has a budget of 31 to 32, or of 550 to 560. A range spans this much, within these shares of its start.
_NARROWEST, _NARROWEST_SHARES = 10, (0.02, 0.045)
# Nor does anybody want 25 hours of battery and not 26. Only sizes, years and counts are that exact.
_NARROWEST_STANDARD = 0.1
_BITS_PER_ROUGHNESS = 0.01
# After "700 to 899", an answer of "up to 699" shows a slip at once, and one of "up to 719" hides it.
_BITS_FOR_AN_END = 0.02


class Ranges(Facet):
    """Ranges are open at both ends, so each listed value is in exactly one.

    No range holds a product whose value is not listed. While one is in play, the last option for standard
    sizes is "something else", and other numbers are not asked about.
    """

    def __init__(self, column: Column, offers: Positions) -> None:
        super().__init__(column, offers)
        values = column.numbers[1:][self.counts[1:] > 0]
        # Screens come in standard sizes, which people know: "43 to 50 in". Prices and weights do not.
        self._is_standard = self.key != PRICE.key and len(values) <= min(
            _MOST_STANDARD_SIZES, max(MOST_ANSWERS, len(offers) / 3)
        )
        cuts, roughness = _round_cuts(values)
        kept = np.sort(np.argsort(roughness, kind="stable")[:_MOST_CUTS])
        if self.attribute.unit in ("MB", "GB"):
            # Memory comes in classes, half a doubling apart: 500 and 512 GB are one, and so are 1 and 1.1 TB.
            kept = kept[np.diff(np.floor(2 * np.log2(1.07 * np.maximum(values, 1e-9))))[kept] > 0]
        elif not self._is_standard:
            kept = kept[roughness[kept] <= _ROUGHEST]
        decimals = next((places for places in (0, 2, 4) if (values.round(places) == values).all()), 6)
        self._sizes: list[float] = values.tolist() if self._is_standard else []
        # By cut: where the range above it starts, and where the one below it stops.
        self._starts = values[kept + 1] if self._is_standard else cuts[kept]
        self._stops = values[kept] if self._is_standard else (cuts[kept] - 10.0**-decimals).round(decimals)
        self._next_from = self._starts.copy()
        if not self._is_standard:
            self._next_from += np.clip(_NARROWEST, *np.outer(_NARROWEST_SHARES, _reach(cuts[kept], values)))
        elif self.attribute.unit and self.attribute.role is not Role.SIZE:
            self._next_from += _NARROWEST_STANDARD * np.abs(self._starts)
        self._penalty = _BITS_PER_ROUGHNESS * np.minimum(roughness[kept], 2) ** 3
        self._roundest_first = np.argsort(roughness[kept], kind="stable")
        # Bin 0 is the unknown value, and cut i lies above bin i + 1.
        self._bin_of = (np.searchsorted(cuts[kept], column.numbers, side="right") + 1).astype(np.uint16)
        self._bin_of[0] = 0

    def split(self, sample: Sample, to_beat: float = 0.0) -> Split | None:
        bins = self._bin_of.take(self.column.codes.take(sample.offers))
        mass, anchors = tally(bins, sample, len(self._starts) + 2)
        catch_all = self.counts[0] and (sample.to_cover & (self.column.codes == 0)).any()
        if (catch_all and not self._is_standard) or (1 - 2 * SLIP) * surprise(mass).sum() <= to_beat:
            return None
        listed = 1 - mass[0]
        below, anchors_below = mass[1:].cumsum() / listed, anchors[1:].cumsum()
        penalty, roundest_first = self._penalty, self._roundest_first
        if sample.ends:
            is_end = (self._starts == sample.ends[0]) | (self._stops == sample.ends[1])
            penalty = np.where(is_end, -_BITS_FOR_AN_END, penalty)
            roundest_first = np.concatenate((np.flatnonzero(is_end), roundest_first))
        parted = anchors_below[roundest_first]
        usable = roundest_first[(parted > 0) & (parted < anchors_below[-1])]
        # The roundest cut in each slice of the belief, so that most are tried where it is dense.
        tried = usable[np.unique((below[usable] * _CUTS_TRIED).astype(int), return_index=True)[1]]
        if not len(tried):
            return None
        may_follow = self._next_from[tried, None] <= self._starts[tried]
        may_follow &= anchors_below[tried, None] < anchors_below[tried]
        cuts = tried[_best_cuts(below[tried], penalty[tried], may_follow)]
        masses = [high - low for low, high in pairwise([0.0, *below[cuts].tolist(), 1.0])]
        lows, highs = [None, *self._starts[cuts].tolist()], [*self._stops[cuts].tolist(), None]
        if self._is_standard:
            # "4 GB" reads better than "up to 4 GB" where there is nothing less.
            lows[0] = highs[0] if highs[0] == self._sizes[0] else None
            highs[-1] = lows[-1] if lows[-1] == self._sizes[-1] else None
        wishes = [Wish(self.key, low, high) for low, high in zip(lows, highs, strict=True)]
        if catch_all:
            wishes[-1] = Wish(self.key, none_of=tuple(self._sizes[: self._sizes.index(self._starts[cuts[-1]])]))
        return Split(wishes, listed * information(masses))


def _round_cuts(values: Scores) -> tuple[Scores, Scores]:
    """For each gap between rising values: the roundest number in (lower, upper], and how rough it is.

    Roughness is log10 of the steps that it takes to count to the number: 0 for 1,000, 1.1 for 1,200.
    """
    lower, upper = values[:-1], values[1:]
    cuts, steps = upper.copy(), np.full(len(upper), 1e-9)
    top = int(np.log10(np.abs(values).max()))
    for power, (unit, feel) in product(range(top - 7, top + 1), _STEPS.items()):
        step = unit * 10.0**power
        rounded = (np.floor(upper / step + 1e-9) * step).round(9)
        inside = rounded > lower
        cuts[inside], steps[inside] = rounded[inside], step / feel
    return cuts, np.log10(np.maximum(_reach(cuts, values) / steps, 1))


def _reach(cuts: Scores, values: Scores) -> Scores:
    """How large a number feels: its size, but years are not counted from zero."""
    return np.minimum(np.abs(cuts), 2 * (values[-1] - values[0]))


def _best_cuts(below: Scores, penalty: Scores, may_follow: Mask) -> list[int]:
    """At least one cut, for the most entropy less penalties, by dynamic programming."""
    gain = np.where(may_follow, surprise(below - below[:, None]) - penalty, -np.inf)
    # best[k][j]: the worth of the ranges below cut j, when k cuts come before it.
    best = [surprise(below) - penalty]
    for _ in range(MOST_ANSWERS - 2):
        best.append((best[-1][:, None] + gain).max(axis=0))
    earlier, last = divmod(int((np.array(best) + surprise(1 - below)).argmax()), len(below))
    chosen = [last]
    for worth in reversed(best[:earlier]):
        chosen.append(int((worth + gain[:, chosen[-1]]).argmax()))
    return chosen[::-1]
