"""How the editor's keyboard cursor looks, with a line that names its keys."""

from __future__ import annotations

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QPainterPath, QPen

from ...hexes import Hex
from ...hexes.geometry import Point, centre
from ..labels import label
from .shapes import pen, region
from .tokens import TOKEN_Z
from .view import MapView

_INK, _FREE, _HELD = "#1b1b1b", "#35e0ff", "#ff9d1f"
_EDGE = 6


def _fixed(colour: str, width: float) -> QPen:
    """The same width at any zoom."""
    line = pen(colour, width)
    line.setCosmetic(True)
    return line


def _sight(radius: float, hairs: bool) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(), radius, radius)
    for way in map(QPointF, (1, -1, 0, 0), (0, 0, 1, -1)) if hairs else ():
        path.moveTo(way * radius)
        path.lineTo(way * radius * 2)
    return path


class Ring:
    def __init__(self, view: MapView) -> None:
        self._view = view
        # Each is a dark line under a bright one.
        self._hex, self._dot = (
            [view.scene().addPath(QPainterPath(), _fixed(_INK, 6)) for _ in range(2)] for _ in range(2)
        )
        for item in self._dot:
            item.setFlag(item.GraphicsItemFlag.ItemIgnoresTransformations)
        for item in (*self._hex, *self._dot):
            item.setZValue(TOKEN_Z + 6)
        self.legend = label(role="note", wrap=True)
        self.legend.setParent(view)
        self.legend.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def show(self, at: Hex | None, point: Point, held: bool, keys: str) -> None:
        """A hex is outlined, and any other place has a sight. It is faint while the keys go elsewhere."""
        focused, is_central = self._view.hasFocus(), at is not None and point == centre(at)
        for item in self._hex:
            item.setPath(region([at]) if at else QPainterPath())
        for item in self._dot:
            item.setPath(QPainterPath() if is_central else _sight(7, hairs=at is None))
            item.setPos(QPointF(*point))
        for dark, bright in (self._hex, self._dot):
            bright.setPen(_fixed(_HELD if held else _FREE, 3))
            for item in (dark, bright):
                item.setOpacity(1 if focused else 0.35)
                item.show()
        self._explain(keys if focused else "", self._view.position_of(point))

    def hide(self) -> None:
        for each in (*self._hex, *self._dot):
            each.hide()
        self.legend.hide()

    def _explain(self, keys: str, cursor: QPoint) -> None:
        legend, room = self.legend, self._view.viewport().size()
        legend.setText(keys)
        width = min(legend.fontMetrics().horizontalAdvance(keys) + 28, room.width() - 2 * _EDGE)
        legend.resize(width, legend.heightForWidth(width))
        top = _EDGE if cursor.y() > room.height() * 0.75 else room.height() - legend.height() - _EDGE
        legend.move((room.width() - width) // 2, top)
        legend.setVisible(bool(keys))
