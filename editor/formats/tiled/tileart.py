"""Our art as tiles. Each is cut from a tiny map, so that it matches the real thing."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import cast

from PySide6.QtCore import QBuffer, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter

from ...art.canvas import Canvas, blank_image, painting
from ...art.damage import Damages
from ...art.hexsides import Hexsides
from ...art.links import Links
from ...art.mapart import MapStyle, paint_map
from ...art.motif import pen, polygon
from ...art.survey import CORNERS, Survey
from ...hexes import Cell, Hex
from ...hexes.geometry import RADIUS, centre
from ...maps.frame import Frame, PlacedBoard
from ...maps.hexmap import HexMap, Marks
from ...model.board import Ground, blank_board
from ...model.designs import TerrainDesign
from ...model.overlay import Damage
from .grid import FLAT_SIDES
from .meanings import Meaning

# In pixels. A tile is larger than its hex by the margin, since a ridge lies astride the hexside.
HEX_WIDTH, HEX_HEIGHT, HEX_SIDE, MARGIN = 120, 104, 60, 12
TILE_WIDTH, TILE_HEIGHT = HEX_WIDTH + 2 * MARGIN, HEX_HEIGHT + 2 * MARGIN
COLUMNS = 16
# The art varies with the hex, so each of these gives a terrain another look.
_SITES = (Cell(5, 5), Cell(6, 5), Cell(5, 6), Cell(6, 6))
VARIANTS = len(_SITES)
_SCALE = HEX_SIDE / RADIUS
# Qt's measure of how little a PNG is squeezed: this is three times as quick as its default.
_PNG_QUALITY = 70


@dataclass(frozen=True, slots=True)
class Look:
    meaning: Meaning
    ground: Ground = "green"
    variant: int = 0
    design: TerrainDesign | None = None


def sheet(looks: Sequence[Look | None], progress: Callable[[int, int], None]) -> bytes:
    """A PNG file. The looks fill whole rows."""
    image = blank_image(COLUMNS * TILE_WIDTH, len(looks) // COLUMNS * TILE_HEIGHT)
    with QPainter(image) as painter:
        for index, look in enumerate(looks):
            progress(index, len(looks))
            if look:
                row, column = divmod(index, COLUMNS)
                painter.drawImage(
                    QRect(column * TILE_WIDTH, row * TILE_HEIGHT, TILE_WIDTH, TILE_HEIGHT), _tile(look)
                )
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG", _PNG_QUALITY)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


@lru_cache(maxsize=64)
def ink_over(look: Look) -> str:
    """Tiled's text has no halo, so over a dark terrain it is pale."""
    middle = _tile(look).copy(TILE_WIDTH // 4, TILE_HEIGHT // 4, TILE_WIDTH // 2, TILE_HEIGHT // 2)
    mean = middle.scaled(1, 1, mode=Qt.TransformationMode.SmoothTransformation).pixelColor(0, 0)
    return "#fffdf2" if mean.lightnessF() < 0.4 else "#2b2418"


@cache
def _frame(ground: Ground) -> Frame:
    return Frame([PlacedBoard("tile", blank_board(10, 10, ground))])


def _tile(look: Look) -> QImage:
    frame = _frame(look.ground)
    at = frame.boards["tile"].hex(_SITES[look.variant])
    hexmap, (x, y) = HexMap(frame, _marks(look, frame, at), Marks()), centre(at)
    area = QRectF(0, 0, TILE_WIDTH / _SCALE, TILE_HEIGHT / _SCALE)
    area.translate(x - area.width() / 2, y - area.height() / 2)
    image = blank_image(TILE_WIDTH, TILE_HEIGHT)
    with painting(image) as painter:
        painter.scale(_SCALE, _SCALE)
        painter.translate(-area.topLeft())
        if look.meaning.kind == "terrain":
            paint_map(painter, hexmap, area, _SCALE, MapStyle(grid=False, numbers=False))
        else:
            _paint_marks(Canvas(painter, area, _SCALE), Survey(hexmap, area, _SCALE), look.meaning, at)
    return _cut(image) if look.meaning.kind == "terrain" else image


def _marks(look: Look, frame: Frame, at: Hex) -> Marks:
    meaning = look.meaning
    sides = [at.sides()[FLAT_SIDES.index(name)] for name in meaning.sides]
    marks = Marks(frame.printed_terrain)
    if meaning.kind == "terrain":
        # Among its own kind it has no shore or fringe, so tiles of one terrain join up.
        marks.terrain = dict.fromkeys(frame, meaning.id)
        marks.designs = {meaning.id: look.design} if look.design else {}
    elif meaning.kind == "hexside":
        marks.hexsides = dict.fromkeys(sides, meaning.id)
    elif meaning.kind == "link":
        marks.links = dict.fromkeys(sides, (meaning.id,))
    elif meaning.kind == "damage":
        marks.damage = {at: cast(Damage, meaning.id)}
    else:
        marks.bridges_out = set(sides)
    return marks


def _paint_marks(canvas: Canvas, survey: Survey, meaning: Meaning, at: Hex) -> None:
    if meaning.kind == "hexside":
        hexsides = Hexsides(survey)
        for placed in (*hexsides.streams(), hexsides.barriers()):
            canvas.stamp(placed)
    elif meaning.kind == "link":
        links = Links(survey)
        links.paint(canvas, {at: links.crossroads()[at]}, damage=False, terrain=False)
    else:
        damages = Damages(survey)
        canvas.stamp(damages.scars())
        canvas.stamp(damages.marks([at, *at.neighbours()]))


def _cut(picture: QImage) -> QImage:
    """The hex alone, with its grid line. It is a hair too large, so that no seam shows."""

    def hexagon(scale: float) -> list[tuple[float, float]]:
        return [(TILE_WIDTH / 2 + x * scale, TILE_HEIGHT / 2 + y * scale) for x, y in CORNERS]

    image = blank_image(TILE_WIDTH, TILE_HEIGHT)
    with painting(image) as painter:
        painter.fillPath(polygon(hexagon(_SCALE * 1.014)), QBrush(picture))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.strokePath(polygon(hexagon(_SCALE)), pen("#703a3226", 1.2))
    return image
