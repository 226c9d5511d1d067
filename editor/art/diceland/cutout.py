"""A piece of a die's net, to be cut out, folded and glued."""

from __future__ import annotations

from PySide6.QtGui import QColor, QPainter

from ...maps.table import toward
from ...model.diceland.dice import beyond
from ..canvas import saved
from ..motif import BLACK, WHITE, pen, polygon, polyline
from .face import RADIUS, draw_face, placed
from .icons import INK, letter
from .look import Look
from .net import REACH, Piece, Seam

# In inches.
_LINE, _TAB_LETTERS = 0.009, 0.08
# A face's edge, in the units that it is drawn in.
_EDGE = RADIUS / REACH


def draw_piece(painter: QPainter, look: Look, piece: Piece, ink_saving: bool = False) -> None:
    """The painter's unit is one edge. Cuts are solid lines, and folds are dashed."""
    line = _LINE / look.die.edge * _EDGE
    with saved(painter):
        painter.scale(1 / _EDGE, 1 / _EDGE)
        for laid in piece.faces:
            with placed(painter, laid.centre.x * _EDGE, laid.centre.y * _EDGE):
                painter.rotate(laid.heading)
                draw_face(painter, look, laid.face, 0, ink_saving)
        for seam in piece.seams:
            if seam.tab and not ink_saving:
                painter.fillPath(polygon((x * _EDGE, y * _EDGE) for x, y in seam.tab), QColor("#ececec"))
            _label(painter, look, seam, len(piece.faces) == len(look.die.faces))
        cuts, folds = (
            polyline(*([(x * _EDGE, y * _EDGE) for x, y in points] for points in lines))
            for lines in (piece.cuts(), piece.folds())
        )
        dashed = pen(BLACK, line, flat=True)
        dashed.setDashPattern([7, 5])
        painter.strokePath(folds, pen(WHITE, line, flat=True))
        painter.strokePath(folds, dashed)
        painter.strokePath(cuts, pen(BLACK, line))


def _label(painter: QPainter, look: Look, seam: Seam, is_whole: bool) -> None:
    """A net in one piece can close only one way, so only separate pieces need letters on their faces."""
    laid, out = seam.laid, seam.laid.outward(seam.corner)
    with placed(painter, laid.centre.x * _EDGE, laid.centre.y * _EDGE):
        painter.rotate(out)
        if seam.tab:
            ahead = toward(out)
            far = (seam.tab[1].x - laid.centre.x) * ahead.x + (seam.tab[1].y - laid.centre.y) * ahead.y
            depth = far * _EDGE - RADIUS / 2
            number = look.die.faces[beyond(laid.face, seam.corner)].number
            words = f"Glue under Side {number}" + ("" if is_whole else f", at ({seam.letter})")
            height = min(_TAB_LETTERS / look.die.edge * _EDGE, depth * 0.4)
            letter(painter, words, 0, -(RADIUS + depth) / 2, _EDGE * 0.6, height, "#555555")
        elif not is_whole:
            letter(painter, f"({seam.letter})", 34, -45.2, 7, 3, INK)
