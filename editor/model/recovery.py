"""Recovery copies. Each run of the editor has a folder of ordinary files, each with a note beside it."""

from __future__ import annotations

import json
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import ValidationError

from . import files, personal
from .base import FrozenDict, Id, Record
from .errors import FileError
from .layout import Edits
from .replay import Replay
from .saving import tidy, write_bytes
from .scenario import Scenario

Kind = Literal["scenario", "board", "game"]
_SLICE = 1000


class Note(Record):
    format: Literal["hexwright-recovery"] = "hexwright-recovery"
    version: Literal[1] = 1
    # A board is kept as the scenario that it is edited as.
    kind: Kind
    name: str
    # The work's own file, and the SHA-256 of what that held when it was last opened or saved.
    original: str | None = None
    digest: str = ""
    # The variants that were being edited.
    editing: tuple[Id, ...] = ()


class Copy(NamedTuple):
    path: Path
    note: Note
    when: datetime


def folder() -> Path:
    return personal.home() / "recovery"


def runs() -> list[Path]:
    """The folders of the editors that are running, and of those that left work behind."""
    try:
        return sorted(each for each in folder().iterdir() if each.is_dir())
    except OSError:
        return []


def place(run: Path, number: int, kind: Kind) -> Path:
    return run / f"{number}{files.suffix(Replay if kind == 'game' else Scenario)}"


def make(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(folder, f"cannot be made: {error.strerror or error}") from error


def encoded(work: Record) -> bytes:
    """The ordinary format, not laid out. A map's edits go in slices, to let other threads run."""
    if not isinstance(work, Scenario):
        return work.model_dump_json(exclude_defaults=True).encode()
    fields = work.model_dump(
        mode="json", exclude_defaults=True, exclude={"map": {"placements": {"__all__": {"edits"}}}}
    )
    for placement, written in zip(
        work.map.placements, fields.get("map", {}).get("placements", ()), strict=True
    ):
        written["edits"] = _sliced(placement.edits)
    return "".join(json.JSONEncoder(ensure_ascii=False).iterencode(fields)).encode()


def _sliced(edits: Edits) -> dict[str, Any]:
    large = {name: part for name, part in edits if isinstance(part, Mapping) and len(part) > _SLICE}
    fields = edits.model_dump(mode="json", exclude_defaults=True, exclude=set(large))
    for name, part in large.items():
        items, fields[name] = iter(part.items()), {}
        while some := FrozenDict(islice(items, _SLICE)):
            fields[name] |= Edits().changed(**{name: some}).model_dump(mode="json", include={name})[name]
    return fields


def keep(path: Path, note: Note, data: bytes) -> None:
    """Raises FileError."""
    make(path.parent)
    # Stopped in between, this leaves at worst an old copy under a new note, and never a copy without one.
    write_bytes(note.model_dump_json(indent=2).encode(), _note_of(path))
    write_bytes(data, path)


def drop(path: Path) -> None:
    with suppress(OSError):
        path.unlink(missing_ok=True)
        _note_of(path).unlink()


def copies(run: Path) -> list[Copy]:
    found = []
    for path in sorted(run.glob("*.hw*")):
        with suppress(OSError):
            if path.is_file():
                found.append(Copy(path, _note(path), datetime.fromtimestamp(path.stat().st_mtime)))
    return found


def clear_if_empty(run: Path) -> None:
    tidy(run)
    with suppress(OSError):
        if not copies(run):
            for note in run.glob("*.json"):
                note.unlink()
            run.rmdir()


def _note_of(path: Path) -> Path:
    return path.with_suffix(".json")


def _note(path: Path) -> Note:
    """Without its note, a copy is still the work."""
    try:
        return Note.model_validate_json(_note_of(path).read_bytes())
    except (OSError, ValidationError):
        return Note(kind="game" if path.suffix == files.suffix(Replay) else "scenario", name="Unnamed work")
