"""The terrain as cached pictures, so that a frame costs the same however many hexes it shows."""

from __future__ import annotations

import math
import time
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from ...art.mapart import REACH, MapStyle, paint_map
from ...hexes.geometry import Box, centre
from ...maps.hexmap import HexMap

SIDE = 256
# Chunks kept, in screenfuls.
_SCREENFULS = 4
# Time that a frame may spend on new chunks while another zoom's picture can stand in for them.
_FRAME_SECONDS = 0.004


def rect_of(box: Box) -> QRectF:
    return QRectF(QPointF(box.left, box.top), QPointF(box.right, box.bottom))


class Key(NamedTuple):
    # Device pixels to a scene unit.
    scale: float
    x: int
    y: int

    def pixels(self) -> QRect:
        return QRect(self.x * SIDE, self.y * SIDE, SIDE, SIDE)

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
        self._scale = 0.0
        self._most = 0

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
        # A new zoom has no chunks yet, and may be passed through at once.
        deadline = time.perf_counter() + _FRAME_SECONDS if scale == self._scale else -math.inf
        device = painter.device()
        screenful = math.ceil(device.width() * ratio / SIDE + 1) * math.ceil(
            device.height() * ratio / SIDE + 1
        )
        self._scale, self._most = scale, max(self._most, screenful * _SCREENFULS)
        self._wanted = {key: None for key in self._wanted if key.scale == scale}
        # Whole device pixels keep chunks sharp and their joins invisible.
        origin = QPointF(round(world.dx() * ratio), round(world.dy() * ratio))
        painter.save()
        painter.resetTransform()
        painter.scale(1 / ratio, 1 / ratio)
        painter.translate(origin)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        keys = list(_keys(area & self._extent(), scale))
        self._mend(keys)
        for key in keys:
            hurried = key not in self._chunks and (key in self._wanted or time.perf_counter() > deadline)
            if hurried and self._stand_in(painter, key):
                self._wanted[key] = None
            else:
                painter.drawImage(key.pixels().topLeft(), self._current(key))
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
            painter.setClipRect(key.pixels(), Qt.ClipOperation.IntersectClip)
            painter.scale(key.scale, key.scale)
            for other in _keys(area, scale):
                self._chunks.move_to_end(other)
                painter.drawImage(other.area(), self._chunks[other].image)
            painter.restore()
            return True
        return False

    def _current(self, key: Key) -> QImage:
        if key not in self._chunks:
            self._chunks[key] = _Chunk(self._drawn(key.pixels(), key.scale))
            self._scales.add(key.scale)
            if len(self._chunks) > self._most:
                self._evict()
        self._chunks.move_to_end(key)
        return self._chunks[key].image

    def _evict(self) -> None:
        # The coarsest chunks stay, to stand in anywhere.
        coarsest, oldest = min(self._scales), next(iter(self._chunks))
        if coarsest != self._scale:
            oldest = next((key for key in self._chunks if key.scale != coarsest), oldest)
        del self._chunks[oldest]

    def _mend(self, keys: list[Key]) -> None:
        """Redraws what has changed. A dab that straddles chunks is drawn once, which halves its cost."""
        stale = {
            key: QRectF(chunk.stale.topLeft() * key.scale, chunk.stale.size() * key.scale).toAlignedRect()
            & key.pixels()
            for key in keys
            if (chunk := self._chunks.get(key)) and not chunk.stale.isEmpty()
        }
        whole = reduce(QRect.united, stale.values(), QRect())
        compact = whole.width() * whole.height() <= 2 * sum(
            each.width() * each.height() for each in stale.values()
        )
        shared = self._drawn(whole, keys[0].scale) if stale and compact and not whole.isEmpty() else None
        for key, pixels in stale.items():
            self._chunks[key].stale = QRectF()
            if pixels.isEmpty():
                continue
            source, image = (whole, shared) if shared else (pixels, self._drawn(pixels, key.scale))
            painter = QPainter(self._chunks[key].image)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.drawImage(
                pixels.topLeft() - key.pixels().topLeft(), image, pixels.translated(-source.topLeft())
            )
            painter.end()

    def _drawn(self, pixels: QRect, scale: float) -> QImage:
        return map_image(self._map, pixels, scale, self._style)


def map_image(hexmap: HexMap, pixels: QRect, scale: float, style: MapStyle) -> QImage:
    """`pixels` is a part of the whole map drawn at this scale, with the scene's origin at pixel 0, 0."""
    image = QImage(pixels.size(), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    painter = QPainter(image)
    try:
        painter.translate(-pixels.topLeft())
        painter.scale(scale, scale)
        paint_map(
            painter,
            hexmap,
            QRectF(QPointF(pixels.topLeft()) / scale, pixels.size().toSizeF() / scale),
            scale,
            style,
        )
    finally:
        painter.end()
    return image
