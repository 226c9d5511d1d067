"""What the tool would do, drawn under the pointer."""

from __future__ import annotations

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from ...art.counters import draw_counter
from ...art.swatches import swatch
from ...edits.tools.base import Ghost
from ...engine.display import Counter
from ...hexes.geometry import RADIUS, centre, ends
from ...model.board import Ground
from .shapes import pen, point_of, polyline, region, tint
from .tokens import FACE, TOKEN_Z

_ERASE = "#e5322d"
_INKS = {"ridge": "#2b2018", "stream": "#3c8fdc"}


class GhostItem(QGraphicsItem):
    def __init__(self) -> None:
        super().__init__()
        self.ghost = Ghost()
        self._colour: str | None = None
        self._counter: Counter | None = None
        self._ground: Ground = "green"
        self._area = QPainterPath()
        self._lines = QPainterPath()
        self.setZValue(TOKEN_Z + 5)

    def show_ghost(
        self,
        ghost: Ghost,
        ground: Ground = "green",
        colour: str | None = None,
        counter: Counter | None = None,
    ) -> None:
        if (ghost, ground, colour, counter) == (self.ghost, self._ground, self._colour, self._counter):
            return
        self.prepareGeometryChange()
        self.ghost, self._ground, self._colour, self._counter = ghost, ground, colour, counter
        self._area = region(ghost.hexes)
        self._lines = QPainterPath()
        for points in [*map(ends, ghost.hexsides), *(map(centre, link) for link in ghost.links)]:
            self._lines.addPath(polyline(points))
        self.update()

    def boundingRect(self) -> QRectF:
        return (self._area.boundingRect() | self._lines.boundingRect()).adjusted(-12, -12, 12, 12)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        ghost = self.ghost
        painter.setOpacity(0.8)
        if ghost.erasing or self._colour:
            painter.fillPath(self._area, tint(_ERASE if ghost.erasing else self._colour or "", 110))
        elif self._counter:
            draw_counter(painter, FACE.translated(point_of(ghost.hexes[0])), self._counter)
        elif ghost.paint:
            painter.save()
            painter.setClipPath(self._area, Qt.ClipOperation.IntersectClip)
            square = QRectF(-RADIUS, -RADIUS, 2 * RADIUS, 2 * RADIUS)
            for at in ghost.hexes:
                painter.drawImage(square.translated(point_of(at)), swatch(ghost.paint, self._ground, 160))
            painter.restore()
        painter.strokePath(self._lines, pen("#ffffff", 11))
        painter.strokePath(
            self._lines, pen(_ERASE if ghost.erasing else _INKS.get(ghost.paint or "", "#555"), 7)
        )
        painter.setOpacity(1)
        width = min(2 / painter.worldTransform().m11(), 10)
        painter.strokePath(self._area, pen(tint("#000000", 150), 2 * width))
        painter.strokePath(self._area, pen(_ERASE if ghost.erasing else "#ffffff", width))
