"""Slow work on another thread, so that the window goes on answering."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QProgressDialog, QWidget

from ...edits.tracing.looks import Progress

T = TypeVar("T")
# Work that ends sooner than this shows no dialog.
MOMENT_SECONDS = 0.25


class Job(QObject, Generic[T]):
    """Its signals come on the window's thread, and never once it is cancelled or its parent has gone."""

    # In hundredths.
    advanced = Signal(int)
    ended = Signal()

    def __init__(self, parent: QObject, work: Callable[[Progress], T]) -> None:
        super().__init__(parent)
        self._share = 0.0
        self._cancelled = False
        pool = ThreadPoolExecutor(1)
        self.future: Future[T] = pool.submit(work, self._note)
        pool.shutdown(wait=False)
        self._timer = QTimer(self, interval=20)
        self._timer.timeout.connect(self._look)
        self._timer.start()

    def cancel(self) -> None:
        self._cancelled = True
        self._timer.stop()
        self.setParent(None)

    def _note(self, share: float) -> None:
        if self._cancelled:
            raise CancelledError
        self._share = share

    def _look(self) -> None:
        if self.future.done():
            self._timer.stop()
            self.ended.emit()
        elif self._share:
            self.advanced.emit(round(self._share * 100))


def wait_for(parent: QWidget, text: str, work: Callable[[Progress], T]) -> T | None:
    """None if the user cancels. Raises what the work raises."""
    job = Job(parent, work)
    try:
        if wait([job.future], MOMENT_SECONDS).not_done:
            dialog = QProgressDialog(text, "Cancel", 0, 0, parent, autoReset=False)
            dialog.setWindowTitle("Hexwright")
            dialog.setMinimumWidth(340)
            job.advanced.connect(lambda: dialog.setMaximum(100))
            job.advanced.connect(dialog.setValue)
            job.ended.connect(dialog.accept)
            dialog.canceled.connect(dialog.reject)
            finished = dialog.exec()
            dialog.deleteLater()
            if not finished:
                return None
        return job.future.result()
    finally:
        job.cancel()
