"""The few strokes that a record sheet is made of."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from ..lettering import Align, Writer, text_width
from ..motif import box, faded, mixed, pen, polyline

# The rules' own code: green to move, blue to defend, red to attack and brown for internal damage.
Area = Literal["move", "defense", "attack", "internal"]
HUES: dict[Area, str] = {"move": "#2c7a3f", "defense": "#235fa6", "attack": "#b23127", "internal": "#7b5126"}
PAPER, INK, FAINT, LOST = "#fbf8f0", "#211e19", "#6a6355", "#c01a10"
# The heights of a panel's title and of a table's row, and of capitals.
TITLE, ROW, TYPE, SMALL = 17.0, 14.0, 7.8, 6.6


class Pencil:
    def __init__(self, painter: QPainter, write: Writer, ink_saving: bool) -> None:
        self.painter, self._write, self.ink_saving = painter, write, ink_saving
        # Of the panel being drawn.
        self.hue = INK

    def text(
        self,
        text: object,
        x: float,
        middle: float,
        width: float,
        align: Align = "left",
        *,
        size: float = TYPE,
        ink: str | QColor = INK,
        bold: bool = False,
    ) -> None:
        self._write(
            self.painter, str(text), QRectF(x, middle - size / 2, width, size), QColor(ink), align, bold
        )

    def figure(self, text: object, x: float, y: float, size: float = TYPE, ink: str | QColor = INK) -> None:
        """Centred on the point."""
        self.text(text, x - 1.3 * size, y, 2.6 * size, "centre", size=size, ink=ink, bold=True)

    def cells(
        self,
        texts: Sequence[object],
        x: float,
        middle: float,
        widths: Sequence[float],
        *,
        size: float = TYPE,
        ink: str = INK,
        bold: bool = False,
    ) -> None:
        for text, width in zip(texts, widths, strict=True):
            self.text(text, x + 1, middle, width - 2, "centre", size=size, ink=ink, bold=bold)
            x += width

    def tint(self, shape: QPainterPath, share: float) -> None:
        if not self.ink_saving:
            self.painter.fillPath(shape, mixed("#ffffff", self.hue, share))

    def band(self, x: float, y: float, width: float, height: float, share: float = 0.16) -> None:
        """It sets a row apart; to save ink, by a rule."""
        self.tint(box(x, y, width, height), share)
        if self.ink_saving:
            self.painter.fillPath(box(x, y + height - 0.4, width, 0.4), faded(self.hue, 0.5))

    def outline(self, shape: QPainterPath, weight: float = 1) -> None:
        self.painter.fillPath(shape, QColor("#ffffff"))
        self.painter.strokePath(shape, pen(self.hue, weight))

    def panel(self, area: Area, rect: QRectF, title: str = "", aside: str = "") -> None:
        self.hue = HUES[area]
        x, y, width = rect.x(), rect.y(), rect.width()
        shape = box(x, y, width, rect.height(), 4)
        self.tint(shape, 0.07)
        if title:
            ink = self.hue if self.ink_saving else "#ffffff"
            self.tint(shape.intersected(box(x, y, width, TITLE)), 1)
            self.painter.fillPath(box(x, y + TITLE - 0.8, width, 0.8), QColor(self.hue))
            self.text(title, x + 7, y + TITLE / 2, 130, size=8.4, ink=ink, bold=True)
            self.text(aside, x + 140, y + TITLE / 2, width - 147, "right", size=7.2, ink=ink)
        self.painter.strokePath(shape, pen(self.hue, 1))

    def cross(self, rect: QRectF, weight: float = 1.3) -> None:
        left, top, right, bottom = rect.left(), rect.top(), rect.right(), rect.bottom()
        strokes = polyline([(left, top), (right, bottom)], [(left, bottom), (right, top)])
        self.painter.strokePath(strokes, pen(LOST, weight))

    def boxes(self, x: float, middle: float, total: int, left: int, pitch: float = 10) -> None:
        """In fives, crossed off from the end."""
        side, shapes = pitch - 2, QPainterPath()
        places = [x + index * pitch + index // 5 * 2 for index in range(total)]
        for at in places:
            shapes.addRect(at, middle - side / 2, side, side)
        self.outline(shapes, 0.7)
        for at in places[max(left, 0) :]:
            self.cross(QRectF(at + 1, middle - side / 2 + 1, side - 2, side - 2), 1.2)

    def tally(self, x: float, middle: float, width: float, total: int, left: int) -> None:
        """Boxes, or a space to write in where there would be too many."""
        pitch = min(10, (width - total // 5 * 2) / max(total, 1))
        if pitch >= 6.5:
            self.boxes(x, middle, total, left, pitch)
        else:
            self.outline(box(x, middle - 5.5, width, 11, 2), 0.7)
            self.text(f"{left} left" if left < total else "", x + 4, middle, width - 8, ink=LOST, bold=True)

    def item(
        self,
        letter: str,
        name: str,
        x: float,
        middle: float,
        width: float,
        lost: bool,
        bold: bool = False,
        size: float = TYPE,
    ) -> float:
        """Its letter in the Internal Location Chart, and its name. Gives where that ends."""
        chip = box(x, middle - 5.4, 15, 10.8, 2.5)
        if lost or not self.ink_saving:
            self.painter.fillPath(chip, QColor(LOST) if lost else mixed("#ffffff", HUES["internal"], 0.24))
        self.text(letter, x + 1, middle, 13, "centre", size=7, ink="#ffffff" if lost else INK, bold=True)
        self.text(name, x + 18, middle, width - 20, size=size, ink=FAINT if lost else INK, bold=bold)
        end = x + 19 + min(text_width(name, size, bold), width - 20)
        if lost:
            self.painter.strokePath(polyline([(x + 17, middle), (end, middle)]), pen(faded(LOST, 0.8), 0.9))
        return end
