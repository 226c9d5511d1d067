"""The application's icon: a tank on a hex of green country, in a brass rim."""

from __future__ import annotations

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainterPath

from .canvas import blank_image, painting
from .motif import pen, polar, polygon
from .registry import silhouette


def _hexagon(radius: float) -> QPainterPath:
    return polygon(polar(radius, corner * math.pi / 3) for corner in range(6))


def _shaded(top: str, bottom: str) -> QLinearGradient:
    gradient = QLinearGradient(-15, -42, 15, 42)
    gradient.setColorAt(0, QColor(top))
    gradient.setColorAt(1, QColor(bottom))
    return gradient


def logo(pixels: int) -> QImage:
    image = blank_image(pixels, pixels)
    with painting(image) as painter:
        painter.translate(pixels / 2, pixels / 2)
        painter.scale(pixels / 100, pixels / 100)
        painter.strokePath(_hexagon(46.5), pen("#2a2418", 6))
        painter.fillPath(_hexagon(47), _shaded("#f6dc8c", "#b57f2a"))
        painter.fillPath(_hexagon(40), _shaded("#4f8a4a", "#1f4630"))
        painter.strokePath(_hexagon(40), pen("#2a2418", 1.6))
        silhouette("heavy_tank").draw(painter, QRectF(-31, -25, 66, 44), QColor("#fbf3d8"), QColor("#33633a"))
    return image
