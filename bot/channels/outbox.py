"""Sends a reply's calls in order, noting each as it is done, so that a retry starts where it failed."""

from functools import partial

from bot.channels.platforms.base import Platform, RateLimited, Refused, Unavailable
from bot.channels.queues import Job, Queue, back_off
from bot.channels.worker import Worker
from bot.logs import logger
from bot.selling.staff_chats import note_refusal
from bot.store.tables.channels import outbox

_MOST_LANES = 32
# So that thousands of waiting replies do not all knock on a platform that is down.
_OUTAGE_PAUSE_SECONDS = 0.5
# A picture's host that never answers looks like an outage, so after these the plainer form is tried.
_FAILURES_BEFORE_FALLBACK = 2


class Outbox(Worker):
    def __init__(self, platform: Platform) -> None:
        super().__init__(Queue(platform.shop.database, outbox, platform.name), _MOST_LANES)
        self.platform = platform

    async def handle(self, job: Job) -> None:
        calls, failures = job.body["calls"], job.attempts
        while calls:
            if not self.may_work:
                await self.queue.put_back(job, 0)
                return
            call, *rest = calls
            try:
                await self.platform.send(call["method"], call["body"])
                calls, failures = rest, 0
            except Refused as refusal:
                calls = call["fallback"] + rest
                outcome = "A plainer form follows" if call["fallback"] else "It is dropped"
                logger.warning(
                    "%s refused a call to %s: %s. %s.", self.platform.name, call["method"], refusal, outcome
                )
                if job.body.get("staff") and not call["fallback"]:
                    await self.queue.transact(job.address, partial(note_refusal, job.address, str(refusal)))
            except Unavailable as trouble:
                if (
                    call["fallback"]
                    and failures >= _FAILURES_BEFORE_FALLBACK
                    and not isinstance(trouble, RateLimited)
                ):
                    calls = call["fallback"] + rest
                body = {**job.body, "calls": calls}
                await self.queue.put_back(job, self._wait(trouble, failures), body=body, attempts=failures + 1)
                return
            if calls and not await self.queue.renew(job, body={**job.body, "calls": calls}, attempts=failures):
                return
        await self.queue.drop(job)
        if job.body["forgets"]:
            self.queue.database.scrub()

    def _wait(self, trouble: Unavailable, failures: int) -> float:
        seconds = back_off(failures)
        if isinstance(trouble, RateLimited):
            seconds = max(seconds, trouble.seconds)
            self.pause(seconds if self.platform.limits_account else 0)
        else:
            self.pause(_OUTAGE_PAUSE_SECONDS)
        logger.warning("A %s reply waits %.0f s: %s.", self.platform.name, seconds, trouble)
        return seconds
