"""An open table as shapes, in inches."""

from __future__ import annotations

import math
from functools import cached_property, lru_cache
from typing import NamedTuple

import shapely
from shapely import affinity

from ..hexes.geometry import Box, Point
from ..model.forces import Side
from ..model.scenario import Scenario
from ..model.tabletop import INCH as INCH
from ..model.tabletop import Obstacle, Outline, Tabletop, ThrowingLine

# Room around the table and its lines, in inches.
_MARGIN = 2.2
_SEGMENTS = 32


def toward(bearing: float, distance: float = 1, start: Point = Point(0, 0)) -> Point:  # noqa: B008
    angle = math.radians(bearing)
    return Point(start.x + distance * math.sin(angle), start.y - distance * math.cos(angle))


def bearing_of(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end.x - start.x, start.y - end.y)) % 360


def turn_between(bearing: float, other: float) -> float:
    """Clockwise, from -180 to 180."""
    return (other - bearing + 180) % 360 - 180


def figure(shape: Outline, at: Point, width: float, depth: float, heading: float = 0) -> shapely.Polygon:
    if shape == "round":
        return shapely.Point(at).buffer(width / 2, quad_segs=_SEGMENTS)
    box = shapely.box(at.x - width / 2, at.y - depth / 2, at.x + width / 2, at.y + depth / 2)
    return affinity.rotate(box, heading, origin=at)


def obstacle_shape(obstacle: Obstacle) -> shapely.Polygon:
    at = Point(obstacle.x, obstacle.y)
    return figure(obstacle.shape, at, obstacle.width, obstacle.depth, obstacle.heading)


class Stance(NamedTuple):
    """Where a side throws from."""

    line: ThrowingLine
    # The middle of the line, and of the side's edge of the table.
    middle: Point
    edge: Point

    @property
    def forward(self) -> float:
        return (self.line.bearing + 180) % 360

    def depth(self, at: Point) -> float:
        """How far in front of the line."""
        ahead = toward(self.forward)
        return (at.x - self.middle.x) * ahead.x + (at.y - self.middle.y) * ahead.y


class Table:
    def __init__(self, tabletop: Tabletop) -> None:
        self.tabletop = tabletop
        self.top = figure(tabletop.shape, Point(0, 0), tabletop.width, tabletop.depth)
        shapely.prepare(self.top)
        self.obstacles = {each.id: obstacle_shape(each) for each in tabletop.obstacles}
        self._margins: dict[float, shapely.Geometry] = {}
        # By side; a side has one line.
        self.stances = {line.side: self.stance(line) for line in reversed(tabletop.lines)}

    def obstacle_at(self, shape: shapely.Geometry) -> str | None:
        """One that the shape so much as brushes."""
        return next((name for name, each in self.obstacles.items() if each.intersects(shape)), None)

    def ends(self, line: ThrowingLine) -> tuple[Point, Point]:
        """Of as much of the line as spans the table."""
        middle, along = self.stance(line).middle, toward(line.bearing + 90)
        spread = [x * along.x + y * along.y for x, y in self.top.exterior.coords]
        return toward(line.bearing + 90, min(spread), middle), toward(line.bearing + 90, max(spread), middle)

    @cached_property
    def box(self) -> Box:
        """Around the table and its throwing lines, in scene units."""
        left, top, right, bottom = self.top.bounds
        across, down = zip(
            (left, top),
            (right, bottom),
            *(end for line in self.tabletop.lines for end in self.ends(line)),
            strict=True,
        )
        return Box(*(INCH * each for each in (min(across), min(down), max(across), max(down)))).grown(
            _MARGIN * INCH
        )

    def margin(self, width: float) -> shapely.Geometry:
        """Everywhere within so much of an obstacle."""
        if width not in self._margins:
            self._margins[width] = shapely.union_all([each.buffer(width) for each in self.obstacles.values()])
        return self._margins[width]

    def room(self, at: Point) -> float:
        """How far it is to the nearest obstacle or edge."""
        return min(each.distance(shapely.Point(at)) for each in (self.top.exterior, *self.obstacles.values()))

    def stance(self, line: ThrowingLine) -> Stance:
        out = toward(line.bearing)
        furthest = max(x * out.x + y * out.y for x, y in self.top.exterior.coords)
        ray = shapely.LineString([(0, 0), toward(line.bearing, furthest + 1)])
        edge = toward(line.bearing, ray.intersection(self.top).length)
        return Stance(line, toward(line.bearing, furthest + line.setback), edge)


@lru_cache(maxsize=8)
def table_of(tabletop: Tabletop) -> Table:
    return Table(tabletop)


class Laid(NamedTuple):
    """All that a picture of a table shows, apart from the pieces."""

    tabletop: Tabletop
    sides: tuple[Side, ...]

    @property
    def table(self) -> Table:
        return table_of(self.tabletop)


def laid(scenario: Scenario) -> Laid | None:
    return Laid(scenario.tabletop, scenario.sides) if scenario.tabletop else None
