"""Chess clocks. Only a person's thinking is timed, so that a bot's game is the same on any machine."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping

from PySide6.QtCore import QElapsedTimer, QTimer, Signal

from ...engine.display import Gauge
from ...model.forces import Side
from .cards import Gauges

_TICK_MS = 200


class Clocks(Gauges):
    # A side's id.
    expired = Signal(str)

    def __init__(self, sides: Iterable[Side]) -> None:
        super().__init__()
        self.setObjectName("clocks")
        self._sides = [side for side in sides if side.clock]
        # Seconds, by side id.
        self.left: dict[str, float] = {}
        self._running: str | None = None
        self._watch = QElapsedTimer()
        self._ticks = QTimer(self, interval=_TICK_MS)
        self._ticks.timeout.connect(self._tick)
        self.wind()

    def wind(self) -> None:
        self.left = {side.id: side.clock or 0 for side in self._sides}
        self._running = None
        self.run(None)

    def now(self) -> dict[str, float]:
        running = self._watch.elapsed() / 1000
        return {side: left - running * (side == self._running) for side, left in self.left.items()}

    def set_left(self, left: Mapping[str, float]) -> None:
        self.left = {side: left.get(side, seconds) for side, seconds in self.now().items()}
        running, self._running = self._running, None
        self.run(running)

    def run(self, side: str | None) -> None:
        """Starts this side's clock, if it has one, and stops any other."""
        if self._running:
            self.left[self._running] -= self._watch.elapsed() / 1000
        self._running = side if side in self.left else None
        self._watch.start()
        if not self._running:
            self._ticks.stop()
        elif not self._ticks.isActive():
            self._ticks.start()
        self.present(tuple(map(self._face, self._sides)))

    def _face(self, side: Side) -> Gauge:
        minutes, seconds = divmod(max(0, math.ceil(self.left[side.id])), 60)
        return Gauge(
            f"{side.name}'s clock", f"{minutes}:{seconds:02}", (minutes * 60 + seconds) / (side.clock or 1)
        )

    def _tick(self) -> None:
        side = self._running
        self.run(side)
        if side and self.left[side] <= 0:
            self.run(None)
            self.expired.emit(side)
