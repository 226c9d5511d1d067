"""Place names."""

from __future__ import annotations

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from .words import SERIF, Typeface, Words, one_line

_FACE = Typeface(SERIF, 24, bold=True, italic=True)


def label_words(centre: QPointF, text: str, scale: float = 1) -> Words:
    return Words(one_line(text), _FACE, centre.x(), centre.y() + 8 * scale, "#2b2418", scale, "#e6fbf6e4", 5)


def label_bounds(text: str) -> QRectF:
    """About the centre of its hex."""
    return label_words(QPointF(), text).bounds()


def draw_label(painter: QPainter, centre: QPointF, text: str) -> None:
    label_words(centre, text).draw(painter)
