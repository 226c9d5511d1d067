"""The map at true scale, tiled across sheets that overlap."""

from __future__ import annotations

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from itertools import product

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter

from ..art.canvas import saved
from ..art.mapart import MapStyle
from ..art.motif import BLACK, WHITE, box, pen, polyline
from ..hexes.geometry import bounds
from ..model.errors import InputError
from ..model.scenario import Scenario
from . import margins
from .lengths import HEX_MM, HEX_RANGE, OVERLAP_MM, OVERLAP_RANGE, both_ways, require_within
from .paper import MARGIN, MM, PAPERS, Page, Paper
from .picture import ACROSS_FLATS, BOARD, MapPicture, Picture

# In scene units: room for the line along the map's edge.
_RIM = 1.5
# Smaller names and thinner zones than a card's, as this map is played on.
_LETTERING = 0.55
# Of a sheet's length, from each end.
_CROSSES = (0.15, 0.5, 0.85)
# A hex of these shares of the chosen size is suggested, if it needs no more than this share of the sheets.
_SHRINKING, _WORTH_SAVING = (0.985, 0.97, 0.94), 0.8
_STEPS = (
    "1.  Print at 100% or “actual size”, on one side of the paper. Check the ruler at the foot of a sheet.\n"
    "2.  Cut each sheet through the crosses along its top and left, where it has any. "
    "Ticks in the margins show the line.\n"
    "3.  Start at the top left. Lay each cut edge over the sheet before it, so that the crosses are whole "
    "again, and glue or tape it."
)

# A sheet's row and column.
_Slot = tuple[int, int]


def poster_pages(
    scenario: Scenario,
    paper: Paper | None,
    hex_mm: float = HEX_MM,
    *,
    overlap_mm: float = OVERLAP_MM,
    layers: Collection[str] = BOARD,
    side: str | None = None,
    ink_saving: bool = False,
) -> list[Page]:
    """With no `paper`, one sheet as large as it takes. Several sheets come after a key to them."""
    if scenario.tabletop:
        raise InputError("This scenario is played on an open table, so it has no map to print at true scale.")
    require_within("A hex", hex_mm, HEX_RANGE)
    require_within("The overlap", overlap_mm, OVERLAP_RANGE)
    picture = MapPicture(
        scenario, layers, side=side, style=MapStyle(ink_saving=ink_saving), lettering=_LETTERING
    )
    scale = hex_mm * MM / ACROSS_FLATS
    sizes = [paper.size(), paper.size(landscape=True)] if paper else [_one_sheet(picture, scale)]
    tiling = _fewest(picture, scale, sizes, overlap_mm)
    margins.require_printable(tiling.size, len(tiling.slots))
    poster = _Poster(scenario.title, picture, tiling, hex_mm)
    pages = [Page(poster.name(slot), tiling.size, partial(poster.paint_sheet, slot)) for slot in tiling.slots]
    return pages if len(pages) == 1 else [Page("Assembly key", tiling.size, poster.paint_key), *pages]


def extent(picture: Picture, hex_mm: float) -> str:
    """How much table the map needs."""
    size = picture.bounds.size() * (hex_mm / ACROSS_FLATS)
    return f"{both_ways(round(size.width()))} wide and {both_ways(round(size.height()))} high"


def thriftier(scenario: Scenario, paper: Paper, hex_mm: float, overlap_mm: float) -> tuple[float, int] | None:
    """A slightly smaller hex that would save many sheets, and the sheets that it takes."""
    picture, sizes = MapPicture(scenario, ()), [paper.size(), paper.size(landscape=True)]

    def sheets(across: float) -> int:
        return len(_fewest(picture, across * MM / ACROSS_FLATS, sizes, overlap_mm).slots)

    most = sheets(hex_mm) * _WORTH_SAVING
    smaller = (round(hex_mm * share, 1) for share in _SHRINKING)
    return next(((mm, count) for mm in smaller if mm >= HEX_RANGE[0] and (count := sheets(mm)) <= most), None)


def _fewest(picture: MapPicture, scale: float, sizes: Collection[QSizeF], overlap_mm: float) -> _Tiling:
    tilings = (_Tiling(picture, scale, size, overlap_mm * MM) for size in sizes)
    return min(tilings, key=lambda each: len(each.slots))


def _one_sheet(picture: MapPicture, scale: float) -> QSizeF:
    around = 2 * (MARGIN + _RIM * scale + MM)
    size = picture.bounds.size() * scale + QSizeF(around, around + margins.FOOTER)
    return QSizeF(max(size.width(), PAPERS["a4"].size().width()), size.height())


