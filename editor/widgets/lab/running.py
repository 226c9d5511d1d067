"""One run of games at a time, on a thread that attends to the worker processes."""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, Self, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from ...balance.games import Played
from ...balance.rows import Rows
from ...balance.runner import Workers
from ...model.errors import InputError
from ...model.problems import counted
from ...model.scenario import Scenario
from ...model.variants import configure

_REFRESH_MS = 200
Games = Iterator[Played]


class Counts(Protocol):
    def copy(self) -> Self: ...


T = TypeVar("T", bound=Counts)


class Basis(NamedTuple):
    """What was measured: a snapshot of the document, and one of its set-ups."""

    base: Scenario
    variants: tuple[str, ...]

    def scenario(self) -> Scenario:
        """Raises InputError."""
        return configure(self.base, self.variants)

    def is_stale(self, base: Scenario) -> bool:
        try:
            return base is not self.base and configure(base, self.variants) != self.scenario()
        except InputError:
            return True


class Study(Generic[T]):
    """A tally, a sweep or a comparison. `live` is the thread's while it runs; the window reads `shown`."""

    def __init__(self, basis: Basis, make: Callable[[], T]) -> None:
        self.basis = basis
        self.shown: T | None = None
        self.rows = Rows()
        self._make = make
        self._live: T | None = None

    def live(self) -> T:
        """It is made on the thread, because checking a scenario takes a moment."""
        if self._live is None:
            self._live = self._make()
        return self._live


@dataclass(frozen=True, slots=True)
class Order(Generic[T]):
    study: Study[T]
    play: Callable[[T, Workers], Games]
    # The games that it holds, and those that it expects to hold in the end.
    count: Callable[[T], tuple[int, int]]


class Runner(QObject):
    # Worker processes: None for one a core, and 0 to play on the thread itself.
    jobs: int | None = None
    # It has started, has more games or has ended.
    advanced = Signal()
    # Carries why the games could not be played, or nothing.
    ended = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.done, self.planned = 0, 0
        self.seconds_left: float | None = None
        self.was_cancelled = False
        self._thread: threading.Thread | None = None
        self._fault = ""
        self._is_news = False
        self._timer = QTimer(self, interval=_REFRESH_MS // 4)
        self._timer.timeout.connect(self._look)

    @property
    def is_running(self) -> bool:
        return self._thread is not None

    @property
    def pace(self) -> str:
        if not self.is_running:
            return f"Cancelled after {counted(self.done, 'game')}" if self.was_cancelled else ""
        if not self.planned:
            return "Starting…"
        text, left = f"{self.done:,} of {counted(self.planned, 'game')}", self.seconds_left
        if left is None:
            return text
        wait = f"{max(round(left), 1)} s" if left < 90 else f"{left / 60:,.0f} min"
        return f"{text}, about {wait} to go"

    def start(self, order: Order[T]) -> None:
        assert not self.is_running
        self.done, self.planned, self.seconds_left = 0, 0, None
        self.was_cancelled, self._fault = False, ""
        self._thread = threading.Thread(target=self._work, args=(order,), daemon=True)
        self._thread.start()
        self._timer.start()
        self.advanced.emit()

    def cancel(self) -> None:
        self.was_cancelled = self.is_running or self.was_cancelled

    def shut_down(self) -> None:
        """It returns once every worker has gone."""
        self._timer.stop()
        self.cancel()
        if self._thread:
            self._thread.join()
        self._thread = None

    def _work(self, order: Order[T]) -> None:
        try:
            live = order.study.live()
            try:
                self._play(order, live)
            finally:
                self._post(order, live)
        except InputError as refusal:
            self._fault = str(refusal)
        except Exception as failure:
            logging.getLogger(__name__).exception("The games stopped")
            self._fault = f"The games stopped: {type(failure).__name__}: {failure}"

    def _play(self, order: Order[T], live: T) -> None:
        self._post(order, live)
        posted, first = 0.0, None
        with Workers(self.jobs, lambda: self.was_cancelled) as workers:
            for count, played in enumerate(order.play(live, workers)):
                order.study.rows.add(played)
                now = time.monotonic()
                # The pace is timed from the first game, since the workers are slow to start.
                first = first or now
                if now - posted > _REFRESH_MS / 1000:
                    posted = now
                    self._post(order, live)
                    if now - first > 1:
                        self.seconds_left = (now - first) / count * (self.planned - self.done)

    def _post(self, order: Order[T], live: T) -> None:
        order.study.shown = live.copy()
        self.done, self.planned = order.count(live)
        self._is_news = True

    def _look(self) -> None:
        if self._thread and not self._thread.is_alive():
            self._timer.stop()
            self._thread = None
            self.ended.emit(self._fault)
            self.advanced.emit()
        elif self._is_news:
            self._is_news = False
            self.advanced.emit()
