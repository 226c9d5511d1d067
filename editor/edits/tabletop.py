"""Moving and turning what lies on an open table. Lengths are inches."""

from __future__ import annotations

import math

import shapely

from ..hexes.geometry import Point
from ..maps.table import bearing_of, table_of, toward
from ..model.problems import Where
from ..model.scenario import Scenario
from ..model.tabletop import INCH, Lie, Obstacle, Tabletop
from .paths import path_of, replaced, value_at

# Places snap to this, and headings to so many degrees.
_GRAIN, _DEGREES = 0.25, 5
# How near the pointer must come to a throwing line or a grip.
NEAR = 0.7
_LONGEST_SETBACK = 120


def tabletop_of(scenario: Scenario) -> Tabletop:
    assert scenario.tabletop is not None
    return scenario.tabletop


def inches(point: Point) -> Point:
    return Point(point.x / INCH, point.y / INCH)


def snapped(length: float) -> float:
    return round(length / _GRAIN) * _GRAIN + 0.0


def within(scenario: Scenario, at: Point) -> Point:
    """The nearest snapped place within the table's bounds."""
    _, _, right, bottom = table_of(tabletop_of(scenario)).top.bounds
    return Point(snapped(min(max(at.x, -right), right)), snapped(min(max(at.y, -bottom), bottom)))


def is_on(scenario: Scenario, at: Point) -> bool:
    return bool(table_of(tabletop_of(scenario)).top.covers(shapely.Point(at)))


def fixture_at(scenario: Scenario, at: Point) -> Where | None:
    """The topmost obstacle there, or else a throwing line."""
    table, spot = table_of(tabletop_of(scenario)), shapely.Point(at)
    obstacles = (
        Where(part="obstacle", id=name)
        for name, shape in reversed(table.obstacles.items())
        if shape.covers(spot)
    )
    near = (
        line for line in table.tabletop.lines if shapely.LineString(table.ends(line)).distance(spot) <= NEAR
    )
    return next(obstacles, None) or next((Where(part="line", id=line.id) for line in near), None)


def grip(obstacle: Obstacle) -> Point:
    """Where it is dragged by to resize it."""
    centre = Point(obstacle.x, obstacle.y)
    east = toward(obstacle.heading + 90, obstacle.width / 2, centre)
    return east if obstacle.shape == "round" else toward(obstacle.heading + 180, obstacle.depth / 2, east)


def resized(obstacle: Obstacle, to: Point) -> Obstacle:
    """About its middle."""
    centre = Point(obstacle.x, obstacle.y)
    away, turn = math.dist(centre, to), math.radians(bearing_of(centre, to) - obstacle.heading)
    halves = (away, away) if obstacle.shape == "round" else (away * math.sin(turn), away * math.cos(turn))
    width, depth = (max(snapped(2 * abs(half)), 2 * _GRAIN) for half in halves)
    return obstacle.changed(width=width, depth=depth)


def heading_to(start: Point, end: Point) -> float:
    return round(bearing_of(start, end) / _DEGREES) * _DEGREES % 360


def placed(scenario: Scenario, where: Where, lie: Lie) -> Scenario:
    """A unit or an obstacle, lying so."""
    path = path_of(scenario, where) or ()
    if where.part == "unit":
        return replaced(scenario, (*path, "lie"), lie)
    return replaced(scenario, path, value_at(scenario, path).changed(x=lie.x, y=lie.y, heading=lie.heading))


def line_through(scenario: Scenario, where: Where, at: Point) -> Scenario:
    """The throwing line, moved round the table to face this place, and set back as far as it."""
    path = path_of(scenario, where) or ()
    line = value_at(scenario, path).changed(bearing=heading_to(Point(0, 0), at), setback=0)
    behind = -table_of(tabletop_of(scenario)).stance(line).depth(at)
    return replaced(
        scenario, path, line.changed(setback=min(round(behind), _LONGEST_SETBACK) if behind > NEAR else 0)
    )