class _Tiling:
    """Its lengths are those of the assembled poster: the scene's, times `scale`."""

    def __init__(self, picture: MapPicture, scale: float, size: QSizeF, overlap: float) -> None:
        self.scale, self.size, self.overlap = scale, size, overlap
        self.window = margins.body(size)
        self._step = QSizeF(self.window.width() - overlap, self.window.height() - overlap)
        whole = picture.bounds.adjusted(-_RIM, -_RIM, _RIM, _RIM)
        self._columns = max(1, math.ceil((whole.width() * scale - overlap) / self._step.width()))
        self._rows = max(1, math.ceil((whole.height() * scale - overlap) / self._step.height()))
        self.whole = QRectF(
            0, 0, self._columns * self._step.width() + overlap, self._rows * self._step.height() + overlap
        )
        self.whole.moveCenter(whole.center() * scale)
        # A map that is not a rectangle leaves some sheets blank, and those are not printed.
        self.slots = sorted({slot for at in picture.hexes for slot in self._under(*bounds([at]))})

    def number(self, slot: _Slot) -> int:
        """In reading order. A letter and a figure, such as G1, would be taken for a board."""
        return self.slots.index(slot) + 1

    def shown(self, slot: _Slot) -> QRectF:
        corner = QPointF(slot[1] * self._step.width(), slot[0] * self._step.height())
        return QRectF(self.whole.topLeft() + corner, self.window.size())

    def _under(self, left: float, top: float, right: float, bottom: float) -> product[_Slot]:
        def span(start: float, end: float, origin: float, step: float, count: int) -> range:
            first, last = (
                int((each * self.scale - origin - self.overlap / 2) // step) for each in (start, end)
            )
            return range(min(max(first, 0), count - 1), max(min(last, count - 1), 0) + 1)

        return product(
            span(top, bottom, self.whole.top(), self._step.height(), self._rows),
            span(left, right, self.whole.left(), self._step.width(), self._columns),
        )


@dataclass(frozen=True, slots=True)
class _Poster:
    title: str
    picture: MapPicture
    tiling: _Tiling
    hex_mm: float

    def name(self, slot: _Slot) -> str:
        return "Map" if len(self.tiling.slots) == 1 else f"Sheet {self.tiling.number(slot)}"

    def paint_sheet(self, slot: _Slot, painter: QPainter) -> None:
        tiling = self.tiling
        shown, scale = tiling.shown(slot), tiling.scale
        with saved(painter):
            painter.setClipRect(tiling.window, Qt.ClipOperation.IntersectClip)
            painter.translate(tiling.window.topLeft() - shown.topLeft())
            painter.scale(scale, scale)
            self.picture.paint(painter, QRectF(shown.topLeft() / scale, shown.size() / scale))
        joins = []
        for way, down, across in (("Above", -1, 0), ("Left", 0, -1), ("Right", 0, 1), ("Below", 1, 0)):
            if (other := (slot[0] + down, slot[1] + across)) in tiling.slots:
                self._mark_join(painter, down, across)
                joins.append(f"{way}: {tiling.number(other)}")
        margins.draw_footer(
            painter, tiling.size, self.name(slot), self.title, " · ".join(joins) or self._hexes
        )

    def paint_key(self, painter: QPainter) -> None:
        tiling, page = self.tiling, self.tiling.window
        margins.write_line(
            painter, QRectF(page.topLeft(), QSizeF(page.width(), 10 * MM)), self.title, 20, True
        )
        words = (
            f"{len(tiling.slots)} sheets make a map {extent(self.picture, self.hex_mm)}. "
            f"They overlap by {tiling.overlap / MM:g} mm.\n\n{_STEPS}"
        )
        room = page.adjusted(0, 13 * MM, 0, 0)
        margins.write_paragraph(painter, room, words, 10)
        room.adjust(0, margins.paragraph_height(words, room.width(), 10) + 6 * MM, 0, -2 * MM)
        small = min(room.width() / tiling.whole.width(), room.height() / tiling.whole.height())

        def on_key(rect: QRectF) -> QRectF:
            return QRectF(
                room.center() + (rect.topLeft() - tiling.whole.center()) * small, rect.size() * small
            )

        whole = self.picture.bounds
        target = on_key(QRectF(whole.topLeft() * tiling.scale, whole.size() * tiling.scale))
        self.picture.paint_into(painter, target, detail=min(0.45, small * tiling.scale / 2))
        half = tiling.overlap / 2
        for slot in tiling.slots:
            rect = on_key(tiling.shown(slot).adjusted(half, half, -half, -half))
            painter.strokePath(box(rect.x(), rect.y(), rect.width(), rect.height()), pen(BLACK, 0.35 * MM))
            height = min(8 * MM, rect.width() / 4)
            plate = QRectF(0, 0, 2 * height, height)
            plate.moveCenter(rect.center())
            painter.setPen(pen(BLACK, 0.2 * MM))
            painter.setBrush(QColor(WHITE))
            painter.drawRoundedRect(plate, height / 4, height / 4)
            number = str(tiling.number(slot))
            margins.write_line(painter, plate, number, 1.7 * height / MM, bold=True, centred=True)
        margins.draw_footer(painter, tiling.size, "Assembly key", self.title, self._hexes)

    @property
    def _hexes(self) -> str:
        return f"A hex is {both_ways(self.hex_mm)} across its flats."

    def _mark_join(self, painter: QPainter, down: int, across: int) -> None:
        """Along the middle of the overlap, so that both sheets mark the same line of the map."""
        window, half = self.tiling.window, self.tiling.overlap / 2
        if across:
            x = window.center().x() + across * (window.width() / 2 - half)
            start, end, out = QPointF(x, window.top()), QPointF(x, window.bottom()), QPointF(0, MM)
        else:
            y = window.center().y() + down * (window.height() / 2 - half)
            start, end, out = QPointF(window.left(), y), QPointF(window.right(), y), QPointF(MM, 0)
        for share in _CROSSES:
            margins.draw_cross(painter, start + (end - start) * share)
        ticks = (
            [(at.x(), at.y()) for at in tick] for tick in ((start - out * 3, start), (end, end + out * 3))
        )
        painter.strokePath(polyline(*ticks), pen(BLACK, 0.2 * MM, flat=True))
