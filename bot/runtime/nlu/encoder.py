"""A featurizer that turns a sentence into a vector of its meaning."""

import shutil
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.shared.exceptions import InvalidConfigException
from rasa.shared.nlu.constants import FEATURE_TYPE_SENTENCE, INTENT, TEXT
from rasa.shared.nlu.training_data.features import Features
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData
from tokenizers import Tokenizer

from bot.runtime.nlu.trained import TrainedComponent

_WEIGHTS, _TOKENIZER = "model.onnx", "tokenizer.json"
# An intent shows in a message's first few dozen words, and time grows with length.
_MAX_TOKENS = 64
# The last layer keeps a sentence's topic. The fourth still tells "set an alarm" from "cancel an alarm", and
# is worked out anyway. This is its name in an exported BERT; a model without it gives its last layer alone.
_INNER_LAYER = "/encoder/layer.3/output/LayerNorm/Add_1_output_0"
# The key under which later steps of the pipeline find a function that encodes any other text.
MEANING_OF = "meaning_of"


class Encoder:
    """A sentence transformer in ONNX form, with mean pooling."""

    def __init__(self, weights: Path, tokenizer: Path) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # One short sentence is too little work to share out.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(str(weights), options, ["CPUExecutionProvider"])
        self._inputs = [node.name for node in self._session.get_inputs()]
        last, *others = (node.name for node in self._session.get_outputs())
        self._outputs = [last, *(name for name in others if name == _INNER_LAYER)]
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MAX_TOKENS)

    def encode(self, text: str) -> list[NDArray[np.float32]]:
        """A row of length 1 for each of the model's layers that is read, the last layer first.

        Texts go singly, since quantization makes a batch's rows affect each other.
        """
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        known = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        layers = self._session.run(self._outputs, {name: known[name] for name in self._inputs})
        return [pooled / np.linalg.norm(pooled) for pooled in (layer.sum(axis=1) for layer in layers)]


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_FEATURIZER, is_trainable=True)
class SentenceEncoder(TrainedComponent):
    """Training copies the encoder into the Rasa model, which then needs no network and can be moved."""

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        """`model` is a folder, or else a name on Hugging Face. `weights` is a file within it."""
        return {"model": "Xenova/all-MiniLM-L6-v2", "weights": "onnx/model_quantized.onnx"}

    def learn(self, training_data: TrainingData, folder: Path) -> None:
        weights = _fetch(self.config["model"], self.config["weights"]).read_bytes()
        (folder / _WEIGHTS).write_bytes(_with_output(weights, _INNER_LAYER.encode()))
        shutil.copyfile(_fetch(self.config["model"], _TOKENIZER), folder / _TOKENIZER)

    def recall(self, folder: Path) -> None:
        self._encoder = Encoder(folder / _WEIGHTS, folder / _TOKENIZER)
        self._meaning_of = lru_cache(maxsize=4096)(lambda text: self._encoder.encode(text)[0][0])

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        """An intent's name says what it means, so it is added as one more example."""
        names = [
            Message({TEXT: name.replace("_", " "), INTENT: name}) for name in sorted(training_data.intents)
        ]
        extended = training_data.merge(TrainingData(names))
        for example in extended.training_examples:
            self._add_features(example)
        return extended

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            self._add_features(message)
            message.set(MEANING_OF, self._meaning_of)
        return messages

    def _add_features(self, message: Message) -> None:
        if text := message.get(TEXT):
            for vector in self._encoder.encode(text):
                message.add_features(Features(vector, FEATURE_TYPE_SENTENCE, TEXT, type(self).__name__))


def _with_output(model: bytes, tensor: bytes) -> bytes:
    """Protobuf merges what is appended to a message: here graph (field 7), output (12) and name (1)."""
    added = tensor
    for field in (1, 12, 7):
        added = bytes([field << 3 | 2, len(added)]) + added
    is_named = bytes([len(tensor)]) + tensor in model
    return model + added if is_named else model


def _fetch(model: str, name: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    folder = Path(model).expanduser()
    if folder.is_dir():
        if not (folder / name).is_file():
            raise InvalidConfigException(f"The encoder's folder {model} has no {name}.")
        return folder / name
    try:
        cached = try_to_load_from_cache(model, name)
        return Path(cached if isinstance(cached, str) else hf_hub_download(model, name))
    # A download that breaks midway raises the HTTP library's own errors, which change with its releases.
    except Exception as error:
        raise InvalidConfigException(
            f"{model} is not a folder, and its {name} could not be downloaded ({type(error).__name__}). Train "
            "once with a network, or set SentenceEncoder's `model` in config.yml to a folder with a copy."
        ) from None
