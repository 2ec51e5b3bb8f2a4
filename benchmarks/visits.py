"""Does a visit end in a purchase, and of what? The closing model against gradient boosting.

python -m benchmarks.visits DATA_FOLDER
"""

import sys
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV, KFold, StratifiedKFold
from threadpoolctl import threadpool_limits

from benchmarks.serving import scratch_shop
from bot.history.events import import_events
from bot.recommend.closing.buying import Buying, Ramps, select_inputs
from bot.recommend.closing.closer import moments_of
from bot.recommend.closing.evaluation import calibration_error, judged
from bot.recommend.closing.visits import finished_visits
from bot.recommend.network import Batch, Network, sigmoid

FOLDS = 5
CODES = ["Month", "OperatingSystems", "Browser", "Region", "TrafficType", "VisitorType"]

Predict = Callable[[np.ndarray], np.ndarray]


def boosting(table: np.ndarray, bought: np.ndarray) -> Predict:
    choices = {"max_depth": (3, 5), "max_iter": (80, 200)}
    model = HistGradientBoostingClassifier(learning_rate=0.05, early_stopping=False)
    search = GridSearchCV(model, choices, scoring="roc_auc", cv=3).fit(table, bought)
    return lambda unseen: search.predict_proba(unseen)[:, 1]


def all_inputs(table: np.ndarray, bought: np.ndarray) -> Predict:
    return Buying(Buying.learn(table, bought, range(table.shape[1]))).chances


def all_inputs_by_descent(table: np.ndarray, bought: np.ndarray) -> Predict:
    """A network of fixed size, trained throughout, so that the saving is not only over a wide one."""
    ramps = Ramps.over(table, range(table.shape[1]))
    inputs, labels = ramps(table), bought.astype(np.float32)
    usual = np.log(labels.mean() / (1 - labels.mean()))
    parts = np.array_split(np.arange(len(table)), len(table) // 256)
    network = Network.fit([Batch(inputs[rows], labels[rows], np.full(len(rows), usual)) for rows in parts])
    return lambda unseen: sigmoid(usual + network(ramps(unseen)))


def greedy_inputs(table: np.ndarray, bought: np.ndarray) -> Predict:
    return Buying(Buying.learn(table, bought, select_inputs(table, bought))).chances


def as_numbers(visits: pd.DataFrame, bought: np.ndarray, seen: np.ndarray) -> np.ndarray:
    """Each code, such as a month, becomes its smoothed rate of purchases among the visits trained on."""
    usual, rates = bought[seen].mean(), {}
    for code in CODES:
        groups = pd.Series(bought[seen]).groupby(visits[code].to_numpy()[seen])
        rates[code] = visits[code].map((groups.sum() + 20 * usual) / (groups.size() + 20)).fillna(usual)
    return visits.assign(**rates).to_numpy(float)


def intention(data: Path) -> None:
    visits = pd.read_csv(data / "visits/online_shoppers_intention.csv", sep=";").sample(frac=1, random_state=0)
    bought = visits.pop("Revenue").to_numpy()
    for title, columns in (("With", visits), ("Without", visits.drop(columns="PageValues"))):
        table = as_numbers(columns, bought, np.arange(len(bought)))
        print(f"{title} PageValues: keeps {len(select_inputs(table, bought))} of {table.shape[1]} inputs")
        for learn in (boosting, all_inputs_by_descent, all_inputs, greedy_inputs):
            chances, aucs, learning, predicting = np.zeros(len(table)), [], 0.0, 0.0
            for seen, unseen in StratifiedKFold(FOLDS).split(table, bought):
                table = as_numbers(columns, bought, seen)
                started = time.process_time()
                predict = learn(table[seen], bought[seen])
                learned = time.process_time()
                chances[unseen] = predict(table[unseen])
                learning, predicting = learning + learned - started, predicting + time.process_time() - learned
                aucs.append(roc_auc_score(bought[unseen], chances[unseen]))
            print(
                f"  {learn.__name__:21} AUC {np.mean(aucs):.3f}, calibration error "
                f"{calibration_error(chances, bought):.3f}, {1000 * learning / FOLDS:.0f} ms to learn, "
                f"{1000 * predicting / FOLDS:.1f} ms to predict"
            )


def diginetica(data: Path) -> None:
    with scratch_shop() as shop:
        for name in ("views_sample", "purchases"):
            import_events(shop, data / f"visits/diginetica_{name}.csv")
        visits = finished_visits(shop.database)
    figures = defaultdict(list)
    for seen_rows, unseen_rows in KFold(FOLDS).split(visits):
        seen, unseen = [visits[row] for row in seen_rows], [visits[row] for row in unseen_rows]
        verdict, (table, bought) = judged(seen, unseen), moments_of(unseen)
        figures["AUC"].append(verdict.auc)
        figures["AUC of gradient boosting"].append(roc_auc_score(bought, boosting(*moments_of(seen))(table)))
        figures["calibration error"].append(verdict.calibration_error)
        figures["bought the product put forward"] += verdict.put_forward
        figures["bought the product seen last"] += verdict.last_seen
    print(f"Diginetica: {len(visits):,} visits, of which {sum(bool(visit.bought) for visit in visits)} bought")
    for name, values in figures.items():
        print(f"  {name}: {np.mean(values):.3f}")


if __name__ == "__main__":
    with threadpool_limits(1):
        intention(Path(sys.argv[1]))
        diginetica(Path(sys.argv[1]))
