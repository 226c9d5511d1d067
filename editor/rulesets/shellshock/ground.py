"""The map by place: heights, roads, and the hexes that a line passes."""

from __future__ import annotations

import math
from itertools import pairwise

from ...engine.places import AROUND, Lazy, Place, hex_of, place_of
from ...hexes import Hex
from ...hexes.geometry import centre
from ...maps.hexmap import HexMap
from .palette import BUILDING, LEVEL_1, LEVEL_2, PAVEMENT, ROAD, TREES

_LEVELS = {LEVEL_1: 1, LEVEL_2: 2}
_TALL = (TREES, BUILDING)
_HAIR = 1e-9


class Ground:
    def __init__(self, hexmap: HexMap) -> None:
        self.terrain = {place_of(at): terrain for at, terrain in hexmap.terrain.items()}
        steps = [(place_of(side.a), place_of(side.b)) for side, kind in hexmap.all_links() if kind == ROAD]
        self.roads = frozenset((*steps, *((end, start) for start, end in steps)))
        paving = (at for at, terrain in self.terrain.items() if terrain == PAVEMENT)
        self.paved = frozenset((*paving, *(start for start, _ in self.roads)))

    def is_edge(self, at: Place) -> bool:
        return any(at + step not in self.terrain for step in AROUND)

    def level(self, at: Place) -> int:
        return _LEVELS.get(self.terrain.get(at, ""), 0)

    def top(self, at: Place) -> int:
        """Trees and buildings stand one level above their ground."""
        return self.level(at) + (self.terrain.get(at) in _TALL)

    def surface(self, start: Place, end: Place) -> str | None:
        """What a step travels on; None off the map."""
        return PAVEMENT if (start, end) in self.roads and end in self.terrain else self.terrain.get(end)


def _angle(offset: int) -> float:
    """In hexsides, clockwise from north."""
    there, here = centre(hex_of(offset)), centre(Hex(0, 0))
    return math.degrees(math.atan2(there.x - here.x, here.y - there.y)) / 60 % 6


def _passed(offset: int) -> tuple[tuple[int, ...], ...]:
    end = hex_of(offset)
    # The line can change hexes only where one of these three differences passes a whole number.
    spans = {abs(end.q - end.r), abs(2 * end.q + end.r), abs(end.q + 2 * end.r)} - {0}
    crossings = sorted({step / span for span in spans for step in range(span + 1)})
    found: dict[tuple[int, ...], None] = {}
    for before, after in pairwise(crossings):
        q, r = (each * (before + after) / 2 for each in end)
        either = {place_of(Hex.nearest(q + way * _HAIR, r + 2.7 * way * _HAIR)) for way in (1, -1)}
        if either.isdisjoint((0, offset)):
            found[tuple(sorted(either))] = None
    return tuple(found)


_ANGLES: Lazy[int, float] = Lazy(_angle)
# By the offset from one place to another, what lies between: each hex that the line from centre to centre
# crosses, and each pair between which it runs along a hexside.
PASSED: Lazy[int, tuple[tuple[int, ...], ...]] = Lazy(_passed)


def off_centre(start: Place, facing: int, end: Place) -> float:
    """How far the other place lies from straight ahead, in hexsides clockwise, from -3 to 3."""
    return (_ANGLES[end - start] - facing + 3) % 6 - 3


def in_arc(start: Place, facing: int, end: Place) -> bool:
    """Within 30 degrees of straight ahead."""
    return abs(off_centre(start, facing, end)) <= 0.5 + _HAIR


def side_towards(start: Place, facing: int, end: Place) -> int:
    """Which of a vehicle's six sides faces the other place, clockwise from its front. A line through a
    corner strikes the side nearer to the front."""
    turn = off_centre(start, facing, end)
    return int(math.copysign(math.ceil(abs(turn) - 0.5 - _HAIR), turn)) % 6
