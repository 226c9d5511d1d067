"""Small pictures of scenarios and boards."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QImage, QTransform

from ..art.canvas import blank_image, painting
from ..art.mapart import MapStyle, paint_map
from ..formats.tablepicture import TablePicture
from ..maps.assemble import assemble
from ..maps.hexmap import HexMap
from ..model.scenario import Scenario
from .mapview.chunks import rect_of

_MARGIN = 8


class Picture(NamedTuple):
    image: QImage
    # The part of the scene that it shows.
    area: QRectF


def thumbnail(hexmap: HexMap, size: QSize) -> QImage:
    """The whole map, centred."""
    (image,) = thumbnail_in_steps(hexmap, size, 1)
    return image


def scenario_thumbnail(scenario: Scenario, size: QSize) -> QImage:
    """Its map or, with the pieces that start on it, its table."""
    if scenario.tabletop is None:
        return thumbnail(assemble(scenario.map), size)
    image = blank_image(size.width(), size.height())
    with painting(image) as painter:
        TablePicture(scenario, {"units"}).paint_into(painter, QRectF(image.rect()))
    return image


def thumbnail_in_steps(hexmap: HexMap, size: QSize, parts: int) -> Iterator[QImage]:
    """Yields the same image after each of its `parts` by `parts` tiles, so that other work can go on."""
    whole = _area(hexmap)
    scale = min(size.width() / whole.width(), size.height() / whole.height())
    transform = QTransform().translate(size.width() / 2, size.height() / 2).scale(scale, scale)
    transform.translate(-whole.center().x(), -whole.center().y())
    image = blank_image(size.width(), size.height())
    step = QSize(-(-size.width() // parts), -(-size.height() // parts))
    for top in range(0, size.height(), step.height()):
        for left in range(0, size.width(), step.width()):
            tile = QRect(left, top, step.width(), step.height())
            with painting(image) as painter:
                painter.setClipRect(tile)
                painter.setTransform(transform)
                area = transform.inverted()[0].mapRect(QRectF(tile))
                paint_map(painter, hexmap, area, scale, MapStyle(numbers=False))
            yield image


def picture(hexmap: HexMap, scale: float) -> Picture:
    """`scale` is pixels to a scene unit."""
    area = _area(hexmap)
    size = (area.size() * scale).toSize().expandedTo(QSize(1, 1))
    return Picture(thumbnail(hexmap, size), area)


def _area(hexmap: HexMap) -> QRectF:
    return rect_of(hexmap.frame.box.grown(_MARGIN))
