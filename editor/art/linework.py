"""Terrain in the ink-saving style: black lines on white, told apart by shape alone."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from random import Random

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainterPath

from ..maps.hexmap import WATER
from ..model.board import CLEAR
from . import relief
from .canvas import Canvas, Placed
from .lettering import fitted
from .motif import BLACK, WHITE, XY, Motif, box, oval, pen, polar, polygon, polyline, ragged, scatter, seed
from .nature import crown, hatch, wave
from .patterns import PATTERNS
from .regions import Region
from .routes import Crossroads
from .survey import QR, Survey
from .terrain import CRATER, FOREST
from .towns import TOWN, blocks

_VARIANTS = 6
_LINE = 0.8
_NAME = QRectF(-20, 22.5, 40, 5.2)
_BORDERS = {
    FOREST: Qt.PenStyle.SolidLine,
    "swamp": Qt.PenStyle.DashLine,
    "rubble": Qt.PenStyle.DotLine,
    "beach": Qt.PenStyle.DotLine,
    relief.ROUGH: Qt.PenStyle.DotLine,
    relief.PAVEMENT: Qt.PenStyle.SolidLine,
}


def paint_land(canvas: Canvas, survey: Survey, crossroads: Mapping[QR, Crossroads]) -> None:
    relief.paint_hills(canvas, survey, ink_saving=True)
    for terrain, hexes in sorted(survey.by_terrain.items()):
        if terrain in _BORDERS:
            border = pen("#555555", 0.6)
            border.setStyle(_BORDERS[terrain])
            canvas.painter.strokePath(Region(survey, hexes, 2, meets_water=True).path(3), border)
        if terrain == TOWN:
            for q, r, x, y in survey.visible(hexes):
                canvas.stamp(blocks(survey, q, r, x, y, crossroads.get((q, r)), ink_saving=True))
        elif terrain not in (CLEAR, WATER, *relief.LEVELS):
            canvas.stamp(
                (drawing(terrain, seed(q, r) % _VARIANTS), x, y) for q, r, x, y in survey.visible(hexes)
            )


def paint_lakes(canvas: Canvas, survey: Survey) -> None:
    """Over the land, which runs a little way under them."""
    hexes = survey.by_terrain.get(WATER, [])
    region, painter = Region(survey, hexes, wobble=3.4), canvas.painter
    painter.fillPath(region.path(2.6), QColor(WHITE))
    painter.strokePath(region.path(2.6), pen(BLACK, 1.3))
    painter.strokePath(region.path(5.6), pen("#555555", 0.5))
    relief.outline_depths(canvas, survey)
    designed = {at for each in survey.by_design.values() for at in each}
    plain = survey.visible(at for at in hexes if at not in designed)
    canvas.stamp((drawing(WATER, seed(q, r) % _VARIANTS), x, y) for q, r, x, y in plain)


def designed(survey: Survey) -> Iterator[Placed]:
    for terrain, hexes in sorted(survey.by_design.items()):
        pattern = survey.map.designs[terrain].pattern
        yield from ((_pattern(pattern, seed(q, r) % _VARIANTS), x, y) for q, r, x, y in survey.visible(hexes))


def names(survey: Survey) -> Iterator[Placed]:
    """Terrains that only their colour might tell apart carry their name in every hex."""
    named = [(survey.map.designs[each].name or each, hexes) for each, hexes in survey.by_design.items()]
    for terrain, hexes in survey.by_terrain.items():
        if terrain not in (CLEAR, TOWN, *relief.LEVELS, *_DRAWINGS):
            named.append((terrain.replace("_", " ").capitalize(), hexes))
    for name, hexes in sorted(named):
        yield from ((_name(name), x, y) for _, _, x, y in survey.visible(hexes))


@cache
def drawing(terrain: str, variant: int) -> Motif:
    if terrain not in _DRAWINGS:
        return hatch().outlined()
    motif = Motif()
    _DRAWINGS[terrain](motif, Random(f"lines/{terrain}/{variant}"))
    return motif


@lru_cache(maxsize=128)
def _pattern(pattern: str, variant: int) -> Motif:
    motif = Motif()
    PATTERNS.get(pattern, PATTERNS["plain"])(motif, Random(f"{pattern}/{variant}"), "#989898")
    return motif.outlined()


@lru_cache(maxsize=64)
def _name(name: str) -> Motif:
    motif, letters = Motif(), fitted(name, _NAME)
    half = letters.boundingRect().width() / 2 + 1.5
    motif.fill(box(-half, _NAME.top() - 1.5, 2 * half, _NAME.height() + 3.4, 2), WHITE)
    motif.fill(letters, BLACK)
    return motif


def _around(rng: Random, count: int, radius: float) -> list[XY]:
    """One in the middle and the rest in a ring, from the back to the front."""
    start = rng.uniform(0, math.tau)
    places = [(0.0, 1.0), *(polar(radius, start + math.tau * step / count, 0, 2) for step in range(count))]
    return sorted(((x + rng.uniform(-2, 2), y + rng.uniform(-2, 2)) for x, y in places), key=lambda at: at[1])


def _trees(motif: Motif, rng: Random) -> None:
    for x, y in _around(rng, 6, 19):
        motif.fill(crown(rng, x, y, rng.uniform(7, 9)), WHITE, BLACK, _LINE)
        motif.stroke(wave(x + 1, y + 2, 2, 3, 2.6), BLACK, 0.5)


def _reeds(motif: Motif, rng: Random) -> None:
    for x, y in _around(rng, 6, 19):
        blades = (
            [(x + lean * 1.3, y + 2), (x + lean * 2.6, y - 5 + abs(lean) * 1.5)] for lean in range(-2, 3)
        )
        pool = [(x - 7, y + 2), (x + 7, y + 2)], [(x - 3.5, y + 4.6), (x + 3.5, y + 4.6)]
        motif.stroke(polyline(*blades, *pool), BLACK, _LINE)


def _ripples(motif: Motif, rng: Random) -> None:
    for y, crests in ((-13, 3), (-2, 5), (9, 4), (19, 2)):
        motif.stroke(wave(rng.uniform(-4, 4), y, crests, 7, 4.4), BLACK, _LINE)


def _sand(motif: Motif, rng: Random) -> None:
    grains = QPainterPath()
    for x, y in scatter(rng, 60, 29, 5.4):
        grains.addPath(oval(x, y, 0.75))
    motif.fill(grains, BLACK)


def _stones(motif: Motif, rng: Random) -> None:
    for index, (x, y) in enumerate(scatter(rng, 20, 26, 9)):
        is_small = index % 3 == 0
        stone = polygon(ragged(rng, x, y, 2 if is_small else rng.uniform(3, 4.4), rng.randint(3, 4), 0.3))
        motif.fill(stone, BLACK if is_small else WHITE, BLACK, _LINE)


def _crater(motif: Motif, rng: Random) -> None:
    lip = ragged(rng, 0, 3, 22, 28, 0.05)
    motif.fill(polygon(lip), WHITE, BLACK, 1.8)
    for index, (x, y) in enumerate(lip):
        shares = (0.5, 1) if index % 2 else (0.72, rng.uniform(1.14, 1.3))
        motif.stroke(polyline([(x * share, 3 + (y - 3) * share) for share in shares]), BLACK, _LINE)


_DRAWINGS: dict[str, Callable[[Motif, Random], None]] = {
    FOREST: _trees,
    "swamp": _reeds,
    WATER: _ripples,
    "beach": _sand,
    "rubble": _stones,
    CRATER: _crater,
    relief.ROUGH: relief.draw_boulders,
    relief.PAVEMENT: relief.draw_joints,
}
