"""Reads the YAML files that owners and trainers edit, and saves them without losing anybody's edit."""

import hashlib
import io
import os
import shutil
import tempfile
import threading
from collections.abc import Callable
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, Extra, ValidationError
from ruamel.yaml import YAML, YAMLError
from ruamel.yaml.comments import CommentedMap
from ruamel.yaml.util import load_yaml_guess_indent

from bot.errors import ShopError


class Strict(BaseModel):
    """A part of an edited file, in which a misspelt key is an error and not a silent default."""

    class Config:
        extra = Extra.forbid
        allow_mutation = False


class EditConflict(ShopError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"Someone else changed {path.name} while you were editing it, so nothing was saved. "
            "Copy your changes, then open it again."
        )


Model = TypeVar("Model", bound=BaseModel)

_saving = threading.Lock()


def read_yaml(path: Path, model: type[Model]) -> Model:
    try:
        return parse_yaml(path.read_bytes(), path.name, model)
    except FileNotFoundError:
        raise ShopError(f"{path} is missing.") from None


def parse_yaml(text: str | bytes, name: str, model: type[Model]) -> Model:
    try:
        return model.parse_obj(YAML(typ="safe", pure=True).load(text) or {})
    except YAMLError as error:
        raise ShopError(f"{name} is not valid YAML: {error}") from None
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
        raise ShopError(f"{name}: {'; '.join(faults)}") from None


def open_text(path: Path) -> tuple[str, str]:
    """A file's text, and the revision to save it with. A file that is not there yet is empty."""
    content = _content(path)
    try:
        return content.decode("utf-8-sig").replace("\r\n", "\n"), revision_of(content)
    except UnicodeDecodeError:
        raise ShopError(f"{path.name} must be saved as UTF-8 before it can be edited here.") from None


def save_text(path: Path, text: str, revision: str) -> str:
    """As `save_bytes`, with the file's own line endings. Returns the new revision."""
    content = (text.replace("\n", "\r\n") if b"\r\n" in _content(path) else text).encode()
    save_bytes(path, content, revision)
    return revision_of(content)


def save_bytes(path: Path, content: bytes, revision: str | None = None) -> None:
    """Replaces the file whole or not at all. Given a `revision`, only if the file is still at that."""
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with _saving, tempfile.TemporaryDirectory(dir=target.parent, prefix=".saving") as folder:
        draft = Path(folder, "draft")
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if revision not in (None, revision_of(_content(target))):
            raise EditConflict(path)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


def edited(text: str, change: Callable[[Any], None]) -> str:
    """Valid YAML after `change` has altered its top mapping, with comments, order, quotes and indents kept."""
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 100_000  # type: ignore[assignment]
    _, indent, dash = load_yaml_guess_indent(text)
    if dash is None:
        yaml.indent(mapping=indent or 2, sequence=4, offset=2)
    else:
        yaml.indent(mapping=2, sequence=indent, offset=dash)
    document = yaml.load(text)
    document = CommentedMap() if document is None else document
    change(document)
    yaml.dump(document, written := io.StringIO())
    restored = _with_comments_of(text, written.getvalue())
    # A line of a long text can look like a comment.
    return restored if YAML().load(restored) == document else written.getvalue()


def _with_comments_of(before: str, after: str) -> str:
    """The library hangs a comment on the value above it, and so drops it when that value goes."""
    old, new = before.splitlines(), after.splitlines()
    lost, lines = set(old) - set(new), []
    for _, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        lines += new[new_start:new_end]
        lines += [line for line in old[start:end] if line in lost and line.lstrip().startswith("#")]
    return "\n".join([*lines, ""])


def _content(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def revision_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
