"""After an unexpected exception the work is copied, the editor set straight and the user told."""

from __future__ import annotations

import logging
import platform
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import TYPE_CHECKING, Any

import shiboken6
from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal, qVersion
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication

from ...model import personal
from .faultdialog import FaultDialog

if TYPE_CHECKING:
    from ..window import MainWindow

# After the dialog is closed, its fault's aftermath does not open another.
_QUIET_SECONDS = 3.0
# A fault that comes with every repaint is acted on this often.
_REPEAT_SECONDS = 2.0
_LOG_BYTES = 2**20


@contextmanager
def catching_faults(window: MainWindow) -> Iterator[Faults]:
    """From slots, events and threads; and those that code survives but logs as errors."""
    faults = Faults(window)
    hooks = sys.excepthook, threading.excepthook, sys.unraisablehook
    logger, listener = logging.getLogger(__name__.partition(".")[0]), _Listener(faults.report)
    sys.excepthook = lambda _kind, error, _trace: faults.report(error)
    threading.excepthook = lambda raised: faults.report(raised.exc_value)
    sys.unraisablehook = lambda raised: faults.report(raised.exc_value)
    logger.addHandler(listener)
    try:
        yield faults
    finally:
        logger.removeHandler(listener)
        sys.excepthook, threading.excepthook, sys.unraisablehook = hooks


class _Listener(logging.Handler):
    def __init__(self, report: Callable[[BaseException | None], None]) -> None:
        super().__init__(logging.ERROR)
        self._report = report

    def emit(self, record: logging.LogRecord) -> None:
        self._report(record.exc_info[1] if record.exc_info else None)


class Faults(QObject):
    # Where it was raised, and its traceback.
    _raised = Signal(str, str)

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.dialog: FaultDialog | None = None
        # When each fault was last acted on, and those that the dialog has shown.
        self._met: dict[str, float] = {}
        self._shown: set[str] = set()
        self._logged: set[str] = set()
        self._quiet_until = 0.0
        # Later and on the window's thread: nothing can be shown from inside a paint.
        self._raised.connect(self._handle, Qt.ConnectionType.QueuedConnection)

    def report(self, error: BaseException | None) -> None:
        """From any thread."""
        if error is None or isinstance(error, SystemExit):
            return
        _end_painters(error)
        frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        place, now = f"{type(error).__name__} {frames[-1:]}", time.monotonic()
        if place not in self._met or now - self._met[place] >= _REPEAT_SECONDS:
            self._met[place] = now
            self._raised.emit(place, "".join(traceback.format_exception(error)))

    def _handle(self, place: str, trace: str) -> None:
        window, is_kept = self._window, False
        if place not in self._logged:
            self._logged.add(place)
            _log(trace)
        # What is broken may break these too, and the user must still be told.
        with suppress(Exception):
            is_kept = window.safety.autosave.keep_now()
        is_new = place not in self._shown and (self.dialog or time.monotonic() >= self._quiet_until)
        if not is_new:
            # A fault in every repaint must not cancel every stroke.
            if not self.dialog:
                window.statusBar().showMessage(f"Something has gone wrong again. See {_log_file()}", 5000)
            return
        self._shown.add(place)
        for step in _straightening(window):
            with suppress(Exception):
                step()
        if self.dialog is None:
            self.dialog = FaultDialog(window, _about())
            self.dialog.finished.connect(self._dismissed)
            self.dialog.show()
        self.dialog.add(trace, is_kept)

    def _dismissed(self) -> None:
        if self.dialog:
            self.dialog.deleteLater()
        self.dialog, self._quiet_until = None, time.monotonic() + _QUIET_SECONDS


def _end_painters(error: BaseException) -> None:
    """Qt crashes if a painter outlives its paint event, as one in a traceback would."""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        for value in list(frame.f_locals.values()):
            is_ours = (
                isinstance(value, QPainter) and shiboken6.isValid(value) and shiboken6.ownedByPython(value)
            )
            if is_ours and value.isActive():
                value.end()


def _straightening(window: MainWindow) -> Iterator[Callable[[], Any]]:
    """The dialog will take the release of any button that is down."""
    if popup := QApplication.activePopupWidget():
        yield popup.close
    if grabber := window.mouseGrabber():
        yield grabber.releaseMouse
    yield _restore_cursor
    for canvas in window.editor.canvases:
        yield canvas.cancel_gesture
    if window.playing:
        yield window.playing.cancel
    if view := window.map_view:
        # This ends a pan, and is no tool's click.
        middle, none, at = Qt.MouseButton.MiddleButton, Qt.MouseButton.NoButton, QPointF()
        release = QMouseEvent(
            QEvent.Type.MouseButtonRelease, at, at, middle, none, Qt.KeyboardModifier.NoModifier
        )
        yield lambda: QApplication.sendEvent(view.viewport(), release)
    yield window.commands.refresh


def _restore_cursor() -> None:
    while QApplication.overrideCursor():
        QApplication.restoreOverrideCursor()


def _about() -> str:
    try:
        ours = version("hexwright")
    except PackageNotFoundError:
        ours = "(not installed)"
    return f"Hexwright {ours}, Python {platform.python_version()}, Qt {qVersion()}, {platform.platform()}"


def _log_file() -> Path:
    return personal.home() / "faults.log"


def _log(trace: str) -> None:
    path = _log_file()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        is_full = path.exists() and path.stat().st_size > _LOG_BYTES
        with path.open("w" if is_full else "a", encoding="utf-8", errors="replace") as file:
            file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} {_about()}\n{trace}\n")
