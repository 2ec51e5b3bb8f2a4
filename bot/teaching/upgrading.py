"""Brings a new release's default files into a shop's folder, and keeps what its people have changed."""

from dataclasses import dataclass, field
from pathlib import Path

from bot.scaffold import TEMPLATE, defaults_in, record_defaults, recorded_defaults
from bot.teaching.merging import Conflict, merge
from bot.yaml_files import open_text, save_text

CONFLICTS = ".conflicts"


@dataclass(frozen=True)
class Outcome:
    name: str
    done: str
    conflicts: list[Conflict] = field(default_factory=list)


def is_due(folder: Path) -> bool:
    """Whether Salesclerk has been upgraded since the folder last got its defaults."""
    return recorded_defaults(folder) not in ({}, defaults_in(TEMPLATE))


def upgrade(folder: Path, template: Path, dry_run: bool = False) -> list[Outcome]:
    """In a conflict the shop's lines stay, so that its files still work. Both sides go to FILE.conflicts."""
    old, new = recorded_defaults(folder), defaults_in(template)
    # All are read before any is written, so one that cannot be read leaves the folder as it was.
    opened = {name: open_text(folder / name) for name in {**new, **old} if old.get(name) != new.get(name)}
    outcomes = []
    for name, (ours, revision) in opened.items():
        path = folder / name
        if name not in new:
            if path.exists():
                outcomes.append(
                    Outcome(name, "removed" if ours == old[name] else "dropped, but kept for your edits")
                )
            if ours == old[name] and not dry_run:
                path.unlink(missing_ok=True)
        elif name in old and not path.exists():
            outcomes.append(Outcome(name, "changed, but left out since you deleted it"))
        elif ours != new[name]:
            merged = merge(old.get(name, ""), ours, new[name], ("yours", "new release"))
            done = (
                "added"
                if not path.exists()
                else "updated"
                if ours == old.get(name)
                else "merged with your edits"
            )
            outcomes.append(Outcome(name, done, merged.conflicts))
            if not dry_run:
                if merged.conflicts:
                    (folder / f"{name}{CONFLICTS}").write_text(merged.marked, encoding="utf-8")
                save_text(path, merged.text, revision)
    if not dry_run:
        record_defaults(folder, new)
    return outcomes
