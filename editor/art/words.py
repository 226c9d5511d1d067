"""A line of the user's text on the map. It stays text in a PDF file, and no screen's settings reach it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath

from .canvas import saved
from .motif import is_raster, pen

SERIF = ("Georgia", "serif")
SANS = ("Helvetica Neue", "Arial", "Liberation Sans", "Nimbus Sans", "Noto Sans", "DejaVu Sans", "sans-serif")


@dataclass(frozen=True, slots=True)
class Typeface:
    families: tuple[str, ...]
    pixels: int
    bold: bool = False
    italic: bool = False

    def font(self) -> QFont:
        font = QFont(self.families)
        font.setStyleHint(QFont.StyleHint.Serif if self.families == SERIF else QFont.StyleHint.SansSerif)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        font.setPixelSize(self.pixels)
        font.setBold(self.bold)
        font.setItalic(self.italic)
        return font


@dataclass(frozen=True, slots=True)
class Words:
    text: str
    face: Typeface
    # The middle of its baseline.
    x: float
    y: float
    ink: str
    scale: float = 1
    halo: str = ""
    halo_width: float = 0

    def bounds(self) -> QRectF:
        spare = self.halo_width
        box = _outline(self.text, self.face)[0].boundingRect().adjusted(-spare, -spare, spare, spare)
        return QRectF(box.topLeft() * self.scale, box.size() * self.scale).translated(self.x, self.y)

    def draw(self, painter: QPainter) -> None:
        path, start = _outline(self.text, self.face)
        with saved(painter):
            painter.translate(self.x, self.y)
            painter.scale(self.scale, self.scale)
            if self.halo:
                painter.strokePath(path, pen(self.halo, self.halo_width))
            if is_raster(painter):
                painter.fillPath(path, QColor(self.ink))
            else:
                painter.setFont(self.face.font())
                painter.setPen(QColor(self.ink))
                painter.drawText(QPointF(start, 0), self.text)


def one_line(text: str) -> str:
    return " ".join(text.split())


@lru_cache(maxsize=1024)
def _outline(text: str, face: Typeface) -> tuple[QPainterPath, float]:
    """Centred on 0, with where it starts."""
    font, path = face.font(), QPainterPath()
    start = -QFontMetricsF(font).horizontalAdvance(text) / 2
    path.addText(start, 0, font, text)
    return path, start
