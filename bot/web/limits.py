"""Limits on how often something may be asked for. With Redis, all replicas count together."""

import math
import os
import time
from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING

from sanic.exceptions import SanicException

from bot import metrics

if TYPE_CHECKING:
    from bot.store.redis_link import RedisLink


class TooManyRequests(SanicException):
    status_code = 429
    quiet = True

    def __init__(self, seconds: int) -> None:
        super().__init__(f"That is too many requests. Try again in {seconds} seconds.")
        self.headers = {"Retry-After": str(seconds)}


class RateLimit:
    """Counts by key in fixed windows, and forgets them all when a window ends."""

    # One for all of a server's limits.
    shared: "RedisLink | None" = None

    def __init__(self, name: str, seconds: int = 60, clock: Callable[[], float] = time.monotonic) -> None:
        self._name = name
        self._seconds = seconds
        self._clock = clock
        self._lifted = os.environ.get("SALESCLERK_RATE_LIMIT") == "0"
        self._window_end = -math.inf
        self._counts: Counter[str] = Counter()

    def count(self, key: str, allowed: int) -> None:
        """Raises TooManyRequests once `key` has had more than `allowed` in this window."""
        if self._lifted:
            return
        shared = self.shared and self.shared.add(f"{self._name}\n{key}", self._seconds)
        count, seconds_left = shared or self._add_here(key)
        if count > allowed:
            metrics.limited.labels(self._name).inc()
            raise TooManyRequests(math.ceil(seconds_left))

    def _add_here(self, key: str) -> tuple[int, float]:
        now = self._clock()
        if now >= self._window_end:
            self._window_end = now + self._seconds
            self._counts.clear()
        self._counts[key] += 1
        return self._counts[key], self._window_end - now
