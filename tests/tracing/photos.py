"""Bad photographs of maps drawn in the real art, with what a user would click and paint on them."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QBuffer, QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPolygonF, QTransform

from hexwright.art.mapart import paint_map
from hexwright.edits.tracing.alignment import Alignment, corner_hexes
from hexwright.hexes.geometry import HEIGHT, RADIUS, Point, centre
from hexwright.widgets.mapview.chunks import rect_of
from hexwright.widgets.tracing.pictures import pixels_of


class Photo(NamedTuple):
    image: QImage
    # From the map to the picture, exactly.
    view: QTransform
    # As clicked: each point is a few pixels off.
    alignment: Alignment


@lru_cache(maxsize=8)
def printed(hexmap):
    area = rect_of(hexmap.frame.box)
    image = QImage(area.size().toSize(), QImage.Format.Format_RGB32)
    image.fill(QColor("#e8e2d0"))
    painter = QPainter(image)
    painter.translate(-area.topLeft())
    paint_map(painter, hexmap, area, 1.0)
    painter.end()
    return image


def photograph(hexmap, seed, harshness=1.0):
    rng = np.random.default_rng(seed)
    area = rect_of(hexmap.frame.box)
    size = np.array([area.width(), area.height()]) * rng.uniform(0.8, 1.1)
    width, height = (int(side) for side in size)
    quad = (
        np.array([(0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9)]) + rng.uniform(-0.09, 0.09, (4, 2))
    ) * size
    view = QTransform()
    corners = area.topLeft(), area.topRight(), area.bottomRight(), area.bottomLeft()
    assert QTransform.quadToQuad(QPolygonF(corners), QPolygonF([QPointF(*each) for each in quad]), view)
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor("#6b4a2f"))
    painter = QPainter(image)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.setTransform(view)
    if seed % 2 and all(placed.board.geomorphic for placed in hexmap.frame.stacked):
        # Cut through its edge hexes, as a printed board is.
        painter.setClipRect(area.adjusted(RADIUS, HEIGHT / 2, -RADIUS, -HEIGHT / 2))
    painter.drawImage(area.topLeft(), printed(hexmap))
    painter.end()

    values = pixels_of(_blurred(image, 1 + harshness * rng.uniform(0.8, 1.6))) * _light(rng, image, harshness)
    values += rng.standard_normal(values.shape, dtype=np.float32) * harshness * rng.uniform(6, 12)
    data = np.ascontiguousarray(values.clip(0, 255), dtype=np.uint8)
    jpeg = QBuffer()
    QImage(data.data, width, height, 3 * width, QImage.Format.Format_RGB888).save(
        jpeg, "JPEG", int(rng.integers(45, 75))
    )
    hexes = corner_hexes(hexmap.frame)
    clicks = [np.array(view.map(QPointF(*centre(at))).toTuple()) + rng.uniform(-4, 4, 2) for at in hexes]
    points = tuple(Point(x / width, y / height) for x, y in clicks)
    return Photo(QImage.fromData(jpeg.data()), view, Alignment(hexes, points))


def _blurred(image, factor):
    smooth = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
    return image.scaled(image.size() / factor, *smooth).scaled(image.size(), *smooth)


def _light(rng, image, harshness):
    """A gradient, a vignette, a soft shadow, and a colour cast that changes across the picture."""
    x = np.linspace(-1, 1, image.width(), dtype=np.float32)[None, :]
    y = np.linspace(-1, 1, image.height(), dtype=np.float32)[:, None]

    def slope():
        angle = rng.uniform(0, 2 * np.pi)
        across, down = float(np.cos(angle)), float(np.sin(angle))
        return (x * across + y * down) / (abs(across) + abs(down))

    left, top = rng.uniform(-0.8, 0.8, 2).tolist()
    shadow = 1 - 0.25 * np.exp(-((x - left) ** 2 + (y - top) ** 2) / 0.15)
    light = (0.85 + 0.3 * slope()) * (1 - 0.18 * (x * x + y * y)) * shadow
    cast = rng.uniform(0.8, 1.15, 3).astype(np.float32)
    warmth = 1 + slope()[..., None] * np.float32([0.08, 0, -0.08])
    return (light[..., None] * cast * warmth) ** harshness


def samples_of(hexmap, seed, count):
    """Hexes of each terrain taken blindly, roads, streams and all, but off the edge if possible."""
    rng, chosen = Random(seed), {}
    for kind in sorted(set(hexmap.terrain.values())):
        hexes = sorted(at for at, terrain in hexmap.terrain.items() if terrain == kind)
        rng.shuffle(hexes)
        chosen.update(dict.fromkeys(sorted(hexes, key=hexmap.frame.is_edge)[:count], kind))
    return chosen


def shares_right(hexmap, terrain):
    """Of all the hexes, and of those that are not clear."""
    right = {at: kind == hexmap.terrain[at] for at, kind in terrain.items()}
    rough = [hit for at, hit in right.items() if hexmap.terrain[at] != "clear"]
    return sum(right.values()) / len(right), sum(rough) / len(rough)
