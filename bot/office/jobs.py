"""Runs one of bot.office.tasks in a process of its own, where it takes nothing from the one that serves.

Each job has a folder in the shop's. Its pages are passed to the replica that has that folder.
"""

import json
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout

from bot.shop import Shop

FOLDER = Path(".rasa", "office-jobs")

_STATE = ".state.json"
_CUT_SHORT = "That stopped before it was finished. The server's log may say why."

_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Job:
    arguments: dict[str, Any]
    step: str = "Waiting for its turn"
    result: Any = None
    error: str | None = None

    @property
    def is_running(self) -> bool:
        return self.result is None and self.error is None


def folder_of(shop: Shop, name: str) -> Path:
    return shop.folder / FOLDER / name


def start(shop: Shop, name: str, task: str, **arguments: Any) -> None:
    """Does nothing while a job of this name is running."""
    folder = folder_of(shop, name)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if lock := _locked(folder, wait_seconds=0.2):
        _save(folder, job := Job(arguments))
        threading.Thread(target=_watch, args=(shop, folder, task, job, lock), daemon=True).start()


def job_named(shop: Shop, name: str) -> Job | None:
    folder = folder_of(shop, name)
    if not (folder / _STATE).exists():
        return None
    # Nobody holds the lock of a job whose server has stopped.
    lock = _locked(folder, wait_seconds=0)
    job = Job(**json.loads((folder / _STATE).read_bytes()))
    if lock:
        lock.release()
    return replace(job, error=_CUT_SHORT) if lock and job.is_running else job


def held_since(shop: Shop, name: str) -> float | None:
    with suppress(OSError):
        return (folder_of(shop, name) / _STATE).stat().st_mtime
    return None


def _watch(shop: Shop, folder: Path, task: str, job: Job, lock: BaseFileLock) -> None:
    command = [sys.executable, "-m", "bot.office.tasks", task, json.dumps(job.arguments)]
    try:
        with _one_at_a_time, subprocess.Popen(command, cwd=shop.folder, stdout=subprocess.PIPE) as process:
            _save(folder, replace(job, step="Starting"))
            for line in process.stdout or ():
                if (job := replace(job, **json.loads(line))).is_running:
                    _save(folder, job)
        _save(folder, job)
    finally:
        lock.release()


def _locked(folder: Path, wait_seconds: float) -> BaseFileLock | None:
    lock = FileLock(folder / ".lock", thread_local=False)
    try:
        lock.acquire(wait_seconds)
    except Timeout:
        return None
    return lock


def _save(folder: Path, job: Job) -> None:
    draft = folder / f"{_STATE}.new"
    draft.write_text(json.dumps(vars(job)))
    draft.replace(folder / _STATE)
