"""What lies in and around the area being painted, gathered once for all the layers."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar, cast

from PySide6.QtCore import QRectF

from ..hexes import Hex, Hexside
from ..hexes.geometry import COLUMN_STEP, HEIGHT, RADIUS
from ..maps.hexmap import WATER, HexMap
from ..model.board import Ground
from .motif import XY

T = TypeVar("T")
# A hex as a plain pair. It equals the Hex, and is several times quicker to make.
QR = tuple[int, int]
# A hex and a direction, which name one of its sides.
Side = tuple[int, int, int]

STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
# Each hexside is listed once, from the hex that it lies north-east, south-east or south of.
FORWARD = (1, 2, 3)
APOTHEM = HEIGHT / 2
OUTWARD = tuple((math.sin(way * math.pi / 3), -math.cos(way * math.pi / 3)) for way in range(6))
# The side in direction d runs from corner d to corner d + 1.
CORNERS = tuple(
    (x * RADIUS / 2, y * APOTHEM) for x, y in ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))
)
# How far from its centre a hex's own motifs extend.
_OVERHANG = 62.0
# Far enough that the outlines of regions cut off by the survey's limits are true within the area.
_MARGIN = 112.0
# No id can be this.
_DESIGNED = "(designed)"


def middle(q: int, r: int) -> XY:
    return q * COLUMN_STEP, (2 * r + q) * APOTHEM


def beyond(q: int, r: int, way: int) -> QR:
    dq, dr = STEPS[way % 6]
    return q + dq, r + dr


def hexside(q: int, r: int, way: int) -> Hexside:
    return Hexside.between(Hex(q, r), Hex(*beyond(q, r, way)))


def rings(hexes: Iterable[QR]) -> list[list[Side]]:
    """The outer sides of a set of hexes, in order around each of its boundaries."""
    inside = set(hexes)
    columns: dict[int, set[int]] = defaultdict(set)
    for q, r in inside:
        columns[q].add(r)
    # Every boundary has a side that faces north.
    starts = sorted((q, r) for q, rows in columns.items() for r in rows if r - 1 not in rows)
    passed: set[Side] = set()
    found = []
    for q, r in starts:
        way, ring = 0, []
        while (q, r, way) not in passed:
            passed.add((q, r, way))
            ring.append((q, r, way))
            dq, dr = STEPS[(way + 1) % 6]
            if (q + dq, r + dr) in inside:
                q, r, way = q + dq, r + dr, (way - 1) % 6
            else:
                way = (way + 1) % 6
        if ring:
            found.append(ring)
    return found


SHALLOW_WATER, DEEP_WATER = "shallow_water", "deep_water"
# Terrains that are drawn as others are, and join up with them.
LOOKS = {"trees": "forest", "building": "town", SHALLOW_WATER: WATER, DEEP_WATER: WATER}


class Survey:
    """Lists run column by column, so that motifs overlap in the same order whatever the area."""

    def __init__(self, hexmap: HexMap, area: QRectF, scale: float) -> None:
        self.map = hexmap
        painted = cast("Callable[[QR], str | None]", hexmap.terrain.get)
        # To its neighbours, a scenario's own terrain is water or else nothing that they join up with.
        seen_as: dict[str | None, str] = {
            design.id: WATER if design.like == WATER else _DESIGNED for design in hexmap.designs.values()
        }
        # Those hexes that are drawn as another terrain, by their own.
        self.by_look: dict[str, list[QR]] = defaultdict(list)
        self.by_design: dict[str, list[QR]] = defaultdict(list)
        self.ground = cast("Callable[[QR], Ground]", hexmap.frame.ground)
        self.hexes: list[QR] = []
        self.by_terrain: dict[str, list[QR]] = defaultdict(list)
        self.by_ground: dict[Ground, list[QR]] = defaultdict(list)
        self.has_edge = False
        slack = 2 / scale
        self._area = area.adjusted(-slack, -slack, slack, slack)
        self._columns = list(self._spans(_MARGIN))
        for q, rows in self._columns:
            for r in rows:
                at = q, r
                terrain = painted(at)
                if terrain is None:
                    self.has_edge = True
                else:
                    self.hexes.append(at)
                    if terrain in seen_as:
                        self.by_design[terrain].append(at)
                        terrain = seen_as[terrain]
                    elif terrain in LOOKS:
                        self.by_look[terrain].append(at)
                        terrain = LOOKS[terrain]
                    if terrain != _DESIGNED:
                        self.by_terrain[terrain].append(at)
                    self.by_ground[self.ground(at)].append(at)
        seen_as = {**{each: LOOKS[each] for each in self.by_look}, **seen_as}
        self.terrain = (lambda at: seen_as.get(painted(at)) or painted(at)) if seen_as else painted

    def visible(
        self, hexes: Iterable[QR], overhang: float = _OVERHANG
    ) -> list[tuple[int, int, float, float]]:
        """Those of the hexes whose motifs can show in the area, each with its centre."""
        area = self._area
        left, right = area.left() - overhang, area.right() + overhang
        top, bottom = area.top() - overhang, area.bottom() + overhang
        return [
            (q, r, x, y)
            for q, r in hexes
            if left <= (x := q * COLUMN_STEP) <= right and top <= (y := (2 * r + q) * APOTHEM) <= bottom
        ]

    def sides(self, lookup: Callable[[Hexside], T | None]) -> list[tuple[Side, T]]:
        """The hexsides for which the lookup has something, with what it has."""
        get = cast("Callable[[tuple[QR, QR]], T | None]", lookup)
        found = []
        for q, rows in self._columns:
            for r in rows:
                at = q, r
                if value := get((at, (q + 1, r - 1))):
                    found.append(((q, r, 1), value))
                if value := get((at, (q + 1, r))):
                    found.append(((q, r, 2), value))
                if value := get((at, (q, r + 1))):
                    found.append(((q, r, 3), value))
        return found

    def _spans(self, margin: float) -> Iterator[tuple[int, range]]:
        area, limit = self._area, self.map.frame.box.grown(HEIGHT)
        left, right = max(area.left() - margin, limit.left), min(area.right() + margin, limit.right)
        top, bottom = max(area.top() - margin, limit.top), min(area.bottom() + margin, limit.bottom)
        for q in range(math.ceil(left / COLUMN_STEP), math.floor(right / COLUMN_STEP) + 1):
            yield q, range(math.ceil(top / HEIGHT - q / 2), math.floor(bottom / HEIGHT - q / 2) + 1)
