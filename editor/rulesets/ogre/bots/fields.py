"""The cost of reaching a goal from each footing. A field spreads only as far as it is asked to."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush
from math import inf
from operator import itemgetter
from sys import float_info
from threading import RLock
from typing import Any, NamedTuple

from ..terrain import Footing

UNREACHABLE = 1000.0

# The number of a footing, and the toll for a step from it.
Approach = tuple[int, float]
Picker = Callable[[Any], Sequence[Any]]


def picker(keys: Sequence[int]) -> Picker:
    """Takes the items at these positions from a sequence."""
    if len(keys) > 1:
        return itemgetter(*keys)
    return itemgetter(slice(keys[0], keys[0] + 1) if keys else slice(0))


class Batch(NamedTuple):
    """Footings whose costs are wanted together, from many fields."""

    numbers: tuple[int, ...]
    highest: int
    pick: Picker


class Numbering:
    """Numbers a map's footings as they are met, so that a field can be a list."""

    def __init__(self) -> None:
        self.footings: list[Footing] = []
        self.numbers: dict[Footing, int] = {}
        # In the window, bots on two threads may share a map's fields.
        self.lock = RLock()

    def number(self, footing: Footing) -> int:
        if footing not in self.numbers:
            with self.lock:
                if footing not in self.numbers:
                    self.footings.append(footing)
                    self.numbers[footing] = len(self.footings) - 1
        return self.numbers[footing]

    def batch(self, footings: Iterable[Footing]) -> Batch:
        numbers = tuple(map(self.number, footings))
        return Batch(numbers, max(numbers, default=0), picker(numbers))


class Network:
    """The steps into each footing, for one movement class."""

    def __init__(self, numbering: Numbering, survey: Callable[[Footing], Sequence[Approach]]) -> None:
        self.numbering, self._survey = numbering, survey
        # By number, of those that have been asked for.
        self.known: dict[int, Sequence[Approach]] = {}

    def approaches(self, number: int) -> Sequence[Approach]:
        if number not in self.known:
            self.known[number] = self._survey(self.numbering.footings[number])
        return self.known[number]


class Field:
    """Dijkstra's search, taking together all the footings that have the same cost."""

    __slots__ = ("_costs", "_final", "_levels", "_network", "_numbers", "_pending")

    def __init__(self, network: Network, goals: Iterable[Footing]) -> None:
        self._network, self._numbers = network, network.numbering.numbers
        # The footings that are yet to be spread from, by cost, and a heap of those costs.
        self._levels = {0.0: [*map(network.numbering.number, goals)]}
        self._pending = [0.0]
        # By number, the least found so far. Those up to `_final` will fall no farther.
        self._costs: list[float] = []
        self._final = 0.0
        self._make_room()
        for goal in self._levels[0.0]:
            self._costs[goal] = 0.0

    def cost(self, start: Footing) -> float:
        number, final = self._numbers.get(start), self._final
        if number is not None and number < len(self._costs) and (cost := self._costs[number]) <= final:
            return cost
        return self._spread((self._network.numbering.number(start),))[0]

    def costs(self, batch: Batch) -> Sequence[float]:
        final = self._final
        if batch.highest < len(self._costs) and (costs := batch.pick(self._costs)) and max(costs) <= final:
            return costs
        return self._spread(batch.numbers)

    def _make_room(self) -> None:
        self._costs += [inf] * (len(self._network.numbering.footings) - len(self._costs))

    def _spread(self, numbers: Sequence[int]) -> list[float]:
        costs, pending = self._costs, self._pending
        with self._network.numbering.lock:
            self._make_room()
            for number in numbers:
                while pending and costs[number] > pending[0]:
                    self._advance(heappop(pending))
            self._final = pending[0] if pending else float_info.max
        return [UNREACHABLE if costs[number] == inf else costs[number] for number in numbers]

    def _advance(self, level: float) -> None:
        costs, levels, known = self._costs, self._levels, self._network.known
        for here in levels.pop(level):
            if costs[here] < level:
                continue
            # Equal costs share one float, which is most of a field's memory saved.
            costs[here] = level
            if here not in known:
                self._network.approaches(here)
                self._make_room()
            for before, toll in known[here]:
                if (cost := level + toll) < costs[before]:
                    costs[before] = cost
                    if cost in levels:
                        levels[cost].append(before)
                    else:
                        levels[cost] = [before]
                        heappush(self._pending, cost)
