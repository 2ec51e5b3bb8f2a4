"""Trains whatever in a shop is out of date."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from bot.errors import ShopError
from bot.learning.retraining import TRAINERS
from bot.runtime.model_files import ModelFiles
from bot.shop import Shop
from bot.store.sole import alone
from bot.teaching.sources import Sources

Progress = Callable[[str], None]

_DRAFTS = ".draft-"
_LOG_LINES_SHOWN = 20


def train(shop: Shop, progress: Progress = lambda _: None) -> list[str]:
    """Names what it trained. `progress` hears of each step as it starts."""
    with alone(shop.database, "training"):
        trained = train_selling(shop, progress)
    return [*trained, "dialogue"] if train_dialogue(shop.folder, progress) else trained


def train_selling(shop: Shop, progress: Progress) -> list[str]:
    """The models that learn from shoppers and orders."""
    trained = []
    for name, train_model in TRAINERS.items():
        progress(f"Checking the {name}")
        if train_model(shop):
            trained.append(name)
    return trained


def train_dialogue(folder: Path, progress: Progress = lambda _: None, sources: Sources | None = None) -> bool:
    """The new model takes the old one's place only when it is whole and has passed its checks."""
    sources = sources or Sources.read(folder)
    model = ModelFiles.of(folder, sources)
    if model.archive.exists():
        return False
    models = model.archive.parent
    models.mkdir(exist_ok=True)
    progress("Loading Rasa")
    with FileLock(models / ".lock"):
        # Another training may have finished meanwhile, and one that was killed has left its drafts.
        if not model.archive.exists():
            for abandoned in models.glob(f"{_DRAFTS}*"):
                shutil.rmtree(abandoned, ignore_errors=True)
            with TemporaryDirectory(prefix=_DRAFTS, dir=models) as drafts:
                sources.write(Path(drafts, "sources"))
                _run_trainer(folder, Path(drafts).resolve(), progress)
    return True


def _run_trainer(folder: Path, drafts: Path, progress: Progress) -> None:
    log, fault = drafts / "log", drafts / "fault"
    command = [sys.executable, "-m", "bot.runtime.trainer", str(drafts)]
    with (
        log.open("w") as noise,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=noise, text=True) as trainer,
    ):
        for step in trainer.stdout or ():
            progress(step.strip())
    if fault.exists():
        raise ShopError(fault.read_text())
    if trainer.returncode:
        last_lines = log.read_text(errors="replace").splitlines()[-_LOG_LINES_SHOWN:]
        raise ShopError("\n".join(["Rasa could not train the dialogue. Its log ends:", *last_lines]))
