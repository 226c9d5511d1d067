"""Record sheets, as paper cards with boxes to cross off. This is the one place that lists other kinds."""

from __future__ import annotations

import math
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from ..engine.display import Sheet, SheetRow
from ..rulesets.shellshock.faces import VehicleSheet
from .canvas import saved
from .lettering import Align, Writer, fitted, ink_for, text_width
from .motif import box, faded, mixed, oval, pen, polyline
from .shellshock.record import draw_record, record_height

_PAPER, _INK, _FAINT, _RULE, _LOST = "#f7f1e1", "#2a251d", "#6c6350", "#d9cfb6", "#b3261c"
_HEADER, _PAD = 36.0, 10.0
# The height of a row's name and figures, which stand beside loose boxes and above banded ones.
_CAPTION, _BAND_CAPTION, _CAPTION_WIDTH, _BAND_LABEL = 29.0, 22.0, 104.0, 26.0
_PITCH, _SMALLEST_PITCH = 15.0, 9.5
# In a sheet's own units, the widths at which a box is printed large enough for a pencil.
_PRINTED, _PRINTED_VEHICLE = 290.0, 680.0


class _Plan(NamedTuple):
    """Where a row's boxes and band labels go, measured from the card's left and the row's top."""

    height: float
    boxes: list[QRectF]
    labels: list[tuple[str, QRectF]]


def printed_width(sheet: Sheet) -> float:
    return _PRINTED_VEHICLE if isinstance(sheet, VehicleSheet) else _PRINTED


def sheet_height(sheet: Sheet, width: float) -> float:
    if isinstance(sheet, VehicleSheet):
        return record_height(sheet, width)
    return _HEADER + sum(_plan(row, width).height for row in sheet.rows) + 5


def _outlined(painter: QPainter, text: str, rect: QRectF, ink: QColor, align: Align, bold: bool) -> None:
    painter.fillPath(fitted(text, rect, align, bold), ink)


def draw_sheet(
    painter: QPainter, rect: QRectF, sheet: Sheet, write: Writer = _outlined, ink_saving: bool = False
) -> None:
    """The rectangle should be `sheet_height` high."""
    if isinstance(sheet, VehicleSheet):
        draw_record(painter, rect, sheet, write, ink_saving)
        return
    width = rect.width()
    card = box(0.5, 0.5, width - 1, rect.height() - 1, 6)
    ink = QColor(_INK) if ink_saving else ink_for(sheet.colour)
    with saved(painter):
        painter.translate(rect.topLeft())
        if not ink_saving:
            painter.fillPath(card, QColor(_PAPER))
            painter.fillPath(card.intersected(box(0, 0, width, _HEADER)), QColor(sheet.colour))
        rule = ink if ink_saving else mixed(sheet.colour, "#000000", 0.4)
        painter.fillPath(box(0.5, _HEADER - 1.5, width - 1, 1.5), rule)
        room = width - 2 * _PAD
        write(painter, sheet.title, QRectF(_PAD, 7 if sheet.subtitle else 12, room, 10.5), ink, "left", True)
        write(painter, sheet.subtitle, QRectF(_PAD, 22.5, room, 7.4), ink, "left", False)
        painter.strokePath(card, pen("#7d735c", 1))
        painter.translate(0, _HEADER)
        for index, row in enumerate(sheet.rows):
            if index:
                painter.fillPath(box(_PAD, 0, room, 1), QColor(_RULE))
            plan = _plan(row, width)
            _draw_row(painter, row, plan, width, None if ink_saving else sheet.colour, write)
            painter.translate(0, plan.height)


def _plan(row: SheetRow, width: float) -> _Plan:
    return _banded(row, width) if row.bands else _loose(row, width)


