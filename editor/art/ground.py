"""Bare ground: green fields, or blasted ochre wasteland."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cache
from random import Random

from PySide6.QtGui import QColor

from ..model.board import Ground
from .canvas import Canvas, Placed
from .motif import (
    XY,
    Motif,
    faded,
    is_raster,
    oval,
    polar,
    polygon,
    polyline,
    ragged,
    rounded,
    scatter,
    seed,
    turned,
)
from .regions import exact_outline
from .survey import Survey

COLOURS: dict[Ground, str] = {"green": "#bccb8b", "wasteland": "#d6b27a"}
_TINTS: dict[Ground, tuple[str, ...]] = {
    "green": ("#dfdfa4", "#98b672", "#d3d795", "#a3bd7c"),
    "wasteland": ("#ecd5a2", "#b98650", "#e6c88f", "#b08f68"),
}
_VARIANTS = 24
_CLOUD_RADIUS = 96.0


def paint_ground(canvas: Canvas, survey: Survey, detailed: bool) -> None:
    for index, (ground, hexes) in enumerate(sorted(survey.by_ground.items())):
        if index == 0:
            canvas.painter.fillRect(canvas.area.adjusted(-99, -99, 99, 99), QColor(COLOURS[ground]))
        else:
            canvas.painter.fillPath(exact_outline(hexes), QColor(COLOURS[ground]))
    canvas.stamp(_clouds(survey))
    # A PDF file holds every shape of every hex, so it goes without what is too small to see on paper.
    is_vector = not is_raster(canvas.painter)
    if detailed and not (is_vector and canvas.scale < 1):
        canvas.stamp(
            (_surface(survey.ground((q, r)), seed(q, r, 11) % _VARIANTS, grainy=not is_vector), x, y)
            for q, r, x, y in survey.visible(survey.hexes, 48)
        )


def _clouds(survey: Survey) -> Iterator[Placed]:
    """Broad changes of tone, on one hex in four."""
    sparse = [(q, r) for q, r in survey.hexes if not (q | r) & 1]
    for q, r, x, y in survey.visible(sparse, _CLOUD_RADIUS + 15):
        value = seed(q, r, 12)
        yield _cloud(survey.ground((q, r)), value & 3), x + (value >> 2) % 31 - 15, y + (value >> 8) % 31 - 15


@cache
def _cloud(ground: Ground, tint: int) -> Motif:
    motif = Motif()
    motif.glow(0, 0, _CLOUD_RADIUS, _TINTS[ground][tint], 0.5)
    return motif


@cache
def _surface(ground: Ground, variant: int, grainy: bool) -> Motif:
    rng = Random(f"{ground}/{variant}")
    motif = Motif()
    for x, y in scatter(rng, 7, 28, 14):
        patch = rounded(ragged(rng, x, y, rng.uniform(7, 14), 9, 0.4, 0.7))
        motif.fill(patch, faded(rng.choice(_TINTS[ground]), 0.17))
    for colour in ("#38ffffe8", "#22402f10"):
        grains = oval(0, 0, 0)
        for x, y in scatter(rng, 34, 40, 0):
            grains.addPath(oval(x, y, rng.uniform(0.3, 0.7)))
        if grainy:
            motif.fill(grains, colour)
    (_meadow if ground == "green" else _waste)(motif, rng, variant)
    return motif


def _meadow(motif: Motif, rng: Random, variant: int) -> None:
    if variant % 4 == 0:
        _fields(motif, rng)
        return
    for x, y in scatter(rng, rng.randint(3, 6), 31, 14):
        blades = ([(x + lean * 0.9, y), (x + lean * 1.9, y - 2.8 + abs(lean))] for lean in (-1, 0, 1))
        motif.stroke(polyline(*blades), "#66628540", 0.55)


def _fields(motif: Motif, rng: Random) -> None:
    """Faint strips of ploughland, which must not be mistaken for terrain."""
    angle, split = rng.uniform(0, math.pi), rng.uniform(-6, 6)
    plots = ((-23, -18, split - 1, 15), (split + 1, -21, 21, -2), (split + 1, 0, 24, 19))
    for index, (left, top, right, bottom) in enumerate(plots):
        plot = polygon(turned([(left, top), (right, top), (right, bottom), (left, bottom)], angle))
        motif.fill(plot, faded(rng.choice(("#e9e0a0", "#dcd48e", "#a2ba70")), 0.38), "#22587838", 0.6)
        furrows: list[list[XY]]
        if index == 1:
            furrows = [[(x, top + 1), (x, bottom - 1)] for x in range(round(left) + 2, round(right) - 1, 3)]
        else:
            furrows = [[(left + 1, y), (right - 1, y)] for y in range(top + 2, bottom - 1, 3)]
        motif.stroke(polyline(*(turned(furrow, angle) for furrow in furrows)), "#24647a38", 0.6)


def _waste(motif: Motif, rng: Random, variant: int) -> None:
    if variant % 3:
        x, y = polar(rng.uniform(0, 16), rng.uniform(0, math.tau))
        start = rng.uniform(0, math.tau)
        cracks = polyline(*(crack(rng, x, y, start + arm * 2.2, rng.uniform(9, 22)) for arm in range(3)))
        motif.stroke(cracks.translated(0.4, 0.5), "#40fff0cc", 0.55)
        motif.stroke(cracks, "#50684420", 0.5)
    for x, y in scatter(rng, rng.randint(2, 6), 32, 7):
        stone = polygon(ragged(rng, x, y, rng.uniform(0.8, 1.7), 5, 0.3))
        motif.fill(stone.translated(0.6, 0.7), "#55583818")
        motif.fill(stone, "#e4cb9e")
    if variant % 4 == 0:
        x, y = polar(rng.uniform(8, 24), rng.uniform(0, math.tau))
        motif.fill(oval(x + 0.4, y + 0.5, 3.6), "#55f8e6bc")
        motif.fill(oval(x, y, 3), "#a88452")
        motif.fill(oval(x + 0.6, y + 0.7, 2.1), "#c7a26a")


def crack(rng: Random, x: float, y: float, angle: float, length: float) -> list[XY]:
    points = [(x, y)]
    for _ in range(5):
        points.append(polar(length / 5, angle + rng.uniform(-0.7, 0.7), *points[-1]))
    return points
