"""The names of zones. They keep out of each other's way."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from heapq import nsmallest
from itertools import count
from statistics import median

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from ..hexes import Hex
from ..hexes.geometry import HEIGHT, Box
from .markers import draw_die
from .shapes import pen, point_of

_LONGEST, _PAD = 260, 5
_MOST_PLACES = 60
_SMALL = 7


class Plate:
    """Its measures are the font's: pixels, or whatever the painter makes of them."""

    def __init__(
        self,
        font: QFont,
        hexes: frozenset[Hex],
        colour: str,
        text: str,
        faces: tuple[int, ...] = (),
        bold: bool = False,
    ) -> None:
        self.size, self.bold = len(hexes), bold
        self._colour, self._faces = QColor(colour).darker(135), faces
        self._font = QFont(font)
        self._font.setBold(bold)
        metrics = QFontMetricsF(self._font)
        self.text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, _LONGEST)
        self._step = height = metrics.height() + (8 if faces else 2)
        words = metrics.horizontalAdvance(self.text) + 2 * _PAD if text else 0
        self.box = QRectF(0, 0, len(faces) * height + words, height)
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

    def places(self, zoom: float) -> Iterator[QRectF]:
        """Where it could stand, the best first, in pixels from the map's origin. They never run out."""
        width, height = self.box.width(), self.box.height()
        for anchor in self._anchors:
            if self._inside:
                yield self.box.translated(anchor * zoom - QPointF(width / 2, height / 2))
            else:
                for down in (-HEIGHT * zoom / 2 - height, HEIGHT * zoom / 2):
                    yield self.box.translated(anchor * zoom + QPointF(-width / 2, down))
        for row in count():
            yield self.box.translated(self._anchors[0] * zoom + QPointF(0, row * height / 2))

    @property
    def ink(self) -> str:
        return "#000000" if self._colour.lightness() > 150 else "#ffffff"

    @property
    def room(self) -> QRectF:
        """The part of its box that holds the text."""
        return self.box.adjusted(len(self._faces) * self._step, 0, 0, 0)

    def draw_ground(self, painter: QPainter) -> None:
        painter.setPen(pen("#ffffff", 1) if self.bold else Qt.PenStyle.NoPen)
        painter.setBrush(self._colour)
        painter.drawRoundedRect(self.box, 4, 4)
        for index, face in enumerate(self._faces):
            draw_die(painter, QRectF(index * self._step + 3, 3, self._step - 6, self._step - 6), face)

    def draw(self, painter: QPainter) -> None:
        self.draw_ground(painter)
        painter.setFont(self._font)
        painter.setPen(QColor(self.ink))
        painter.drawText(self.room, Qt.AlignmentFlag.AlignCenter, self.text)


def arranged(
    plates: Iterable[Plate], zoom: float, within: Box, taken: Iterable[QRectF] = (), enclosed: bool = False
) -> dict[Plate, QPointF]:
    """The top left corner of each on the map, clear of what is `taken` there.

    Small zones choose first, having the fewest places. No plate hangs off the map if it can help it; in an
    `enclosed` picture, where it would be cut off, it moves in at the top and the bottom too.
    """
    left, top, right, bottom = (edge * zoom for edge in within)
    used = [QRectF(box.topLeft() * zoom, box.size() * zoom) for box in taken]
    corners = {}
    for plate in sorted(plates, key=lambda each: (each.size > _SMALL, not each.bold, each.size)):
        for tried, place in enumerate(plate.places(zoom)):
            place.moveLeft(max(left, min(place.left(), right - place.width())))
            if enclosed:
                place.moveTop(max(top, min(place.top(), bottom - place.height())))
            is_free = place.center().y() >= top and not any(map(place.intersects, used))
            if is_free or (enclosed and tried > 3 * _MOST_PLACES):
                used.append(place.adjusted(-2, -1, 2, 1))
                corners[plate] = place.topLeft() / zoom
                break
    return corners
