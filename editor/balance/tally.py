"""The running totals of a series. Their size depends on the scenario, not on the number of games."""

from __future__ import annotations

import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from copy import copy
from typing import NamedTuple

from ..engine.game import Result
from ..engine.places import Place
from .games import Played, Series
from .records import Entry, Objective, Record
from .runner import Job, Workers

# Crashes beyond these are only counted.
MOST_FAULTS = 20


class Outcome(NamedTuple):
    finished: bool
    winner: str | None
    level: str | None


class Fault(NamedTuple):
    index: int  # type: ignore[assignment]
    message: str


class Spread:
    """How often each whole number came up, and the first game in which it did."""

    def __init__(self) -> None:
        self.counts: Counter[int] = Counter()
        self.examples: dict[int, int] = {}

    def add(self, value: int, index: int) -> None:
        self.counts[value] += 1
        self.examples.setdefault(value, index)

    def median(self) -> int:
        """The lower, of two."""
        left = self.counts.total() / 2
        for value in sorted(self.counts):
            left -= self.counts[value]
            if left <= 0:
                return value
        return 0

    def copy(self) -> Spread:
        other = Spread()
        other.counts, other.examples = self.counts.copy(), self.examples.copy()
        return other


def lead(points: Mapping[str, int], side: str) -> int:
    """Over the best other side."""
    return points[side] - max((each for other, each in points.items() if other != side), default=0)


class Tally:
    """Of the first `games` games of a series, so a cancelled run is the same as a shorter one."""

    def __init__(self, series: Series) -> None:
        self.series = series
        self.games = self.draws = self.unfinished = self.crashed = 0
        self.wins = dict.fromkeys(series.sides, 0)
        self.faults: list[Fault] = []
        self.seconds = 0.0
        # By outcome: the turns, and the first side's lead where points are kept.
        self.turns: defaultdict[Outcome, Spread] = defaultdict(Spread)
        self.margins: defaultdict[Outcome, Spread] = defaultdict(Spread)
        # By side, in finished games.
        self.leads: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self.points: defaultdict[str, Counter[int]] = defaultdict(Counter)
        # The rest are sums of the games' records.
        self.recorded = False
        self.units: defaultdict[Entry, float] = defaultdict(float)
        self.visits: defaultdict[str, Counter[Place]] = defaultdict(Counter)
        self.deaths: defaultdict[str, Counter[Place]] = defaultdict(Counter)
        self.touched: Counter[Objective] = Counter()
        # Games with a winner, by whether it had won the toss.
        self.tosses: Counter[bool] = Counter()
        # By force, the turns on which it came, and those on which that was too late.
        self.arrivals: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self.late: defaultdict[str, Spread] = defaultdict(Spread)

    @property
    def played(self) -> int:
        """The games that did not crash. Shares are of these."""
        return self.games - self.crashed

    @property
    def finished(self) -> int:
        return self.played - self.unfinished

    def run(self, workers: Workers, games: int) -> Iterator[Played]:
        """Plays until it holds so many."""
        began = time.perf_counter() - self.seconds
        for played in workers.play(Job(self.series, index) for index in range(self.games, games)):
            self.add(played)
            self.seconds = time.perf_counter() - began
            yield played

    def add(self, played: Played) -> None:
        self.games += 1
        if played.result is None:
            self.crashed += 1
            if len(self.faults) < MOST_FAULTS:
                self.faults.append(Fault(played.index, played.fault))
            return
        self._add_result(played.result, played.index)
        if played.record:
            self._add_record(played.record, played.result, played.index)

    def copy(self) -> Tally:
        """One that later games leave alone."""
        other = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, defaultdict):
                parts = {key: part if isinstance(part, float) else part.copy() for key, part in value.items()}
                setattr(other, name, defaultdict(value.default_factory, parts))
            elif isinstance(value, dict | list):
                setattr(other, name, value.copy())
        return other

    def _add_result(self, result: Result, index: int) -> None:
        if not result.finished:
            self.unfinished += 1
        elif result.winner is None:
            self.draws += 1
        else:
            self.wins[result.winner] = self.wins.get(result.winner, 0) + 1
        outcome = Outcome(result.finished, result.winner, result.level)
        self.turns[outcome].add(result.turns, index)
        if result.finished and result.points:
            self.margins[outcome].add(lead(result.points, next(iter(self.wins))), index)
            for side, points in result.points.items():
                self.leads[side][lead(result.points, side)] += 1
                self.points[side][points] += 1

    def _add_record(self, record: Record, result: Result, index: int) -> None:
        self.recorded = True
        for entry, amount in record.units.items():
            self.units[entry] += amount
        for totals, counts in ((self.visits, record.visits), (self.deaths, record.deaths)):
            for side, places in counts.items():
                totals[side].update(places)
        self.touched.update(record.touched)
        if record.first and result.winner:
            self.tosses[record.first == result.winner] += 1
        for force, turn in record.arrivals.items():
            self.arrivals[force][turn] += 1
            if force in record.late:
                self.late[force].add(turn, index)
