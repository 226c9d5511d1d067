"""Place names."""

from __future__ import annotations

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath

from .motif import pen

_HALO = 5.0


@lru_cache(maxsize=512)
def _lettering(text: str) -> QPainterPath:
    font = QFont("Georgia")
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setPixelSize(24)
    font.setBold(True)
    font.setItalic(True)
    path = QPainterPath()
    path.addText(0, 0, font, " ".join(text.split()))
    return path.translated(-path.boundingRect().center().x(), 8)


def label_bounds(text: str) -> QRectF:
    """About the centre of its hex."""
    return _lettering(text).boundingRect().adjusted(-_HALO, -_HALO, _HALO, _HALO)


def draw_label(painter: QPainter, centre: QPointF, text: str) -> None:
    path = _lettering(text).translated(centre)
    painter.strokePath(path, pen("#e6fbf6e4", _HALO))
    painter.fillPath(path, QColor("#2b2418"))
