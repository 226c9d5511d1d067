"""Small vector drawings, made once and drawn many times."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from random import Random

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QGradient,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPainterPathStroker,
    QPen,
    QPolygonF,
    QRadialGradient,
)

XY = tuple[float, float]
# Colours are written "#rrggbb" or "#aarrggbb".
Paint = str | QColor | QGradient
NO_PEN = QPen(Qt.PenStyle.NoPen)
# The ink-saving style's.
BLACK, WHITE = "#000000", "#ffffff"
_GLOW_STEPS = 10
_SPECK = 3.0


def pen(colour: str | QColor, width: float, flat: bool = False) -> QPen:
    cap = Qt.PenCapStyle.FlatCap if flat else Qt.PenCapStyle.RoundCap
    return QPen(QColor(colour), width, Qt.PenStyle.SolidLine, cap, Qt.PenJoinStyle.RoundJoin)


def faded(colour: str | QColor, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def mixed(first: str | QColor, second: str | QColor, share: float) -> QColor:
    """The first colour with this share of the second."""
    a, b = QColor(first), QColor(second)
    pairs = ((a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue()))
    return QColor(*(round(x + (y - x) * share) for x, y in pairs))


def polyline(*lines: Iterable[XY]) -> QPainterPath:
    path = QPainterPath()
    for points in lines:
        path.addPolygon(QPolygonF([QPointF(x, y) for x, y in points]))
    return path


def polygon(points: Iterable[XY]) -> QPainterPath:
    path = polyline(points)
    path.closeSubpath()
    return path


def oval(x: float, y: float, across: float, down: float | None = None) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(x, y), across, across if down is None else down)
    return path


def box(x: float, y: float, width: float, height: float, radius: float = 0) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(QRectF(x, y, width, height), radius, radius)
    return path


def polar(distance: float, angle: float, x: float = 0, y: float = 0) -> XY:
    return x + distance * math.cos(angle), y + distance * math.sin(angle)


def turned(points: Iterable[XY], angle: float, x: float = 0, y: float = 0) -> list[XY]:
    """The points turned about the origin, then moved to x, y."""
    cos, sin = math.cos(angle), math.sin(angle)
    return [(x + px * cos - py * sin, y + px * sin + py * cos) for px, py in points]


def ragged(
    rng: Random, x: float, y: float, radius: float, count: int, rough: float, squash: float = 1
) -> list[XY]:
    """Points around an uneven circle."""
    start = rng.uniform(0, math.tau)
    around = (
        polar(radius * rng.uniform(1 - rough, 1 + rough), start + math.tau * step / count)
        for step in range(count)
    )
    return [(x + dx, y + dy * squash) for dx, dy in around]


def rounded(points: Sequence[XY]) -> QPainterPath:
    """A closed curve that rounds off the corners of a polygon."""
    (x, y), (first_x, first_y) = points[-1], points[0]
    path = QPainterPath(QPointF((x + first_x) / 2, (y + first_y) / 2))
    for (x, y), (next_x, next_y) in zip(points, [*points[1:], points[0]], strict=True):
        path.quadTo(x, y, (x + next_x) / 2, (y + next_y) / 2)
    path.closeSubpath()
    return path


def scatter(rng: Random, count: int, radius: float, apart: float) -> list[XY]:
    """Up to `count` points in a circle, none nearer to another than `apart`."""
    points: list[XY] = []
    for _ in range(count * 12):
        point = polar(radius * math.sqrt(rng.random()), rng.uniform(0, math.tau))
        if not apart or all(math.dist(point, other) >= apart for other in points):
            points.append(point)
            if len(points) == count:
                break
    return points


def seed(a: int, b: int, salt: int = 0) -> int:
    """A well-mixed 16-bit number for a place, the same in every process."""
    value = (a * 0x9E3779B1 + b * 0x85EBCA77 + salt * 0xC2B2AE3D) & 0xFFFFFFFF
    value = (value ^ value >> 16) * 0x7FEB352D & 0xFFFFFFFF
    return ((value ^ value >> 15) * 0x846CA68B & 0xFFFFFFFF) >> 16


def is_raster(painter: QPainter) -> bool:
    return painter.paintEngine().type() == QPaintEngine.Type.Raster


def _step_glow(painter: QPainter, bounds: QRectF, colour: QColor) -> None:
    """A glow as a pile of faint discs, because some PDF readers print a translucent gradient solid."""
    x, y, radius = bounds.center().x(), bounds.center().y(), bounds.width() / 2
    left = 1.0
    for step in range(1, _GLOW_STEPS + 1):
        share = step / _GLOW_STEPS
        wanted = 1 - colour.alphaF() * share
        painter.fillPath(oval(x, y, radius * (0.92 - 0.7 * share)), faded(colour, 1 - wanted / left))
        left = wanted


class Motif:
    """Shapes around the origin, back to front. Light falls from the north-west in all of them."""

    def __init__(self) -> None:
        self._shapes: list[tuple[QPainterPath, QBrush, QPen, QRectF]] = []
        self._glows: dict[int, QColor] = {}
        self.bounds = QRectF()

    def fill(self, path: QPainterPath, paint: Paint, edge: str | QColor = "", width: float = 0) -> None:
        brush = QBrush(QColor(paint) if isinstance(paint, str) else paint)
        self._add(path, brush, pen(edge, width) if width else NO_PEN, width)

    def stroke(self, path: QPainterPath, colour: str | QColor, width: float, flat: bool = False) -> None:
        self._add(path, QBrush(), pen(colour, width, flat), width)

    def band(self, path: QPainterPath, colour: str | QColor, width: float) -> None:
        """A square-ended stroke kept as a shape: Qt draws a thin pen differently where an image cuts it."""
        self.fill(QPainterPathStroker(pen(colour, width, flat=True)).createStroke(path), colour)

    def glow(self, x: float, y: float, radius: float, colour: str, opacity: float) -> None:
        """A patch of colour that fades to nothing at its rim."""
        gradient = QRadialGradient(x, y, radius)
        for stop, share in ((0, 1), (0.35, 0.8), (0.75, 0.2), (1, 0)):
            gradient.setColorAt(stop, faded(colour, opacity * share))
        self._glows[len(self._shapes)] = faded(colour, opacity)
        self.fill(oval(x, y, radius), gradient)

    def outlined(self) -> Motif:
        """The same drawing in black lines on white, without its shadows, glows and highlights."""
        lines = Motif()
        for path, brush, outline, bounds in self._shapes:
            if brush.style() == Qt.BrushStyle.NoBrush:
                if outline.color().alphaF() > 0.5 and outline.color().lightnessF() < 0.6:
                    lines.stroke(path, BLACK, min(outline.widthF(), 1))
            elif brush.gradient() is None and brush.color().alphaF() > 0.5:
                if max(bounds.width(), bounds.height()) < _SPECK:
                    lines.fill(path, BLACK)
                else:
                    lines.fill(path, WHITE, BLACK, 0.3 if outline is NO_PEN else 0.7)
        return lines

    def draw(self, painter: QPainter, within: QRectF | None = None) -> None:
        for index, (path, brush, outline, bounds) in enumerate(self._shapes):
            if within is not None and not within.intersects(bounds):
                continue
            if index in self._glows and not is_raster(painter):
                _step_glow(painter, bounds, self._glows[index])
            elif outline is NO_PEN:
                painter.fillPath(path, brush)
            else:
                painter.setPen(outline)
                painter.setBrush(brush)
                painter.drawPath(path)

    def _add(self, path: QPainterPath, brush: QBrush, outline: QPen, width: float) -> None:
        if not path.isEmpty():
            bounds = path.controlPointRect().adjusted(-width, -width, width, width)
            self._shapes.append((path, brush, outline, bounds))
            self.bounds = self.bounds.united(bounds)
