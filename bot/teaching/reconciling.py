"""Joins what one folder holds with what the replicas share. Where both cannot stand, the folder's edit does."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.teaching.merging import merge
from bot.teaching.sources import Sources


class Version(NamedTuple):
    files: Sources
    by_office: bool


class Joined(NamedTuple):
    files: Sources
    # The names of those in which somebody else's change gave way.
    displaced: set[str]


def reconcile(own: Sources, base: Sources | None, history: Sequence[Version]) -> Joined:
    """`base` is what the folder held when it was last in step, if that is known. `history` is newest first."""
    shared = history[0].files
    if own == base:
        return Joined(shared, set())
    if base is None:
        # A new container's files were made from some version, and are most like that one.
        origin = min(history, key=lambda version: _distance(own, version.files))
        edited = own.changed_since(base := origin.files)
        # What looks like an edit of the office's work, or the first folder's, may be an older state of it.
        displaced = set(edited if origin.by_office or len(history) == 1 else ())
    else:
        edited = own.changed_since(base)
        displaced = {name for name in edited if _is_an_older_copy(name, own, base, history)}
    files = dict(shared.files)
    for name in edited:
        is_contested = shared.files.get(name) not in (base.files.get(name), own.files.get(name))
        if is_contested and name in own.files and name in shared.files:
            merged = merge(base.text(name), own.text(name), shared.text(name), ("here", "shared"))
            files[name], is_contested = merged.text.encode(), bool(merged.conflicts)
        elif name in own.files:
            files[name] = own.files[name]
        else:
            files.pop(name, None)
        if is_contested:
            displaced.add(name)
    joined = Sources(files)
    return Joined(joined, displaced.intersection(joined.changed_since(shared)))


def _is_an_older_copy(name: str, own: Sources, base: Sources, history: Sequence[Version]) -> bool:
    """Whether it lacks what the office has put in that file, as after a deployment or from an open editor."""
    age = min(range(len(history)), key=lambda age: _distance(own, history[age].files, only=name))
    return history[age].files.files.get(name) != base.files.get(name) and any(
        later.by_office and name in later.files.changed_since(earlier.files)
        for later, earlier in pairwise(history[: age + 1])
    )


def _distance(one: Sources, other: Sources, only: str | None = None) -> int:
    """In lines. Only the same files are at none."""
    return sum(
        1 + len(set(one.text(name).splitlines()) ^ set(other.text(name).splitlines()))
        for name in one.changed_since(other)
        if only in (None, name)
    )
