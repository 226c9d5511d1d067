"""Small pictures of scenarios and boards."""

from __future__ import annotations

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPainter

from ..art.mapart import MapStyle, paint_map
from ..maps.hexmap import HexMap
from .mapview.chunks import rect_of


def thumbnail(hexmap: HexMap, size: QSize) -> QImage:
    """The whole map, centred."""
    area = rect_of(hexmap.frame.box.grown(8))
    scale = min(size.width() / area.width(), size.height() / area.height())
    image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    painter = QPainter(image)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(size.width() / 2, size.height() / 2)
    painter.scale(scale, scale)
    painter.translate(-area.center())
    paint_map(painter, hexmap, area, scale, MapStyle(numbers=False))
    painter.end()
    return image
