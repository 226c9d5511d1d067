"""Where an arrow key takes a cursor, in the editor and in play."""

from __future__ import annotations

from collections.abc import Callable

from ...engine.display import Spot
from ...hexes import Hex
from ...hexes.corners import Corner
from ...hexes.geometry import COLUMN_STEP, HEIGHT, RADIUS, Point, centre, hex_at
from ...maps.table import INCH

ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
# The steps that an arrow takes with Ctrl.
STRIDE = 4


def beside(at: Spot, across: int, down: int, holds: Callable[[Spot], bool], length: float = INCH) -> Spot:
    """`length` away on a table. Among hexes, left and right zigzag along a row. At an edge it stays."""
    steps: list[Spot]
    if isinstance(at, Hex):
        x, y = centre(at)
        zigzag = (-0.5, 0.5) if at.q % 2 else (0.5, -0.5)
        drops = (down / 2,) if across and down else zigzag if across else (down,)
        steps = [hex_at(Point(x + across * COLUMN_STEP, y + drop * HEIGHT)) for drop in drops]
    else:
        steps = [Point(at.x + across * length, at.y + down * length)]
    return next(filter(holds, steps), at)


def next_corner(corner: Corner, across: int, down: int) -> Corner:
    """One hexside on. Where the way forks, left and right zigzag along a row."""
    x, y = corner.point
    lean = 0 if down else 0.1 if round(2 * y / HEIGHT) % 2 else -0.1
    return corner.towards(Point(x + across * RADIUS, y + (down + lean) * RADIUS))
