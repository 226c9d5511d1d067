"""Which board a hex is on, since every board has the same hex numbers."""

from __future__ import annotations

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QTransform

from ..art.motif import polyline
from ..art.shapes import pen, point_of
from ..art.words import SANS, Typeface
from ..hexes import Hex, Hexside
from ..hexes.geometry import COLUMN_STEP, HEIGHT, RADIUS, Point, ends, hex_at
from ..maps.frame import Frame, PlacedBoard

_FACE = Typeface(SANS, 20, bold=True)
_INK, _HALO = "#2b2418", "#fbf6e4"
# A name is kept within its hex, and below the number.
_WIDEST, _DROP = 1.5 * RADIUS, 8


def name_hexes(frame: Frame, placed: PlacedBoard) -> set[Hex]:
    """One near each corner, clear of the shared hexes."""
    box, across, down = placed.box(), RADIUS + COLUMN_STEP, 2.2 * HEIGHT
    near = (
        hex_at(Point(x, y))
        for x in (box.left + across, box.right - across)
        for y in (box.top + down, box.bottom - down)
    )
    return {at for at in near if frame.holders(at) == [placed]}


def borders(frame: Frame) -> set[Hexside]:
    """Where one board's numbers give way to another's."""
    near = {each for at in frame.seams for each in at.within(1) if each in frame}
    return {
        Hexside.between(at, other)
        for at in near
        for other in at.neighbours()
        if other in frame and frame.owner(other) is not frame.owner(at)
    }


class BoardNames:
    """A dotted line between boards, and each one's name in its corners. A single board has neither."""

    def __init__(self, frame: Frame) -> None:
        self._borders = [(point_of(side.a), ends(side)) for side in sorted(borders(frame))]
        self._names = [
            _outline(frame.code(placed.id)).translated(point_of(at))
            for placed in (frame.boards.values() if len(frame.boards) > 1 else ())
            for at in sorted(name_hexes(frame, placed))
        ]

    def paint(self, painter: QPainter, area: QRectF) -> None:
        near = area.adjusted(-HEIGHT, -HEIGHT, HEIGHT, HEIGHT)
        if lines := [line for at, line in self._borders if near.contains(at)]:
            painter.strokePath(polyline(*lines), pen(_INK, 1.4, Qt.PenStyle.DotLine))
        for name in self._names:
            if name.boundingRect().intersects(near):
                painter.strokePath(name, pen(_HALO, 4))
                painter.fillPath(name, QColor(_INK))


def _outline(code: str) -> QPainterPath:
    path = QPainterPath()
    path.addText(QPointF(), _FACE.font(), code)
    box = path.boundingRect()
    scale = min(1, _WIDEST / max(box.width(), 1))
    return QTransform.fromScale(scale, scale).map(path.translated(-box.center())).translated(0, _DROP)
