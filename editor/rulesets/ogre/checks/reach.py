"""Where units could ever get to, given all the turns they want and no enemy in the way."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from heapq import heapify, heappop, heappush

from ....engine.places import AROUND, DISTANCE, Place, place_of
from ....maps.hexmap import WATER
from ..terrain import Footing, Going, footing

_Steps = Callable[[Footing], Iterable[Footing]]


class Search:
    """Whether footings connect with a fixed set of them.

    It works from both ends at once and stops when either runs out, so a large map is seldom flooded. What
    it learns from the fixed end is kept for the next question.
    """

    def __init__(self, fixed: Iterable[Footing], outward: _Steps, inward: _Steps) -> None:
        self._outward, self._inward = outward, inward
        self._connected = set(fixed)
        self._frontier = deque(self._connected)
        self._home = min(self._connected, default=0) // 2

    def everything(self) -> frozenset[Footing]:
        while self._frontier:
            self._widen()
        return frozenset(self._connected)

    def meets(self, footings: Iterable[Footing]) -> bool:
        seen: set[Footing] = set()
        for each in footings:
            if each in self._connected:
                return True
            seen.add(each)
        pending = [(DISTANCE[each // 2 - self._home], each) for each in seen]
        heapify(pending)
        while pending and self._frontier:
            if not seen.isdisjoint(self._widen()):
                return True
            for each in self._inward(heappop(pending)[1]):
                if each in self._connected:
                    return True
                if each not in seen:
                    seen.add(each)
                    heappush(pending, (DISTANCE[each // 2 - self._home], each))
        return False

    def _widen(self) -> list[Footing]:
        fresh = [each for each in self._outward(self._frontier.popleft()) if each not in self._connected]
        self._connected.update(fresh)
        self._frontier.extend(fresh)
        return fresh


class Paths:
    """Which footings adjoin for one movement class. Without a `going`, none do."""

    def __init__(self, going: Going | None) -> None:
        self._going = going
        hexmap = going.ground.map if going else None
        marks = [*hexmap.all_features(), *hexmap.all_links()] if hexmap else []
        self._marked = {place_of(at) for side, _ in marks for at in side}
        # Over a bare hexside only the ground on either side matters, so the engine is asked once for each
        # pair. The answer is whether the step ends in water, or None if it is barred.
        self._bare: dict[tuple[str | None, int, str | None], bool | None] = {}

    def leading_from(self, starts: frozenset[Footing]) -> Search:
        """It meets the footings that a unit can get to from any of these."""
        return Search(starts, self._onward, self._origins)

    def leading_to(self, places: frozenset[Place]) -> Search:
        """It meets the footings from which a unit can get to any of these places."""
        return Search(within(places, 0), self._origins, self._onward)

    def _step(self, going: Going, origin: Footing, to: Place) -> Footing | None:
        terrain = going.ground.terrain
        key = terrain[origin // 2], origin % 2, terrain[to]
        # A bridge changes its hex however it is entered.
        bare = to not in self._marked or (origin // 2 not in self._marked and terrain[to] != WATER)
        bare = bare and going.uniform
        if bare and key in self._bare:
            wet = self._bare[key]
        else:
            step = going.steps[origin].get(to)
            wet = step.wet if step else None
            if bare:
                self._bare[key] = wet
        return None if wet is None else footing(to, wet)

    def _onward(self, origin: Footing) -> Iterator[Footing]:
        for offset in AROUND:
            if self._going and (end := self._step(self._going, origin, origin // 2 + offset)) is not None:
                yield end

    def _origins(self, goal: Footing) -> Iterator[Footing]:
        to = goal // 2
        for offset in AROUND:
            if self._going and (terrain := self._going.ground.terrain[to + offset]):
                for wet in (False, True) if terrain == WATER else (False,):
                    if self._step(self._going, footing(to + offset, wet), to) == goal:
                        yield footing(to + offset, wet)


def within(places: Iterable[Place], distance: int) -> Iterator[Footing]:
    """Both footings of each place up to a distance from these, nearest first."""
    rim = set(places)
    seen = set(rim)
    for reached in range(distance + 1):
        if reached:
            rim = {at + offset for at in rim for offset in AROUND} - seen
            seen |= rim
        yield from (footing(at, wet) for at in rim for wet in (False, True))
