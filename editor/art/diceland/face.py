"""One face of a die, about the origin, with its corners `RADIUS` away."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from ...maps.table import toward, turn_between
from ...model.diceland.dice import CORNERS, Arrow, Face, winding
from ...rulesets.diceland.facewords import class_name, effect_line
from ..canvas import saved
from ..lettering import fitted, ink_for, text_width
from ..motif import BLACK, WHITE, box, mixed, oval, polygon
from ..registry import silhouette
from .icons import INK, PAPER, draw_arrow, draw_green, draw_red, draw_shield, letter, outlined
from .look import Look

RADIUS = 100.0
# How far from the middle a corner's arrows and dots are.
ARROWS, DOTS = 56.0, 80.0
_BORDER = 2.2


def bearings(face: int, heading: float) -> list[float]:
    """Of its corners, where corner 0 has the heading."""
    return [heading + 120 * corner * winding(face) for corner in CORNERS]


def triangle(heading: float = 0, radius: float = RADIUS) -> QPainterPath:
    return polygon(toward(heading + turn, radius) for turn in (0, 120, 240))


@contextmanager
def placed(painter: QPainter, x: float, y: float, scale: float = 1) -> Iterator[None]:
    with saved(painter):
        painter.translate(x, y)
        painter.scale(scale, scale)
        yield


def draw_face(painter: QPainter, look: Look, face: int, heading: float = 0, ink_saving: bool = False) -> None:
    """Its lettering is never more than 30 degrees from upright."""
    tilt = (heading + 30) % 60 - 30
    corners = [round(each - tilt) % 360 for each in bearings(face, heading)]
    with saved(painter):
        painter.rotate(tilt)
        if not ink_saving:
            painter.fillPath(triangle(corners[0]), QColor(look.colour))
            painter.fillPath(triangle(corners[0], RADIUS - 2 * _BORDER), QColor(PAPER))
        _middle(painter, look, look.die.faces[face], 1 if 0 in corners else -1, ink_saving)
        for corner, bearing in enumerate(corners):
            draw_arrows(painter, look, arrows_at(look.die.faces[face], corner), bearing, ARROWS)
            draw_dots(painter, look, look.die.faces[face], corner, bearing)


def arrows_at(face: Face, corner: int | None) -> list[Arrow]:
    return [arrow for arrow in face.arrows if arrow.corner == corner]


def draw_arrows(
    painter: QPainter, look: Look, arrows: Sequence[Arrow], bearing: float, away: float, size: float = 1
) -> None:
    """Side by side, and the smaller the more there are."""
    scale = size * min(1, 1.25 / max(1, len(arrows)))
    middle = toward(bearing, away - (7 if away and len(arrows) > 1 else 0))
    for index, arrow in enumerate(arrows):
        x, y = toward(bearing + 90, (index - (len(arrows) - 1) / 2) * 40 * scale, middle)
        with placed(painter, x, y, scale):
            draw_arrow(painter, arrow, bearing, arrow.colour in look.dead, initial=size <= 1)


def draw_dots(
    painter: QPainter,
    look: Look,
    face: Face,
    corner: int,
    bearing: float,
    away: float = DOTS,
    size: float = 1,
) -> None:
    green = next((dot for dot in face.green if dot.corner == corner), None)
    both = green is not None and corner in face.red
    radius, apart = (4.6 * size, 5 * size) if both else (5.6 * size, 0)
    middle = toward(bearing, away if both else away + 2.5)
    if green:
        with placed(painter, *toward(bearing - 90, apart, middle)):
            draw_green(painter, radius, green.line, look.has_lost(green.line))
    if corner in face.red:
        with placed(painter, *toward(bearing + 90, apart, middle)):
            draw_red(painter, radius)


def _middle(painter: QPainter, look: Look, face: Face, down: int, ink_saving: bool) -> None:
    """On a face that points down the rows run the other way, so that each has the same room."""
    die, paper = look.die, QColor(WHITE if ink_saving else PAPER)
    letter(painter, str(face.number), -25, -22 * down, 18, 19)
    if face.block or face.immune:
        with placed(painter, 24, -22 * down):
            draw_shield(painter, face.block, face.immune)
    if all_round := arrows_at(face, None):
        with placed(painter, -2, -17 * down):
            draw_arrows(painter, look, all_round, 0 if down > 0 else 180, 0, 0.8)
    picture = QRectF(-25, -9, 50, 18) if all_round else QRectF(-27, -11, 54, 22)
    ink = mixed(look.colour, BLACK, 0.15 if ink_for(look.colour) == QColor(WHITE) else 0.5)
    silhouette(look.silhouette).draw(
        painter, picture.translated(0, (5 if all_round else 3.5) * down), ink, paper
    )
    letter(painter, look.name, 0, 20.5 * down, 50, 7)
    if effect := effect_line(face):
        width = min(text_width(effect, 6.2) + 7, 54)
        plate = box(-width / 2, 40 * down - 5.4, width, 10.8, 3)
        outlined(painter, plate, paper if ink_saving else INK, 0.6)
        letter(painter, effect, 0, 39.8 * down, width - 4, 6.2, INK if ink_saving else WHITE)
    if face.number == 1:
        with placed(painter, *((-36, -3.5 * down) if face.block or face.immune else (24, -22 * down))):
            _points(painter, die.points, 0.66 if face.block or face.immune else 1)
        kin = f"{class_name(die.family)} \N{MIDDLE DOT} {die.team}" if die.team else class_name(die.family)
        room = QRectF(-22, 29.5 * down - 2.6, 44, 5.2)
        painter.fillPath(fitted(kin, room, bold=False), QColor(INK))


def _points(painter: QPainter, points: int, scale: float) -> None:
    painter.scale(scale, scale)
    outlined(painter, oval(0, 0, 12), WHITE)
    letter(painter, str(points), 0, -2.8, 17, 9.5)
    letter(painter, "PTS", 0, 6.2, 14, 4.6)


def corner_at(face: int, heading: float, x: float, y: float) -> int:
    """The corner that is nearest to a point."""
    bearing = math.degrees(math.atan2(x, -y))
    return min(CORNERS, key=lambda corner: abs(turn_between(bearings(face, heading)[corner], bearing)))
