"""One round of retraining: `python -m bot.learning.retraining SHOP_FOLDER`. The running clerk starts it."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from bot.learning.training import train_habits, train_preferences
from bot.logs import log_failure
from bot.personas.training import train as train_personas
from bot.recommend.training import train_closing, train_suggestions
from bot.shop import Shop
from bot.store.sole import alone

# By the name of the model.
TRAINERS: dict[str, Callable[[Shop], bool]] = {
    "personas": train_personas,
    "suggestions": train_suggestions,
    "closing": train_closing,
    "preferences": train_preferences,
    "habits": train_habits,
}
_LOWEST_PRIORITY = 19


def retrain(shop: Shop) -> bool:
    """False if a model failed to train. The others are trained all the same."""
    succeeded = True
    for name, train in TRAINERS.items():
        try:
            train(shop)
        except Exception as error:
            log_failure(f"Retraining the {name}", error)
            succeeded = False
    return succeeded


if __name__ == "__main__":
    os.nice(_LOWEST_PRIORITY)
    opened = Shop(Path(sys.argv[1]))
    with alone(opened.database, "training"):
        sys.exit(not retrain(opened))
