"""Side views of units, facing right, in two tones."""

from __future__ import annotations

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPainterPathStroker

from .canvas import saved
from .motif import box, oval, pen, polygon, polyline


def _points(text: str) -> list[tuple[float, float]]:
    return [(float(x), float(y)) for x, y in (pair.split(",") for pair in text.split())]


class Silhouette:
    """About 100 wide and 50 high. A `cut` shape shows the counter's colour through the ink."""

    def __init__(self) -> None:
        self._shapes: list[tuple[QPainterPath, bool]] = []
        self.bounds = QRectF()

    def add(self, path: QPainterPath, cut: bool = False) -> None:
        self._shapes.append((path, cut))
        if not cut:
            self.bounds = self.bounds.united(path.boundingRect())

    def shape(self, points: str, cut: bool = False) -> None:
        """Points are written "x,y x,y"."""
        self.add(polygon(_points(points)), cut)

    def line(self, points: str, width: float, cut: bool = False, flat: bool = True) -> None:
        self.add(QPainterPathStroker(pen("black", width, flat)).createStroke(polyline(_points(points))), cut)

    def box(
        self, x: float, y: float, width: float, height: float, radius: float = 0, cut: bool = False
    ) -> None:
        self.add(box(x, y, width, height, radius), cut)

    def disc(self, x: float, y: float, radius: float, cut: bool = False) -> None:
        self.add(oval(x, y, radius), cut)

    def include(self, other: Silhouette, x: float) -> None:
        for path, cut in other._shapes:
            self.add(path.translated(x, 0), cut)

    def draw(self, painter: QPainter, rect: QRectF, ink: QColor, paper: QColor) -> None:
        """Small units stay small; large ones shrink to fit."""
        bounds = self.bounds
        scale = min(rect.width() / max(bounds.width(), 92), rect.height() / bounds.height())
        with saved(painter):
            painter.translate(rect.center())
            painter.scale(scale, scale)
            painter.translate(-bounds.center())
            for path, cut in self._shapes:
                painter.fillPath(path, paper if cut else ink)
