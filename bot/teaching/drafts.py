"""The draft is the shop's own YAML files. This saves them, and knows whether a restart may publish them."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bot.errors import ShopError
from bot.shop import Shop
from bot.teaching import releases, sharing
from bot.teaching.checks import Fault, faults_in, refuse
from bot.teaching.merging import merge
from bot.teaching.sources import CONFIG, Sources
from bot.yaml_files import edited, open_text, save_text

_NEW_FILE = re.compile(r"(data/(nlu|stories|rules)|tests)/[\w-]{1,60}\.yml", re.ASCII)
_HELD = "held"


class Overlap(ShopError):
    def __init__(self, name: str, marked: str, current: str) -> None:
        super().__init__(
            f"Someone else changed the same lines of {name} while you were editing, so nothing was saved. "
            "Both versions are below, between <<<<<<< and >>>>>>>. Keep what is right, and save again."
        )
        self.marked, self.current = marked, current


def editable(sources: Sources) -> list[str]:
    """config.yml names Python classes to load, so it is not for the office."""
    return [name for name in sources.files if name != CONFIG]


def path_of(shop: Shop, name: str) -> Path:
    if name not in editable(Sources.read(shop.folder)) and not _NEW_FILE.fullmatch(name):
        raise ShopError(
            "A new file goes in data/nlu, data/stories, data/rules or tests. Its name can have letters, "
            "digits, - and _, and ends in .yml."
        )
    return shop.folder / name


def save(shop: Shop, name: str, opened: str, text: str) -> list[Fault]:
    """Saves an edit of the text `opened`, joined with whatever others have changed since.

    A file that cannot be read is refused. Faults between files are only returned, since mending those takes
    more than one save.
    """
    current, revision = open_text(path_of(shop, name))
    merged = merge(opened, text.rstrip("\n") + "\n", current, ("yours", "saved meanwhile"))
    if merged.conflicts:
        raise Overlap(name, merged.marked, current)
    faults = faults_in(Sources.read(shop.folder).with_text(name, merged.text))
    refuse(
        [fault for fault in faults if fault.file == name and fault.kind == "unreadable"], "Nothing was saved."
    )
    _write(shop, {name: (merged.text, revision)})
    return faults


Change = Callable[[str, Callable[[Any], None]], None]


@contextmanager
def changing(shop: Shop) -> Iterator[Change]:
    """Yields `change(name, alter)`; `alter` gets a file's top mapping. Changes that add a fault are refused."""
    before = Sources.read(shop.folder)
    opened: dict[str, tuple[str, str]] = {}

    def change(name: str, alter: Callable[[Any], None]) -> None:
        refuse([f for f in faults_in(before) if (f.file, f.kind) == (name, "unreadable")], "Mend this first.")
        text, revision = opened.get(name) or open_text(shop.folder / name)
        opened[name] = edited(text, alter), revision

    yield change
    after = before
    for name, (text, _) in opened.items():
        after = after.with_text(name, text)
    known = {fault.message for fault in faults_in(before)}
    refuse([fault for fault in faults_in(after) if fault.message not in known], "Nothing was saved.")
    _write(shop, opened)


def discard(shop: Shop, name: str, seen: str) -> None:
    """Puts a file back as it was published, if the draft's fingerprint is still `seen`."""
    draft, published = Sources.read(shop.folder), releases.live_sources(shop)
    if draft.fingerprint != seen or name == CONFIG or name not in draft.changed_since(published):
        raise ShopError("The draft has changed since you saw it, so nothing was undone.")
    path = shop.folder / name
    if name in published.files:
        _write(shop, {name: (published.text(name), open_text(path)[1])})
    else:
        with sharing.editing(shop):
            path.unlink(missing_ok=True)


def hold_back(shop: Shop) -> None:
    """From now until they are published, a restart leaves the files as a draft."""
    sharing.set_draft_state(shop, _HELD)


def settle(shop: Shop, sources: Sources) -> None:
    """A restart need not publish these files again, even if their release is rolled back."""
    sharing.set_draft_state(shop, sources.fingerprint if Sources.read(shop.folder) == sources else _HELD)


def is_deployed(shop: Shop, sources: Sources) -> bool:
    """Whether the files are new and came by git or a text editor, so that a start publishes them."""
    if state := sharing.draft_state(shop):
        return state not in (_HELD, sources.fingerprint)
    # A new replica may carry the files of any release, and must not undo a later one.
    return all(release.fingerprint != sources.fingerprint for release in releases.history(shop))


def _write(shop: Shop, edits: dict[str, tuple[str, str]]) -> None:
    """By each file's name, its text and the revision that it was opened at."""
    with sharing.editing(shop):
        hold_back(shop)
        for name, (text, revision) in edits.items():
            save_text(shop.folder / name, text, revision)
