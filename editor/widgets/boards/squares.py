"""Where a plan's squares fall in a widget: the boards in the middle, and a narrow ring to grow into."""

from __future__ import annotations

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from ...edits.boards.plan import Plan, Square
from ...hexes.geometry import COLUMN_STEP, HEIGHT
from ...maps.frame import PlacedBoard
from ...maps.standard import SIDE
from ..mapview.chunks import rect_of

# In pixels.
_RING = 54


class Squares:
    def __init__(self, plan: Plan, room: QRectF) -> None:
        (self._west, self._north), (self._east, self._south) = plan.bounds()
        self._reach = 1 if plan.pieces else 0
        self._body = body = _body(plan)
        scene = self._in_scene((self._west, self._north)).united(self._in_scene((self._east, self._south)))
        inner = room.adjusted(_RING, _RING, -_RING, -_RING)
        self.scale = max(min(inner.width() / scene.width(), inner.height() / scene.height()), 1e-4)
        self.pitch = body.size() * self.scale
        # From the scene of a layout whose origin is 0,0.
        self.transform = QTransform().translate(room.center().x(), room.center().y())
        self.transform.scale(self.scale, self.scale).translate(-scene.center().x(), -scene.center().y())
        self._block = self.transform.mapRect(scene)

    def all(self) -> list[Square]:
        reach = self._reach
        return [
            (column, row)
            for row in range(self._north - reach, self._south + reach + 1)
            for column in range(self._west - reach, self._east + reach + 1)
        ]

    def nearest(self, square: Square) -> Square:
        (column, row), reach = square, self._reach
        return (
            min(max(column, self._west - reach), self._east + reach),
            min(max(row, self._north - reach), self._south + reach),
        )

    def rect(self, square: Square) -> QRectF:
        whole = self.transform.mapRect(self._in_scene(square))
        return whole.intersected(self._block.adjusted(-_RING, -_RING, _RING, _RING))

    def at(self, point: QPointF) -> Square:
        """A point beyond the ring belongs to the ring."""
        offset = point - self._block.topLeft()
        across, down = int(offset.x() // self.pitch.width()), int(offset.y() // self.pitch.height())
        return self.nearest((self._west + across, self._north + down))

    def offset(self, square: Square) -> QPointF:
        """In the scene, from the square 0,0."""
        return QPointF(square[0] * self._body.width(), square[1] * self._body.height())

    def _in_scene(self, square: Square) -> QRectF:
        return self._body.translated(self.offset(square))


def _body(plan: Plan) -> QRectF:
    """The square 0,0 in the scene. A geomorphic board's runs through the middle of its outer hexes."""
    board = plan.pieces[0].board if plan.pieces else None
    if board and not (board.geomorphic and min(board.columns, board.rows) > 1):
        return rect_of(PlacedBoard(board.id, board).box())
    columns, rows = (board.columns, board.rows) if board else (SIDE, SIDE)
    return QRectF(0, 0, (columns - 1) * COLUMN_STEP, (rows - 1) * HEIGHT)
