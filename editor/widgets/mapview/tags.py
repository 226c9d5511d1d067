"""The names of zones. They keep their size at every zoom, and keep out of each other's way."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from heapq import nsmallest
from itertools import count
from statistics import median

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QGuiApplication, QPainter
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from ...art.markers import draw_die
from ...hexes import Hex
from ...hexes.geometry import HEIGHT, Box
from .shapes import pen, point_of
from .tokens import TOKEN_Z

_LONGEST, _PAD = 260, 5
_MOST_PLACES = 60
_SMALL = 7


class Tag(QGraphicsItem):
    def __init__(
        self, hexes: frozenset[Hex], colour: str, text: str, faces: tuple[int, ...] = (), bold: bool = False
    ) -> None:
        super().__init__()
        self.size, self.bold = len(hexes), bold
        self._colour, self._faces = QColor(colour).darker(135), faces
        self._font = QGuiApplication.font()
        self._font.setBold(bold)
        metrics = QFontMetricsF(self._font)
        self.text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, _LONGEST)
        self._step = height = metrics.height() + (8 if faces else 2)
        words = metrics.horizontalAdvance(self.text) + 2 * _PAD if text else 0
        self._box = QRectF(0, 0, len(faces) * height + words, height)
        # Near the middle of the top, but off the rim, where a board's name and the ends of lines are.
        top = min(2 * at.r + at.q for at in hexes)
        middle = median(at.q for at in hexes if 2 * at.r + at.q <= top + 5)
        rim = top + 3 if len(hexes) > _SMALL else top - 1

        def rank(at: Hex) -> tuple[bool, int, float, Hex]:
            height = 2 * at.r + at.q
            return height <= rim, (height - top) // 2, abs(at.q - middle), at

        northmost = nsmallest(_MOST_PLACES * 3, hexes, key=rank)
        self._anchors = [point_of(at) for at in northmost[:: len(northmost) // _MOST_PLACES + 1]]
        # A tag would hide much of a small or thin zone, so it stands outside.
        self._inside = len(hexes) > _SMALL and any(hexes.issuperset(at.neighbours()) for at in northmost)
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
        self.setZValue(TOKEN_Z + 2 if bold else TOKEN_Z - 1)

    def boundingRect(self) -> QRectF:
        return self._box.adjusted(-1, -1, 1, 1)

    def places(self, zoom: float) -> Iterator[QRectF]:
        """Where it could stand, the best first, in pixels from the map's origin. They never run out."""
        width, height = self._box.width(), self._box.height()
        for anchor in self._anchors:
            if self._inside:
                yield self._box.translated(anchor * zoom - QPointF(width / 2, height / 2))
            else:
                for down in (-HEIGHT * zoom / 2 - height, HEIGHT * zoom / 2):
                    yield self._box.translated(anchor * zoom + QPointF(-width / 2, down))
        for row in count():
            yield self._box.translated(self._anchors[0] * zoom + QPointF(0, row * height / 2))

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.setPen(pen("#ffffff", 1) if self.bold else Qt.PenStyle.NoPen)
        painter.setBrush(self._colour)
        painter.drawRoundedRect(self._box, 4, 4)
        for index, face in enumerate(self._faces):
            draw_die(painter, QRectF(index * self._step + 3, 3, self._step - 6, self._step - 6), face)
        painter.setFont(self._font)
        painter.setPen(QColor("black" if self._colour.lightness() > 150 else "white"))
        words = self._box.adjusted(len(self._faces) * self._step, 0, 0, 0)
        painter.drawText(words, Qt.AlignmentFlag.AlignCenter, self.text)


def arrange(tags: Iterable[Tag], zoom: float, within: Box) -> None:
    """Small zones choose first, having the fewest places. No tag hangs off the map if it can help it."""
    left, top, right, _ = (edge * zoom for edge in within)
    taken: list[QRectF] = []
    for tag in sorted(tags, key=lambda each: (each.size > _SMALL, not each.bold, each.size)):
        for place in tag.places(zoom):
            place.moveLeft(max(left, min(place.left(), right - place.width())))
            if place.center().y() >= top and not any(map(place.intersects, taken)):
                taken.append(place.adjusted(-2, -1, 2, 1))
                tag.setPos(place.topLeft() / zoom)
                break
