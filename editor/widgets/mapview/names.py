"""Place names and, on a map of several boards, where each board lies and what it is called."""

from __future__ import annotations

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPainter, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QStyleOptionGraphicsItem, QWidget

from ...art.labels import draw_label, label_bounds
from ...hexes import Hex
from ...hexes.geometry import HEIGHT, RADIUS
from ...maps.frame import Frame
from ...maps.hexmap import HexMap
from .chunks import rect_of
from .shapes import point_of, tint

_SMALLEST_LABEL = 0.2
# In pixels across a board.
_SMALLEST_BOARD = 60


class _Label(QGraphicsItem):
    def __init__(self, at: Hex, text: str) -> None:
        super().__init__()
        self._text = text
        self._box = label_bounds(text)
        self.setPos(point_of(at))
        self.setZValue(4)

    def boundingRect(self) -> QRectF:
        return self._box

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        if painter.worldTransform().m11() >= _SMALLEST_LABEL:
            draw_label(painter, QPointF(), self._text)


class _Boards(QGraphicsItem):
    def __init__(self, frame: Frame) -> None:
        super().__init__()
        self._box = rect_of(frame.box)
        self._boards = [(placed.box(), frame.code(name)) for name, placed in frame.boards.items()]
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        self.setZValue(3)

    def boundingRect(self) -> QRectF:
        return self._box

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        world = painter.worldTransform()
        seen = option.exposedRect
        left, top, right, bottom = seen.left(), seen.top(), seen.right(), seen.bottom()
        font = QGuiApplication.font()
        font.setBold(True)
        painter.save()
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setFont(font)
        for outer, code in self._boards:
            if outer.right < left or outer.left > right or outer.bottom < top or outer.top > bottom:
                continue
            box = world.mapRect(rect_of(outer).adjusted(RADIUS, HEIGHT / 2, -RADIUS, -HEIGHT / 2)).toRect()
            painter.setPen(QPen(tint("#2b2418", 70), 0))
            painter.drawRect(box)
            if box.width() >= _SMALLEST_BOARD:
                text = painter.fontMetrics().elidedText(code, Qt.TextElideMode.ElideRight, box.width() - 16)
                tag = painter.fontMetrics().boundingRect(text).adjusted(-4, 0, 4, 0)
                tag.moveTopLeft(box.topLeft())
                painter.fillRect(tag, tint("#2b2418", 170))
                painter.setPen(QColor("white"))
                painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, text)
        painter.restore()


class Names:
    def __init__(self, scene: QGraphicsScene, hexmap: HexMap) -> None:
        self._scene = scene
        self._labels: dict[tuple[Hex, str], _Label] = {}
        self._labels_shown = True
        self._frame: Frame | None = None
        self._boards: _Boards | None = None
        self.show_map(hexmap)

    def show_labels(self, shown: bool) -> None:
        self._labels_shown = shown
        for item in self._labels.values():
            item.setVisible(shown)

    def show_map(self, hexmap: HexMap) -> None:
        wanted = {(at, text) for at, text in hexmap.labels.items() if text}
        for gone in self._labels.keys() - wanted:
            self._scene.removeItem(self._labels.pop(gone))
        for new in sorted(wanted - self._labels.keys()):
            self._labels[new] = _Label(*new)
            self._labels[new].setVisible(self._labels_shown)
            self._scene.addItem(self._labels[new])
        if hexmap.frame is not self._frame:
            if self._boards:
                self._scene.removeItem(self._boards)
            self._frame = hexmap.frame
            self._boards = _Boards(hexmap.frame) if len(hexmap.frame.boards) > 1 else None
            if self._boards:
                self._scene.addItem(self._boards)
