"""The whole map as one VASSAL board, so that a hex on a seam is one place, and its numbered grid."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QImage

from ...art.canvas import painting
from ...hexes import Hex
from ...hexes.geometry import COLUMN_STEP, HEIGHT, RADIUS, Point, corners, outline
from ...maps.frame import Frame, PlacedBoard
from ...model.errors import InputError
from ..paper import Progress
from ..picture import MapPicture
from .encoding import MODULE, add

_BOARD = MODULE + "map.boardPicker.board."
# Pixels between columns and between rows, finest first. Each pair is a regular hex to within 0.02%, and whole
# numbers put a hex's centre on the very pixel that VASSAL snaps to, without which pieces would not stack.
_PITCHES = ((97, 112), (71, 82))
_MOST_PIXELS = 60_000_000
_BAND = 448
_TABLE = "#d8d4c8"


class Sheet:
    """Where the map's hexes lie in the board's picture."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        columns = [at.q for at in frame]
        levels = [2 * at.r + at.q for at in frame]
        self._left, self._top = min(columns), min(levels)
        for self.dx, self.dy in _PITCHES:
            self.scale = self.dx / COLUMN_STEP
            self.x0 = round(RADIUS * self.scale)
            self.width = 2 * self.x0 + (max(columns) - self._left) * self.dx
            self.height = (max(levels) - self._top + 2) * self.dy // 2
            if self.width * self.height <= _MOST_PIXELS:
                break
        else:
            raise InputError(
                f"This map is too large for VASSAL: its picture would be {self.width:,} by {self.height:,} "
                f"pixels, and the most is {_MOST_PIXELS // 1_000_000} million."
            )
        # VASSAL always lowers the second column, so the first starts half a hex down if it is the low one.
        self.y0 = self.dy if (self._top - self._left) % 2 else self.dy // 2

    def centre(self, at: Hex) -> tuple[int, int]:
        return self.x0 + (at.q - self._left) * self.dx, (2 * at.r + at.q - self._top + 1) * self.dy // 2

    def image(self, picture: MapPicture, progress: Progress) -> QImage:
        image = QImage(self.width, self.height, QImage.Format.Format_RGB32)
        image.fill(QColor(_TABLE))
        bands = range(0, self.height, _BAND)
        for done, top in enumerate(bands):
            progress(done, len(bands) + 1)
            with painting(image) as painter:
                band = QRect(0, top, self.width, _BAND)
                painter.setClipRect(band)
                painter.translate(self.x0, self.dy / 2)
                painter.scale(self.scale, self.scale)
                painter.translate(-self._left * COLUMN_STEP, -self._top * HEIGHT / 2)
                picture.paint(painter, painter.transform().inverted()[0].mapRect(QRectF(band)), self.scale)
        return image

    def add_grid(self, board: Element) -> None:
        frame = self.frame
        owned: dict[str, list[Hex]] = defaultdict(list)
        for at in sorted(frame):
            owned[frame.owner(at).id].append(at)
        [first, *others] = frame.boards.values()
        if not others and not first.turned:
            self._add_numbering(self._add_hexes(board), first)
            return
        zones = add(board, _BOARD + "ZonedGrid")
        self._add_hexes(zones)
        for placement, hexes in owned.items():
            placed, rings = frame.boards[placement], outline(hexes)
            if placed.turned or len(rings) > 1:
                # VASSAL counts backwards from the size of the picture, not from a hex. Naming each is exact.
                for at in hexes:
                    self._add_zone(zones, frame.label(at), corners(at), numbered=False)
            else:
                zone = self._add_zone(zones, frame.code(placement), rings[0], numbered=True)
                self._add_numbering(self._add_hexes(zone), placed)

    def _add_zone(self, zones: Element, name: str, ring: Iterable[Point], numbered: bool) -> Element:
        def pixel(point: Point) -> str:
            x = self.x0 + (point.x / COLUMN_STEP - self._left) * self.dx
            return f"{round(x)},{round((2 * point.y / HEIGHT - self._top + 1) * self.dy / 2)}"

        return add(
            zones,
            _BOARD + "mapgrid.Zone",
            name=name,
            path=";".join(map(pixel, ring)),
            locationFormat="$name$-$gridLocation$" if numbered else "$name$",
            useParentGrid=not numbered,
        )

    def _add_hexes(self, parent: Element) -> Element:
        """All zones have the same grid, so that pieces snap to one pixel from both sides of a seam."""
        return add(
            parent, _BOARD + "HexGrid", dx=float(self.dx), dy=float(self.dy), x0=self.x0, y0=self.y0,
            sideways=False, snapTo=True, visible=False, edgesLegal=False, cornersLegal=False, color="0,0,0",
        )  # fmt: skip

    def _add_numbering(self, grid: Element, placed: PlacedBoard) -> None:
        # The grid's own first hex, and the one beside it that VASSAL gives the same row.
        origin = Hex(self._left, -((self._left - self._top) // 2))
        cell, beside = placed.cell(origin), placed.cell(Hex(origin.q + 1, origin.r))
        leading = len(placed.label(placed.origin)) // 2 - 1
        add(
            grid, _BOARD + "mapgrid.HexGridNumbering", first="H", sep="", hType="N", vType="N",
            hLeading=leading, vLeading=leading, hOff=cell.column, vOff=cell.row, hDescend=False,
            vDescend=False, stagger=beside.row != cell.row, visible=False, fontSize=9,
            locationFormat="$gridLocation$",
        )  # fmt: skip
