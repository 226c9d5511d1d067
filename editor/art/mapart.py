"""Paints any part of a map. The picture at a point never depends on which part was asked for."""

from __future__ import annotations

from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from ..maps.hexmap import WATER, HexMap
from . import linework
from .canvas import Canvas, saved
from .damage import Damages
from .designed import paint_designed, sketch_designed
from .grid import paint_grid, paint_numbers
from .ground import paint_ground
from .hexsides import Hexsides
from .links import Links
from .motif import BLACK, WHITE, pen
from .regions import exact_outline
from .survey import Survey
from .terrain import paint_terrain, sketch_terrain
from .water import paint_water

# A change to a hex alters the picture only within this distance of its centre.
REACH = 110.0
# Below this scale a hex is under 18 pixels wide, and symbols and hairlines replace the full art.
_SMALLEST_DETAIL = 0.22


@dataclass(frozen=True)
class MapStyle:
    grid: bool = True
    numbers: bool = True
    # Any of "terrain" (which leaves bare ground), "hexsides", "links" and "damage".
    hidden: frozenset[str] = frozenset()
    # Line art on white, which a black-and-white printer keeps apart.
    ink_saving: bool = False

    def shows(self, layer: str) -> bool:
        return layer not in self.hidden


_EVERYTHING = MapStyle()


def paint_map(
    painter: QPainter, hexmap: HexMap, area: QRectF, scale: float, style: MapStyle = _EVERYTHING
) -> None:
    """The caller sets the transform, and clips to `area`. `scale` is device pixels to a scene unit."""
    survey = Survey(hexmap, area, scale)
    if not survey.hexes:
        return
    edge = exact_outline(survey.hexes) if survey.has_edge else None
    with saved(painter):
        with saved(painter):
            if edge is not None:
                painter.setClipPath(edge, Qt.ClipOperation.IntersectClip)
            canvas = Canvas(painter, area, scale)
            if style.ink_saving:
                _draw_lines(canvas, survey, style)
            elif scale < _SMALLEST_DETAIL:
                _sketch(canvas, survey, style)
            else:
                _paint(canvas, survey, style)
                if edge is not None:
                    painter.strokePath(edge, pen("#f1e9d0", 6.4))
                    painter.strokePath(edge, pen("#3a3226", 4))
        # Unclipped, to smooth the clip's stepped edge.
        if edge is not None:
            painter.strokePath(edge, pen(BLACK if style.ink_saving else "#3a3226", 1.5 / scale))


def _paint(canvas: Canvas, survey: Survey, style: MapStyle) -> None:
    terrain = style.shows("terrain")
    links = Links(survey) if style.shows("links") else None
    hexsides = Hexsides(survey) if style.shows("hexsides") else None
    damages = Damages(survey) if style.shows("damage") else None
    crossroads = links.crossroads() if links else {}

    paint_ground(canvas, survey, detailed=True)
    if terrain:
        paint_designed(canvas, survey, afloat=False)
        paint_terrain(canvas, survey, crossroads)
    lakes = survey.by_terrain.get(WATER, []) if terrain else []
    paint_water(canvas, survey, lakes, hexsides.streams() if hexsides else ([], []))
    if terrain:
        paint_designed(canvas, survey, afloat=True)
    if damages:
        canvas.stamp(damages.scars())
    if style.grid:
        paint_grid(canvas, survey)
    if hexsides:
        canvas.stamp(hexsides.barriers())
    if links:
        links.paint(canvas, crossroads, damage=damages is not None, terrain=terrain)
    if damages:
        canvas.stamp(damages.marks(list(crossroads)))
    if style.numbers:
        paint_numbers(canvas, survey, style.shows)


def _draw_lines(canvas: Canvas, survey: Survey, style: MapStyle) -> None:
    terrain = style.shows("terrain")
    links = Links(survey, ink_saving=True) if style.shows("links") else None
    hexsides = Hexsides(survey) if style.shows("hexsides") else None
    damages = Damages(survey, ink_saving=True) if style.shows("damage") else None
    crossroads = links.crossroads() if links else {}

    canvas.painter.fillRect(canvas.area.adjusted(-99, -99, 99, 99), QColor(WHITE))
    if terrain:
        linework.paint_land(canvas, survey, crossroads)
        linework.paint_lakes(canvas, survey)
        canvas.stamp(linework.designed(survey))
    if damages:
        canvas.stamp(damages.scars())
    if style.grid:
        paint_grid(canvas, survey, ink_saving=True)
    if hexsides:
        canvas.join(hexsides.lines())
    if links:
        links.paint(canvas, crossroads, damage=damages is not None, terrain=terrain)
    if damages:
        canvas.stamp(damages.marks(list(crossroads)))
    if terrain:
        canvas.stamp(linework.names(survey))
    if style.numbers:
        paint_numbers(canvas, survey, style.shows, ink_saving=True)


def _sketch(canvas: Canvas, survey: Survey, style: MapStyle) -> None:
    paint_ground(canvas, survey, detailed=False)
    if style.shows("terrain"):
        sketch_terrain(canvas, survey)
        sketch_designed(canvas, survey)
    if style.grid:
        paint_grid(canvas, survey)
    if style.shows("hexsides"):
        Hexsides(survey).sketch(canvas)
    if style.shows("links"):
        Links(survey).sketch(canvas)
    if style.shows("damage"):
        Damages(survey).sketch(canvas)
