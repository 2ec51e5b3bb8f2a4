"""Blends scorers: their trusted sum picks a shortlist, which a network fitted on the shop's orders reorders."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy.linalg import blas

from bot.catalog.column import Mask, Positions, Scores
from bot.recommend.network import Batch, Floats, Network, fit_ranker
from bot.recommend.purchases import Purchases, Query, best
from bot.recommend.rows import Arrays, under, within
from bot.recommend.scorers.base import Scorer
from bot.recommend.tasks import SCORERS, TASKS, Case, Task

# The blend is fitted on this share of the orders, the latest, with scorers that have seen only the rest.
HELD_OUT = 0.15
MOST_CUTS = 2
# Shares above the inverse of this reach the network on a logarithmic scale.
STRETCH = 300

Scorers = Mapping[type[Scorer], Scorer]


@dataclass(frozen=True)
class Rehearsal:
    """Scorers as they were on an earlier day, and cases from the orders that followed."""

    scorers: Scorers
    latest_day: float
    cases: Sequence[Case]


@dataclass(frozen=True)
class Shortlist:
    items: Positions
    # By scorer, then by item.
    scores: list[Scores]
    log_sums: Floats


@dataclass(frozen=True)
class Blend:
    scorers: Sequence[Scorer]
    length: int
    latest_day: float
    # None in a shop with too few orders to fit one.
    network: Network | None = None

    @classmethod
    def of(cls, task: Task, scorers: Scorers, latest_day: float, network: Network | None = None) -> "Blend":
        present = [scorers[scorer] for scorer in task.scorers if scorer in scorers]
        return cls(present, task.shortlist, latest_day, network)

    def rank(self, query: Query, count: int, allowed: Mask | None = None) -> Positions:
        items, scores = self.scored(query, max(self.length, count), allowed)
        return items[np.argsort(-scores, kind="stable")[:count]]

    def scored(self, query: Query, length: int, allowed: Mask | None = None) -> tuple[Positions, Floats]:
        """A shortlist, and the log of each item's relative chance."""
        shortlist = self._shortlist(query, length, allowed)
        correction = self.network(self._inputs(query, shortlist)) if self.network else 0
        return shortlist.items, shortlist.log_sums + correction

    def lessons(self, cases: Sequence[Case]) -> list[Batch]:
        """Only a case with something bought on its shortlist can teach how to order one."""
        lessons = []
        for case in cases:
            shortlist = self._shortlist(case.query, self.length)
            if (labels := (shortlist.items[:, None] == case.bought).any(axis=1)).any():
                inputs = self._inputs(case.query, shortlist)
                lessons.append(Batch(inputs, labels.astype(np.float32), shortlist.log_sums))
        return lessons

    def _shortlist(self, query: Query, length: int, allowed: Mask | None = None) -> Shortlist:
        scores = [scorer.score(query) for scorer in self.scorers]
        sums = np.zeros(len(scores[0]))
        for scorer, score in zip(self.scorers, scores, strict=True):
            sums = blas.daxpy(score, sums, a=scorer.trust)
        sums[query.cart] = 0
        items = best(sums, length, allowed)
        return Shortlist(items, [score[items] for score in scores], np.log(sums[items], dtype=np.float32))

    def _inputs(self, query: Query, shortlist: Shortlist) -> Floats:
        """A row for each item."""
        items = shortlist.items
        details = (detail for scorer in self.scorers for detail in scorer.details(query, items))
        figures = np.array([*shortlist.scores, *details], dtype=np.float32)
        relative = figures / (np.abs(figures).max(axis=1, keepdims=True, initial=0) + 1e-9)
        inputs = (
            np.arcsinh(STRETCH * figures),
            relative,
            [shortlist.log_sums],
            self._context(query).repeat(len(items), 1),
        )
        return np.concatenate(inputs).T

    def _context(self, query: Query) -> Floats:
        history = query.history
        away = max(self.latest_day - history.latest_day, 0) if history.latest_day else 0
        order_size = len(history.baskets.columns) / max(len(history), 1)
        return np.log1p(np.array([len(query.cart), len(history), order_size, away], dtype=np.float32))[:, None]


def learn_blends(purchases: Purchases) -> Arrays:
    """The arrays of every scorer, learned from all the orders, and of each task's network."""
    arrays = {"latest_day": np.array(purchases.latest_day)}
    for task, rehearsals in rehearse(purchases).items():
        if network := fit_blend(task, rehearsals):
            arrays |= under(task.name, network.arrays)
    for scorer in SCORERS:
        arrays |= under(scorer.name, scorer.learn(purchases))
    return arrays


def rehearse(purchases: Purchases) -> dict[Task, list[Rehearsal]]:
    """Cuts off the latest orders, and then the latest of the rest, while a task still wants cases."""
    rehearsals: dict[Task, list[Rehearsal]] = {task: [] for task in TASKS}
    wanted = {task: task.most_cases for task in TASKS}
    for _ in range(MOST_CUTS):
        purchases, later = purchases.split(HELD_OUT)
        cases = {task: found for task in TASKS if (found := task.cases(purchases, later, wanted[task]))}
        scorers = learn_scorers(purchases, {scorer for task in cases for scorer in task.scorers})
        for task, found in cases.items():
            rehearsals[task].append(Rehearsal(scorers, purchases.latest_day, found))
            wanted[task] -= len(found)
    return rehearsals


def fit_blend(task: Task, rehearsals: Sequence[Rehearsal]) -> Network | None:
    lessons = (Blend.of(task, one.scorers, one.latest_day).lessons(one.cases) for one in rehearsals)
    return fit_ranker(list(chain.from_iterable(lessons)))


def learn_scorers(purchases: Purchases, scorers: Iterable[type[Scorer]] = SCORERS) -> Scorers:
    return {scorer: scorer(scorer.learn(purchases)) for scorer in scorers}


def load_blends(arrays: Arrays) -> tuple[Scorers, dict[Task, Blend]]:
    """A model that was stored before a scorer existed does without it, as its networks were fitted to."""
    scorers = {scorer: scorer(own) for scorer in SCORERS if (own := within(arrays, scorer.name))}
    networks = {task: Network(weights) for task in TASKS if (weights := within(arrays, task.name))}
    return scorers, {
        task: Blend.of(task, scorers, float(arrays["latest_day"]), networks.get(task)) for task in TASKS
    }
