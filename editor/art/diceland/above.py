"""A die as it lies on the table."""

from __future__ import annotations

import math

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from ...maps.table import toward
from ...model.diceland.dice import Face, beyond
from ..lettering import ink_for
from ..motif import BLACK, WHITE, is_raster, mixed, pen, polygon
from .face import RADIUS, arrows_at, bearings, draw_arrows, draw_face, placed, triangle
from .icons import INK, PAPER, draw_green, draw_red, draw_shield, letter
from .look import Look

# With fewer pixels than this from its middle to a corner, a die shows only what play needs, and larger.
_PLAIN = 85
_LIGHT = 315


def draw_die(
    painter: QPainter,
    centre: QPointF,
    inch: float,
    look: Look,
    face: int,
    heading: float,
    ink_saving: bool = False,
) -> None:
    """It stays within 1.12 times the radius of its hexagon. `inch` is in the painter's units."""
    corners = bearings(face, heading)
    rim = polygon(toward(heading + turn, RADIUS) for turn in range(0, 360, 60))
    with placed(painter, centre.x(), centre.y(), look.die.edge * inch / math.sqrt(3) / RADIUS):
        pixels = RADIUS * math.sqrt(abs(painter.deviceTransform().determinant()))
        plain = is_raster(painter) and pixels < _PLAIN
        if not ink_saving:
            painter.fillPath(rim.translated(5, 7), QColor("#48000000"))
        for corner, bearing in enumerate(corners):
            colour = _shade(look.colour, bearing + 180, ink_saving)
            painter.fillPath(polygon(toward(bearing + turn, RADIUS) for turn in (120, 180, 240)), colour)
            if not plain:
                # The side that comes up when the opposite corner is pressed.
                number = str(look.die.faces[beyond(face, corner)].number)
                letter(
                    painter, number, *toward(bearing + 180, 70), 16, 13, mixed(ink_for(colour), colour, 0.3)
                )
        painter.fillPath(triangle(heading), QColor(WHITE if ink_saving else PAPER))
        if not plain:
            draw_face(painter, look, face, heading, ink_saving)
        edge = pen(mixed(look.colour, BLACK, 0.7), 3.5 if plain else 1.4)
        painter.strokePath(triangle(heading), edge)
        painter.strokePath(rim, edge)
        if plain:
            _plain_face(painter, look, face, corners)


def _shade(colour: str, facing: float, ink_saving: bool) -> QColor:
    light = math.cos(math.radians(facing - _LIGHT))
    if ink_saving:
        return mixed(colour, WHITE, 0.72 + 0.12 * light)
    return mixed(colour, WHITE, 0.22 * light) if light > 0 else mixed(colour, BLACK, -0.34 * light)


def _plain_face(painter: QPainter, look: Look, place: int, corners: list[float]) -> None:
    """Its arrows, dots, short name, side number and block, all upright."""
    face = look.die.faces[place]
    for corner, bearing in enumerate(corners):
        draw_arrows(painter, look, arrows_at(face, corner), bearing, 72, 1.9)
        _large_dots(painter, look, face, corner, bearing)
    letter(painter, look.short, 0, -22, 66, 21)
    all_round = arrows_at(face, None)
    letter(painter, str(face.number), -22 if face.block else 0, 13, 26, 31, INK)
    if face.block:
        with placed(painter, 16, 14, 1.7):
            draw_shield(painter, face.block, face.immune)
    if all_round:
        with placed(painter, *toward(corners[0] + 180, 72)):
            draw_arrows(painter, look, all_round, corners[0] + 180, 0, 1.6)


def _large_dots(painter: QPainter, look: Look, face: Face, corner: int, bearing: float) -> None:
    """To either side of the corner, clear of its arrow."""
    green = next((dot for dot in face.green if dot.corner == corner), None)
    apart = 21 if arrows_at(face, corner) else 9 if green and corner in face.red else 0
    if green:
        with placed(painter, *toward(bearing - apart, 88 if apart > 9 else 76)):
            draw_green(painter, 11.5, green.line, look.has_lost(green.line))
    if corner in face.red:
        with placed(painter, *toward(bearing + apart, 88 if apart > 9 else 76)):
            draw_red(painter, 11.5)
