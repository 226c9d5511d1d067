"""Outlines of groups of hexes: exact for the map's edge, smooth for shores and woods."""

from __future__ import annotations

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainterPath

from ..hexes.geometry import COLUMN_STEP
from ..maps.hexmap import WATER
from .motif import seed
from .survey import APOTHEM, CORNERS, OUTWARD, QR, STEPS, Survey, rings

# A region runs on this far past the map's edge, and under water, so that no ground shows between.
_OFF_MAP = 31.0
_UNDER_WATER = 16.0
_TENSION, _TWIST = 0.2, 0.15


def exact_outline(hexes: Iterable[QR]) -> QPainterPath:
    path = QPainterPath()
    for ring in rings(hexes):
        step = path.moveTo
        for q, r, way in ring:
            dx, dy = CORNERS[way]
            step(q * COLUMN_STEP + dx, (2 * r + q) * APOTHEM + dy)
            step = path.lineTo
        path.closeSubpath()
    return path


class Region:
    """A curve through the middles of the outer hexsides. Each stretch depends only on the hexes beside it."""

    def __init__(self, survey: Survey, hexes: Iterable[QR], wobble: float, meets_water: bool = False) -> None:
        # Each node is a point, the direction in which an inset moves it, and a twist to the curve there.
        self._rings: list[list[tuple[float, float, float, float, float]]] = []
        for ring in rings(hexes):
            nodes = []
            for q, r, way in ring:
                (dq, dr), (dx, dy) = STEPS[way], OUTWARD[way]
                outside = survey.terrain((q + dq, r + dr))
                if outside is None:
                    out, give, twist = _OFF_MAP, 0, 0.0
                elif meets_water and outside == WATER:
                    out, give, twist = _UNDER_WATER, 0, 0.0
                else:
                    shift, turn = divmod(seed(q, r, way), 256)
                    out, give, twist = wobble * (shift / 128 - 1), -1, wobble * (turn / 128 - 1) * _TWIST
                x, y = q * COLUMN_STEP + dx * (APOTHEM + out), (2 * r + q) * APOTHEM + dy * (APOTHEM + out)
                nodes.append((x, y, dx * give, dy * give, twist))
            self._rings.append(nodes)

    def path(self, inset: float) -> QPainterPath:
        path = QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        for nodes in self._rings:
            points = [(x + dx * inset, y + dy * inset, twist) for x, y, dx, dy, twist in nodes]
            handles = []
            for (ax, ay, _), (x, y, twist), (bx, by, _) in zip(
                [points[-1], *points], points, [*points[1:], points[0]], strict=False
            ):
                dx, dy = (bx - ax) * _TENSION, (by - ay) * _TENSION
                handles.append((x, y, dx - dy * twist, dy + dx * twist))
            ax, ay, adx, ady = handles[-1]
            path.moveTo(ax, ay)
            for x, y, dx, dy in handles:
                path.cubicTo(ax + adx, ay + ady, x - dx, y - dy, x, y)
                ax, ay, adx, ady = x, y, dx, dy
            path.closeSubpath()
        return path
