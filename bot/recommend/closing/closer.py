"""Judges a visit in progress, from the shop's finished ones."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

import numpy as np

from bot.catalog.column import Mask, Scores
from bot.recommend.closing.buying import Buying, select_inputs
from bot.recommend.closing.moment import Moment
from bot.recommend.closing.visits import LONGEST_VISIT, Visit
from bot.recommend.network import Batch, Floats, Network, fit_ranker
from bot.recommend.rows import under, within
from bot.shop import Shop
from bot.store import artefacts
from bot.store.artefacts import Artefact

ARTEFACT = "closing"
# It takes this many visits that ended in a purchase, and as many that did not.
FEWEST_VISITS = 30
MOST_CHOICES = 5000
# A shopper is ready from this chance, or from the shop's usual one if that is higher.
READY = 0.3
# Before any fitting, what is in the cart comes first, then what was looked at most, then most lately.
TRUST = np.array([4, 1, 0.5], dtype=np.float32)


@dataclass(frozen=True)
class Closing:
    probability: float
    ready: bool
    product_id: str | None


class Closer:
    def __init__(self, artefact: Artefact) -> None:
        self.buying = Buying(within(artefact.arrays, "buying"))
        self._choice = Network(weights) if (weights := within(artefact.arrays, "choice")) else None
        self._ready = max(READY, artefact.facts["usual_chance"])

    @staticmethod
    def learn(visits: Sequence[Visit]) -> Artefact:
        buyers = [visit for visit in visits if visit.bought]
        if min(len(buyers), len(visits) - len(buyers)) < FEWEST_VISITS:
            return Artefact({}, {})
        table, bought = moments_of(visits)
        buying = Buying.learn(table, bought, select_inputs(table, bought), len(table) / len(visits))
        arrays = dict(under("buying", buying))
        choices = []
        for visit in buyers[-MOST_CHOICES:]:
            *_, last = Moment.along(visit.steps[-LONGEST_VISIT:])
            if len(candidates := last.candidates()) > 1:
                inputs = np.array(list(candidates.values()), dtype=np.float32)
                labels = np.array([product_id in visit.bought for product_id in candidates], dtype=np.float32)
                choices.append(Batch(inputs, labels, _trusted(inputs)))
        if choice := fit_ranker(choices):
            arrays |= under("choice", choice.arrays)
        return Artefact(arrays, {"usual_chance": float(bought.mean())})

    def judge(self, visit: Visit, on_offer: Container[str]) -> Closing:
        *_, moment = Moment.along(visit.steps[-LONGEST_VISIT:])
        chance = float(self.buying.chances(np.array([moment.inputs()]))[0])
        candidates = {
            product_id: row for product_id, row in moment.candidates().items() if product_id in on_offer
        }
        if not candidates:
            return Closing(chance, False, None)
        inputs = np.array(list(candidates.values()), dtype=np.float32)
        scores = _trusted(inputs) + (self._choice(inputs) if self._choice else 0)
        return Closing(chance, chance >= self._ready, list(candidates)[scores.argmax()])


def moments_of(visits: Sequence[Visit]) -> tuple[Scores, Mask]:
    """The inputs after every step of every visit, and whether that visit went on to buy."""
    table = [moment.inputs() for visit in visits for moment in Moment.along(visit.steps[:LONGEST_VISIT])]
    bought = [bool(visit.bought) for visit in visits for _ in visit.steps[:LONGEST_VISIT]]
    return np.array(table, dtype=float), np.array(bought)


def closer_of(shop: Shop) -> Closer | None:
    return artefacts.load(shop, ARTEFACT, _build)


def _build(artefact: Artefact) -> Closer | None:
    return Closer(artefact) if artefact.arrays else None


def _trusted(inputs: Floats) -> Floats:
    return inputs[:, : len(TRUST)] @ TRUST
