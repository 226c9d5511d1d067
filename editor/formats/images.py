"""A picture as pixels, which depend on no view and no screen."""

from __future__ import annotations

import math
import struct
import zlib

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from ..art.canvas import blank_image, painting
from ..model.errors import InputError
from .options import PIXEL_RANGE
from .paper import Progress, unwatched
from .picture import FINE, Picture

MOST_PIXELS = 250_000_000
# Qt paints no further, and few programs open more.
LONGEST_SIDE = 32_000
_BAND_PIXELS = 1_500_000
_PNG = b"\x89PNG\r\n\x1a\n"
_RGBA, _UP = 6, 2


def image_size(picture: Picture, pixels: int) -> QSize:
    """At so many pixels to the picture's unit."""
    size = picture.bounds.size() * (pixels / picture.unit)
    return QSize(math.ceil(round(size.width(), 6)), math.ceil(round(size.height(), 6)))


def require_png(picture: Picture, pixels: int) -> None:
    def fits(pixels: int) -> bool:
        size = image_size(picture, pixels)
        return (
            size.width() * size.height() <= MOST_PIXELS and max(size.width(), size.height()) <= LONGEST_SIDE
        )

    if not fits(pixels):
        size, most = image_size(picture, pixels), next(filter(fits, range(pixels, 0, -1)), 0)
        advice = "Export part of the map."
        if most >= PIXEL_RANGE[0]:
            advice = f"Use at most {most} pixels to the {picture.unit_name}, or export part of the map."
        raise InputError(
            f"The image would be {size.width():,} by {size.height():,} pixels. The limits are "
            f"{MOST_PIXELS // 10**6} megapixels, and {LONGEST_SIDE:,} pixels a side. {advice}"
        )


def png(picture: Picture, pixels: int, unit_mm: float, progress: Progress = unwatched) -> bytes:
    """It prints with its unit `unit_mm` long. Painted and packed a band at a time, to need little memory."""
    require_png(picture, pixels)
    size, scale = image_size(picture, pixels), pixels / picture.unit
    width, height, dots_a_metre = size.width(), size.height(), round(1000 * pixels / unit_mm)
    chunks = [
        png_chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, _RGBA, 0, 0, 0)),
        png_chunk(b"pHYs", struct.pack(">IIB", dots_a_metre, dots_a_metre, 1)),
    ]
    packer, above = zlib.compressobj(4), np.zeros((1, 4 * width), np.uint8)
    tops = range(0, height, _BAND_PIXELS // width)
    for done, top in enumerate(tops):
        progress(done, len(tops))
        band = blank_image(width, min(tops.step, height - top))
        with painting(band) as painter:
            painter.translate(0, -top)
            painter.scale(scale, scale)
            painter.translate(-picture.bounds.topLeft())
            picture.paint(painter, detail=min(scale, FINE))
        band.convertTo(QImage.Format.Format_RGBA8888)
        rows = np.frombuffer(band.constBits(), np.uint8).reshape(band.height(), -1)
        packed = packer.compress(np.insert(np.diff(rows, axis=0, prepend=above), 0, _UP, axis=1).tobytes())
        chunks += [png_chunk(b"IDAT", packed)] if packed else []
        above = rows[-1:].copy()
    return b"".join([_PNG, *chunks, png_chunk(b"IDAT", packer.flush()), png_chunk(b"IEND", b"")])


def png_chunk(name: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
