"""The points where three hexes meet, for walking along hexsides."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import permutations

from .axial import Hex, Hexside
from .geometry import Point, centre, hex_at


@dataclass(frozen=True, slots=True)
class Corner:
    hexes: frozenset[Hex]

    @property
    def point(self) -> Point:
        xs, ys = zip(*map(centre, sorted(self.hexes)), strict=True)
        return Point(sum(xs) / 3, sum(ys) / 3)

    @staticmethod
    def nearest(point: Point) -> Corner:
        at = hex_at(point)
        around = [Corner(frozenset((at, at.neighbour(way), at.neighbour(way + 1)))) for way in range(6)]
        return min(around, key=lambda corner: math.dist(point, corner.point))

    def towards(self, point: Point) -> Corner:
        """The corner one hexside closer to the point; this one when none is closer."""
        onward = [
            Corner(frozenset((a, b, a.plus(b).minus(c))))
            for a, b, c in permutations(sorted(self.hexes))
            if a < b
        ]
        return min([self, *onward], key=lambda corner: round(math.dist(point, corner.point), 6))

    def side_to(self, adjacent: Corner) -> Hexside:
        return Hexside.between(*(self.hexes & adjacent.hexes))
