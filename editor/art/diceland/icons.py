"""The arrows, shield and dots of a die's face, each drawn about the origin.

They differ in shape or by a letter as well as in colour.
"""

from __future__ import annotations

import math
from functools import cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QTransform

from ...model.diceland.dice import Arrow
from ...rulesets.diceland.facewords import INITIALS
from ..lettering import fitted, ink_for
from ..motif import WHITE, XY, box, oval, pen, polygon, polyline, turned

INK, PAPER, LOST, FADED = "#1d1b17", "#fbf8ee", "#b3261c", "#d9d6cd"
GREEN, RED = "#6fd66b", "#c8161d"
HUES = {
    "yellow": "#ffd92e",
    "red": "#cf2a25",
    "orange": "#ff9a33",
    "green": "#1c7a3c",
    "light_blue": "#8fd6fa",
    "dark_blue": "#1f3f9e",
    "purple": "#7b3fa8",
    "black": "#26262a",
}
_LINE = 1.1


def letter(
    painter: QPainter, text: str, x: float, y: float, width: float, height: float, ink: str | QColor = INK
) -> None:
    """Centred on x, y."""
    painter.fillPath(fitted(text, QRectF(x - width / 2, y - height / 2, width, height)), QColor(ink))


def outlined(painter: QPainter, shape: QPainterPath, colour: str | QColor, line: float = _LINE) -> None:
    painter.fillPath(shape, QColor(colour))
    painter.strokePath(shape, pen(INK, line))


def strike(painter: QPainter, size: float) -> None:
    cross = polyline([(-size, -size), (size, size)], [(-size, size), (size, -size)])
    painter.strokePath(cross, pen(WHITE, size * 0.5))
    painter.strokePath(cross, pen(LOST, size * 0.28))


@cache
def _arrow(reach: str) -> QPainterPath:
    """Short is a dart, long has a second head behind it, and all has a tail."""
    if reach == "short":
        path = polyline([(-17.5, 12), (0, -18), (17.5, 12)])
        path.quadTo(0, 3.5, -17.5, 12)
        path.closeSubpath()
    elif reach == "long":
        path = polygon([(0, -19), (18, 9), (6.5, 9), (13, 19), (0, 14), (-13, 19), (-6.5, 9), (-18, 9)])
    else:
        path = polygon([(0, -19), (20, 9.5), (5, 9.5), (5, 23), (-5, 23), (-5, 9.5), (-20, 9.5)])
    return path


@cache
def _all_round(reach: str) -> QPainterPath:
    """Three small arrows about a hub, with the tails or second heads of their range."""
    halves: dict[str, list[XY]] = {
        "short": [(0, -17), (3.8, -7)],
        "long": [(0, -18), (5.5, -11.5), (2.5, -11.5), (7.5, -6)],
        "all": [(0, -18.5), (6.5, -11.5), (2.4, -11.5), (2.4, -6)],
    }
    half = halves[reach]
    head = polygon(half + [(-x, y) for x, y in reversed(half)])
    path = oval(0, 0, 9)
    for turn in (0, 120, 240):
        path = path.united(QTransform().rotate(turn).map(head))
    return path


def draw_arrow(
    painter: QPainter,
    arrow: Arrow,
    bearing: float = 0,
    dead: bool = False,
    initial: bool = True,
    figure: bool = True,
) -> None:
    """It points along the bearing, and its figure stays upright. Yellow is usual, and has no initial."""
    colour = FADED if dead else HUES[arrow.colour]
    shape = _all_round(arrow.range) if arrow.corner is None else _arrow(arrow.range)
    outlined(painter, QTransform().rotate(bearing).map(shape), colour)
    if figure and arrow.strength:
        letter(painter, str(arrow.strength), 0, 0, 14.5, 11, ink_for(colour))
    elif figure:
        painter.strokePath(oval(0, 0, 3.6), pen(ink_for(colour), 1.8))
    if initial and arrow.colour != "yellow":
        # On the side away from the face's lettering.
        x, y = (11.5, -9) if arrow.corner is None else (23, 11)
        angle = math.radians(bearing)
        spot = max(turned([(x, y), (-x, y)], angle), key=lambda at: at[0] * (math.sin(angle) + 0.01))
        letter(painter, INITIALS[arrow.colour], *spot, 7, 6)
    if dead:
        strike(painter, 9)


@cache
def _shield() -> QPainterPath:
    path = polyline([(-11, 1), (-11, -10), (0, -12.5), (11, -10), (11, 1)])
    path.quadTo(10.5, 9.5, 0, 14)
    path.quadTo(-10.5, 9.5, -11, 1)
    path.closeSubpath()
    return path


def draw_shield(painter: QPainter, block: int | None, immune: str | None) -> None:
    colour = HUES[immune] if immune else WHITE
    outlined(painter, _shield(), colour, 1.4)
    letter(painter, str(block or "\N{EN DASH}"), 0, -2.5 if immune else -0.5, 17.5, 11.5, ink_for(colour))
    if immune:
        letter(painter, INITIALS[immune], 0, 7.8, 7, 5.2, ink_for(colour))


def draw_green(painter: QPainter, radius: float, line: int | None = None, lost: bool = False) -> None:
    """Pale and round, with the number of its line of treads."""
    outlined(painter, oval(0, 0, radius), FADED if lost else GREEN, radius / 6)
    if line:
        letter(painter, str(line), 0, 0, radius * 1.3, radius * 1.2)
    if lost:
        strike(painter, radius * 0.75)


def draw_red(painter: QPainter, radius: float) -> None:
    """Dark, with a minus sign."""
    outlined(painter, oval(0, 0, radius), RED, radius / 6)
    painter.fillPath(box(-radius * 0.62, -radius * 0.2, radius * 1.24, radius * 0.4), QColor(WHITE))
