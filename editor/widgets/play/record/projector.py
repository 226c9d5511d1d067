"""Plays a record forward by itself, at a pace that can be followed."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

_LEAST_MS = 40


class Projector(QObject):
    switched = Signal(bool)

    def __init__(self, parent: QObject, advance: Callable[[], float | None]) -> None:
        """`advance` shows one more action, and gives the seconds that it needs, or None at the end."""
        super().__init__(parent)
        self._advance = advance
        self.is_running = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._tick)

    def start(self, seconds: float = 0) -> None:
        self._switch(True)
        self._timer.start(max(round(seconds * 1000), _LEAST_MS))

    def stop(self) -> None:
        self._timer.stop()
        self._switch(False)

    def _switch(self, running: bool) -> None:
        if running != self.is_running:
            self.is_running = running
            self.switched.emit(running)

    def _tick(self) -> None:
        if (seconds := self._advance()) is None:
            self.stop()
        else:
            self.start(seconds)
