"""A scenario's overlays and terrain counters, to be cut out at the map's scale."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from ..art.canvas import saved
from ..art.mapart import MapStyle
from ..art.shapes import point_of
from ..art.swatches import draw_damage
from ..engine.survey import Survey
from ..hexes import Hex
from ..hexes.geometry import COLUMN_STEP, HEIGHT, RADIUS, bounds
from ..maps.overlays import face_of, footprint, move_of
from ..model.overlay import Damage
from . import countermix, margins
from .paper import MM
from .picture import ACROSS_FLATS, BOARD, MapPicture

_CAPTION = 5 * MM


@dataclass(frozen=True, slots=True)
class Cutout:
    size: QSizeF
    # Each paints into a rectangle of that size.
    front: Callable[[QPainter, QRectF], None]
    back: Callable[[QPainter, QRectF], None]


def terrain_cutouts(survey: Survey, hex_mm: float, largest: QSizeF, ink_saving: bool) -> list[Cutout]:
    if survey.scenario.tabletop:
        return []
    layout, frame, scale = survey.scenario.map, survey.map.frame, hex_mm * MM / ACROSS_FLATS
    room = (largest - QSizeF(0, _CAPTION)) / scale
    found = []
    for index, placed in enumerate(layout.overlays):
        if move := move_of(frame, placed):
            hexes = [at for at in footprint(face_of(layout, placed), move) if at in frame]
            found += [_overlay(survey, index, part, scale, ink_saving) for part in _parts(hexes, room)]
    for damage, count in countermix.terrain_counters(survey).items():
        found += [_damage(survey, damage, scale, ink_saving)] * count
    return found


def _parts(hexes: list[Hex], room: QSizeF) -> Iterator[list[Hex]]:
    """An overlay that is too large for the paper is cut along its hexsides."""
    if not hexes:
        return
    columns = int((room.width() - 2 * RADIUS) // COLUMN_STEP) + 1
    half_rows = int((room.height() - HEIGHT) // (HEIGHT / 2)) + 1
    left, top = min(at.q for at in hexes), min(2 * at.r + at.q for at in hexes)
    parts: dict[tuple[int, int], list[Hex]] = defaultdict(list)
    for at in sorted(hexes):
        parts[(at.q - left) // columns, (2 * at.r + at.q - top) // half_rows].append(at)
    yield from parts.values()


def _overlay(survey: Survey, index: int, hexes: list[Hex], scale: float, ink_saving: bool) -> Cutout:
    """It is cut from the map as it is once this overlay is laid, so its roads and hex numbers match."""
    scenario, box = survey.scenario, bounds(hexes)
    layout, first = scenario.map, survey.map.frame.label(hexes[0])
    name = face_of(layout, layout.overlays[index]).name
    size = QSizeF(box.right - box.left, box.bottom - box.top) * scale

    def front(painter: QPainter, rect: QRectF) -> None:
        laid = scenario.changed(map=layout.changed(overlays=layout.overlays[: index + 1], ruins=()))
        picture = MapPicture(laid, BOARD, hexes=hexes, style=MapStyle(ink_saving=ink_saving))
        picture.paint_into(painter, QRectF(rect.topLeft(), size))
        _caption(painter, rect, f"{first}: {name}")

    def back(painter: QPainter, rect: QRectF) -> None:
        at, width = point_of(hexes[0]), 1.6 * RADIUS * scale
        x, y = rect.right() - (at.x() - box.left) * scale, rect.top() + (at.y() - box.top) * scale
        for text, top in ((name, y - 3 * MM), (first, y)):
            margins.write_line(painter, QRectF(x - width / 2, top, width, 3 * MM), text, 7, centred=True)

    return Cutout(size + QSizeF(0, _CAPTION), front, back)


def _damage(survey: Survey, damage: Damage, scale: float, ink_saving: bool) -> Cutout:
    frame, size = survey.map.frame, QSizeF(2 * RADIUS, HEIGHT) * scale

    def front(painter: QPainter, rect: QRectF) -> None:
        with saved(painter):
            painter.translate(QRectF(rect.topLeft(), size).center())
            painter.scale(scale, scale)
            draw_damage(painter, damage, frame.ground(min(frame)), ink_saving)
        _caption(painter, rect, countermix.DAMAGE_NAMES[damage])

    return Cutout(size + QSizeF(0, _CAPTION), front, lambda painter, rect: None)


def _caption(painter: QPainter, rect: QRectF, text: str) -> None:
    margins.write_line(painter, rect.adjusted(0, rect.height() - _CAPTION, 0, 0), text, 7, centred=True)
