"""How far each hex is from a goal, by a movement class's real costs. Fields spread only as asked."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from heapq import heapify, heappop, heappush

from ....engine.places import AROUND, Area, Lazy, Place, hex_of, place_of
from ....maps.hexmap import WATER
from ..terrain import Footing, Going, Step, footing

UNREACHABLE = 1000.0
_REMEMBERED_FIELDS = 2048
# Each scar on the map makes a new one for every movement class.
_REMEMBERED_GOINGS = 32
# In movement points: what a delay or a gamble is worth going round.
_PAUSE = 1.0
_STOP = 2.0
_HAZARD = {None: 0.0, "disable": 3.0, "stuck": 12.0}
_ROAD_SAVING = 0.2


class Field:
    def __init__(
        self, approaches: Lazy[Footing, list[tuple[Footing, float]]], goals: Iterable[Footing]
    ) -> None:
        self._approaches = approaches
        self._costs: dict[Footing, float] = {}
        self._pending = [(0.0, goal) for goal in goals]
        heapify(self._pending)

    def cost(self, start: Footing) -> float:
        costs, pending = self._costs, self._pending
        while start not in costs:
            if not pending:
                return UNREACHABLE
            cost, here = heappop(pending)
            if here not in costs:
                costs[here] = cost
                for before, toll in self._approaches[here]:
                    if before not in costs:
                        heappush(pending, (cost + toll, before))
        return costs[start]


class Atlas:
    """Fields depend only on the map, so every bot and game of a scenario can share them."""

    def __init__(self) -> None:
        self._approaches = lru_cache(_REMEMBERED_GOINGS)(_ways_in)
        self.near = lru_cache(_REMEMBERED_FIELDS)(self._near)
        self.into = lru_cache(_REMEMBERED_FIELDS)(self._into)

    def _near(self, going: Going, target: Place, reach: int) -> Field:
        """To anywhere within reach of the target from which the class can fire."""
        dry = going.mobility.water in ("swims", "submerges") and reach > 0
        goals = (each for at in hex_of(target).within(reach) for each in _footings(going, place_of(at)))
        return Field(self._approaches(going), (goal for goal in goals if not (dry and goal % 2)))

    def _into(self, going: Going, area: Area, edge_only: bool) -> Field:
        places = (at for at in area.ordered if not edge_only or going.way_off(at))
        return Field(self._approaches(going), (each for at in places for each in _footings(going, at)))


def _footings(going: Going, at: Place) -> tuple[Footing, ...]:
    terrain = going.ground.terrain[at]
    if terrain != WATER:
        return () if terrain is None else (footing(at, False),)
    return (footing(at, True),) if going.ground.open_water[at] else (footing(at, False), footing(at, True))


def _ways_in(going: Going) -> Lazy[Footing, list[tuple[Footing, float]]]:
    return Lazy(lambda to: _approaches(going, to))


def _approaches(going: Going, to: Footing) -> list[tuple[Footing, float]]:
    place = to // 2
    steps = (
        (start, going.steps[start].get(place))
        for offset in AROUND
        for start in _footings(going, place + offset)
    )
    return [(start, _toll(step)) for start, step in steps if step and footing(place, step.wet) == to]


def _toll(step: Step) -> float:
    return (
        step.cost
        + _PAUSE * step.first_only
        + _STOP * step.stop
        + _HAZARD[step.hazard]
        + (_HAZARD["disable"] + step.attack if step.attack else 0)
        - _ROAD_SAVING * step.lane
    )
