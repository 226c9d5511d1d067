"""A presenter's free shapes and tags, drawn on the map."""

from __future__ import annotations

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsPathItem,
    QGraphicsScene,
    QStyleOptionGraphicsItem,
    QWidget,
)

from ...art.lettering import ink_for
from ...engine.display import Shape, Tag
from ..mapview.shapes import pen, point_of, tint
from ..mapview.tokens import TOKEN_Z

_UNDER, _OVER, _TAGS = TOKEN_Z - 1, TOKEN_Z + 5, TOKEN_Z + 9
_INK = "#17191c"
_HEAD = ((3, 0), (-11, 6.5), (-11, -6.5), (3, 0))


def _stroke(colour: str | QColor, pixels: float, dashed: bool = False) -> QPen:
    stroke = pen(colour, pixels)
    stroke.setCosmetic(True)
    if dashed:
        stroke.setDashPattern([4 / pixels, 7 / pixels])
    return stroke


class TagItem(QGraphicsItem):
    def __init__(self, tag: Tag) -> None:
        super().__init__()
        self.tag, self._font = tag, QFont()
        self._font.setBold(True)
        size = QFontMetricsF(self._font).size(0, tag.text)
        height = size.height() + (5 if tag.button else 1)
        self._plate = QRectF(0, 0, max(size.width() + 10, height), height)
        self._plate.moveCenter(QPointF())
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
        self.setPos(point_of(tag.at))
        self.setZValue(_TAGS + bool(tag.button) / 2)

    def boundingRect(self) -> QRectF:
        return self._plate.adjusted(-2, -2, 2, 2)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        rounding = 10 if self.tag.button else 3
        painter.setPen(pen("white", 2 if self.tag.button else 1))
        painter.setBrush(QColor(self.tag.colour))
        painter.drawRoundedRect(self._plate, rounding, rounding)
        painter.setPen(QColor(ink_for(self.tag.colour)))
        painter.setFont(self._font)
        painter.drawText(self._plate, Qt.AlignmentFlag.AlignCenter, self.tag.text)


class Sketch:
    def __init__(self, scene: QGraphicsScene) -> None:
        self._scene = scene
        self.shapes: Sequence[Shape] = ()
        self.tags: Sequence[Tag] = ()
        self._items: list[QGraphicsItem] = []
        self._visible = True

    def show(self, shapes: Sequence[Shape] = (), tags: Sequence[Tag] = ()) -> None:
        if (shapes, tags) == (self.shapes, self.tags):
            return
        self.shapes, self.tags = shapes, tags
        while self._items:
            self._scene.removeItem(self._items.pop())
        for shape in shapes:
            if len(shape.points) > 1:
                self._draw(shape)
        for tag in tags:
            self._put(TagItem(tag))

    def set_visible(self, visible: bool) -> None:
        self._visible = visible
        for item in self._items:
            item.setVisible(visible)

    def button_at(self, point: QPointF, zoom: float) -> str | None:
        """That of the nearest tag under the point."""
        near = [
            (offset.manhattanLength(), item.tag.button)
            for item in self._items
            if isinstance(item, TagItem) and item.tag.button and self._visible
            if item.boundingRect().contains(offset := (point - item.pos()) * zoom)
        ]
        return min(near)[1] if near else None

    def _draw(self, shape: Shape) -> None:
        points, path = [point_of(each) for each in shape.points], QPainterPath()
        path.addPolygon(QPolygonF(points))
        z = _OVER if shape.over else _UNDER
        if shape.kind == "area":
            path.closeSubpath()
            fill = tint(shape.colour, round(255 * shape.depth))
            self._add(path, _stroke(shape.colour, 1.5, shape.dashed), fill, z - 0.5)
            return
        for stroke in (_stroke(tint(_INK, 170), 4.5, shape.dashed), _stroke(shape.colour, 2.5, shape.dashed)):
            self._add(path, stroke, QBrush(), z)
        if shape.kind == "arrow" and points[-1] != points[-2]:
            head = QPainterPath()
            head.addPolygon(QPolygonF([QPointF(*corner) for corner in _HEAD]))
            item = self._add(head, pen(_INK, 1), QColor(shape.colour), z)
            item.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
            item.setPos(points[-1])
            item.setRotation(-QLineF(points[-2], points[-1]).angle())

    def _add(self, path: QPainterPath, stroke: QPen, fill: QBrush | QColor, z: float) -> QGraphicsPathItem:
        item = QGraphicsPathItem(path)
        item.setPen(stroke)
        item.setBrush(fill)
        item.setZValue(z)
        self._put(item)
        return item

    def _put(self, item: QGraphicsItem) -> None:
        item.setVisible(self._visible)
        self._scene.addItem(item)
        self._items.append(item)
