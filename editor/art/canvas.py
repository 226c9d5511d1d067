"""Puts motifs on a painter: as vectors, or on a raster image as stamps rendered once for each scale."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from .motif import Motif, is_raster, pen

Placed = tuple[Motif, float, float]
_Stamp = tuple[QImage, int, int]

# Beyond this scale stamps are large, and so few hexes are in view that vectors are quick enough.
_LARGEST_STAMP_SCALE = 4.05
_STAMP_BYTES = 32_000_000
# Just off a half, so that rounding error cannot send a stamp to different pixels in two chunks.
_ROUND = 0.5137


def blank_image(width: int, height: int) -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    return image


@contextmanager
def painting(image: QImage) -> Iterator[QPainter]:
    painter = QPainter(image)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    try:
        yield painter
    finally:
        painter.end()


@contextmanager
def saved(painter: QPainter) -> Iterator[None]:
    """Turns antialiasing on, and puts the painter back as it was afterwards."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    try:
        yield
    finally:
        painter.restore()


class _Stamps:
    """Rendered motifs by scale, all dropped when they outgrow their budget."""

    def __init__(self) -> None:
        self._by_scale: dict[float, dict[Motif, _Stamp]] = {}
        self._bytes = 0

    def at(self, scale: float) -> dict[Motif, _Stamp]:
        if self._bytes > _STAMP_BYTES:
            self._by_scale, self._bytes = {}, 0
        return self._by_scale.setdefault(scale, {})

    def render(self, motif: Motif, scale: float) -> _Stamp:
        bounds = motif.bounds
        left, top = math.floor(bounds.left() * scale), math.floor(bounds.top() * scale)
        right, bottom = math.ceil(bounds.right() * scale), math.ceil(bounds.bottom() * scale)
        image = blank_image(max(1, right - left), max(1, bottom - top))
        with painting(image) as painter:
            painter.translate(-left, -top)
            painter.scale(scale, scale)
            motif.draw(painter)
        # A tiny stamp costs more in bookkeeping than in pixels.
        self._bytes += image.sizeInBytes() + 500
        return image, left, top


_STAMPS = _Stamps()


class Canvas:
    def __init__(self, painter: QPainter, area: QRectF, scale: float) -> None:
        self.painter = painter
        self.area = area
        self.scale = scale
        self._device = device = painter.deviceTransform()
        self._stamping = (
            is_raster(painter)
            and not device.isRotating()
            and math.isclose(device.m11(), device.m22())
            and 0 < device.m11() <= _LARGEST_STAMP_SCALE
        )

    def stamp(self, motifs: Iterable[Placed]) -> None:
        """For motifs that stand alone: on a raster image each may land half a pixel from its place."""
        if not self._stamping:
            self.trace(motifs)
            return
        painter, device = self.painter, self._device
        scale, dx, dy = device.m11(), device.dx() + _ROUND, device.dy() + _ROUND
        key = round(scale, 9)
        stamps, floor, draw = _STAMPS.at(key), math.floor, painter.drawImage
        world = painter.worldTransform()
        unit = world.m11() / scale
        painter.setWorldTransform(
            QTransform(unit, 0, 0, unit, world.dx() - device.dx() * unit, world.dy() - device.dy() * unit)
        )
        for motif, x, y in motifs:
            if motif not in stamps:
                stamps[motif] = _STAMPS.render(motif, key)
            image, left, top = stamps[motif]
            draw(floor(x * scale + dx) + left, floor(y * scale + dy) + top, image)
        painter.setWorldTransform(world)

    def trace(self, motifs: Iterable[Placed]) -> None:
        """For motifs that must meet their neighbours exactly."""
        painter = self.painter
        world = painter.worldTransform()
        slack = 2 / self.scale
        area = self.area.adjusted(-slack, -slack, slack, slack)
        for motif, x, y in motifs:
            within = area.translated(-x, -y)
            if within.intersects(motif.bounds):
                painter.translate(x, y)
                motif.draw(painter, within)
                painter.setWorldTransform(world)

    def join(self, motifs: Iterable[Placed]) -> None:
        """For motifs that meet their neighbours, as exactly as the eye can tell at this scale."""
        (self.trace if self.scale > 0.4 else self.stamp)(motifs)

    def hairlines(self, lines: list[QLineF], colour: str) -> None:
        hairline = pen(colour, 1, flat=True)
        hairline.setCosmetic(True)
        self.painter.setPen(hairline)
        self.painter.drawLines(lines)
