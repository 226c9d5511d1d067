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
_TENSION = 0.19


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

    def __init__(self, survey: Survey, hexes: Iterable[QR], wobble: float) -> None:
        # Each node is a point and the direction in which an inset moves it.
        self._rings: list[list[tuple[float, float, float, float]]] = []
        for ring in rings(hexes):
            nodes = []
            for q, r, way in ring:
                (dq, dr), (dx, dy) = STEPS[way], OUTWARD[way]
                outside = survey.terrain((q + dq, r + dr))
                if outside is None:
                    out, give = APOTHEM + _OFF_MAP, 0
                elif outside == WATER:
                    out, give = APOTHEM + _UNDER_WATER, 0
                else:
                    out, give = APOTHEM + wobble * (seed(q, r, way) / 0x8000 - 1), -1
                x, y = q * COLUMN_STEP + dx * out, (2 * r + q) * APOTHEM + dy * out
                nodes.append((x, y, dx * give, dy * give))
            self._rings.append(nodes)

    def path(self, inset: float) -> QPainterPath:
        path = QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        for nodes in self._rings:
            points = [(x + dx * inset, y + dy * inset) for x, y, dx, dy in nodes]
            (ax, ay), (bx, by), (cx, cy) = points[-3:]
            path.moveTo(bx, by)
            for x, y in points:
                path.cubicTo(
                    bx + (cx - ax) * _TENSION,
                    by + (cy - ay) * _TENSION,
                    cx - (x - bx) * _TENSION,
                    cy - (y - by) * _TENSION,
                    cx,
                    cy,
                )
                ax, ay, bx, by, cx, cy = bx, by, cx, cy, x, y
            path.closeSubpath()
        return path
