"""What true-scale pages have around their art: captions, a ruler and alignment marks."""

from __future__ import annotations

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from ..art.motif import BLACK, WHITE, oval, pen, polyline
from ..art.words import SANS, Typeface, one_line
from ..model.errors import InputError
from .lengths import INCH
from .paper import MM, PT, inside

FOOTER = 12 * MM
MOST_SHEETS = 400
# PDF readers refuse a page of over 200 inches.
_LONGEST = 5000 * MM
_RULER_MM, _RULER_INCHES = 100, 4
_WRAPPED = Qt.TextFlag.TextWordWrap


def body(size: QSizeF) -> QRectF:
    return inside(size).adjusted(0, 0, 0, -FOOTER)


def require_printable(size: QSizeF, sheets: int) -> None:
    if (longest := max(size.width(), size.height())) > _LONGEST:
        raise InputError(
            f"One sheet would be {longest / MM / 1000:.1f} m long, and a PDF page can be only "
            f"{_LONGEST / MM / 1000:g} m. Choose a smaller size, or a size of paper."
        )
    if sheets > MOST_SHEETS:
        raise InputError(
            f"That would take {sheets:,} sheets, and the most is {MOST_SHEETS}. "
            "Choose a smaller size, or larger paper."
        )


def write_line(
    painter: QPainter, rect: QRectF, text: str, points: float, bold: bool = False, centred: bool = False
) -> None:
    """Cut short if it is too long."""
    font = _use(painter, points, bold)
    shown = QFontMetricsF(font).elidedText(one_line(text), Qt.TextElideMode.ElideRight, rect.width())
    across = Qt.AlignmentFlag.AlignHCenter if centred else Qt.AlignmentFlag.AlignLeft
    painter.drawText(rect, across | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, shown)


def write_paragraph(painter: QPainter, rect: QRectF, text: str, points: float) -> None:
    _use(painter, points, False)
    painter.drawText(rect, _WRAPPED, text)


def paragraph_height(text: str, width: float, points: float) -> float:
    return QFontMetricsF(_font(points, False)).boundingRect(QRectF(0, 0, width, 0), _WRAPPED, text).height()


def draw_footer(painter: QPainter, size: QSizeF, name: str, title: str, note: str) -> None:
    page = inside(size)
    top, ruler = page.bottom() - FOOTER + 3.5 * MM, page.right() - _RULER_INCHES * INCH * MM - 6 * MM
    room = ruler - page.left() - 4 * MM
    write_line(painter, QRectF(page.left(), top, room, 4 * MM), f"{name} · {title}", 9, bold=True)
    write_line(painter, QRectF(page.left(), top + 4.5 * MM, room, 4 * MM), note, 7)
    _draw_ruler(painter, ruler, top + 4.5 * MM)


def draw_cross(painter: QPainter, at: QPointF) -> None:
    """It shows on any terrain, and each half of it can be matched to the other."""
    x, y, arm = at.x(), at.y(), 3 * MM
    mark = polyline([(x - arm, y), (x + arm, y)], [(x, y - arm), (x, y + arm)])
    mark.addPath(oval(x, y, arm / 2))
    painter.strokePath(mark, pen(WHITE, 0.6 * MM, flat=True))
    painter.strokePath(mark, pen(BLACK, 0.2 * MM, flat=True))


def _draw_ruler(painter: QPainter, left: float, y: float) -> None:
    """Millimetres above the line, and inches below."""
    lines = [[(left, y), (left + _RULER_INCHES * INCH * MM, y)]]

    def number(x: float, top: float, text: str) -> None:
        write_line(painter, QRectF(x - 6 * MM, top, 12 * MM, 2 * MM), text, 5.5, centred=True)

    for step in range(_RULER_MM + 1):
        x = left + step * MM
        lines.append([(x, y), (x, y - MM * (0.8 if step % 5 else 1.3 if step % 10 else 2))])
        if step % 10 == 0:
            number(x, y - 4.2 * MM, f"{step} mm" if step == _RULER_MM else str(step))
    for step in range(8 * _RULER_INCHES + 1):
        x = left + step * INCH * MM / 8
        lines.append([(x, y), (x, y + MM * (0.8 if step % 4 else 1.3 if step % 8 else 2))])
        if step % 8 == 0:
            number(x, y + 2.2 * MM, f"{step // 8} in" if step == 8 * _RULER_INCHES else str(step // 8))
    painter.strokePath(polyline(*lines), pen(BLACK, 0.12 * MM, flat=True))


def _font(points: float, bold: bool) -> QFont:
    return Typeface(SANS, round(points * PT), bold).font()


def _use(painter: QPainter, points: float, bold: bool) -> QFont:
    font = _font(points, bold)
    painter.setFont(font)
    painter.setPen(QColor(BLACK))
    return font
