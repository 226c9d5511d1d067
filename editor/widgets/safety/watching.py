"""Notices open files that change or vanish on disk, and asks what to do about the one on show."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

from ...model.tether import Sighting, Tether, look
from ..document import Document
from ..play.record.keeper import Keeper
from .notice import Notice

if TYPE_CHECKING:
    from ..window import MainWindow

_LOOK_MS = 500


class _Round(threading.Thread):
    """Off the window's thread, since a network drive that has gone can take minutes to say so.

    Files are polled because the system's notices stop at a replaced file, and miss network drives.
    """

    def __init__(self, tethers: list[Tether]) -> None:
        super().__init__(name="watch", daemon=True)
        self._asked = [(each, each.path, each.seen) for each in tethers if each.path]
        self.found: list[tuple[Tether, Sighting, Sighting]] = []

    def run(self) -> None:
        self.found = [(tether, last, look(path, last)) for tether, path, last in self._asked]


class Watch(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._round: _Round | None = None
        self.notice = notice = Notice("A change on disk")
        self._reload = notice.offer(
            "&Reload", "Show the version that is on disk now", lambda: self._run("file.reload")
        )
        self._save = notice.offer(
            "Save it a&gain", "Write the file again where it was", lambda: self._run("file.save")
        )
        notice.offer("&Keep mine", "Go on with your version. The next save writes it there", self._keep)
        notice.offer(
            "Save &as…", "Choose another name or place for your version", lambda: self._run("file.save_as")
        )
        self.timer = QTimer(self, interval=_LOOK_MS)
        self.timer.timeout.connect(self._look)
        self.timer.start()

    def present(self) -> None:
        work = self._front()
        if work is None or work.file.path is None or work.file.state == "same":
            self.notice.say("")
            return
        name, is_gone = work.file.path.name, work.file.state == "gone"
        self._reload.setVisible(not is_gone)
        self._save.setVisible(is_gone)
        self.notice.say(
            f"{name} has been moved or deleted, or its drive is not connected. Your version is still open."
            if is_gone
            else f"{name} has been changed by another window or program. You are looking at your own version."
        )

    def _front(self) -> Document | Keeper | None:
        window = self._window
        return window.keeper or (window.workspace.document if window.is_editing or window.lab else None)

    def _look(self) -> None:
        # The strip would move the map under a stroke.
        if QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton:
            return
        if self._round and self._round.is_alive():
            return
        works: list[Document | Keeper] = [each.document for each in self._window.editor.canvases]
        works += [self._window.keeper] if self._window.keeper else []
        states = [work.file.state for work in works]
        for tether, last, found in self._round.found if self._round else ():
            # Otherwise it has been saved in the meantime.
            if tether.seen is last:
                tether.seen = found
        for work, state in zip(works, states, strict=True):
            if work.file.state == "gone" != state:
                work.mark_unsaved()
        self.present()
        self._round = None
        if any(work.file.path for work in works):
            self._round = _Round([work.file for work in works])
            self._round.start()

    def _keep(self) -> None:
        if work := self._front():
            work.file.waive()
            work.mark_unsaved()
        self._answered()

    def _run(self, command: str) -> None:
        filing, work = self._window.filing, self._front()
        if command != "file.reload":
            self._window.commands[command].trigger()
        elif isinstance(work, Document):
            filing.reload(work)
        elif work and work.file.path:
            filing.open(work.file.path)
        self._answered()

    def _answered(self) -> None:
        self.present()
        if view := self._window.map_view:
            view.setFocus()
