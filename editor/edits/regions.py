"""Sets of hexes picked by shape or by terrain, and their mirror images."""

from __future__ import annotations

from collections.abc import Sequence

import shapely

from ..hexes import Hex
from ..hexes.geometry import COLUMN_STEP, HEIGHT, Box, Point, centre, hex_at, hexes_in
from ..hexes.pose import HALF_TURN, LEFT_RIGHT, ORIGIN, TOP_BOTTOM, Move
from ..maps.frame import Frame
from ..maps.hexmap import HexMap

MIRRORS = {"turned": "Opposite corner", "left-right": "Left and right", "top-bottom": "Top and bottom"}


def connected(hexmap: HexMap, start: Hex, most: int | None = None) -> set[Hex]:
    """The hexes of the same terrain that it touches, and so on outward. It stops once past `most`."""
    if start not in hexmap:
        return set()
    terrain, found, rim = hexmap.terrain[start], {start}, {start}
    while rim and (most is None or len(found) <= most):
        rim = {
            other for at in rim for other in at.neighbours() if hexmap.terrain.get(other) == terrain
        } - found
        found |= rim
    return found


def same_terrain(hexmap: HexMap, start: Hex) -> set[Hex]:
    terrain = hexmap.terrain.get(start)
    return {at for at, other in hexmap.terrain.items() if other == terrain}


def _centres_in(frame: Frame, points: Sequence[Point]) -> list[Hex]:
    (xs, ys), limit = zip(*points, strict=True), frame.box
    box = Box(
        max(min(xs), limit.left),
        max(min(ys), limit.top),
        min(max(xs), limit.right),
        min(max(ys), limit.bottom),
    )
    return [at for at in hexes_in(box) if at in frame]


def in_rectangle(frame: Frame, a: Point, b: Point) -> set[Hex]:
    """The hexes whose centres it holds, and the two in which it starts and ends."""
    ends = [hex_at(a), hex_at(b)]
    # The margin keeps a centre that lies exactly on the edge, as those in an end's row and column do.
    corners = [a, b, *(Point(x + step, y + step) for x, y in map(centre, ends) for step in (-1, 1))]
    return set(_centres_in(frame, corners))


def in_lasso(frame: Frame, points: Sequence[Point]) -> set[Hex]:
    """The hexes whose centres the loop encloses."""
    if len(points) < 3:
        return {at for at in map(hex_at, points) if at in frame}
    near = _centres_in(frame, points)
    xs, ys = [centre(at).x for at in near], [centre(at).y for at in near]
    inside = shapely.contains_xy(shapely.make_valid(shapely.Polygon(points)), xs, ys)
    return {at for at, is_inside in zip(near, inside, strict=True) if is_inside}


def ring(middle: Hex, radius: int) -> list[Hex]:
    return [at for at in middle.within(radius) if at.distance(middle) == radius]


def mirror(frame: Frame, kind: str) -> Move:
    """The symmetry of the hex grid that comes nearest to taking the map onto itself."""
    box = frame.box
    # Twice the middle, in columns and in half rows.
    across, down = round((box.left + box.right) / COLUMN_STEP), round((box.top + box.bottom) / HEIGHT * 2)
    if kind == "left-right":
        axis = Hex(across // 2, 0)
        return Move(axis, axis, LEFT_RIGHT)
    if kind == "top-bottom":
        return Move(ORIGIN, Hex(0, down // 2), TOP_BOTTOM)
    return Move(ORIGIN, Hex(across, (down - across) // 2), HALF_TURN)
