"""Four hexes and where their centres are in a picture, which fix the perspective between map and picture."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...hexes import Hex
from ...hexes.geometry import HEIGHT, Point, centre
from ...maps.frame import Frame

Floats = NDArray[np.floating[Any]]
POINTS = 4
# A triangle lower than this share of its longest side is as good as a line.
_FLAT = 0.03
_LEAST_HEX_PIXELS = 5


@dataclass(frozen=True, slots=True)
class Alignment:
    hexes: tuple[Hex, ...]
    # As shares of the picture's width and height, so that they hold at whatever size it is read.
    points: tuple[Point, ...]

    def pixels(self, width: int, height: int) -> list[Point]:
        return [Point(x * width, y * height) for x, y in self.points]

    def matrix(self, width: int, height: int) -> Floats:
        """Takes (x, y, 1) on the map to the picture. There must be no `fault`."""
        on_map = _from_basis([centre(at) for at in self.hexes])
        return _from_basis(self.pixels(width, height)) @ np.linalg.inv(on_map)

    def hex_pixels(self, width: int, height: int) -> float:
        """How high a hex is in the picture, on average."""
        on_map = _girth([centre(at) for at in self.hexes])
        return HEIGHT * _girth(self.pixels(width, height)) / on_map

    def fault(self, width: int, height: int) -> str | None:
        """Why no view of a flat board could put these hexes at these points."""
        if reason := hexes_fault(self.hexes):
            return reason
        on_map, seen = [centre(at) for at in self.hexes], self.pixels(width, height)
        for a, b in combinations(range(POINTS), 2):
            if math.dist(seen[a], seen[b]) < _LEAST_HEX_PIXELS:
                return f"Points {a + 1} and {b + 1} are in the same place. Drag each to its own hex."
        agree = []
        for a, b, c in combinations(range(POINTS), 3):
            turn, wanted = _turn(seen[a], seen[b], seen[c]), _turn(on_map[a], on_map[b], on_map[c])
            if abs(turn) < min(_FLAT, abs(wanted) / 3):
                return f"Points {a + 1}, {b + 1} and {c + 1} are in a line, but their hexes are not."
            agree.append(turn * wanted > 0)
        if not any(agree):
            return "The points go round the wrong way, which would mirror the board. Check each one's hex."
        if not all(agree):
            return "The points are crossed: they do not lie as their hexes do. Check each one's hex."
        if self.hex_pixels(width, height) < _LEAST_HEX_PIXELS:
            return "The points are so close together that a hex would be only a few pixels wide."
        return None


def hexes_fault(hexes: Sequence[Hex]) -> str | None:
    if len(set(hexes)) < POINTS:
        return "The four points need four different hexes."
    for a, b, c in combinations(range(POINTS), 3):
        if abs(_turn(centre(hexes[a]), centre(hexes[b]), centre(hexes[c]))) < _FLAT / 3:
            return (
                f"The hexes of points {a + 1}, {b + 1} and {c + 1} are in a line. Choose some near corners."
            )
    return None


def corner_hexes(frame: Frame) -> tuple[Hex, ...]:
    """Clockwise from the north-west. Not on the edge, where a printed board has half hexes."""
    box = frame.box
    corners = (box.left, box.top), (box.right, box.top), (box.right, box.bottom), (box.left, box.bottom)
    ranked = [sorted(frame, key=lambda at: math.dist(centre(at), corner)) for corner in corners]
    inner = tuple(next((at for at in near if not frame.is_edge(at)), near[0]) for near in ranked)
    return tuple(near[0] for near in ranked) if hexes_fault(inner) else inner


def project(matrix: Floats, points: Floats) -> Floats:
    """The last axis is x and y. A point beyond the horizon comes back as NaN."""
    seen = points @ matrix[:, :2].T + matrix[:, 2]
    return seen[..., :2] / np.where(seen[..., 2:] > 1e-9, seen[..., 2:], np.nan)


def _from_basis(points: Sequence[Point]) -> Floats:
    """The projection that takes the three axes and (1, 1, 1) to the four points."""
    columns = np.array([(x, y, 1.0) for x, y in points]).T
    return np.asarray(columns[:, :3] * np.linalg.solve(columns[:, :3], columns[:, 3]))


def _turn(a: Point, b: Point, c: Point) -> float:
    """A triangle's height over its longest side; below zero if it runs anticlockwise."""
    longest = max(math.dist(a, b), math.dist(b, c), math.dist(c, a))
    return ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / longest**2


def _girth(points: Sequence[Point]) -> float:
    return sum(math.dist(a, b) for a, b in combinations(points, 2))
