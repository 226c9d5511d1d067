"""Text as outlines, fitted to a box, in whichever sans-serif font the system has."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Literal

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QTransform

Align = Literal["left", "centre", "right"]
# Sets a line in a box as high as its capitals: the text, the box, its ink, its alignment and if it is bold.
Writer = Callable[[QPainter, str, QRectF, QColor, Align, bool], None]
_FAMILIES = ["Helvetica Neue", "Arial", "Liberation Sans", "Nimbus Sans", "Noto Sans", "DejaVu Sans"]
# Text that is too long is first narrowed, then made smaller, and at last cut short.
_NARROWEST, _SMALLEST = 0.78, 0.55


def ink_for(colour: str | QColor) -> QColor:
    """Near-black or white, whichever contrasts more with the colour."""
    paper = QColor(colour)
    red, green, blue = (value**2.2 for value in (paper.redF(), paper.greenF(), paper.blueF()))
    return QColor("#16140f" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.2 else "#ffffff")


@lru_cache(maxsize=1024)
def _outline(text: str, bold: bool) -> QPainterPath:
    """On a baseline at 0, with capitals 1 high."""
    font = QFont(_FAMILIES)
    font.setStyleHint(QFont.StyleHint.SansSerif)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setPixelSize(100)
    font.setBold(bold)
    path = QPainterPath()
    path.addText(0, 0, font, " ".join(text.split()))
    unit = 1 / (QFontMetricsF(font).capHeight() or 72)
    return QTransform.fromScale(unit, unit).map(path)


def text_width(text: str, height: float, bold: bool = True) -> float:
    return _outline(text, bold).boundingRect().width() * height


def fitted(text: str, rect: QRectF, align: Align = "centre", bold: bool = True) -> QPainterPath:
    """Capitals are as high as the box if the text fits its width; tails hang below it."""
    if rect.width() <= 0:
        return QPainterPath()
    height, room = rect.height(), rect.width()
    shown, kept = text, min(len(text), 200)
    while kept > 1 and text_width(shown, height, bold) * _NARROWEST * _SMALLEST > room:
        kept -= 1 + kept // 12
        shown = text[:kept].rstrip() + "…"
    path = _outline(shown, bold)
    bounds = path.boundingRect()
    if bounds.isEmpty():
        return QPainterPath()
    across = min(height, room / bounds.width())
    down = min(height, across / _NARROWEST)
    spare = room - bounds.width() * across
    left = rect.left() + spare * {"left": 0, "centre": 0.5, "right": 1}[align] - bounds.left() * across
    return QTransform(across, 0, 0, down, left, rect.center().y() + down / 2).map(path)
