"""The clerk that a server runs. It follows the live release, and changes model between turns."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from rasa.shared.nlu.training_data.message import Message

from bot.logs import log_failure
from bot.runtime.clerk import RasaClerk
from bot.runtime.nlu.encoder import SentenceEncoder
from bot.runtime.processor import Processor
from bot.shop import Shop
from bot.teaching import releases
from bot.warming import Warmer

_WATCH_SECONDS = 1
_RETRY_SECONDS = 60
_MEANINGS_KEPT = 10_000


class LiveClerk(RasaClerk):
    def __init__(self, shop: Shop, release_id: int, warmer: Warmer) -> None:
        processor, shop.taught = _load(shop, release_id)
        super().__init__(shop, processor, warmer)
        self.release_id = release_id
        # The live release, if this server could not load it.
        self.failed_id: int | None = None
        # By hash, so that no erased message lingers here.
        self._meanings: dict[int, NDArray[np.float32]] = {}

    async def follow(self) -> None:
        """Shoppers are answered by the old model until the new one has loaded, and for good if it cannot."""
        clock, retry_at = asyncio.get_running_loop().time, 0.0
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            live = await asyncio.to_thread(releases.live_id, self._shop)
            if live is None or live == self.release_id or (live == self.failed_id and clock() < retry_at):
                continue
            try:
                self._processor, self._shop.taught = await asyncio.to_thread(_load, self._shop, live)
                self.release_id, self.failed_id = live, None
            except Exception as error:
                log_failure(f"Loading release {live}", error)
                self.failed_id, retry_at = live, clock() + _RETRY_SECONDS

    def meanings(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A row of length 1 for each text. If config.yml has no SentenceEncoder, the rows are all zero."""
        encoder = self._processor.graph_runner.component(SentenceEncoder)
        if encoder is None or not texts:
            return np.zeros((len(texts), 1), np.float32)
        if len(self._meanings) > _MEANINGS_KEPT:
            self._meanings = {}
        known, keys = self._meanings, [hash((encoder.config["model"], text)) for text in texts]
        for key, text in zip(keys, texts, strict=True):
            if key not in known:
                known[key] = encoder.process([Message({"text": text})])[0].features[0].features[0]
        return np.array([known[key] for key in keys])


def _load(shop: Shop, release_id: int) -> tuple[Processor, Path]:
    releases.keep_model(shop, release_id)
    sources = releases.sources_of(shop, release_id)
    with releases.model_for(shop, sources) as model:
        return Processor(model, shop.database), releases.unpacked(shop, sources)
