"""Tiled's staggered grid, and our hexes. A pointy-topped grid is turned a quarter clockwise."""

from __future__ import annotations

import math
from collections.abc import Collection
from dataclasses import dataclass

from ...hexes import Cell, Hex, Stagger

# The top four bits of a cell. Tiled flips a tile first, and then turns it clockwise.
FLIPPED_ACROSS, FLIPPED_DOWN, TURNED_60, TURNED_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28
GID_BITS = TURNED_120 - 1
# Clockwise, as they are seen in Tiled.
FLAT_SIDES = ("N", "NE", "SE", "S", "SW", "NW")
_POINTY_SIDES = ("NE", "E", "SE", "SW", "W", "NW")


@dataclass(frozen=True, slots=True)
class Grid:
    # In pixels: the box around a hex, and the length of the sides that are parallel to the box's.
    width: int
    height: int
    side: int
    pointy: bool = False
    # The even indexes are the shifted ones, counting from 0.
    even: bool = False

    @property
    def side_names(self) -> tuple[str, ...]:
        return _POINTY_SIDES if self.pointy else FLAT_SIDES

    def hex(self, x: int, y: int) -> Hex:
        q, along = (-y, x) if self.pointy else (x, y)
        return Hex(q, along - (q + self.even) // 2)

    def cell(self, at: Hex) -> tuple[int, int]:
        along = at.r + (at.q + self.even) // 2
        return (along, -at.q) if self.pointy else (at.q, along)

    def centre(self, x: int, y: int) -> tuple[float, float]:
        across, along = (y, x) if self.pointy else (x, y)
        step, breadth, length = self._measures()
        point = across * step + breadth / 2, (along + 0.5 + (across + self.even) % 2 / 2) * length
        return (point[1], point[0]) if self.pointy else point

    def hex_at(self, x: float, y: float) -> Hex:
        """The hex that holds a point given in pixels."""
        step, _, length = self._measures()
        first_x, first_y = self.centre(0, 0)
        across, along = (first_y - y, x - first_x) if self.pointy else (x - first_x, y - first_y)
        return Hex.nearest(across / step, along / length - across / step / 2)

    def direction(self, side_name: str, flags: int) -> int:
        """Which of our six directions a side of a tile faces, once the tile is flipped and turned."""
        bearing = 60 * self.side_names.index(side_name) + 30 * self.pointy
        if flags & FLIPPED_ACROSS:
            bearing = -bearing
        if flags & FLIPPED_DOWN:
            bearing = 180 - bearing
        bearing += 60 * bool(flags & TURNED_60) + 120 * bool(flags & TURNED_120) + 90 * self.pointy
        return bearing // 60 % 6

    def _measures(self) -> tuple[int, int, int]:
        """The step between staggered lines, and a hex's size across and along one, as Tiled rounds them."""
        sizes = (self.height, self.width) if self.pointy else (self.width, self.height)
        breadth, length = (max(2, size - size % 2) for size in sizes)
        return max(1, math.trunc((breadth - self.side) / 2) + self.side), breadth, length


@dataclass(frozen=True, slots=True)
class Numbering:
    """Columns and rows for some hexes."""

    # Where cell 0101 lies.
    origin: Hex
    low_columns: Stagger

    def cell(self, at: Hex) -> Cell:
        return Cell.of(at.minus(self.origin), self.low_columns)

    @staticmethod
    def around(hexes: Collection[Hex]) -> Numbering:
        """The one that starts at the westmost and northmost of them."""
        west, north = min(q for q, _ in hexes), min(2 * r + q for q, r in hexes)
        first_is_low = (north - west) % 2
        return Numbering(Hex(west, (north + first_is_low - west) // 2), "odd" if first_is_low else "even")
