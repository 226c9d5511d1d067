"""Hundreds of tests open the same few maps at the same size, so each chunk of those is drawn once."""

from functools import lru_cache

from PySide6.QtCore import QRect
from PySide6.QtGui import QImage

from hexwright.widgets.mapview import chunks

_draw = chunks.map_image


@lru_cache(maxsize=256)
def _drawn(hexmap, pixels, scale, style):
    return _draw(hexmap, QRect(*pixels), scale, style)


def share_chunks(monkeypatch):
    def map_image(hexmap, pixels, scale, style):
        # A copy, since a view mends its chunks in place.
        return QImage(_drawn(hexmap, pixels.getRect(), scale, style))

    monkeypatch.setattr(chunks, "map_image", map_image)
