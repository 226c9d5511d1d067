"""Hills, rough ground, pavement, and the depths of water."""

from __future__ import annotations

import math
from functools import cache
from random import Random

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from .canvas import Canvas
from .lettering import fitted
from .motif import BLACK, WHITE, Motif, box, oval, pen, polygon, polyline, ragged, rounded, scatter, seed
from .nature import stone, wave
from .regions import Region
from .survey import DEEP_WATER, QR, SHALLOW_WATER, Survey

ROUGH, PAVEMENT, LEVELS = "rough", "pavement", ("level_1", "level_2")
# By level: its plateau, its slope, and its contour.
HILLS = (("#d8c48a", "#bfa669", "#8a6d3b"), ("#c4965e", "#a67843", "#69451f"))
DEPTHS = {SHALLOW_WATER: "#a5d5e6", DEEP_WATER: "#2f6ca3"}
_VARIANTS = 8
_SLOPE = 6.5


def _hill(survey: Survey, level: int) -> list[QR]:
    """A level runs on beneath those above it."""
    return [at for each in LEVELS[level:] for at in survey.by_terrain.get(each, ())]


def paint_hills(canvas: Canvas, survey: Survey, ink_saving: bool = False) -> None:
    painter = canvas.painter
    for level, (top, slope, contour) in enumerate(HILLS):
        if not (hexes := _hill(survey, level)):
            continue
        region, foot = Region(survey, hexes, wobble=2), 1 + 2.5 * level
        if ink_saving:
            painter.strokePath(region.path(foot + 2), pen("#d0d0d0", 3))
            painter.strokePath(region.path(foot), pen(BLACK, 0.9 + 0.7 * level))
        else:
            painter.fillPath(region.path(foot - 1).translated(1.6, 2), QColor("#40281c08"))
            painter.fillPath(region.path(foot), QColor(slope))
            painter.fillPath(region.path(foot + _SLOPE).translated(-1.2, -1.5), QColor(top))
            painter.strokePath(region.path(foot), pen(contour, 1.1))
        own = survey.visible(survey.by_terrain.get(LEVELS[level], ()))
        canvas.stamp((_height(level, seed(q, r) % _VARIANTS, ink_saving), x, y) for q, r, x, y in own)


@cache
def _height(level: int, variant: int, ink_saving: bool) -> Motif:
    """Its figure sits low in the hex, where a counter leaves it in sight."""
    rng, motif, ink = Random(f"hill/{variant}"), Motif(), BLACK if ink_saving else HILLS[level][2]
    for x, y in () if ink_saving else scatter(rng, 7, 19, 10):
        motif.stroke(wave(x, y, 1, rng.uniform(5, 9), -2.6), HILLS[level][1], 0.9)
    motif.fill(polygon([(-8, 25), (-4, 18), (0, 25)]), ink)
    motif.fill(fitted(str(level + 1), box(1.5, 18, 7, 7).boundingRect()), ink)
    return motif


def paint_depths(canvas: Canvas, survey: Survey) -> None:
    """Over the water that both depths share."""
    for terrain, colour in DEPTHS.items():
        if hexes := survey.by_look.get(terrain):
            region = Region(survey, hexes, wobble=3.4)
            for inset, opacity in ((4, 0.45), (6.5, 0.55), (9.5, 0.8)):
                tint = QColor(colour)
                tint.setAlphaF(opacity)
                canvas.painter.fillPath(region.path(inset), tint)
    shallows = survey.visible(survey.by_look.get(SHALLOW_WATER, ()))
    canvas.stamp((_pebbles(seed(q, r) % _VARIANTS), x, y) for q, r, x, y in shallows)


def outline_depths(canvas: Canvas, survey: Survey) -> None:
    """In the ink-saving style, deep water is shaded within a broken line."""
    if hexes := survey.by_look.get(DEEP_WATER):
        path, edge = Region(survey, hexes, wobble=3.4).path(8), pen(BLACK, 0.8)
        edge.setStyle(Qt.PenStyle.DashLine)
        canvas.painter.fillPath(path, QColor("#dcdcdc"))
        canvas.painter.strokePath(path, edge)


@cache
def _pebbles(variant: int) -> Motif:
    rng, motif = Random(f"pebbles/{variant}"), Motif()
    for x, y in scatter(rng, 11, 21, 8):
        motif.fill(rounded(ragged(rng, x, y, rng.uniform(1.3, 2.8), 6, 0.25, 0.7)), "#80c9c29c")
    return motif


@cache
def scrub(variant: int) -> Motif:
    rng, motif = Random(f"scrub/{variant}"), Motif()
    for x, y in scatter(rng, 8, 24, 13):
        motif.fill(rounded(ragged(rng, x, y, rng.uniform(5, 9), 7, 0.4, 0.55)), "#38685830")
    for index, (x, y) in enumerate(scatter(rng, 20, 27, 8)):
        if index % 3:
            stone(motif, rng, x, y, rng.uniform(1.4, 3.3), "#b4ab98")
        else:
            motif.stroke(
                polyline(*([(x, y + 2), (x + lean * 2.2, y - 2.5 + abs(lean))] for lean in (-1, 0, 1))),
                "#55602c",
                0.9,
            )
    return motif


@cache
def slabs(variant: int) -> Motif:
    rng, motif = Random(f"slabs/{variant}"), Motif()
    for x, y in scatter(rng, 3, 18, 14):
        motif.fill(oval(x, y, rng.uniform(4, 8), rng.uniform(2, 4)), "#14202020")
    draw_joints(motif, rng, "#8d8d8a")
    return motif


def draw_joints(motif: Motif, rng: Random, colour: str = "#777777") -> None:
    for offset in (-15, 0, 15):
        half = math.sqrt(29**2 - offset**2)
        motif.stroke(
            polyline([(offset, -half), (offset, half)], [(-half, offset), (half, offset)]), colour, 0.6
        )


def draw_boulders(motif: Motif, rng: Random) -> None:
    for x, y in scatter(rng, 11, 24, 12):
        motif.fill(
            polygon([(x - 4.5, y + 2.5), (x - 2, y - 2.5), (x + 1.5, y - 3), (x + 4.5, y + 2.5)]),
            WHITE,
            BLACK,
            0.8,
        )
