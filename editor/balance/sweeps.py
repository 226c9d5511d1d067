"""One scenario at several values of a dial, all on the same seeds, and the search for the even one."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator
from copy import copy
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ..model.errors import InputError
from ..model.problems import ScenarioError
from . import figures
from .dials import dial, turned
from .games import Played, Series, prepare
from .intervals import Estimate, share
from .runner import Workers
from .tally import Tally

# A value that is plainly uneven is dropped after this many games, or twice as many, and so on.
_FIRST_LOOK = 20
# Unless told otherwise the search goes no higher than this many times the present value, or so much more.
_MOST_TIMES, _MOST_MORE = 4, 12
# About how many values' worth of games a search takes.
_USUAL_SEARCH = 4


class Point(NamedTuple):
    value: int
    tally: Tally


def edge(tally: Tally) -> Estimate:
    """The first side's share of the games that it or its best rival won. Even is a half."""
    own, *others = tally.wins.values()
    rival = max(others, default=tally.played - own)
    return share(own, own + rival) if own + rival else Estimate(0.5, 0, 1)


class Sweep:
    def __init__(self, series: Series, name: str) -> None:
        self.series = series
        self.dial = dial(series.scenario, name)
        self.points: list[Point] = []
        # The values at which the scenario has errors, with the first of them.
        self.skipped: dict[int, str] = {}
        self.planned = 0

    @property
    def games(self) -> int:
        return sum(point.tally.games for point in self.points)

    @property
    def seconds(self) -> float:
        return sum(point.tally.seconds for point in self.points)

    @property
    def even_at(self) -> int | None:
        """The value nearest to even, of those that somebody has won at."""
        best = self._nearest()
        return best.value if best else None

    def copy(self) -> Sweep:
        other = copy(self)
        other.points = [Point(value, tally.copy()) for value, tally in self.points]
        other.skipped = dict(self.skipped)
        return other

    def run(self, workers: Workers, values: Iterable[int], games: int) -> Iterator[Played]:
        """Raises InputError, before any game, if a value is out of range."""
        wanted = sorted(set(values))
        self._require(*wanted[:1], *wanted[-1:])
        self.planned = games * len(wanted)
        for value in wanted:
            if workers.cancelled():
                return
            if tally := self._tally(value):
                yield from tally.run(workers, games)
            else:
                self.planned -= games

    def solve(
        self, workers: Workers, games: int, lowest: int | None = None, highest: int | None = None
    ) -> Iterator[Played]:
        """Steps outwards until the other side is favoured, halves the gap, and plays the best in full."""
        now = self.dial.value
        self._require(*(each for each in (lowest, highest) if each is not None))
        lowest = self.dial.lowest if lowest is None else lowest
        if highest is None:
            highest = min(self.dial.highest, max(_MOST_TIMES * now, max(now, lowest) + _MOST_MORE))
        self.planned = _USUAL_SEARCH * games
        start = min(max(now, lowest), highest)
        value: int | None = start
        while value is not None and not workers.cancelled():
            yield from self._probe(workers, value, games)
            value = self._within() if self._crossing() else self._beyond(start, lowest, highest)
        while (best := self._nearest()) and best.tally.games < games and not workers.cancelled():
            self.planned = self.games + games - best.tally.games
            yield from best.tally.run(workers, games)
        self.planned = self.games

    def verdict(self) -> str:
        best = self._nearest()
        if best is None:
            return (
                f"Nobody won at any value of {self.dial.name}." if self.games else "No game has been played."
            )
        wins = ", ".join(
            f"{bar.label} {figures.percent(bar.share)}" for bar in figures.outcomes(best.tally)[:-2]
        )
        found = edge(best.tally)
        if found.low <= 0.5 <= found.high or self._crossing():
            return f"{self.dial.name}: {best.value} is nearest to even, with wins of {wins}."
        return (
            f"{self.dial.name}: no value tried from {self.points[0].value} to {self.points[-1].value} "
            f"makes it even. The nearest is {best.value}, with wins of {wins}."
        )

    def _require(self, *values: int) -> None:
        for value in values:
            turned(self.series.scenario, self.dial.id, value)
        if len(values) == 2 and values[0] > values[1]:
            raise InputError(f"Give the lower value first: {values[1]}..{values[0]}.")

    def _tally(self, value: int) -> Tally | None:
        if known := dict(self.points).get(value):
            return known
        series, scenario = self.series, turned(self.series.scenario, self.dial.id, value)
        try:
            prepare(scenario)
        except ScenarioError as refusal:
            self.skipped[value] = next(each.message for each in refusal.problems if each.severity == "error")
            return None
        others = [each for each in series.label.split() if not each.startswith(f"{self.dial.id}=")]
        tally = Tally(
            replace(series, scenario=scenario, label=" ".join([*others, f"{self.dial.id}={value}"]))
        )
        self.points = sorted([*self.points, Point(value, tally)], key=lambda point: point.value)
        return tally

    def _probe(self, workers: Workers, value: int, games: int) -> Generator[Played, None, None]:
        tally, look = self._tally(value), _FIRST_LOOK
        while tally and tally.games < games and not workers.cancelled():
            self.planned = max(self.planned, self.games + games)
            yield from tally.run(workers, min(look, games))
            look *= 2
            if not edge(tally).low <= 0.5 <= edge(tally).high or not tally.played:
                return

    def _decided(self) -> list[Point]:
        return [point for point in self.points if any(point.tally.wins.values())]

    def _nearest(self) -> Point | None:
        """Of equals, the smallest change."""
        return min(
            self._decided(),
            key=lambda point: (_tilt(point), abs(point.value - self.dial.value)),
            default=None,
        )

    def _crossing(self) -> tuple[int, int] | None:
        """Neighbouring values that do not favour the same side; those nearest to the present one."""
        points = self._decided()
        pairs = [
            (low.value, high.value)
            for low, high in pairwise(points)
            if (edge(low.tally).value - 0.5) * (edge(high.tally).value - 0.5) <= 0
        ]
        return min(pairs, key=lambda pair: abs(sum(pair) / 2 - self.dial.value), default=None)

    def _tried(self) -> set[int]:
        return {*self.skipped, *(point.value for point in self.points)}

    def _within(self) -> int | None:
        low, high = self._crossing() or (0, 0)
        # Where the middle cannot be played or has no winner, there is nothing more to learn.
        return None if (low + high) // 2 in self._tried() else (low + high) // 2

    def _beyond(self, start: int, lowest: int, highest: int) -> int | None:
        """Each step is twice the last. It goes the way that has looked more even, or else the shorter."""
        tried, step = self._tried(), max(1, round(abs(start) / 6))
        tilts = {point.value: _tilt(point) for point in self._decided()}
        low, high = min(tried), max(tried)
        ways = []
        if high < highest:
            ways.append((tilts.get(high, 1), high - start, min(highest, high + max(step, high - start))))
        if low > lowest:
            ways.append((tilts.get(low, 1), start - low, max(lowest, low - max(step, start - low))))
        return min(ways)[2] if ways else None


def _tilt(point: Point) -> float:
    return abs(edge(point.tally).value - 0.5)
