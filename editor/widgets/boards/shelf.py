"""The boards on offer, and their pictures, each marked with whose it is."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter

from ...art.canvas import painting
from ...edits.boards.plan import is_twin
from ...engine.ruleset import Ruleset
from ...maps.assemble import assemble, layout_of
from ...model import library, personal
from ...model.board import Board
from ...model.problems import counted
from ..docks.tiles import Tile
from ..thumbnails import thumbnail

STAND_IN, ORIGINAL = "Stand-in", "Original"
YOURS, EMBEDDED, GENERATED = "Yours", "In this scenario", "Generated"
_STAND_INS = (
    "Hexwright's boards are stand-ins for the printed ones: the same numbering, with our own terrain."
)
_ORIGINALS = "This game has no printed boards, so Hexwright's are originals."
# The pictures are maps, so these need not follow the theme.
INK = "#23252a"
_OWN_INK = "#2563a8"
_FAULTS_SHOWN = 3


class Offer(NamedTuple):
    board: Board
    whose: str


def offers(rules: Ruleset | None = None, embedded: Iterable[Board] = ()) -> list[Offer]:
    """Those that suit the game, or with None every game's. The boards that tile come first among ours."""
    if rules and rules.on_table:
        return []
    shipped = sorted(map(library.board, library.ids("boards")), key=lambda board: not board.geomorphic)
    own = [board for board in personal.boards() if not rules or rules.suits(board)]
    return [
        *(Offer(board, _origin(board)) for board in shipped if not rules or rules.suits(board)),
        *(Offer(board, YOURS) for board in own),
        *(Offer(board, EMBEDDED) for board in embedded if not any(is_twin(board, each) for each in own)),
    ]


def _origin(shipped: Board) -> str:
    return STAND_IN if STAND_IN.lower() in shipped.description else ORIGINAL


def about(found: Iterable[Offer]) -> str:
    """What the shipped boards among these are."""
    return _STAND_INS if any(offer.whose == STAND_IN for offer in found) else _ORIGINALS


def skipped_files() -> str:
    """Empty when the whole personal library could be read."""
    faults = [fault.removeprefix(str(personal.folder()))[1:] for fault in personal.faults()]
    heading = f"Skipped {counted(len(faults), 'file')} in your library folder:"
    return "\n".join([heading, *faults[:_FAULTS_SHOWN]]) if faults else ""


def board_tile(key: object, offer: Offer, size: QSize) -> Tile:
    return Tile(
        key, board_picture(offer, size.width(), size.height()), offer.board.name, offer.board.description
    )


@lru_cache(maxsize=256)
def board_picture(offer: Offer, width: int, height: int) -> QImage:
    """At twice the size, for dense screens."""
    image = thumbnail(assemble(layout_of(offer.board)), QSize(width, height) * 2)
    if offer.whose:
        with painting(image) as painter:
            painter.scale(2, 2)
            colour = INK if offer.whose in (STAND_IN, ORIGINAL) else _OWN_INK
            draw_tag(painter, offer.whose, QPointF(width / 2, height - 13), colour)
    return image


def draw_tag(painter: QPainter, text: str, centre: QPointF, colour: str = INK, widest: float = 400) -> None:
    painter.save()
    font = QFont()
    font.setPixelSize(11)
    font.setWeight(QFont.Weight.DemiBold)
    painter.setFont(font)
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, round(widest) - 14)
    box = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(text) + 14, 17)
    box.moveCenter(centre)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(box, 8.5, 8.5)
    painter.setPen(QColor("white"))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()
