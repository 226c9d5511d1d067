"""For players who own the printed boards: which go where, and which overlays go on which hexes."""

from __future__ import annotations

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QTransform

from ...art.canvas import saved
from ...art.mapart import MapStyle, paint_map
from ...art.motif import oval, polygon
from ...art.shapes import pen, point_of, region
from ...engine.card import Grid, Paragraph, Section, Words, capital
from ...hexes import Hex
from ...maps.frame import PlacedBoard
from ...maps.overlays import face_of, footprint, move_of
from ...model.places import Spot
from ...model.problems import listed
from ..paper import MM
from ..picture import ACROSS_FLATS
from .flow import Strip
from .lines import Style, write_in
from .maps import detail_at

_TAG = 2.1 * MM
_MOST_HEXES = 12
# Smaller hexes than this would make only a grey tint.
_SMALLEST_HEX = 2 * MM


class _Laid(NamedTuple):
    name: str
    at: Spot
    hexes: frozenset[Hex]
    pose: str


class Assembly:
    def __init__(self, words: Words, style: Style) -> None:
        self._words, self._style = words, style
        self._frame = frame = words.survey.map.frame
        layout = words.scenario.map
        self.overlays = []
        for placed in layout.overlays:
            if move := move_of(frame, placed):
                face = face_of(layout, placed)
                hexes = frozenset(at for at in footprint(face, move) if at in frame)
                pose = [f"turned {placed.turns * 60}°"] * bool(placed.turns) + ["mirrored"] * placed.mirrored
                self.overlays.append(_Laid(face.name, placed.at, hexes, ", ".join(pose)))
        self._edited = frozenset(
            at
            for each in layout.placements
            for at in frame.hexes(Spot(each.id, cell) for cell in (*each.edits.terrain, *each.edits.damage))
        )

    @property
    def is_needed(self) -> bool:
        boards = self._frame.boards.values()
        return len(boards) > 1 or bool(self.overlays) or any(each.turned or each.half for each in boards)

    def notes(self) -> Section:
        notes = ["North is up. Each arrow points to the top of its board as printed."]
        notes += ["Boards share the hexes along a seam."] * bool(self._frame.seams)
        notes += ["Dashed hexes differ from the printed board."] * bool(self._edited)
        notes += ["Lay the overlays in the order of their numbers."] * (len(self.overlays) > 1)
        rows = tuple(
            (str(number), each.name, self._labels(each), capital(each.pose) or "As printed")
            for number, each in enumerate(self.overlays, 1)
        )
        grids = [Grid(("No.", "Overlay", "On hexes", "Laid"), rows)] if rows else []
        return Section("Boards and overlays" if rows else "Boards", (Paragraph(" ".join(notes)), *grids))

    def _labels(self, laid: _Laid) -> str:
        return listed(sorted(map(self._frame.label, laid.hexes)), _MOST_HEXES)

    def diagram(self, width: float, tallest: float) -> Strip:
        box = self._frame.box
        across, down = box.right - box.left, box.bottom - box.top
        scale = min(width / across, tallest / down)
        left = (width - across * scale) / 2
        to_page = QTransform(scale, 0, 0, scale, left - box.left * scale, -box.top * scale)
        return Strip(down * scale, lambda painter: self._paint(painter, to_page), 2.5 * MM)

    def _paint(self, painter: QPainter, to_page: QTransform) -> None:
        inks, scale = self._style.inks, to_page.m11()
        shapes = {each: frozenset(at for at, _ in each.terrain()) for each in self._frame.stacked}
        changed = self._edited.union(*(each.hexes for each in self.overlays))
        with saved(painter):
            painter.setTransform(to_page, combine=True)
            for hexes in shapes.values():
                painter.fillPath(region(hexes), QColor(inks.band))
            if scale * ACROSS_FLATS >= _SMALLEST_HEX:
                grid = region(())
                for at in self._frame:
                    grid.addPath(region([at]))
                painter.strokePath(grid, pen("#c4c0b6", 0.8 / scale))
            look, detail = MapStyle(ink_saving=self._style.ink_saving), detail_at(scale)
            for piece in map(region, filter(None, (self._edited, *(each.hexes for each in self.overlays)))):
                with saved(painter):
                    painter.setClipPath(piece, Qt.ClipOperation.IntersectClip)
                    paint_map(painter, self._words.survey.map, piece.boundingRect(), detail, look)
            for hexes in shapes.values():
                painter.strokePath(region(hexes), pen(inks.text, 2.6 / scale))
            painter.strokePath(region(self._edited), pen(inks.accent, 3 / scale, Qt.PenStyle.DotLine))
            for each in self.overlays:
                painter.strokePath(region(each.hexes), pen(inks.accent, 3.5 / scale))
        busy = [to_page.map(point_of(at)) for at in changed]
        for placed, hexes in shapes.items():
            self._name(painter, placed, to_page.mapRect(region(hexes).boundingRect()), busy)
        taken: list[QPointF] = []
        for number, each in enumerate(self.overlays, 1):
            # Off the piece's corner, so that a piece of one hex still shows.
            corner = min(each.hexes, key=lambda at: (2 * at.r + at.q, at.q))
            centre = to_page.map(point_of(corner) - QPointF(0.5, 0.5) * ACROSS_FLATS)
            while any((centre - other).manhattanLength() < 2 * _TAG for other in taken):
                centre = centre + QPointF(_TAG, 0)
            taken.append(centre)
            self._tag(painter, str(number), centre)

    def _name(self, painter: QPainter, placed: PlacedBoard, rect: QRectF, busy: list[QPointF]) -> None:
        inks = self._style.inks
        size = min(5 * MM, rect.height() / 7, rect.width() / 6)
        notes = [f"{placed.half} half"] * bool(placed.half) + ["turned round"] * placed.turned
        room = min(0.8 * rect.width(), 9 * size)
        reach = QRectF(-3 * size, -2.5 * size, 6 * size, 5 * size)
        steps = ((x, y) for y in (0, -0.28, 0.28) for x in (0, -0.25, 0.25))
        places = (rect.center() + QPointF(x * rect.width(), y * rect.height()) for x, y in steps)
        with saved(painter):
            painter.translate(min(places, key=lambda at: sum(map(reach.translated(at).contains, busy))))
            name, below = (QRectF(-room / 2, y * size, room, h * size) for y, h in ((-0.3, 1), (1.1, 0.45)))
            write_in(painter, self._frame.code(placed.id), name, QColor(inks.text), "centre", True)
            write_in(painter, ", ".join(notes), below, QColor(inks.text), "centre", False)
            painter.translate(0, -1.2 * size)
            painter.scale(size, -size if placed.turned else size)
            half = [(0.42, 0), (0.14, 0), (0.14, 0.5)]
            arrow = polygon([(0, -0.55), *half, *((-x, y) for x, y in reversed(half))])
            painter.fillPath(arrow, QColor(inks.accent))

    def _tag(self, painter: QPainter, text: str, centre: QPointF) -> None:
        disc, ink = oval(centre.x(), centre.y(), _TAG), self._style.inks.accent
        painter.fillPath(disc, QColor("#ffffff"))
        painter.strokePath(disc, pen(ink, 2.5))
        rect = QRectF(-0.8 * _TAG, -0.48 * _TAG, 1.6 * _TAG, 0.96 * _TAG).translated(centre)
        write_in(painter, text, rect, QColor(ink), "centre", True)
