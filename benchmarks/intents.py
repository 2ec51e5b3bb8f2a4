"""Intent errors and out-of-scope detection, for our pipeline and Rasa's default one (DIET).

python -m benchmarks.intents DATA_FOLDER [--only ours] [--set hwu64] [--seed N ...]
"""

import argparse
import contextlib
import csv
import json
import os
import sys
import time
from collections import defaultdict
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from ruamel.yaml import YAML
from sklearn.metrics import roc_auc_score

from bot.runtime.quiet import quieten
from bot.scaffold import TEMPLATE

EXAMPLES_PER_INTENT = 10
OUT_OF_SCOPE = "oos"

Labelled = list[tuple[str, str]]


def hwu64(folder: Path) -> tuple[Labelled, Labelled]:
    splits = defaultdict(list)
    with (folder / "language/hwu64.csv").open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            splits[row["split"]].append((row["text"], row["intent"]))
    return splits["train"], splits["test"]


def clinc150(folder: Path) -> tuple[Labelled, Labelled]:
    """No out-of-scope message is trained on."""
    splits = json.loads((folder / "language/clinc150.json").read_text())
    return splits["train"], splits["test"] + splits["oos_test"]


def our_pipeline() -> list[dict[str, Any]]:
    """That of config.yml, less the step that reads a shop's catalogue."""
    steps = YAML(typ="safe").load(TEMPLATE / "config.yml")["pipeline"]
    return [step for step in steps if "CatalogueReader" not in step["name"]]


def few_of(examples: Labelled, seed: int) -> dict[str, list[str]]:
    texts = defaultdict(list)
    for text, intent in examples:
        texts[intent].append(text)
    random = Random(seed)
    return {intent: random.sample(known, EXAMPLES_PER_INTENT) for intent, known in texts.items()}


def train(pipeline: list[dict[str, Any]] | None, examples: dict[str, list[str]], folder: Path) -> Path:
    """With no pipeline, Rasa fills in its default."""
    from rasa.model_training import train_nlu

    nlu = [
        {"intent": intent, "examples": [{"text": text} for text in texts]} for intent, texts in examples.items()
    ]
    YAML().dump({"version": "3.1", "nlu": nlu}, folder / "nlu.yml")
    YAML().dump({"recipe": "default.v1", "language": "en", "pipeline": pipeline}, folder / "config.yml")
    os.environ["RASA_CACHE_DIRECTORY"] = str(folder / "cache")
    with contextlib.redirect_stdout(sys.stderr):
        return Path(train_nlu(str(folder / "config.yml"), str(folder / "nlu.yml"), str(folder)))


def measure(pipeline: list[dict[str, Any]] | None, examples: dict[str, list[str]], tests: Labelled) -> str:
    from rasa.core.channels.channel import UserMessage
    from rasa.engine.constants import PLACEHOLDER_MESSAGE, PLACEHOLDER_TRACKER
    from rasa.nlu.classifiers.fallback_classifier import (
        is_fallback_classifier_prediction,
        undo_fallback_prediction,
    )

    from bot.runtime.graph import load_model

    with TemporaryDirectory() as folder:
        start = time.process_time()
        archive = train(pipeline, examples, Path(folder))
        training = time.process_time() - start
        metadata, runner = load_model(archive)
    start, target = time.process_time(), metadata.nlu_target
    parsed = [
        runner.run({PLACEHOLDER_MESSAGE: [UserMessage(text)], PLACEHOLDER_TRACKER: None}, [target])[target][
            0
        ].data
        for text, _ in tests
    ]
    each = (time.process_time() - start) / len(tests)
    best = [
        undo_fallback_prediction(one)["intent"] if is_fallback_classifier_prediction(one) else one["intent"]
        for one in parsed
    ]
    wrong = np.array([guess["name"] != intent for guess, (_, intent) in zip(best, tests, strict=True)])
    outside = np.array([intent == OUT_OF_SCOPE for _, intent in tests])
    line = f"{wrong[~outside].mean():.1%} errors, {training:.0f} CPU s to train, {each * 1000:.1f} ms a message"
    if outside.any():
        refused = np.array([is_fallback_classifier_prediction(one) for one in parsed])
        area = roc_auc_score(outside, [-guess["confidence"] for guess in best])
        line += (
            f"; out of scope: AUROC {area:.3f}, and the fallback takes {refused[outside].mean():.1%} of it "
            f"and {refused[~outside].mean():.1%} of the rest"
        )
    return line


def main() -> None:
    pipelines, sets = {"ours": our_pipeline(), "diet": None}, {"hwu64": hwu64, "clinc150": clinc150}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=pipelines)
    parser.add_argument("--set", choices=sets)
    parser.add_argument("--seed", type=int, nargs="+", default=[0], help="Which examples are drawn.")
    arguments = parser.parse_args()
    quieten()
    for name in [arguments.set] if arguments.set else sets:
        known, tests = sets[name](arguments.data)
        for seed, system in product(arguments.seed, [arguments.only] if arguments.only else pipelines):
            figures = measure(pipelines[system], few_of(known, seed), tests)
            print(f"{name}, draw {seed}, {system}: {figures}", flush=True)


if __name__ == "__main__":
    main()
