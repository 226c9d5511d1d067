"""What the lab holds for one document: its latest games, sweep and comparison, and the run in hand."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject

from ...balance.comparing import Comparison
from ...balance.games import Series, prepare
from ...balance.sweeps import Sweep
from ...balance.tally import Tally
from ...model.errors import InputError
from ...model.scenario import Scenario
from .running import Basis, Order, Runner, Study, T


@dataclass(frozen=True, slots=True)
class Request:
    basis: Basis
    bots: Mapping[str, str]
    seed: int

    def series(self, other: Scenario | None = None, label: str = "") -> Series:
        """Raises InputError. Sides that only the other version has are played by the default bot."""
        scenario = other or self.basis.scenario()
        bots = {side.id: self.bots[side.id] for side in scenario.sides if side.id in self.bots}
        return prepare(scenario, bots, self.seed, label)

    def is_like(self, other: Request) -> bool:
        """It would play the same games."""
        same = (self.bots, self.seed, self.basis.variants) == (other.bots, other.seed, other.basis.variants)
        return same and not other.basis.is_stale(self.basis.base)


_Held = tuple[Study[Tally] | None, Study[Sweep] | None, Study[Comparison] | None, Request | None]


class Bench(Runner):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.games: Study[Tally] | None = None
        self.sweep: Study[Sweep] | None = None
        self.comparison: Study[Comparison] | None = None
        # The study that is running, or ran last.
        self.latest: Study[Any] | None = None
        self._request: Request | None = None
        # The last two different versions that were measured, the newest first.
        self._measured: list[Basis] = []
        # What it held before the run in hand. A run that is refused must not cost that.
        self._kept = self._held()
        self.ended.connect(self._settle)

    @property
    def tally(self) -> Tally | None:
        return self.games.shown if self.games else None

    def played(self, request: Request) -> int:
        """How many of these games it has already."""
        tally = self.tally
        return tally.games if tally and self._request and request.is_like(self._request) else 0

    def previous(self, basis: Basis) -> Basis | None:
        """The last version measured that is not this one."""
        with suppress(InputError):
            return next((each for each in self._measured if each.scenario() != basis.scenario()), None)
        return None

    def play(self, request: Request, games: int) -> None:
        """It adds to the games in hand if they are the first of these."""
        if not (self.games and 0 < self.played(request) < games):
            self._request = request
            self.games = Study(request.basis, lambda: Tally(request.series()))
        self._begin(
            Order(self.games, lambda tally, workers: tally.run(workers, games), lambda it: (it.games, games))
        )

    def sweep_over(self, request: Request, dial: str, values: range, games: int) -> None:
        study = self._new_sweep(request, dial)
        self._begin(Order(study, lambda sweep, workers: sweep.run(workers, values, games), _swept))

    def solve(self, request: Request, dial: str, span: tuple[int, int], games: int) -> None:
        self._begin(
            Order(
                self._new_sweep(request, dial),
                lambda sweep, workers: sweep.solve(workers, games, *span),
                _swept,
            )
        )

    def compare(self, request: Request, name: str, other: Scenario, games: int) -> None:
        def make() -> Comparison:
            try:
                before = request.series(other, name)
            except InputError as refusal:
                raise InputError(f"{name}: {refusal}") from refusal
            return Comparison(before, request.series(label="This version"))

        study = self.comparison = Study(request.basis, make)
        self._begin(Order(study, lambda it, workers: it.run(workers, games), lambda it: (it.games, games)))

    def shut_down(self) -> None:
        super().shut_down()
        for study in (*self._kept[:3], self.latest):
            if study:
                study.rows.close()

    def _new_sweep(self, request: Request, dial: str) -> Study[Sweep]:
        self.sweep = Study(request.basis, lambda: Sweep(request.series(), dial))
        return self.sweep

    def _begin(self, order: Order[T]) -> None:
        self.latest = order.study
        self.start(order)

    def _held(self) -> _Held:
        return self.games, self.sweep, self.comparison, self._request

    def _settle(self) -> None:
        study = self.latest
        assert study is not None
        before = self._kept[:3]
        if study.shown is None:
            self.games, self.sweep, self.comparison, self._request = self._kept
        elif self.done:
            self._measured = [each for each in (study.basis, self.previous(study.basis)) if each]
        self._kept = self._held()
        for each in (*before, study):
            if each and each not in self._kept[:3]:
                each.rows.close()


def _swept(sweep: Sweep) -> tuple[int, int]:
    return sweep.games, sweep.planned
