"""A die or a card on the table, as shapes in inches.

From above, an octahedron is a hexagon. Every other corner of that is a corner of its top face, and the rest
are those of the face on which it rests.
"""

from __future__ import annotations

import math
from functools import lru_cache
from typing import NamedTuple

import shapely

from ...hexes.geometry import Point
from ...maps.table import figure, toward
from ...model.diceland.dice import beyond, winding

CARD_WIDTH, CARD_DEPTH = 3.5, 2.5
_PLACES = 3


class Lie(NamedTuple):
    x: float
    y: float
    heading: float
    face: int

    @property
    def centre(self) -> Point:
        return Point(self.x, self.y)


def lying(at: Point, heading: float, face: int) -> Lie:
    """Rounded, so that the last digits of a sine never differ between two computers."""
    heading = round(heading % 360, _PLACES) % 360
    return Lie(round(at.x, _PLACES) + 0.0, round(at.y, _PLACES) + 0.0, heading, face)


def radius(edge: float) -> float:
    return edge / math.sqrt(3)


def bearing(lie: Lie, corner: int) -> float:
    return (lie.heading + 120 * corner * winding(lie.face)) % 360


def tipped(lie: Lie, edge: float, corner: int) -> Lie:
    """It rolls towards the pressed corner, and the same corner of the new face points back."""
    ahead, face = bearing(lie, corner), beyond(lie.face, corner)
    return lying(toward(ahead, radius(edge), lie.centre), ahead + 180 - 120 * corner * winding(face), face)


def _ring(lie: Lie, edge: float, first: int, step: int) -> list[Point]:
    return [toward(lie.heading + turn, radius(edge), lie.centre) for turn in range(first, 360, step)]


@lru_cache(maxsize=4096)
def rim(lie: Lie, edge: float) -> tuple[Point, ...]:
    return tuple(_ring(lie, edge, 0, 60))


@lru_cache(maxsize=4096)
def outline(lie: Lie, edge: float) -> shapely.Polygon:
    return shapely.Polygon(rim(lie, edge))


@lru_cache(maxsize=4096)
def top(lie: Lie, edge: float) -> shapely.Polygon:
    return shapely.Polygon(_ring(lie, edge, 0, 120))


def foot(lie: Lie, edge: float) -> shapely.Polygon:
    return shapely.Polygon(_ring(lie, edge, 60, 120))


def sweep(start: Lie, end: Lie, edge: float) -> shapely.Geometry:
    """All that a die passes over."""
    return shapely.convex_hull(shapely.linestrings(rim(start, edge) + rim(end, edge)))


@lru_cache(maxsize=64)
def card(lie: Lie) -> shapely.Polygon:
    return figure("rectangle", lie.centre, CARD_WIDTH, CARD_DEPTH, lie.heading)


@lru_cache(maxsize=64)
def card_rim(lie: Lie) -> tuple[Point, ...]:
    return tuple(Point(x, y) for x, y in card(lie).exterior.coords[:-1])


def is_above(lie: Lie, edge: float, corner: int, points: tuple[Point, ...]) -> bool:
    """Whether any of the points lies above the baseline, the top face's edge opposite this corner."""
    ahead, behind = toward(bearing(lie, corner)), -radius(edge) / 2
    return any((x - lie.x) * ahead.x + (y - lie.y) * ahead.y > behind for x, y in points)
