"""Keeps a recovery copy of each piece of unsaved work, for as long as it is unsaved."""

from __future__ import annotations

import itertools
import sys
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QLockFile, QObject, QTimer

from ...model import recovery
from ...model.base import Record
from ...model.errors import FileError
from ...model.recovery import Kind, Note
from ...model.tether import Tether
from .notice import Notice

if TYPE_CHECKING:
    from ..window import MainWindow

_TICK_MS = 500
# From the first edit that a copy lacks. Further edits do not put it off.
_WAIT_SECONDS = 2.0
_PATIENCE_SECONDS = 10.0
# The window's thread gives up the interpreter at many calls into Qt, and waits this long to have it back.
_SWITCH_SECONDS = 0.0002


def lock_on(run: Path) -> QLockFile | None:
    """None if a running editor has this folder. A dead one's lock is taken over.

    On a full disk the lock is given but not held, so that what was left there can still be recovered.
    """
    lock = QLockFile(f"{run}.lock")
    lock.setStaleLockTime(0)
    return lock if lock.tryLock(0) or lock.error() != QLockFile.LockError.LockFailedError else None


class _Work(NamedTuple):
    owner: QObject
    note: Note
    # It changes whenever the copy would.
    mark: object
    # Called on the window's thread. What it gives can be called on any.
    snapshot: Callable[[], Callable[[], Record]]


@dataclass(slots=True)
class _Slot:
    path: Path
    # As last sent to be written.
    work: _Work | None = None
    due: float | None = None
    writing: Future[None] | None = None
    fault: str = ""


class Autosave(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.run = recovery.folder() / uuid.uuid4().hex
        self._lock: QLockFile | None = None
        self._slots: dict[QObject, _Slot] = {}
        self._numbers = itertools.count(1)
        # One thread, so that a copy's removal cannot overtake its writing.
        self._writer = ThreadPoolExecutor(1, "autosave")
        self._has_told = False
        self.notice = Notice("Recovery copies")
        self.notice.offer(
            "&Dismiss", "Hide this message. Hexwright goes on trying", lambda: self.notice.say("")
        )
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self.follow)
        self._timer.start()

    def follow(self, at_once: bool = False) -> None:
        """Removes the copies that are no longer needed, and writes those that are due."""
        if not self._timer.isActive():
            return
        works, now = {work.owner: work for work in self._works()}, time.monotonic()
        for owner in self._slots.keys() - works.keys():
            self._writer.submit(recovery.drop, self._slots.pop(owner).path)
        self._collect()
        for owner, work in works.items():
            if owner not in self._slots:
                self._slots[owner] = _Slot(recovery.place(self.run, next(self._numbers), work.note.kind))
            slot = self._slots[owner]
            if slot.work and (slot.work.mark, slot.work.note) == (work.mark, work.note):
                continue
            slot.due = slot.due or now + _WAIT_SECONDS
            if at_once or (now >= slot.due and slot.writing is None):
                slot.writing = self._writer.submit(self._write, slot.path, work.note, work.snapshot())
                slot.work, slot.due = work, None

    def keep_now(self) -> bool:
        """True once all unsaved work has its copy on disk."""
        self.follow(at_once=True)
        wait([slot.writing for slot in self._slots.values() if slot.writing], _PATIENCE_SECONDS)
        self._collect()
        return not any(slot.writing or slot.fault for slot in self._slots.values())

    def shut_down(self) -> None:
        """The user has saved or given up everything."""
        self._timer.stop()
        self._writer.shutdown()
        self._slots.clear()
        for copy in recovery.copies(self.run):
            recovery.drop(copy.path)
        recovery.clear_if_empty(self.run)
        if self._lock:
            self._lock.unlock()

    def _works(self) -> Iterator[_Work]:
        for canvas in self._window.editor.canvases:
            if (document := canvas.document).is_modified:
                kind: Kind = "board" if document.is_board else "scenario"
                note, base = _note(kind, document.name, document.file, document.editing), document.base
                # The work holds on to the scenario, so its id is not used again.
                yield _Work(document, note, id(base), _giving(base))
        if (keeper := self._window.keeper) and (screen := self._window.playing) and keeper.is_at_stake:
            name = keeper.path.name if keeper.path else screen.scenario.title
            yield _Work(keeper, _note("game", name, keeper.file), keeper.brief(), keeper.recorder)

    def _write(self, path: Path, note: Note, make: Callable[[], Record]) -> None:
        """On the writer's thread."""
        if not (self._lock and self._lock.isLocked()):
            # Before the folder exists, so that no other editor ever finds it unlocked.
            recovery.make(self.run.parent)
            self._lock = lock_on(self.run)
        if not (self._lock and self._lock.isLocked()):
            raise FileError(self.run.parent, "nothing can be written there. Its disk may be full")
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_SECONDS)
        try:
            data = recovery.encoded(make())
        finally:
            sys.setswitchinterval(usual)
        recovery.keep(path, note, data)

    def _collect(self) -> None:
        for slot in self._slots.values():
            if slot.writing and slot.writing.done():
                error, slot.writing = slot.writing.exception(), None
                slot.fault = "" if error is None else str(error) or type(error).__name__
                # To be tried again.
                slot.work = slot.work if error is None else None
        fault = next((slot.fault for slot in self._slots.values() if slot.fault), "")
        if fault and not self._has_told:
            self._has_told = True
            self.notice.say(f"Hexwright cannot keep recovery copies, so save your work often. {fault}")
        elif not fault and any(slot.work and not slot.writing for slot in self._slots.values()):
            self._has_told = False
            self.notice.say("")


def _giving(record: Record) -> Callable[[], Callable[[], Record]]:
    return lambda: lambda: record


def _note(kind: Kind, name: str, file: Tether, editing: tuple[str, ...] = ()) -> Note:
    original = str(file.path) if file.path else None
    return Note(kind=kind, name=name, original=original, digest=file.digest, editing=editing)
