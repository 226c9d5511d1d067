"""The picture on the map, and the pins that mark its samples."""

from __future__ import annotations

from collections.abc import Set

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from ...hexes import Hex
from ...hexes.geometry import RADIUS, Box, bounds, hexes_in
from ..mapview.chunks import rect_of
from ..mapview.shapes import pen, point_of
from .pictures import Straightened, fitting

# Over the map's art, and under zones.
_PICTURE_Z, _PINS_Z = 0.5, 0.6
# Further out, pins would be specks, and there could be thousands in view.
_LEAST_PIN_ZOOM = 0.25


class PictureItem(QGraphicsItem):
    def __init__(self) -> None:
        super().__init__()
        self.setZValue(_PICTURE_Z)
        self._picture = Straightened(QRectF(), [])
        self._smooth = True

    def set_smooth(self, smooth: bool) -> None:
        """Smoothing nearly doubles the cost of a whole frame, so it waits for a zoom to end."""
        self._smooth = smooth
        self.update()

    def show_picture(self, picture: Straightened | None) -> None:
        self.prepareGeometryChange()
        self._picture = picture or Straightened(QRectF(), [])
        self.update()

    def boundingRect(self) -> QRectF:
        return self._picture.area

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        area, sizes = self._picture
        if sizes:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self._smooth)
            painter.drawImage(area, fitting(sizes, area.width() * painter.deviceTransform().m11()))


class PinsItem(QGraphicsItem):
    def __init__(self) -> None:
        super().__init__()
        self.setZValue(_PINS_Z)
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        self.hexes: Set[Hex] = frozenset()
        self._area = QRectF()

    def show_pins(self, hexes: Set[Hex]) -> None:
        if changed := hexes ^ self.hexes:
            self.hexes, area = hexes, rect_of(bounds(changed))
            if not self._area.contains(area):
                self.prepareGeometryChange()
                self._area |= area
            self.update(area)

    def boundingRect(self) -> QRectF:
        return self._area

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        if painter.worldTransform().m11() < _LEAST_PIN_ZOOM:
            return
        area = option.exposedRect
        painter.setPen(pen("#1b1b1b", 3))
        painter.setBrush(QColor("#ffffff"))
        for at in hexes_in(Box(area.left(), area.top(), area.right(), area.bottom()).grown(RADIUS)):
            if at in self.hexes:
                painter.drawEllipse(point_of(at), 8, 8)
