"""Hexes on the plane. The unit is a screen point at 100% zoom; y grows to the south."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .axial import Hex, Hexside

RADIUS = 40.0
HEIGHT = RADIUS * math.sqrt(3)
COLUMN_STEP = RADIUS * 1.5


class Point(NamedTuple):
    x: float
    y: float


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def grown(self, margin: float) -> Box:
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)


# Corners in half radii and half heights: whole numbers, so that neighbours share corners exactly.
_CORNERS = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))


def centre(at: Hex) -> Point:
    return Point(at.q * COLUMN_STEP, (2 * at.r + at.q) * HEIGHT / 2)


def corners(at: Hex) -> list[Point]:
    """Clockwise from the north-west; the side in direction d runs from corner d to corner d + 1."""
    x, y = 3 * at.q, 2 * at.r + at.q
    return [Point((x + dx) * RADIUS / 2, (y + dy) * HEIGHT / 2) for dx, dy in _CORNERS]


def ends(side: Hexside) -> tuple[Point, Point]:
    direction = side.a.direction_to(side.b)
    around = corners(side.a)
    return around[direction], around[(direction + 1) % 6]


def midpoint(side: Hexside) -> Point:
    a, b = centre(side.a), centre(side.b)
    return Point((a.x + b.x) / 2, (a.y + b.y) / 2)


def hex_at(point: Point) -> Hex:
    q = point.x / COLUMN_STEP
    return Hex.nearest(q, point.y / HEIGHT - q / 2)


def hexside_at(point: Point) -> Hexside:
    """The hexside nearest to a point."""
    return min(hex_at(point).sides(), key=lambda side: math.dist(point, midpoint(side)))


def hexes_in(box: Box) -> Iterator[Hex]:
    """Every hex whose centre lies in the box, column by column."""
    for q in range(math.ceil(box.left / COLUMN_STEP), math.floor(box.right / COLUMN_STEP) + 1):
        for r in range(math.ceil(box.top / HEIGHT - q / 2), math.floor(box.bottom / HEIGHT - q / 2) + 1):
            yield Hex(q, r)


def bounds(hexes: Iterable[Hex]) -> Box:
    """The box around whole hexes. There must be at least one."""
    xs, ys = zip(*map(centre, hexes), strict=True)
    return Box(min(xs) - RADIUS, min(ys) - HEIGHT / 2, max(xs) + RADIUS, max(ys) + HEIGHT / 2)


def box_around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def outline(hexes: Iterable[Hex]) -> list[list[Point]]:
    """The closed rings around a set of hexes: clockwise outside, anticlockwise around holes."""
    inside = set(hexes)
    # Three hexes meet at a corner, so at most one boundary leaves it.
    following: dict[Point, Point] = {}
    for at in sorted(inside):
        open_sides = [way for way, other in enumerate(at.neighbours()) if other not in inside]
        if open_sides:
            around = corners(at)
            following.update((around[way], around[(way + 1) % 6]) for way in open_sides)
    rings = []
    while following:
        start, point = following.popitem()
        ring = [start]
        while point != start:
            ring.append(point)
            point = following.pop(point)
        rings.append(ring)
    return rings
