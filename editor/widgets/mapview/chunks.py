"""The terrain as cached pictures, so that a frame costs the same however many hexes it shows."""

from __future__ import annotations

import math
import time
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from ...art.mapart import REACH, MapStyle, paint_map
from ...hexes.geometry import Box, centre
from ...maps.hexmap import HexMap

SIDE = 256
_BYTES = 96 * 2**20
_MOST = _BYTES // (SIDE * SIDE * 4)
# Time that a frame may spend on new chunks while another zoom's picture can stand in for them.
_FRAME_SECONDS = 0.004


def rect_of(box: Box) -> QRectF:
    return QRectF(QPointF(box.left, box.top), QPointF(box.right, box.bottom))


class Key(NamedTuple):
    # Device pixels to a scene unit.
    scale: float
    x: int
    y: int

    def area(self) -> QRectF:
        side = SIDE / self.scale
        return QRectF(self.x * side, self.y * side, side, side)


def _keys(area: QRectF, scale: float) -> Iterator[Key]:
    side = SIDE / scale
    for y in range(math.floor(area.top() / side), math.ceil(area.bottom() / side)):
        for x in range(math.floor(area.left() / side), math.ceil(area.right() / side)):
            yield Key(scale, x, y)


@dataclass(slots=True)
class _Chunk:
    image: QImage
    # The part of the scene that has changed since it was drawn.
    stale: QRectF = field(default_factory=QRectF)


class Chunks:
    def __init__(self, hexmap: HexMap) -> None:
        self._map = hexmap
        self._style = MapStyle()
        self._chunks: OrderedDict[Key, _Chunk] = OrderedDict()
        self._scales: set[float] = set()
        self._wanted: dict[Key, None] = {}

    @property
    def hexmap(self) -> HexMap:
        return self._map

    @property
    def style(self) -> MapStyle:
        return self._style

    @property
    def is_sharp(self) -> bool:
        return not self._wanted

    def set_style(self, style: MapStyle) -> None:
        self._style = style
        self.clear()

    def set_map(self, hexmap: HexMap) -> QRectF | None:
        """Returns the part of the scene to repaint; None for all of it."""
        changed = self._map.differences(hexmap)
        self._map = hexmap
        if changed is None:
            self.clear()
            return None
        whole = QRectF()
        for x, y in map(centre, changed):
            area = QRectF(x - REACH, y - REACH, 2 * REACH, 2 * REACH)
            whole |= area
            for scale in self._scales:
                for key in _keys(area, scale):
                    if chunk := self._chunks.get(key):
                        chunk.stale |= area
        return whole

    def clear(self) -> None:
        self._chunks.clear()
        self._scales.clear()
        self._wanted.clear()

    def paint(self, painter: QPainter, area: QRectF) -> None:
        """Paints the area. Call `sharpen` until `is_sharp`, since some of it may be a stand-in."""
        ratio = painter.device().devicePixelRatioF()
        world = painter.worldTransform()
        scale = round(world.m11() * ratio, 6)
        deadline = time.perf_counter() + _FRAME_SECONDS
        self._wanted = {key: None for key in self._wanted if key.scale == scale}
        # Whole device pixels keep chunks sharp and their joins invisible.
        origin = QPointF(round(world.dx() * ratio), round(world.dy() * ratio))
        painter.save()
        painter.resetTransform()
        painter.scale(1 / ratio, 1 / ratio)
        painter.translate(origin)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        for key in _keys(area & self._extent(), scale):
            hurried = key not in self._chunks and time.perf_counter() > deadline
            if hurried and self._stand_in(painter, key):
                self._wanted[key] = None
            else:
                painter.drawImage(key.x * SIDE, key.y * SIDE, self._current(key))
        painter.restore()

    def sharpen(self) -> QRectF:
        """Draws one chunk that has a stand-in, and returns its area."""
        key, _ = self._wanted.popitem()
        self._current(key)
        return key.area()

    def _extent(self) -> QRectF:
        return rect_of(self._map.frame.box.grown(REACH))

    def _stand_in(self, painter: QPainter, key: Key) -> bool:
        area = key.area() & self._extent()
        for scale in sorted(self._scales - {key.scale}, key=lambda other: abs(math.log(other / key.scale))):
            if scale > key.scale * 4 or not all(other in self._chunks for other in _keys(area, scale)):
                continue
            painter.save()
            painter.setClipRect(QRect(key.x * SIDE, key.y * SIDE, SIDE, SIDE), Qt.ClipOperation.IntersectClip)
            painter.scale(key.scale, key.scale)
            for other in _keys(area, scale):
                self._chunks.move_to_end(other)
                painter.drawImage(other.area(), self._chunks[other].image)
            painter.restore()
            return True
        return False

    def _current(self, key: Key) -> QImage:
        chunk = self._chunks.get(key)
        if chunk is None:
            image = QImage(SIDE, SIDE, QImage.Format.Format_ARGB32_Premultiplied)
            chunk = self._chunks[key] = _Chunk(image, key.area())
            self._scales.add(key.scale)
            if len(self._chunks) > _MOST:
                self._chunks.popitem(last=False)
        self._chunks.move_to_end(key)
        if not chunk.stale.isEmpty():
            self._redraw(key, chunk)
        return chunk.image

    def _redraw(self, key: Key, chunk: _Chunk) -> None:
        stale = chunk.stale.translated(-key.area().topLeft())
        pixels = QRectF(stale.topLeft() * key.scale, stale.size() * key.scale).toAlignedRect()
        pixels &= chunk.image.rect()
        painter = QPainter(chunk.image)
        try:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.fillRect(pixels, Qt.GlobalColor.transparent)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            painter.setClipRect(pixels)
            painter.translate(-key.x * SIDE, -key.y * SIDE)
            painter.scale(key.scale, key.scale)
            area = painter.worldTransform().inverted()[0].mapRect(QRectF(pixels))
            paint_map(painter, self._map, area, key.scale, self._style)
        finally:
            painter.end()
        chunk.stale = QRectF()
