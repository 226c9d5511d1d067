"""Bots' thinking, on another thread."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

_POLL_MS = 2


class Thinker(QObject):
    """One thought at a time. The thread never touches Qt, so this can be deleted while it is thinking."""

    # A finished Future.
    thought = Signal(object)

    def __init__(self, parent: QObject, may_act: Callable[[], bool]) -> None:
        super().__init__(parent)
        self._may_act = may_act
        self._pool = ThreadPoolExecutor(1, "bot")
        self._future: Future[Any] | None = None
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._collect)

    @property
    def is_busy(self) -> bool:
        return self._future is not None

    def begin(self, decide: Callable[[Any], Any], view: Any) -> None:
        self._future = self._pool.submit(decide, view)
        self._poll.start()

    def rest(self, resting: bool) -> None:
        """A finished thought is kept until the rest is over."""
        if resting:
            self._poll.stop()
        elif self._future:
            self._poll.start()

    def drop(self) -> None:
        """A thought that has begun runs on, and its answer is ignored."""
        self._poll.stop()
        if self._future:
            self._future.cancel()
        self._future = None

    def shut_down(self) -> None:
        self.drop()
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _collect(self) -> None:
        if self._future and self._future.done() and self._may_act():
            future, self._future = self._future, None
            self._poll.stop()
            self.thought.emit(future)
