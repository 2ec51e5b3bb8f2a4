"""Lists, such as a TV's apps: the items that share the products out best."""

import numpy as np
from scipy.sparse import csr_matrix

from bot.catalog.column import Column, Mask, Positions, Scores
from bot.catalog.wish import Wish
from bot.consult.facets.base import (
    LONG_TAIL,
    MOST_NAMES,
    STANDS_ALONE,
    Facet,
    Sample,
    Split,
    information,
    surprise,
    tally,
    with_catch_all,
)
from bot.consult.steps import MOST_ANSWERS

_ITEMS_TRIED = 2000


class Items(Facet):
    """A product can fit several options. The shopper then taps any of them, which tells the clerk less."""

    def __init__(self, column: Column, offers: Positions) -> None:
        super().__init__(column, offers)
        holders = {item: self.counts[codes].sum() for item, codes in column.codes_with.items()}
        telling = [item for item, count in holders.items() if 0 < count < len(offers)]
        self._items = sorted(telling, key=lambda item: -holders[item])[:_ITEMS_TRIED]
        codes = [column.codes_with[item] for item in self._items]
        ends = np.cumsum([0, *map(len, codes)])
        holding = (np.ones(ends[-1], dtype=bool), np.concatenate(codes or [[]]), ends)
        # By code and item.
        self._holds = csr_matrix(holding, shape=(len(codes), len(column.values))).T.tocsr()

    def split(self, sample: Sample, to_beat: float = 0.0) -> Split | None:
        codes, rows = np.unique(self.column.codes.take(sample.offers), return_inverse=True)
        mass, anchors = tally(rows, sample)
        holders = self._holds[codes].T.tocsr().astype(float)
        anchored = holders @ anchors
        groups, fits = _share_out(holders, mass, (anchored > 0) & (anchored < anchors.sum()))
        if not groups:
            return None
        wishes = [Wish(self.key, any_of=tuple(self._items[item] for item in group)) for group in groups]
        if anchors @ (uncovered := 1 - fits.max(axis=0)):
            wishes, fits = with_catch_all(wishes), np.vstack((fits, uncovered))
        ways = np.maximum(fits.sum(axis=0), 1)
        bits = information((fits @ (mass / ways)).tolist()) - mass @ np.log2(ways)
        return Split(wishes, max(0.0, bits) * (1 - mass[codes == 0].sum()))


def _share_out(holders: csr_matrix, mass: Scores, usable: Mask) -> tuple[list[list[int]], Scores]:
    """Each option's items, and which lists fit it. The lightest option takes the item that then tells most."""
    groups: list[list[int]] = [[] for _ in range(MOST_ANSWERS - 1)]
    fits, sizes = np.zeros((len(groups), len(mass))), np.zeros(len(groups))
    held, uncovered = holders @ mass, mass.copy()
    while usable.any():
        left = uncovered.sum()
        roomy = [
            place
            for place, group in enumerate(groups)
            if not group or (left > LONG_TAIL and len(group) < MOST_NAMES and sizes[place] < STANDS_ALONE)
        ]
        if not roomy:
            break
        place, new = min(roomy, key=sizes.__getitem__), holders @ uncovered
        gain = surprise(sizes[place] + new) + surprise(left - new) - (held - new) / 2
        item = int(np.where(usable, gain, -np.inf).argmax())
        if any(groups) and gain[item] <= surprise(sizes[place]) + surprise(left):
            break
        groups[place].append(item)
        usable[item] = False
        holding = holders.indices[holders.indptr[item] : holders.indptr[item + 1]]
        fits[place, holding], uncovered[holding] = 1, 0
        sizes[place] = fits[place] @ mass
    groups = list(filter(None, groups))
    return groups, fits[: len(groups)]
