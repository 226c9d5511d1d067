"""A picture as PNG or SVG. Neither depends on a view or a screen."""

from __future__ import annotations

import math
import re
import struct
import zlib
from xml.sax.saxutils import escape

import numpy as np
from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from ..art.canvas import blank_image, painting
from ..art.words import Words
from ..model.errors import InputError
from .options import PIXEL_RANGE
from .paper import Progress, unwatched
from .picture import FINE
from .surfaces import Picture

MOST_PIXELS = 250_000_000
# Qt paints no further, and few programs open more.
LONGEST_SIDE = 32_000
# In squares of the picture's unit. Every tree is a shape, so a larger file would be too much for its readers.
_LARGEST_SVG = 5_000
_BAND_PIXELS = 1_500_000
_PNG = b"\x89PNG\r\n\x1a\n"
_RGBA, _UP = 6, 2
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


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


def require_svg(picture: Picture) -> None:
    area = picture.bounds.width() * picture.bounds.height() / picture.unit**2
    if area > _LARGEST_SVG:
        raise InputError(
            f"This map is {area / _LARGEST_SVG:,.1f} times the largest that can go in an SVG file. "
            "Export part of it, or a PNG."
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


def svg(picture: Picture, pixels: int, title: str, progress: Progress = unwatched) -> bytes:
    require_svg(picture)
    progress(0, 1)
    size, scale = image_size(picture, pixels), pixels / picture.unit
    buffer = QBuffer()
    # The default, SVG Tiny, cannot clip.
    writer = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    writer.setOutputDevice(buffer)
    writer.setViewBox(QRectF(QPointF(), size))
    corner = -picture.bounds.topLeft()
    with QPainter(writer) as painter:
        painter.scale(scale, scale)
        painter.translate(corner)
        picture.paint(painter, words=False)
    drawing = bytes(buffer.data().data()).decode().partition("<defs>")[2].rpartition("</svg>")[0]
    progress(1, 1)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" version="1.1" '
        f'width="{size.width()}" height="{size.height()}" viewBox="0 0 {size.width()} {size.height()}">',
        f"<title>{escape(title)}</title>",
        f"<desc>Made with Hexwright</desc>\n<defs>{_trimmed(drawing)}",
        f'<g id="words" text-anchor="middle" stroke-linejoin="round" '
        f'transform="scale({scale:.7f}) translate({corner.x():.3f} {corner.y():.3f})">',
        *map(_text, picture.words),
        "</g>\n</svg>\n",
    ]
    return _NOT_XML.sub("", "\n".join(lines)).encode()


def _trimmed(drawing: str) -> str:
    """Qt opens a group at each change of state, whether or not it draws there, and names a font in each."""
    drawing = re.sub(r"<g [^>]*>\s*</g>\s*", "", drawing)
    return re.sub(
        r'\s*font-family="[^>]*(>\s*<(?:path|rect|poly|ellipse|circle)[^>]*>\s*</g>)', r"\1", drawing
    )


def _text(words: Words) -> str:
    """Centred, and its own halo, so that it looks right in whichever font the reader has."""
    face = words.face
    families = ", ".join(f"'{each}'" if " " in each else each for each in face.families)
    setting = (
        f'transform="translate({words.x:.2f} {words.y:.2f}) scale({words.scale:g})" font-family="{families}" '
        f'font-size="{face.pixels}" font-weight="{"bold" if face.bold else "normal"}" '
        f'font-style="{"italic" if face.italic else "normal"}"'
    )
    halo = f'<text {setting} {_ink("stroke", words.halo)} stroke-width="{words.halo_width:g}" fill="none">'
    inks = [halo] * bool(words.halo) + [f"<text {setting} {_ink('fill', words.ink)}>"]
    return "\n".join(f"{each}{escape(words.text)}</text>" for each in inks)


def _ink(use: str, colour: str) -> str:
    ink = QColor(colour)
    return f'{use}="{ink.name()}" {use}-opacity="{ink.alphaF():.3g}"'
