"""The terrain in each hex, except for water: a wash of colour under a pattern."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from PySide6.QtGui import QColor

from ..maps.hexmap import WATER
from ..model.board import CLEAR
from . import nature, relief
from .canvas import Canvas, Placed
from .motif import Motif, box, oval, polygon, polyline, seed
from .regions import Region
from .routes import Crossroads
from .survey import CORNERS, FORWARD, LOOKS, QR, Survey, beyond
from .towns import TOWN, blocks
from .water import DEEP

FOREST, CRATER = "forest", "crater"
_VARIANTS = 8


class _Wash(NamedTuple):
    colour: str
    fringe: str
    # How far inside the hexsides the colour stops, and how uneven its edge is.
    inset: float
    wobble: float
    meets_water: bool = False


_WASHES = {
    "beach": _Wash("#f1e2b0", "#80e4d6a0", inset=1.5, wobble=3, meets_water=True),
    "swamp": _Wash("#8fae86", "#7092b07e", inset=2.5, wobble=3, meets_water=True),
    "rubble": _Wash("#a39b8c", "#70988e78", inset=3.5, wobble=3.4),
    TOWN: _Wash("#dad5c6", "#70a8a488", inset=1.5, wobble=0.8),
    relief.ROUGH: _Wash("#b9b07c", "#70a8a070", inset=2.5, wobble=3.4),
    relief.PAVEMENT: _Wash("#b7b7b3", "#908a8a86", inset=1.5, wobble=0),
    FOREST: _Wash("#355c33", "#48688c48", inset=9, wobble=1),
}
_UNKNOWN_WASH = _Wash("#c9c9cc", "#909a9aa0", inset=2.5, wobble=0)
_PATTERNS = {
    "beach": nature.sand,
    "swamp": nature.marsh,
    "rubble": nature.debris,
    FOREST: nature.wood,
    relief.ROUGH: relief.scrub,
    relief.PAVEMENT: relief.slabs,
}


def paint_terrain(canvas: Canvas, survey: Survey, crossroads: Mapping[QR, Crossroads]) -> None:
    relief.paint_hills(canvas, survey)
    present = sorted(set(survey.by_terrain) - {CLEAR, WATER, *relief.LEVELS})
    for terrain in present:
        if terrain != CRATER:
            wash = _WASHES.get(terrain, _UNKNOWN_WASH)
            region = Region(survey, survey.by_terrain[terrain], wash.wobble, wash.meets_water)
            if canvas.scale > 0.4:
                canvas.painter.fillPath(region.path(-0.5), QColor(wash.fringe))
            canvas.painter.fillPath(region.path(wash.inset), QColor(wash.colour))
    for terrain in present:
        canvas.stamp(_pattern(survey, terrain, crossroads))


def _pattern(survey: Survey, terrain: str, crossroads: Mapping[QR, Crossroads]) -> Iterator[Placed]:
    for q, r, x, y in survey.visible(survey.by_terrain[terrain]):
        variant = seed(q, r) % _VARIANTS
        if terrain == TOWN:
            yield from blocks(survey, q, r, x, y, crossroads.get((q, r)))
        elif terrain == CRATER:
            yield nature.crater(survey.ground((q, r)), variant), x, y
        elif terrain in _PATTERNS:
            yield _PATTERNS[terrain](variant), x, y
        else:
            yield nature.hatch(), x, y
        if terrain == FOREST:
            for way in FORWARD:
                if survey.terrain(beyond(q, r, way)) == FOREST:
                    yield nature.wood_between(way, variant % 4), x, y


def sketch_terrain(canvas: Canvas, survey: Survey) -> None:
    depths = [(each, survey.by_look[each]) for each in relief.DEPTHS if each in survey.by_look]
    for terrain, hexes in (*sorted(survey.by_terrain.items()), *depths):
        if terrain != CLEAR:
            motif = symbol(terrain)
            canvas.stamp((motif, x, y) for _, _, x, y in survey.visible(hexes))


@cache
def symbol(terrain: str) -> Motif:
    """A terrain as it looks when a hex is only a few pixels wide."""
    motif = Motif()
    # Oversize, so that neighbours leave no gap between them.
    whole = polygon((x * 1.16, y * 1.16) for x, y in CORNERS)
    if terrain == CRATER:
        motif.fill(oval(2, 2, 33), "#8a6a44")
        motif.fill(oval(-1, -1, 28), "#d8bc8c")
        motif.fill(oval(0, 0, 22), "#4a321e")
    elif terrain == WATER or terrain in relief.DEPTHS:
        motif.fill(whole, relief.DEPTHS.get(terrain, DEEP))
    elif terrain in relief.LEVELS:
        motif.fill(whole, relief.HILLS[relief.LEVELS.index(terrain)][1])
    elif terrain in LOOKS:
        return symbol(LOOKS[terrain])
    elif terrain == FOREST:
        motif.fill(oval(0, 0, 42), "#3a6636")
        for x, y in ((-16, -14), (14, -17), (-2, 4), (-19, 18), (19, 14)):
            motif.fill(oval(x, y, 11), "#568a44")
    else:
        motif.fill(whole, _WASHES.get(terrain, _UNKNOWN_WASH).colour)
        if terrain == TOWN:
            for x, y, roof in (
                (-26, -27, "#b0553c"),
                (4, -27, "#70747a"),
                (-26, 4, "#8a7f78"),
                (4, 4, "#b0553c"),
            ):
                motif.fill(box(x, y, 22, 23), roof)
        elif terrain == "swamp":
            motif.stroke(
                polyline([(-20, -16), (6, -16)], [(-4, 2), (24, 2)], [(-20, 19), (4, 19)]), "#5a9098", 8
            )
        elif terrain == "rubble":
            for x, y in ((-16, -14), (14, -10), (-4, 16)):
                motif.fill(oval(x, y, 8), "#5e5852")
    return motif
