"""Two versions of a scenario on the same seeds."""

from __future__ import annotations

import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from copy import copy, deepcopy
from typing import NamedTuple

from ..engine.game import Result
from ..model.errors import InputError
from ..model.problems import counted, listed
from . import figures
from .games import Played, Series
from .intervals import Estimate, mean_of_counts, paired_change, share
from .runner import Job, Workers
from .tally import Tally, lead

# These cannot be a side's id.
_DRAWS, _UNFINISHED, _MARGIN, _TURNS = "Draws", "Unfinished", "Margin", "Turns"


class Difference(NamedTuple):
    name: str
    before: float
    after: float
    # Worked out seed by seed.
    change: Estimate
    is_share: bool

    @property
    def real(self) -> bool:
        """It is more than noise."""
        return not self.change.low <= 0 <= self.change.high

    def shown(self) -> tuple[str, str, str]:
        """Before, after, and the change with its interval."""
        if not self.is_share:
            return f"{self.before:z.1f}", f"{self.after:z.1f}", figures.give_or_take(self.change, signed=True)
        change = "{:+z.0f} ({:+z.0f} to {:+z.0f})".format(*(100 * each for each in self.change))
        return f"{self.before:.0%}", f"{self.after:.0%}", change


class Comparison:
    """A seed on which either version crashed is in no difference."""

    def __init__(self, before: Series, after: Series) -> None:
        if set(before.sides) != set(after.sides):
            ours, theirs = (listed(list(each.sides)) for each in (before, after))
            raise InputError(
                f"Only versions with the same sides can be compared. {before.scenario.title} has {ours}; "
                f"{after.scenario.title} has {theirs}."
            )
        self.before, self.after = Tally(before), Tally(after)
        self.seconds = 0.0
        # By measure: how often it changed by each amount, and its sum in the earlier version.
        self._changes: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self._sums: Counter[str] = Counter()

    @property
    def games(self) -> int:
        """Of each version."""
        return self.after.games

    def copy(self) -> Comparison:
        other = copy(self)
        other.before, other.after = self.before.copy(), self.after.copy()
        other._changes, other._sums = deepcopy(self._changes), self._sums.copy()
        return other

    def run(self, workers: Workers, games: int) -> Iterator[Played]:
        """Until each version has so many. It yields both games of a seed."""
        began, both = time.perf_counter() - self.seconds, (self.before.series, self.after.series)
        stream = workers.play(Job(series, index) for index in range(self.games, games) for series in both)
        for old, new in zip(stream, stream, strict=False):
            self.add(old, new)
            self.seconds = time.perf_counter() - began
            yield from (old, new)

    def add(self, old: Played, new: Played) -> None:
        self.before.add(old)
        self.after.add(new)
        if old.result and new.result:
            was, now = self._measures(old.result), self._measures(new.result)
            for name in was.keys() & now.keys():
                self._changes[name][now[name] - was[name]] += 1
                self._sums[name] += was[name]

    def differences(self) -> list[Difference]:
        """Margins and lengths are from the seeds on which both versions finished."""
        names = {side: f"{name} wins" for side, name in self.before.series.sides.items()}
        names |= {_DRAWS: _DRAWS, _UNFINISHED: _UNFINISHED, _MARGIN: figures.margin_name(self.before)}
        found = []
        for key, name in (names | {_TURNS: _TURNS}).items():
            if changes := self._changes.get(key):
                pairs, is_share = changes.total(), key not in (_MARGIN, _TURNS)
                change = (
                    paired_change(changes[1], changes[-1], pairs) if is_share else mean_of_counts(changes)
                )
                was = share(self._sums[key], pairs).value if is_share else self._sums[key] / pairs
                found.append(Difference(name, was, was + change.value, change, is_share))
        return found

    def verdict(self) -> str:
        found = self.differences()
        if not found:
            return "No seed has been played in both versions."
        seeds = counted(self._changes[_DRAWS].total(), "seed")
        wins, others = found[: len(self.before.wins)], found[len(self.before.wins) :]
        most = max(wins, key=lambda each: (each.real, round(abs(each.change.value), 9)))
        was, now, change = most.shown()
        shift = f"on {seeds}, {most.name} {was} before and {now} after, a change of {change} points."
        if most.real:
            return f"The difference is more than noise: {shift}"
        also = listed([each.name for each in others if each.real])
        return f"The difference in wins is within noise: {shift}" + f" More than noise: {also}." * bool(also)

    def _measures(self, result: Result) -> dict[str, int]:
        found = {side: int(result.winner == side) for side in self.before.wins}
        found |= {_DRAWS: int(result.finished and not result.winner), _UNFINISHED: int(not result.finished)}
        if result.finished:
            found[_TURNS] = result.turns
            if result.points:
                found[_MARGIN] = lead(result.points, next(iter(self.before.wins)))
        return found
