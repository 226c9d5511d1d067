"""Hexes as Qt paths."""

from __future__ import annotations

from collections.abc import Iterable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPen, QPolygonF

from ..hexes import Hex
from ..hexes.geometry import Point, centre, outline


def point_of(at: Hex | Point) -> QPointF:
    return QPointF(*(centre(at) if isinstance(at, Hex) else at))


def region(hexes: Iterable[Hex]) -> QPainterPath:
    """One shape around the hexes, with no lines between them."""
    path = QPainterPath()
    for ring in outline(hexes):
        path.addPolygon(QPolygonF([QPointF(*corner) for corner in ring]))
        path.closeSubpath()
    return path


def polyline(points: Iterable[Point]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(*point) for point in points]))
    return path


def tint(colour: str | QColor, alpha: int) -> QColor:
    tinted = QColor(colour)
    tinted.setAlpha(alpha)
    return tinted


def pen(colour: str | QColor, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
