"""Reading a scan or a photograph, and straightening it to lie on the map."""

from __future__ import annotations

import math
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColorSpace, QImage, QImageReader, QPainter, QTransform

from ...edits.tracing.alignment import Alignment, project
from ...hexes.geometry import HEIGHT
from ...model.errors import FileError

MAX_PIXELS = 250_000_000
# What is kept of a larger picture: still a hundred pixels to a hex of a single board.
KEPT_PIXELS = 9_000_000
_SMALLEST_SIDE = 32
_BAND = 128
# Qt's own limit is too low for a format that must be read whole before it is scaled.
_MEGABYTES = MAX_PIXELS * 4 // 2**20 + 1
_FORMATS = ("jpg", "jpeg", "png", "tif", "tiff", "webp", "bmp", "gif")
_SMOOTHLY = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
FILE_FILTER = f"Pictures ({' '.join(f'*.{name} *.{name.upper()}' for name in _FORMATS)});;All files (*)"


def read_picture(path: Path) -> QImage:
    """The right way up, opaque, and no larger than is useful. Raises FileError."""
    try:
        # Opening a pipe would wait for ever.
        if not path.is_file():
            raise FileError(path, "it is not a file" if path.exists() else "there is no such file")
        path.open("rb").close()
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror or error}") from error
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    size = reader.size()
    if size.isEmpty():
        raise FileError(path, "it is not a picture that Hexwright can read. Save it as JPEG or PNG")
    pixels, measure = size.width() * size.height(), f"{size.width():,} × {size.height():,} pixels"
    if pixels > MAX_PIXELS:
        raise FileError(path, f"it is {measure}, and the limit is {MAX_PIXELS // 10**6} megapixels")
    if min(size.width(), size.height()) < _SMALLEST_SIDE:
        raise FileError(path, f"it is only {measure}, too small to trace")
    if pixels > KEPT_PIXELS:
        reader.setScaledSize(size * math.sqrt(KEPT_PIXELS / pixels))
    QImageReader.setAllocationLimit(max(_MEGABYTES, QImageReader.allocationLimit()))
    image = reader.read()
    if image.isNull():
        raise FileError(path, f"the picture is damaged or too large to read ({reader.errorString()})")
    return _on_white(image)


def pixels_of(image: QImage) -> NDArray[np.uint8]:
    """Rows, columns, and red, green and blue."""
    rgb = image.convertToFormat(QImage.Format.Format_RGB888)
    rows = np.frombuffer(rgb.constBits(), np.uint8).reshape(rgb.height(), rgb.bytesPerLine())
    return rows[:, : 3 * rgb.width()].reshape(rgb.height(), rgb.width(), 3).copy()


class Straightened(NamedTuple):
    # The part of the scene that it covers.
    area: QRectF
    # Each is half as wide as the one before, so that a frame never shrinks many pixels into one.
    sizes: list[QImage]


def straighten(image: QImage, alignment: Alignment, within: QRectF) -> Straightened:
    """Done once, since drawing in perspective is too slow for every frame."""
    width, height = image.width(), image.height()
    to_map = np.linalg.inv(alignment.matrix(width, height))
    corners = project(to_map, np.array([(0.0, 0.0), (width, 0), (width, height), (0, height)]))
    area = QRectF(within)
    if np.isfinite(corners).all():
        area &= QRectF(*corners.min(axis=0).tolist(), *np.ptp(corners, axis=0).tolist())
    if area.isEmpty():
        return Straightened(area, [])
    finest = math.sqrt(KEPT_PIXELS / (area.width() * area.height()))
    scale = min(alignment.hex_pixels(width, height) / HEIGHT, finest)
    size = QSize(math.ceil(area.width() * scale), math.ceil(area.height() * scale))
    flat = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    flat.fill(Qt.GlobalColor.transparent)
    painter = QPainter(flat)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    to_flat = QTransform.fromScale(scale, scale).translate(-area.left(), -area.top())
    # In bands, since no other Python thread runs while one is drawn.
    for top in range(0, size.height(), _BAND):
        painter.resetTransform()
        painter.setClipRect(0, top, size.width(), _BAND)
        painter.setTransform(QTransform(*to_map.T.flatten().tolist()) * to_flat)
        painter.drawImage(0, 0, image)
    painter.end()
    return Straightened(QRectF(area.topLeft(), size.toSizeF() / scale), halvings(flat))


def halvings(image: QImage) -> list[QImage]:
    sizes = [image]
    while min(sizes[-1].width(), sizes[-1].height()) > 2 * _SMALLEST_SIDE:
        sizes.append(sizes[-1].scaled(sizes[-1].size() / 2, *_SMOOTHLY))
    return sizes


def fitting(sizes: list[QImage], width: float) -> QImage:
    """The one to draw this many device pixels wide."""
    return next((image for image in reversed(sizes) if image.width() >= 0.8 * width), sizes[0])


def _on_white(image: QImage) -> QImage:
    if image.colorSpace().isValid():
        image.convertToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb))
    # A name like scan@2x.png would otherwise be drawn at half its size.
    image.setDevicePixelRatio(1)
    opaque = QImage(image.size(), QImage.Format.Format_RGB32)
    opaque.fill(Qt.GlobalColor.white)
    painter = QPainter(opaque)
    painter.drawImage(0, 0, image)
    painter.end()
    return opaque
