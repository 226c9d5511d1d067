"""Type: faces, inks and lines. It is drawn as text, so a PDF file can be searched and read aloud."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QTextCharFormat, QTextLayout, QTextOption

from ...art.canvas import saved
from ...art.card import PAPER, SERIFS, Inks
from ...art.lettering import Align
from ...art.words import SANS, Typeface, one_line
from ..paper import PT
from .flow import Strip

PLAIN = Inks("#ffffff", "#000000", "#444444", "#000000", "#999999", "#ffffff")
_SHARE = {"left": 0, "centre": 0.5, "right": 1}
_NARROWEST = 0.78


def sans(points: float, bold: bool = False) -> Typeface:
    return Typeface(SANS, round(points * PT), bold)


def serif(points: float, italic: bool = False) -> Typeface:
    return Typeface(SERIFS, round(points * PT), italic=italic)


BODY, NOTE, SMALL = serif(9.6), serif(8.5), sans(7.6)


@dataclass(frozen=True, slots=True)
class Style:
    ink_saving: bool = False

    @property
    def inks(self) -> Inks:
        return PLAIN if self.ink_saving else PAPER


class _Run(NamedTuple):
    text: str
    face: Typeface


def advance(text: str, face: Typeface) -> float:
    return QFontMetricsF(face.font()).horizontalAdvance(text)


def write(painter: QPainter, text: str, face: Typeface, x: float, baseline: float, ink: str | QColor) -> None:
    painter.setFont(face.font())
    painter.setPen(QColor(ink))
    painter.drawText(QPointF(x, baseline), text)


def write_in(painter: QPainter, text: str, rect: QRectF, ink: QColor, align: Align, bold: bool) -> None:
    """Capitals are as high as the box. A long text is narrowed and then made smaller, but never cut."""
    text, face = one_line(text), sans(12, bold)
    width = advance(text, face)
    if width <= 0 or rect.width() <= 0:
        return
    capitals = QFontMetricsF(face.font()).capHeight() or 0.72 * face.pixels
    across = min(rect.height() / capitals, rect.width() / width)
    down = min(rect.height() / capitals, across / _NARROWEST)
    with saved(painter):
        left = rect.left() + (rect.width() - width * across) * _SHARE[align]
        painter.translate(left, rect.center().y() + capitals * down / 2)
        painter.scale(across, down)
        write(painter, text, face, 0, 0, ink)


def lines(
    text: str,
    face: Typeface,
    width: float,
    ink: str,
    *,
    lead: str = "",
    align: Align = "left",
    indent: float = 0,
    leading: float = 1.3,
) -> list[Strip]:
    """A paragraph, after its `lead` in bold. No column starts or ends with one line of it alone."""
    rows, height = _wrapped(one_line(lead), one_line(text), face, width - indent), face.pixels * leading

    def strip(index: int, runs: list[_Run]) -> Strip:
        widths = [advance(*run) for run in runs]

        def paint(painter: QPainter) -> None:
            x = indent + (width - indent - sum(widths)) * _SHARE[align]
            for run, step in zip(runs, widths, strict=True):
                write(painter, run.text, run.face, x, height / 2 + 0.33 * face.pixels, ink)
                x += step

        return Strip(height, paint, keep=index < len(rows) - 1 and index in (0, len(rows) - 2))

    return [strip(*each) for each in enumerate(rows)]


def _wrapped(lead: str, text: str, face: Typeface, width: float) -> list[list[_Run]]:
    whole = f"{lead} {text}".strip()
    # Qt counts in UTF-16.
    units, split = whole.encode("utf-16-le", "replace"), len(lead.encode("utf-16-le", "replace")) // 2
    layout, option = QTextLayout(whole, face.font()), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    layout.setTextOption(option)
    heavy = replace(face, bold=True)
    if lead:
        span, look = QTextLayout.FormatRange(), QTextCharFormat()
        look.setFont(heavy.font())
        span.start, span.length, span.format = 0, split, look
        layout.setFormats([span])
    rows = []
    layout.beginLayout()
    while whole and (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        start, end = line.textStart(), line.textStart() + line.textLength()
        middle = min(max(split, start), end)
        runs = (
            _Run(units[2 * first : 2 * last].decode("utf-16-le", "replace").rstrip(), look_of)
            for first, last, look_of in ((start, middle, heavy), (middle, end, face))
        )
        rows.append([run for run in runs if run.text])
    layout.endLayout()
    return rows
