"""Pictures for the palette, each cut from a tiny map so that it matches the real thing."""

from __future__ import annotations

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QPainterPath

from ..hexes import Cell
from ..hexes.geometry import RADIUS, centre
from ..maps.frame import Frame, PlacedBoard
from ..maps.hexmap import STREAM, HexMap, Marks
from ..model.board import Ground, blank_board
from ..model.designs import TerrainDesign
from ..model.overlay import Damage
from .canvas import blank_image, painting, saved
from .hexsides import RIDGE
from .mapart import MapStyle, paint_map
from .motif import pen, polygon
from .routes import RAIL, ROAD
from .survey import CORNERS

# The terrain on which each is shown. Rubble and craters are terrains too.
_DAMAGED: dict[Damage, str] = {"cut": "clear", "damaged": "town", "bridge_out": "water"}


def swatch(
    item_id: str, ground: Ground, pixels: int, design: TerrainDesign | None = None, ink_saving: bool = False
) -> QImage:
    """A hex of a terrain (with its design, if custom), or one crossed by a ridge, stream, road or rail."""
    # Only its look goes into the cache's key.
    look = design and TerrainDesign(
        id=item_id,
        name=design.name if ink_saving else "",
        like=design.like,
        colour=design.colour,
        pattern=design.pattern,
    )
    return QImage(_swatch(item_id, ground, pixels, look, ink_saving))


@lru_cache(maxsize=128)
def _swatch(
    item_id: str, ground: Ground, pixels: int, design: TerrainDesign | None, ink_saving: bool
) -> QImage:
    hexmap, x, y, radius = _sample(item_id, ground, design)
    scale = (pixels - 1.5) / (2 * radius)
    picture = blank_image(pixels, pixels)
    with painting(picture) as painter:
        painter.translate(pixels / 2, pixels / 2)
        painter.scale(scale, scale)
        painter.translate(-x, -y)
        half = pixels / 2 / scale
        area = QRectF(x - half, y - half, 2 * half, 2 * half)
        paint_map(
            painter, hexmap, area, max(scale, 0.5), MapStyle(grid=False, numbers=False, ink_saving=ink_saving)
        )
    image = blank_image(pixels, pixels)
    with painting(image) as painter:
        painter.setBrush(QBrush(picture))
        painter.setPen(pen("#4a4232", max(1, pixels / 48)))
        painter.drawPath(_hexagon(pixels))
    return image


def draw_swatch(
    painter: QPainter, size: int, item_id: str, ground: Ground, design: TerrainDesign | None, ink_saving: bool
) -> None:
    """As `swatch`, but as vectors from the painter's origin. It also shows a kind of damage."""
    damage = next((each for each in _DAMAGED if each == item_id and design is None), None)
    hexmap, x, y, radius = _sample(_DAMAGED[damage] if damage else item_id, ground, design, damage)
    with saved(painter):
        painter.setClipPath(_hexagon(size), Qt.ClipOperation.IntersectClip)
        painter.translate(size / 2, size / 2)
        painter.scale(size / (2 * radius), size / (2 * radius))
        painter.translate(-x, -y)
        area = QRectF(x - radius, y - radius, 2 * radius, 2 * radius)
        paint_map(painter, hexmap, area, 1, MapStyle(grid=False, numbers=False, ink_saving=ink_saving))
    painter.strokePath(_hexagon(size), pen("#4a4232", size / 48))


def _sample(
    item_id: str, ground: Ground, design: TerrainDesign | None, damage: Damage | None = None
) -> tuple[HexMap, float, float, float]:
    """A map that has it, and the centre and radius of the part to show."""
    placed = PlacedBoard("swatch", blank_board(7, 7, ground))
    at = placed.hex(Cell(4, 4))
    marks = Marks(dict(placed.terrain()), designs={item_id: design} if design else {})
    x, y = centre(at)
    radius, sides = RADIUS, at.sides()
    if damage:
        marks.damage[at] = damage
        marks.terrain[at] = item_id
        if damage in ("cut", "bridge_out"):
            marks.links = dict.fromkeys((sides[1], sides[4]), (ROAD,))
        radius = RADIUS * 0.88
    elif item_id in (RIDGE, STREAM):
        marks.hexsides = dict.fromkeys((at.neighbour(5).sides()[1], sides[0], sides[1]), item_id)
        y, radius = y + CORNERS[0][1], RADIUS * 0.85
    elif item_id in (ROAD, RAIL):
        marks.links = dict.fromkeys((sides[1], sides[4]), (item_id,))
        radius = RADIUS * 0.6
    else:
        marks.terrain[at] = item_id
        radius = RADIUS * 0.88
    return HexMap(Frame([placed]), marks, Marks()), x, y, radius


def draw_damage(painter: QPainter, damage: Damage, ground: Ground, ink_saving: bool = False) -> None:
    """A whole hex with this damage, about the origin and in scene units."""
    hexmap, x, y, _ = _sample(_DAMAGED.get(damage, damage), ground, None, damage)
    outline = polygon(CORNERS)
    with saved(painter):
        painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
        painter.translate(-x, -y)
        style = MapStyle(grid=False, numbers=False, ink_saving=ink_saving)
        paint_map(painter, hexmap, outline.boundingRect().translated(x, y), 2, style)
    painter.strokePath(outline, pen("#3a3226", 1))


def _hexagon(pixels: int) -> QPainterPath:
    scale = (pixels - max(1.5, pixels / 40)) / (2 * RADIUS)
    return polygon((pixels / 2 + x * scale, pixels / 2 + y * scale) for x, y in CORNERS)
