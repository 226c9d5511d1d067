"""Ties open work to its file, so that a save never replaces what someone else has put there since."""

from __future__ import annotations

import hashlib
import stat
from pathlib import Path
from typing import Literal, NamedTuple

from . import files, personal
from .base import Record
from .errors import FileError
from .limits import MAX_FILE_BYTES
from .saving import write_bytes


class Sighting(NamedTuple):
    # Of the file's bytes; empty if there is no file.
    digest: str = ""
    # What its folder says of it. While this stands, the bytes need not be read again.
    entry: tuple[int, ...] = ()


class Overtaken(FileError):
    """The file has changed since it was opened or saved."""


def look(path: Path, last: Sighting | None = None) -> Sighting:
    try:
        state = path.stat()
    except (OSError, ValueError):
        return Sighting()
    if not stat.S_ISREG(state.st_mode):
        return Sighting()
    entry = state.st_ino, state.st_size, state.st_mtime_ns, state.st_ctime_ns
    if last and last.entry == entry:
        return last
    try:
        with path.open("rb") as file:
            return Sighting(_digest(file.read(MAX_FILE_BYTES + 1)), entry)
    except OSError:
        return Sighting("unreadable")


class Tether:
    """Make it before reading the file: a change in between is then noticed, rather than lost."""

    def __init__(self, path: Path | None = None, digest: str | None = None) -> None:
        self.path = path
        self.seen = look(path) if path and digest is None else Sighting(digest or "")
        # What the file held when the work was read from it or written to it.
        self.digest = self.seen.digest
        # What the user has since agreed to replace.
        self._waived = self.digest

    @property
    def state(self) -> Literal["same", "changed", "gone"]:
        if self.seen.digest in (self.digest, self._waived):
            return "same"
        return "changed" if self.seen.digest else "gone"

    def waive(self) -> None:
        """The next save may replace what was last seen there."""
        self._waived = self.seen.digest

    def write(self, document: Record, path: Path) -> bool:
        """False if it was saved but the old file could not be backed up. Raises Overtaken or FileError."""
        data, is_backed_up = files.encoded(document, path), True
        digest = _digest(data)

        def ready() -> None:
            nonlocal is_backed_up
            if look(path).digest != digest:
                is_backed_up = personal.back_up(path)
            # Last of all, to leave another writer the least room.
            if path == self.path:
                self.seen = look(path)
                if self.state == "changed" and self.seen.digest != digest:
                    raise Overtaken(path, "it has changed since you opened or saved it")

        write_bytes(data, path, ready)
        self.path, self.seen = path, Sighting(digest)
        self.digest = self._waived = digest
        return is_backed_up


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
