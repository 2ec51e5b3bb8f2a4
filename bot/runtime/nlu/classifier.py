"""Chooses the intent of a message."""

from pathlib import Path
from typing import Any

import numpy as np
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.nlu.classifiers.classifier import IntentClassifier
from rasa.shared.exceptions import InvalidConfigException
from rasa.shared.nlu.constants import FEATURE_TYPE_SENTENCE, INTENT, INTENT_RANKING_KEY, TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from bot.runtime.nlu.encoder import SentenceEncoder
from bot.runtime.nlu.linear import LinearModel, Vector
from bot.runtime.nlu.trained import TrainedComponent

_WEIGHTS = "weights.npz"


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class LinearIntentClassifier(TrainedComponent, IntentClassifier):
    @staticmethod
    def get_default_config() -> dict[str, Any]:
        """`C` is the inverse of the regularization. `ngram_weight` is that of spelling, where meaning has 1."""
        return {"C": 5.0, "ngram_weight": 0.7, "ranking_length": 10}

    @classmethod
    def required_components(cls) -> list[type]:
        return [SentenceEncoder]

    def learn(self, training_data: TrainingData, folder: Path) -> None:
        examples = [example for example in training_data.intent_examples if example.get(TEXT)]
        intents = [example.get(INTENT) for example in examples]
        if len(set(intents)) < 2:
            raise InvalidConfigException("The training data needs examples of at least two intents.")
        texts = [example.get(TEXT) for example in examples]
        dense = np.array([_dense(example) for example in examples])
        model = LinearModel.fit(texts, dense, intents, self.config["C"], self.config["ngram_weight"])
        model.save(folder / _WEIGHTS)

    def recall(self, folder: Path) -> None:
        self._model = LinearModel.load(folder / _WEIGHTS)

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            ranking = self._ranking(message) if message.get(TEXT) else [{"name": None, "confidence": 0.0}]
            message.set(INTENT, dict(ranking[0]), add_to_output=True)
            message.set(INTENT_RANKING_KEY, ranking, add_to_output=True)
        return messages

    def _ranking(self, message: Message) -> list[dict[str, Any]]:
        chances = self._model.probabilities(message.get(TEXT), _dense(message))
        best = np.argsort(-chances)[: self.config["ranking_length"]]
        ranked = zip(self._model.labels[best].tolist(), chances[best].tolist(), strict=True)
        return [{"name": name, "confidence": confidence} for name, confidence in ranked]


def _dense(message: Message) -> Vector:
    return np.concatenate(
        [
            features.features[0]
            for features in message.features
            if (features.attribute, features.type) == (TEXT, FEATURE_TYPE_SENTENCE) and features.is_dense()
        ]
    )
