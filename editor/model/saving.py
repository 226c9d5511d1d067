"""Replacing a file so that, whatever fails and whenever, it is the old one or the new one, whole."""

from __future__ import annotations

import os
import re
import shutil
import sys
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from .errors import FileError

_DRAFT = re.compile(r"\.hexwright-[0-9a-f]{32}\.tmp")
# Where files cannot be locked, a draft that has stood still for this long has been abandoned.
_ABANDONED_SECONDS = 3600

if sys.platform == "win32":

    def _lock(file: BinaryIO, wait: bool) -> bool | None:
        return None

else:
    import fcntl

    def _lock(file: BinaryIO, wait: bool) -> bool | None:
        """None if this drive has no locks. The system lets go of one when its process dies."""
        try:
            fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except BlockingIOError:
            return False
        except OSError:
            return None
        return True


def write_bytes(data: bytes | Iterable[bytes], path: Path, ready: Callable[[], None] = lambda: None) -> None:
    """`ready` is called once the new file is safe on disk, just before it takes the old one's place."""
    target = Path(os.path.realpath(path))
    try:
        # Renaming would replace a device or a read-only file as readily as any other.
        if target.exists() and not target.is_file():
            raise FileError(path, "cannot be saved: it is a folder or a device, not a file")
        if target.exists() and not target.stat().st_mode & 0o222:
            raise FileError(path, "cannot be saved: it is read-only")
        # First, since what an interrupted save left may be what fills the disk.
        tidy(target.parent)
        with _drafting(target.parent) as (draft, file):
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            ready()
            if sys.platform == "win32":
                file.close()
            draft.replace(target)
    except OSError as error:
        raise FileError(path, f"cannot be saved: {_cause(error, target)}") from error
    _flush_folder(target.parent)


def tidy(folder: Path) -> None:
    """Removes the drafts of saves that were cut short, and never that of a save in progress."""
    try:
        drafts = [folder / name for name in os.listdir(folder) if _DRAFT.fullmatch(name)]  # noqa: PTH208
    except OSError:
        return
    for draft in drafts:
        with suppress(OSError):
            if draft.is_file():
                with draft.open("rb") as file:
                    if is_free := _lock(file, wait=False):
                        draft.unlink()
                if is_free is None and time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                    draft.unlink()


@contextmanager
def _drafting(folder: Path) -> Iterator[tuple[Path, BinaryIO]]:
    while True:
        draft = folder / f".hexwright-{uuid.uuid4().hex}.tmp"
        try:
            with draft.open("xb") as file:
                # Another process may have tidied it away before it was locked.
                if not _lock(file, wait=True) or draft.exists():
                    yield draft, file
                    return
        finally:
            with suppress(OSError):
                draft.unlink()


def _flush_folder(folder: Path) -> None:
    """So that the new name outlasts a power cut. Not every system can."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _cause(error: OSError, target: Path) -> str:
    if isinstance(error, FileNotFoundError) and not os.path.isdir(target.parent):  # noqa: PTH112
        return f"{error.strerror}. Its folder is not there, or its drive is not connected"
    return str(error.strerror or error)
