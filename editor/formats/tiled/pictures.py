"""The pictures of other people's tiles."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QBuffer, QRect, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter

from ...model.limits import MAX_PIXELS
from .records import Pictured
from .tilesets import Shelf, Tile


def size_of(data: bytes) -> tuple[int, int]:
    """Negative if it is not a picture."""
    with _reader(data) as reader:
        size = reader.size()
        return size.width(), size.height()


def tile_pictures(
    tiles: Iterable[Tile], pixels: int, pause: Callable[[], None] = lambda: None
) -> dict[int, QImage]:
    """By each tile's number, fitted to a square. Those whose pictures cannot be read are left out."""
    found, shelf, sheet = {}, None, QImage()
    for tile in sorted(tiles, key=lambda tile: tile.gid):
        pause()
        own, record = tile.record, tile.shelf.record
        if tile.shelf.is_sheet:
            if tile.shelf is not shelf:
                shelf, sheet = tile.shelf, _image(tile.shelf, record)
            row, column = divmod(own.id, max(1, tile.shelf.across(sheet.width(), record.tilewidth)))
            x = record.margin + column * (record.tilewidth + record.spacing)
            y = record.margin + row * (record.tileheight + record.spacing)
            image = _part(sheet, x, y, record.tilewidth, record.tileheight)
        else:
            image = _image(tile.shelf, own)
            image = _part(image, own.x, own.y, own.width or image.width(), own.height or image.height())
        if not image.isNull():
            # Pixel art stays crisp.
            modes, small = Qt.TransformationMode, 2 * max(image.width(), image.height()) <= pixels
            mode = modes.FastTransformation if small else modes.SmoothTransformation
            found[tile.gid] = image.scaled(pixels, pixels, Qt.AspectRatioMode.KeepAspectRatio, mode)
    return found


def _part(image: QImage, x: int, y: int, width: int, height: int) -> QImage:
    width, height = min(width, image.width() - x), min(height, image.height() - y)
    return image.copy(QRect(x, y, width, height)) if min(width, height) > 0 else QImage()


def _image(shelf: Shelf, holder: Pictured) -> QImage:
    with _reader(shelf.picture(holder)) as reader:
        size = reader.size()
        image = reader.read() if size.width() * size.height() <= MAX_PIXELS else QImage()
    key = QColor(f"#{holder.transparentcolor.removeprefix('#')}")
    if key.isValid() and not image.isNull():
        image = image.convertToFormat(QImage.Format.Format_ARGB32)
        mask = image.createMaskFromColor(key.rgba())
        mask.setColorTable([0, key.rgba()])
        with QPainter(image) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
            painter.drawImage(0, 0, mask)
    return image


@contextmanager
def _reader(data: bytes) -> Iterator[QImageReader]:
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer)
    try:
        yield reader
    finally:
        # Its plug-in must not outlive the buffer.
        reader.setFileName("")
