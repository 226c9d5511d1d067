"""The Command Post's card, which lies on the table and is its own record."""

from __future__ import annotations

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from ...maps.table import turn_between
from ...model.diceland.dice import COMMAND_COLOUR, Arrow
from ...rulesets.diceland.geometry import CARD_DEPTH, CARD_WIDTH
from ...rulesets.diceland.kinds import POST_ARMOR
from ..lettering import fitted, ink_for
from ..motif import BLACK, WHITE, box, is_raster, mixed, oval, pen
from ..registry import silhouette
from .face import placed
from .icons import FADED, INK, PAPER, draw_arrow, draw_shield, letter, outlined, strike

# It is laid out in hundredths of an inch.
_CARD = QRectF(-50 * CARD_WIDTH, -50 * CARD_DEPTH, 100 * CARD_WIDTH, 100 * CARD_DEPTH)
_HEADER, _ACROSS, _PITCH = 44, 10, 21.5
_PLAIN = 0.45


def draw_post(
    painter: QPainter,
    centre: QPointF,
    inch: float,
    colour: str,
    heading: float = 0,
    armor: int = POST_ARMOR,
    name: str = "Command Post",
    ink_saving: bool = False,
) -> None:
    """With so much armor left. It is never drawn upside down."""
    card = box(_CARD.x(), _CARD.y(), _CARD.width(), _CARD.height(), 8)
    paper = QColor(WHITE if ink_saving else PAPER)
    with placed(painter, centre.x(), centre.y(), inch / 100):
        plain = is_raster(painter) and abs(painter.deviceTransform().determinant()) < _PLAIN**2
        painter.rotate(heading + (180 if abs(turn_between(0, heading)) > 90 else 0))
        painter.fillPath(card, paper)
        header = 84 if plain else _HEADER
        band = card.intersected(box(_CARD.x(), _CARD.y(), _CARD.width(), header))
        painter.fillPath(band, mixed(colour, WHITE, 0.85 if ink_saving else 0))
        ink = INK if ink_saving else ink_for(colour)
        letter(painter, name, 0, _CARD.y() + header / 2, _CARD.width() - 24, header * 0.44, ink)
        painter.strokePath(card, pen(mixed(colour, BLACK, 0.7), 4 if plain else 1))
        picture = QRectF(-160, -22, 160, 125) if plain else QRectF(-165, -72, 98, 60)
        silhouette("command_post").draw(painter, picture, mixed(colour, BLACK, 0.35), paper)
        if plain:
            letter(painter, str(armor), 85, 40, 130, 84)
        else:
            _powers(painter)
            _armor(painter, armor)


def _powers(painter: QPainter) -> None:
    with placed(painter, -116, 26, 1.4):
        draw_arrow(painter, Arrow(corner=None, range="all", colour=COMMAND_COLOUR, strength=None))
    letter(painter, "Command All", -116, 56, 102, 11)
    with placed(painter, -150, 94, 1.2):
        draw_shield(painter, None, COMMAND_COLOUR)
    for words, y in (("Immune to", 82), ("dark blue", 96)):
        painter.fillPath(fitted(words, QRectF(-131, y, 66, 8.5), "left", False), QColor(INK))


def _armor(painter: QPainter, left: int) -> None:
    painter.fillPath(fitted("Armor", QRectF(-50, -68, 100, 12), "left"), QColor(INK))
    painter.fillPath(fitted(f"{left} / {POST_ARMOR}", QRectF(60, -68, 101, 12), "right"), QColor(INK))
    for index in range(POST_ARMOR):
        row, column = divmod(index, _ACROSS)
        with placed(painter, -42 + column * _PITCH, -35 + row * 27):
            outlined(painter, oval(0, 0, 9), WHITE if index < left else FADED)
            if index >= left:
                strike(painter, 6)
