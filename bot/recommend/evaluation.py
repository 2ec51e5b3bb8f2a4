"""Judges the scorers and the blends on a shop's latest orders, which none of them has seen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from bot.recommend.blend import HELD_OUT, Blend, Rehearsal, fit_blend, learn_scorers, rehearse
from bot.recommend.purchases import Purchases
from bot.recommend.scorers.base import Scorer
from bot.recommend.tasks import TASKS, Case, Task

FEWEST_CASES, MOST_CASES = 30, 2000


@dataclass(frozen=True)
class Standing:
    alone: float
    # What the blend gains by having it.
    adds: float


@dataclass(frozen=True)
class Verdict:
    cases: int
    blend: float
    # Half the width of a 95% interval around the blend's figure.
    margin: float
    standings: dict[type[Scorer], Standing]


def evaluate(purchases: Purchases, progress: Callable[[str], None]) -> dict[Task, Verdict | None]:
    """None for a task with too few cases."""
    seen, unseen = purchases.split(HELD_OUT)
    trials = {task: task.cases(seen, unseen, MOST_CASES) for task in TASKS}
    verdicts: dict[Task, Verdict | None] = dict.fromkeys(TASKS)
    if all(len(cases) < FEWEST_CASES for cases in trials.values()):
        return verdicts
    rehearsals, scorers = rehearse(seen), learn_scorers(seen)

    def blended(task: Task, past: Sequence[Rehearsal]) -> Blend:
        return Blend.of(task, scorers, seen.latest_day, fit_blend(task, past))

    for task, cases in trials.items():
        if len(cases) < FEWEST_CASES:
            continue
        found = _found(blended(task, rehearsals[task]), task, cases)
        # Fitting once without each scorer is slow, so those blends and their rival learn from fewer cases.
        brief = [replace(one, cases=one.cases[:MOST_CASES]) for one in rehearsals[task][:1]]
        with_all = np.mean(_found(blended(task, brief), task, cases))
        standings = {}
        for scorer in task.scorers:
            progress(f"Judging {scorer.name} for {task.name}")
            alone = Blend.of(replace(task, scorers=(scorer,)), scorers, seen.latest_day)
            others = replace(task, scorers=tuple(other for other in task.scorers if other is not scorer))
            gain = with_all - np.mean(_found(blended(others, brief), task, cases))
            standings[scorer] = Standing(float(np.mean(_found(alone, task, cases))), float(gain))
        margin = 1.96 * np.std(found) / len(found) ** 0.5
        verdicts[task] = Verdict(len(cases), float(np.mean(found)), float(margin), standings)
    return verdicts


def _found(blend: Blend, task: Task, cases: Sequence[Case]) -> list[float]:
    hits = (len({*blend.rank(case.query, task.shown)} & {*case.bought}) for case in cases)
    return [count / task.most_hits for count in hits]