def _loose(row: SheetRow, width: float) -> _Plan:
    left = _PAD + _CAPTION_WIDTH
    room = width - _PAD - left + 2
    pitch = _PITCH if row.total * _PITCH <= 2 * room else 11.5
    lines = max(1, math.ceil(row.total / max(1, int(room // pitch))))
    across = max(1, math.ceil(row.total / lines))
    if across > 10 and lines > 1 and row.total % 10 == 0:
        # Tens are easier to count.
        lines, across = row.total // 10, 10
    height = max(_CAPTION, lines * pitch + 6)
    top = (height - lines * pitch + 3) / 2
    places = (divmod(index, across) for index in range(row.total))
    boxes = [QRectF(left + x * pitch, top + y * pitch, pitch - 3, pitch - 3) for y, x in places]
    return _Plan(height, boxes, [])


def _banded(row: SheetRow, width: float) -> _Plan:
    left = _PAD + _BAND_LABEL + 4
    room = width - _PAD - left + 2
    count = len(row.bands)
    # Box n is in the band that n boxes left would give, so uneven bands agree with the rules' rounding up.
    limits = [row.total * band // count for band in range(count + 1)]
    longest = max(1, math.ceil(row.total / count))
    across = math.ceil(longest / math.ceil(longest / max(1, int(room // _SMALLEST_PITCH))))
    pitch = min(_PITCH, room / across)
    boxes, labels, top = [], [], _BAND_CAPTION
    for label, first, last in zip(row.bands, limits, limits[1:], strict=False):
        lines = max(1, math.ceil((last - first) / across))
        height = max(lines * pitch - 2, 11)
        labels.append((label, QRectF(_PAD, top, _BAND_LABEL, height)))
        inset = (height - lines * pitch + 2) / 2
        places = (divmod(index, across) for index in range(last - first))
        boxes += [QRectF(left + x * pitch, top + inset + y * pitch, pitch - 2, pitch - 2) for y, x in places]
        top += height + 4
    return _Plan(top, boxes, labels)


def _draw_row(
    painter: QPainter, row: SheetRow, plan: _Plan, width: float, colour: str | None, write: Writer
) -> None:
    """With no colour, nothing is filled."""
    ink = QColor(_INK if row.left else _FAINT)
    if row.bands:
        tally = f"{row.left} / {row.total}"
        named = min(text_width(row.name, 8.2), _CAPTION_WIDTH)
        write(painter, tally, QRectF(width - _PAD - 50, 8, 50, 8.2), ink, "right", True)
        name = QRectF(_PAD, 8, named, 8.2)
        figures = QRectF(_PAD + named + 8, 9, width - 2 * _PAD - named - 62, 7.2)
    else:
        top = plan.height / 2 - (9.5 if row.figures else 4)
        name, figures = (
            QRectF(_PAD, top, _CAPTION_WIDTH - 6, 8.2),
            QRectF(_PAD, top + 12.5, _CAPTION_WIDTH - 6, 7.2),
        )
    write(painter, row.name, name, ink, "left", True)
    write(painter, row.figures, figures, QColor(_FAINT), "left", False)
    current = math.ceil(len(row.bands) * row.left / max(1, row.total)) - 1
    for index, (label, rect) in enumerate(plan.labels):
        paper = QColor("#ffffff" if colour is None else colour if index == current else _RULE)
        painter.fillPath(box(rect.x(), rect.y(), rect.width(), rect.height(), 2.5), paper)
        text = QRectF(rect.x() + 2, rect.center().y() - 3.5, rect.width() - 4, 7)
        write(painter, label, text, ink_for(paper), "centre", True)
    for index, rect in enumerate(plan.boxes):
        _draw_box(painter, rect, lost=index >= row.left, fired=index < row.used)


def _draw_box(painter: QPainter, rect: QRectF, lost: bool, fired: bool) -> None:
    shape = box(rect.x(), rect.y(), rect.width(), rect.height(), 1.6)
    painter.fillPath(shape, QColor("#e2d8c0" if lost else "#f9d77a" if fired else "#fffefa"))
    painter.strokePath(shape, pen(faded(_INK, 0.3 if lost else 0.85), 0.9))
    if lost:
        left, top, right, bottom = (
            rect.left() + 1.6,
            rect.top() + 1.6,
            rect.right() - 1.6,
            rect.bottom() - 1.6,
        )
        cross = polyline([(left, top), (right, bottom)], [(left, bottom), (right, top)])
        painter.strokePath(cross, pen(_LOST, 1.4))
    elif fired:
        painter.fillPath(oval(rect.center().x(), rect.center().y(), rect.width() * 0.22), QColor(_INK))
