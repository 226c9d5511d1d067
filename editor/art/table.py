"""An open table: its cloth, obstacles and throwing lines."""

from __future__ import annotations

import math
from collections.abc import Iterator

import shapely
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from ..hexes.geometry import Point
from ..maps.table import Laid, toward
from ..model.base import find
from ..model.tabletop import INCH, ThrowingLine
from .canvas import saved
from .lettering import ink_for
from .motif import BLACK, WHITE, faded, mixed, pen, polygon, polyline
from .words import SANS, Typeface, Words, one_line

_WOOD, _CLUTTER, _NO_SIDE = "#7a5230", "#cdbb98", "#808080"
_RIM = 0.55 * INCH
# Inches between the faint lines on the cloth. Larger tables take a multiple.
_RULING, _MOST_RULINGS = 6, 40
_NAME, _SMALL = Typeface(SANS, 21, bold=True), Typeface(SANS, 18)


def path_of(shape: shapely.Polygon) -> QPainterPath:
    return polygon((x * INCH, y * INCH) for x, y in shape.exterior.coords)


def line_path(laid: Laid, line: ThrowingLine) -> QPainterPath:
    return polyline((x * INCH, y * INCH) for x, y in laid.table.ends(line))


def paint_table(painter: QPainter, laid: Laid, ink_saving: bool = False) -> None:
    """In scene units. `table_words` gives the names, to be drawn over it."""
    top, cloth = path_of(laid.table.top), laid.tabletop.cloth
    with saved(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if not ink_saving:
            painter.strokePath(top.translated(3, 4), pen("#40000000", 2 * _RIM))
            painter.strokePath(top, pen(mixed(_WOOD, BLACK, 0.4), 2 * _RIM))
            painter.strokePath(top, pen(_WOOD, 2 * _RIM - 3))
        painter.fillPath(top, QColor(WHITE if ink_saving else cloth))
        with saved(painter):
            painter.setClipPath(top, Qt.ClipOperation.IntersectClip)
            ink = QColor("#c8c8c8") if ink_saving else faded(ink_for(cloth), 0.13)
            painter.strokePath(_ruling(laid), pen(ink, 1))
            for width in () if ink_saving else (44, 26, 12):
                painter.strokePath(top, pen("#12000000", width))
        painter.strokePath(top, pen(BLACK if ink_saving else mixed(cloth, BLACK, 0.6), 2))
        for shape in map(path_of, laid.table.obstacles.values()):
            if not ink_saving:
                painter.fillPath(shape.translated(4, 5), QColor("#50000000"))
            painter.fillPath(shape, QColor("#e4e4e4" if ink_saving else _CLUTTER))
            painter.strokePath(shape, pen(BLACK if ink_saving else mixed(_CLUTTER, BLACK, 0.6), 1.8))
        for line in laid.tabletop.lines:
            painter.strokePath(line_path(laid, line), pen(WHITE, 7.5))
            painter.strokePath(line_path(laid, line), pen(_colour(laid, line), 4.5))


def table_words(laid: Laid, ink_saving: bool = False) -> Iterator[Words]:
    for obstacle in laid.tabletop.obstacles:
        name = Words(one_line(obstacle.name), _SMALL, 0, 0, "#2a2114")
        room = max(min(obstacle.width, obstacle.depth) if obstacle.heading else obstacle.width, 2.5) * INCH
        scale = min(1, 0.86 * room / (name.bounds().width() or 1))
        yield Words(name.text, _SMALL, obstacle.x * INCH, obstacle.y * INCH + 6 * scale, name.ink, scale)
    for line in laid.tabletop.lines:
        side, middle = find(laid.sides, line.side), laid.table.stance(line).middle
        name = Words(one_line(side.name) if side else "Nobody", _NAME, 0, 0, BLACK)
        scale = min(1, 12 * INCH / (name.bounds().width() or 1))
        # Beside the table there is no room behind the line, so the name straddles it.
        at = _scene(toward(line.bearing, 1.25 * abs(math.cos(math.radians(line.bearing))), middle))
        inward = name.bounds().width() * scale / 2 * abs(math.sin(math.radians(line.bearing)))
        at -= QPointF(math.copysign(max(inward - INCH, 0), at.x()), -6)
        colour = _colour(laid, line)
        ink, halo = (BLACK, WHITE) if ink_saving else (ink_for(colour).name(), colour)
        yield Words(name.text, _NAME, at.x(), at.y(), ink, scale, halo, 8)


def ruling(laid: Laid) -> int:
    """The inches between the lines on the cloth."""
    return _RULING * math.ceil(max(laid.tabletop.width, laid.tabletop.depth) / _RULING / _MOST_RULINGS)


def _ruling(laid: Laid) -> QPainterPath:
    _, _, right, bottom = (each * INCH for each in laid.table.top.bounds)
    step = ruling(laid) * INCH
    places = [step * each for each in range(-_MOST_RULINGS, _MOST_RULINGS + 1)]
    across = ([(-right, y), (right, y)] for y in places if abs(y) < bottom)
    return polyline(*across, *([(x, -bottom), (x, bottom)] for x in places if abs(x) < right))


def _colour(laid: Laid, line: ThrowingLine) -> str:
    side = find(laid.sides, line.side)
    return side.colour if side else _NO_SIDE


def _scene(at: Point) -> QPointF:
    return QPointF(at.x * INCH, at.y * INCH)
