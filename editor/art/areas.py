"""Tinted and outlined sets of hexes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QBrush, QPainter, QPainterPath, QPolygonF

from ..hexes import Hex
from ..hexes.geometry import RADIUS, outline
from .shapes import pen, region, tint

WIDEST = 24
# Neighbouring zones take these in turn.
INSETS = (4, 11, 18)
# So few hexes need a dark edge to be found at all.
_FEW = 3


@dataclass(frozen=True, slots=True)
class Area:
    hexes: frozenset[Hex]
    colour: str
    name: str = ""
    look: Literal["faint", "hatched", "outlined", "selected"] = "faint"
    # How far inside its hexes the outline runs, so that zones with a border in common both show.
    inset: float = 0
    # The faces of a die that lead here, drawn before its name.
    faces: tuple[int, ...] = ()


def area_path(area: Area) -> QPainterPath:
    return _inset(area.hexes, area.inset) if area.inset else region(area.hexes)


def _inset(hexes: Iterable[Hex], depth: float) -> QPainterPath:
    path = QPainterPath()
    for ring in outline(hexes):
        points = []
        for before, at, after in zip((ring[-1], *ring), ring, (*ring[1:], ring[0]), strict=False):
            # The inside is on the right, and every corner is of 120 degrees.
            inward = QPointF(before.y - after.y, after.x - before.x) / (1.5 * RADIUS)
            points.append(QPointF(*at) + inward * depth)
        path.addPolygon(QPolygonF(points))
        path.closeSubpath()
    return path


def draw_area(painter: QPainter, area: Area, path: QPainterPath, scale: float) -> None:
    """`path` is the area's own, and `scale` is pixels to a scene unit."""
    colour, look = area.colour, area.look
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    if look != "outlined":
        painter.fillPath(path, tint(colour, {"faint": 22, "hatched": 34, "selected": 64}[look]))
    if look == "hatched":
        # Hatching marks the area without muddying the terrain's colours.
        painter.fillPath(path, QBrush(tint(colour, 150), Qt.BrushStyle.BDiagPattern))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    width = min(max(3 if look == "faint" else 4.5, 2 / scale), WIDEST)
    if look == "faint":
        # Dashes on a pale ground, so that a blue zone is not taken for a stream.
        painter.strokePath(path, pen(tint("#ffffff", 150), width * 1.3))
    if look in ("outlined", "selected") or (look == "hatched" and len(area.hexes) <= _FEW):
        painter.strokePath(path, pen("#1b1b1b", width * 1.5))
        width *= 0.8
    style = Qt.PenStyle.DotLine if look in ("faint", "selected") else Qt.PenStyle.SolidLine
    painter.strokePath(path, pen(tint(colour, 215 if look == "faint" else 255), width, style))


def print_area(painter: QPainter, area: Area, weight: float = 1, ink_saving: bool = False) -> None:
    """Bolder than on the screen, where a click would find it. One that is hatched there is dashed here."""
    path, width = area_path(area), (3.5 if ink_saving else 5) * weight
    if area.look == "faint" and not ink_saving:
        painter.fillPath(path, tint(area.colour, 26))
    painter.strokePath(path, pen(tint("#ffffff", 200), width * 1.6))
    line = pen(area.colour, width)
    if area.look == "hatched":
        line.setDashPattern([1.6, 2])
    painter.strokePath(path, line)
