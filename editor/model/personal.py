"""The user's own boards and overlays: files in one folder, shown beside the shipped library. Backups."""

from __future__ import annotations

import os
import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, TypeVar

import platformdirs

from . import files, library
from .base import Record, fresh_id
from .board import Board
from .errors import FileError
from .overlay import Overlay

Kept = TypeVar("Kept", Board, Overlay)

BACKUPS_KEPT = 5
_BACKUP = re.compile(r"(.*)\.([0-9a-f]{8})\.(\d{1,9})(\.[^.]*)?", re.DOTALL)


class Backup(NamedTuple):
    path: Path
    # Of the file that it is a copy of.
    name: str
    mark: str
    number: int
    # When this version was saved.
    when: datetime

    def is_of(self, path: Path) -> bool:
        return (self.name, self.mark) == (f"{_stem(path)}{path.suffix}", _mark(path))


class _Taken(NamedTuple):
    id: str


def id_like(name: str, taken: Iterable[str]) -> str:
    return fresh_id(name, map(_Taken, taken))


def home() -> Path:
    """Where Hexwright keeps everything of the user's."""
    return Path(os.environ.get("HEXWRIGHT_HOME") or platformdirs.user_data_dir("Hexwright", appauthor=False))


def folder() -> Path:
    """It may not exist until something is kept."""
    return home() / "library"


def made_folder() -> Path:
    try:
        folder().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(folder(), f"cannot be made: {error.strerror or error}") from error
    return folder()


def boards() -> list[Board]:
    return list(_shelf(Board)[0].values())


def overlays() -> list[Overlay]:
    return list(_shelf(Overlay)[0].values())


def faults() -> list[str]:
    """Why each file that `boards` and `overlays` skip was skipped."""
    return [*_shelf(Board)[1], *_shelf(Overlay)[1]]


def path_of(item_id: str, kind: type[Kept]) -> Path | None:
    return next((path for path, item in _shelf(kind)[0].items() if item.id == item_id), None)


def unused_id(name: str, kind: type[Kept]) -> str:
    """An id like the name that no shipped item, own item or file in the folder has."""
    taken = {*_shipped(kind), *(item.id for item in _shelf(kind)[0].values())}
    return id_like(name, taken | {path.stem.lower() for path in _paths(kind)})


def keep(document: Board | Overlay) -> Path:
    """Saves it in the folder, in place of the own item with its id if there is one."""
    kind = type(document)
    known = path_of(document.id, Board) if isinstance(document, Board) else path_of(document.id, Overlay)
    stem = id_like(document.id, {path.stem.lower() for path in _paths(kind)})
    path = known or made_folder() / f"{stem}{files.suffix(kind)}"
    if document.id in _shipped(kind):
        raise FileError(path, f"cannot be saved: {_clash(document.id, kind)}")
    back_up(path)
    files.write(document, path)
    return path


def backup_folder() -> Path:
    return home() / "backups"


def back_up(path: Path) -> bool:
    """Keeps a copy of a file that is about to be saved over. False if it cannot; that is no bar."""
    try:
        if not path.is_file():
            return True
        path = path.resolve()
        data, state = path.read_bytes(), path.stat()
        older = sorted((each for each in backups() if each.is_of(path)), key=lambda each: -each.number)
        if older and older[0].path.read_bytes() == data:
            return True
        number = older[0].number + 1 if older else 1
        copy = backup_folder() / f"{_stem(path)}.{_mark(path)}.{number}{path.suffix}"
        copy.parent.mkdir(parents=True, exist_ok=True)
        files.write_bytes(data, copy)
    except (OSError, FileError):
        return False
    with suppress(OSError):
        os.utime(copy, ns=(state.st_atime_ns, state.st_mtime_ns))
        for each in older[BACKUPS_KEPT - 1 :]:
            each.path.unlink()
    return True


def backups() -> list[Backup]:
    """The newest first."""
    found = []
    for path in backup_folder().glob("*"):
        with suppress(OSError):
            if parts := _BACKUP.fullmatch(path.name):
                when = datetime.fromtimestamp(path.stat().st_mtime)
                found.append(Backup(path, parts[1] + (parts[4] or ""), parts[2], int(parts[3]), when))
    return sorted(found, key=lambda each: (each.when, each.number), reverse=True)


def _stem(path: Path) -> str:
    # A name's limit is in bytes.
    return os.fsencode(path.stem)[:180].decode(errors="ignore")


def _mark(path: Path) -> str:
    """Files of one name in different folders must not share backups."""
    return f"{zlib.crc32(os.fsencode(path)):08x}"


def _shipped(kind: type[Record]) -> list[str]:
    return library.ids(f"{files.noun(kind)}s")


def _clash(item_id: str, kind: type[Record]) -> str:
    return f"its id, {item_id!r}, belongs to one of Hexwright's own {files.noun(kind)}s"


def _paths(kind: type[Record]) -> list[Path]:
    try:
        return sorted(path for path in folder().iterdir() if path.suffix.lower() == files.suffix(kind))
    except OSError:
        return []


def _shelf(kind: type[Kept]) -> tuple[dict[Path, Kept], list[str]]:
    found: dict[Path, Kept] = {}
    holders: dict[str, Path] = {}
    skipped = []
    shipped = _shipped(kind)
    for path in _paths(kind):
        try:
            item = _read(path, kind)
            if item.id in shipped:
                raise FileError(path, _clash(item.id, kind))
            if holders.setdefault(item.id, path) != path:
                raise FileError(path, f"{holders[item.id].name} has the same id, {item.id!r}")
            found[path] = item
        except FileError as error:
            skipped.append(str(error))
    return found, skipped


def _read(path: Path, kind: type[Kept]) -> Kept:
    # Opening a pipe would wait for ever.
    if not path.is_file():
        raise FileError(path, "it is not a file")
    try:
        state = path.stat()
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror or error}") from error
    item = _cached(path, kind, (state.st_ino, state.st_mtime_ns, state.st_size))
    assert isinstance(item, kind)
    return item


@lru_cache(maxsize=1024)
def _cached(path: Path, kind: type[Board | Overlay], _version: tuple[int, ...]) -> Board | Overlay:
    return files.read(path, kind)
