"""What replicas keep in Redis: counts of requests, and a lock for each conversation.

Losing it costs no shopper an answer. Each replica then counts for itself, and the database's own lock, which
every turn takes as well, keeps out a second holder of a lock that Redis has forgotten or let lapse.
"""

import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from redis import Redis, RedisError
from redis.exceptions import LockError

from bot.errors import ShopError
from bot.logs import log_failure
from bot.store.writer import Patience

# The event loop waits for each answer, so a Redis that has gone silent is asked briefly and seldom.
_TIMEOUT_SECONDS = 0.25
_RETRY_SECONDS = 3
# How long a killed replica can hold up a conversation.
LOCK_SECONDS = 5

_ADD = """
local count = redis.call('INCR', KEYS[1])
if count == 1 then redis.call('EXPIRE', KEYS[1], ARGV[1]) end
return {count, redis.call('PTTL', KEYS[1])}
"""


class RedisLink:
    def __init__(self, url: str, sign: Callable[[str, str], str]) -> None:
        self.url = url
        self._sign = sign
        self._retry_at = 0.0
        try:
            self._redis = Redis.from_url(url, socket_timeout=_TIMEOUT_SECONDS)
        except ValueError:
            raise ShopError("SALESCLERK_REDIS_URL must look like redis://:PASSWORD@HOST:6379/0.") from None
        self._add = self._redis.register_script(_ADD)

    def name(self, kind: str, key: str) -> str:
        """Hashed, since a key can be somebody's address or telephone number, and shops can share a Redis."""
        return f"salesclerk:{self._sign(kind, key)[:32]}"

    def add(self, key: str, seconds: int) -> tuple[int, float] | None:
        """The count in this key's window and the seconds that are left of it, or None while Redis is away."""
        if self._is_there():
            with self._doing("Sharing the rate limits"):
                count, milliseconds = self._add([self.name("rate limit", key)], [seconds])
                return count, milliseconds / 1000
        return None

    @asynccontextmanager
    async def lock(self, conversation_id: str) -> AsyncIterator[None]:
        """Waits until no replica has the conversation, or until Redis is found to be away."""
        lock = self._redis.lock(self.name("lock", conversation_id), LOCK_SECONDS, thread_local=False)
        patience = Patience()
        with self._doing("Locking a conversation"):
            while self._is_there() and not lock.acquire(blocking=False):
                await patience.wait()
        try:
            yield
        finally:
            if self._is_there():
                with self._doing("Unlocking a conversation"), suppress(LockError):
                    lock.release()

    def _is_there(self) -> bool:
        return time.monotonic() >= self._retry_at

    @contextmanager
    def _doing(self, what: str) -> Iterator[None]:
        try:
            yield
        except RedisError as error:
            self._retry_at = time.monotonic() + _RETRY_SECONDS
            log_failure(what, ShopError(f"Redis: {error}"))
