"""An Ogre's tracking card, laid out in hundredths of an inch from its top left corner."""

from __future__ import annotations

import math

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter

from ...model.diceland.dice import Arrow, Die, System, TrackingCard
from ...rulesets.diceland.facewords import colour_name
from ...rulesets.diceland.shooting import TREAD_BLOCK
from ..canvas import saved
from ..lettering import fitted, ink_for
from ..motif import BLACK, WHITE, box, mixed, oval, pen
from .face import placed
from .icons import FADED, HUES, INK, PAPER, draw_arrow, draw_green, letter, outlined
from .look import Look

_WIDTH, _HEADER, _PAD = 350.0, 44.0, 12.0
_CIRCLES_LEFT, _CIRCLES, _CIRCLE = 176.0, 6, 27.0
_DOTS_LEFT, _DOTS, _DOT = 42.0, 16, 18.5
_TREADS_CAPTION = 26.0


def card_size(card: TrackingCard) -> QSizeF:
    treads = _TREADS_CAPTION * bool(card.treads) + sum(map(_line_height, card.treads))
    return QSizeF(_WIDTH, _HEADER + sum(map(_system_height, card.systems)) + treads + 6)


def draw_card(painter: QPainter, look: Look, ink_saving: bool = False) -> None:
    card = look.die.card or TrackingCard()
    paper = box(0, 0, _WIDTH, card_size(card).height(), 8)
    ink = QColor(INK) if ink_saving else ink_for(look.colour)
    with saved(painter):
        painter.fillPath(paper, QColor(WHITE if ink_saving else PAPER))
        header = paper.intersected(box(0, 0, _WIDTH, _HEADER))
        painter.fillPath(header, mixed(look.colour, WHITE, 0.85 if ink_saving else 0))
        painter.fillPath(fitted(look.name, QRectF(_PAD, 13, 236, 18), "left"), ink)
        painter.fillPath(fitted(f"{look.die.points} points", QRectF(258, 17, 80, 11), "right", False), ink)
        painter.strokePath(paper, pen(mixed(look.colour, BLACK, 0.7), 1))
        painter.translate(0, _HEADER)
        for system in card.systems:
            _system(painter, look.die, system)
            painter.translate(0, _system_height(system))
            painter.fillPath(box(_PAD, -0.4, _WIDTH - 2 * _PAD, 0.8), QColor(FADED))
        if card.treads:
            _treads(painter, card.treads)


def _system_height(system: System) -> float:
    return math.ceil(system.circles / _CIRCLES) * _CIRCLE + 19


def _line_height(dots: int) -> float:
    return math.ceil(dots / _DOTS) * _DOT + 7


def _system(painter: QPainter, die: Die, system: System) -> None:
    arrows = (each for face in die.faces for each in face.arrows if each.colour == system.colour)
    arrow = next(arrows, Arrow(colour=system.colour))
    with placed(painter, 28, 23, 0.85):
        draw_arrow(painter, arrow, figure=False)
    painter.fillPath(fitted(system.name, QRectF(56, 10, 114, 10.5), "left"), QColor(INK))
    about = colour_name(system.colour).capitalize() + ", lost as fired" * system.expended
    painter.fillPath(fitted(about, QRectF(56, 27, 114, 8.5), "left", False), QColor(INK))
    for index in range(system.circles):
        row, column = divmod(index, _CIRCLES)
        with placed(painter, _CIRCLES_LEFT + (column + 0.5) * _CIRCLE, 23 + row * _CIRCLE):
            outlined(painter, oval(0, 0, 11.5), mixed(HUES[system.colour], WHITE, 0.8))
            letter(painter, str(system.block), 0, 0, 16, 10.5)


def _treads(painter: QPainter, lines: tuple[int, ...]) -> None:
    painter.fillPath(fitted("Treads", QRectF(_PAD, 10, 70, 10.5), "left"), QColor(INK))
    rule = f"A hit scratches off its Attack less {TREAD_BLOCK}"
    painter.fillPath(fitted(rule, QRectF(90, 11.5, _WIDTH - 90 - _PAD, 8.5), "right", False), QColor(INK))
    painter.translate(0, _TREADS_CAPTION)
    for number, dots in enumerate(lines, 1):
        with placed(painter, _PAD + 10, 13):
            draw_green(painter, 10, number)
        for index in range(dots):
            row, column = divmod(index, _DOTS)
            with placed(painter, _DOTS_LEFT + (column + 0.5) * _DOT, 13 + row * _DOT):
                outlined(painter, oval(0, 0, 7.5), WHITE)
        painter.translate(0, _line_height(dots))
