"""Motifs for forest, swamp, water, beach, craters and rubble."""

from __future__ import annotations

import math
from functools import cache
from random import Random

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QLinearGradient, QPainterPath

from ..model.board import Ground
from .ground import crack
from .motif import XY, Motif, mixed, oval, polar, polygon, polyline, ragged, rounded, scatter, turned
from .survey import APOTHEM, OUTWARD

_LEAVES = ("#4c8040", "#56893f", "#43773f", "#5f9044", "#3f7244")


def crown(rng: Random, x: float, y: float, radius: float) -> QPainterPath:
    points = ragged(rng, x, y, radius * 0.86, 8, 0.1)
    path = QPainterPath(QPointF(*points[-1]))
    for (ax, ay), (bx, by) in zip([points[-1], *points], points, strict=False):
        path.quadTo(x + ((ax + bx) / 2 - x) * 1.42, y + ((ay + by) / 2 - y) * 1.42, bx, by)
    return path


def tree(motif: Motif, rng: Random, x: float, y: float, radius: float) -> None:
    leaf = rng.choice(_LEAVES)
    whole = crown(rng, x, y, radius)
    motif.fill(whole.translated(radius * 0.2, radius * 0.26), "#55142810")
    motif.fill(whole, mixed(leaf, "#1d4026", 0.4), "#aa1f3d20", 0.45)
    motif.fill(crown(rng, x - radius * 0.13, y - radius * 0.16, radius * 0.76), leaf)
    motif.fill(crown(rng, x - radius * 0.27, y - radius * 0.32, radius * 0.4), mixed(leaf, "#cfe07c", 0.3))


def _trees(rng: Random, places: list[XY]) -> Motif:
    motif = Motif()
    shaken = [(x + rng.uniform(-2.2, 2.2), y + rng.uniform(-2.2, 2.2)) for x, y in places]
    for x, y in sorted(shaken, key=lambda place: place[1]):
        tree(motif, rng, x, y, rng.uniform(6.2, 8.8))
    return motif


@cache
def wood(variant: int) -> Motif:
    rng = Random(f"wood/{variant}")
    start = rng.uniform(0, math.tau)
    rows = ((1, 0.0), (6, 13.0), (12, 25.0))
    return _trees(
        rng, [polar(out, start + math.tau * step / count) for count, out in rows for step in range(count)]
    )


@cache
def wood_between(way: int, variant: int) -> Motif:
    """The trees on a side that two forest hexes share."""
    dx, dy = OUTWARD[way]
    places = [(dx * APOTHEM - dy * along, dy * APOTHEM + dx * along) for along in (-18, -6, 6, 18)]
    return _trees(Random(f"between/{way}/{variant}"), places)


@cache
def marsh(variant: int) -> Motif:
    rng = Random(f"marsh/{variant}")
    motif = Motif()
    for x, y in scatter(rng, 7, 28, 14):
        motif.fill(rounded(ragged(rng, x, y, rng.uniform(6, 10), 8, 0.35, 0.6)), "#44587c4c")
    for x, y in scatter(rng, 6, 25, 18):
        size = rng.uniform(7.5, 12)
        pool = rounded(ragged(rng, x, y, size, 10, 0.35, 0.48))
        motif.fill(pool.translated(-0.3, -0.7), "#4b7768")
        motif.fill(pool, "#86b9c0")
        motif.stroke(polyline([(x - size * 0.35, y + 0.4), (x + size * 0.25, y + 0.4)]), "#c4e2e0", 0.6)
    for x, y in scatter(rng, 12, 30, 13.5):
        y += 3
        reeds = QPainterPath()
        for lean in (-2, -1, 0, 1, 2):
            height = rng.uniform(6, 7.5) - abs(lean) * 1.4
            reeds.moveTo(x + lean * 0.9, y)
            reeds.quadTo(x + lean, y - height * 0.6, x + lean * 2.1, y - height)
        reeds.addPath(polyline([(x - 4.5, y + 0.3), (x + 4.5, y + 0.3)]))
        motif.stroke(reeds, "#2f5536", 0.75)
        if rng.random() < 0.4:
            motif.fill(oval(x, y - 6.6, 0.8, 1.6), "#654022")
    return motif


def wave(x: float, y: float, crests: int, length: float, depth: float) -> QPainterPath:
    """A row of crests, each `length` long, centred on x."""
    x -= crests * length / 2
    path = QPainterPath(QPointF(x, y))
    for step in range(crests):
        path.quadTo(x + (step + 0.5) * length, y + depth, x + (step + 1) * length, y)
    return path


@cache
def ripples(variant: int) -> Motif:
    rng = Random(f"ripples/{variant}")
    motif = Motif()
    for x, y in scatter(rng, 4, 19, 14):
        motif.stroke(wave(x, y, rng.randint(2, 3), 5, 2.4), "#99d8eef6", 0.75)
    return motif


@cache
def sand(variant: int) -> Motif:
    rng = Random(f"sand/{variant}")
    motif = Motif()
    for x, y in scatter(rng, 5, 21, 14):
        dune = QPainterPath(QPointF(x - 8, y + 1))
        dune.cubicTo(x - 3, y - 3.5, x + 2, y + 2.5, x + 8, y - 1.5)
        motif.stroke(dune.translated(0, -0.8), "#fdf6dc", 0.9)
        motif.stroke(dune, "#d3b97e", 0.7)
    for x, y in scatter(rng, 80, 30, 3.6):
        motif.fill(oval(x, y, rng.uniform(0.35, 0.7)), "#b89a5c")
    return motif


def pit(motif: Motif, rng: Random, x: float, y: float, radius: float, earth: str) -> None:
    """A raised rim around a bowl."""
    lit, dark = mixed(earth, "#fff4d6", 0.6), mixed(earth, "#20120a", 0.78)
    reach = radius * 0.75

    def slope(near: QColor, far: QColor) -> QLinearGradient:
        gradient = QLinearGradient(x - reach, y - reach, x + reach, y + reach)
        gradient.setColorAt(0, near)
        gradient.setColorAt(1, far)
        return gradient

    outer = polygon(ragged(rng, x, y, radius * 1.02, 40, 0.1))
    motif.fill(outer.translated(radius * 0.05, radius * 0.07), "#38281808")
    motif.fill(outer, slope(mixed(earth, lit, 0.7), mixed(earth, dark, 0.5)))
    lip = ragged(rng, x, y, radius * 0.8, 34, 0.055)
    spills = []
    for px, py in lip:
        share = rng.uniform(1.12, 1.36)
        spills.append([(px, py), (x + (px - x) * share, y + (py - y) * share)])
    motif.stroke(polyline(*spills), "#48301c0a", radius * 0.026)
    motif.fill(polygon(lip), slope(dark, mixed(earth, dark, 0.05)), lit, radius * 0.03)
    gullies = []
    for px, py in lip:
        share = rng.uniform(0.5, 0.85)
        gullies.append(
            [(x + (px - x) * 0.96, y + (py - y) * 0.96), (x + (px - x) * share, y + (py - y) * share)]
        )
    motif.stroke(polyline(*gullies), "#66281608", radius * 0.028)
    motif.glow(x - radius * 0.04, y - radius * 0.05, radius * 0.72, "#24140a", 0.9)
    motif.glow(x + radius * 0.1, y + radius * 0.13, radius * 0.36, earth, 0.3)


@cache
def crater(ground: Ground, variant: int) -> Motif:
    rng = Random(f"crater/{variant}")
    motif = Motif()
    motif.glow(0, 0, 44, "#4a2e16", 0.95)
    for step in range(20):
        angle = math.tau * (step + rng.random()) / 20
        ray = turned([(22, -2.6), (rng.uniform(32, 41), 0), (22, 2.6)], angle)
        motif.fill(polygon(ray), "#48402410")
    for step in range(7):
        angle = math.tau * (step + rng.random()) / 7
        motif.stroke(polyline(crack(rng, *polar(25, angle), angle, rng.uniform(8, 15))), "#b03a2412", 0.65)
    pit(motif, rng, 0, 0, rng.uniform(25.5, 27.5), "#c2955c" if ground == "wasteland" else "#ab9268")
    for _ in range(12):
        stone(
            motif,
            rng,
            *polar(rng.uniform(25, 32), rng.uniform(0, math.tau)),
            rng.uniform(0.8, 1.7),
            "#c4a474",
        )
    return motif


def stone(motif: Motif, rng: Random, x: float, y: float, size: float, colour: str) -> None:
    shape = polygon(ragged(rng, x, y, size, rng.randint(4, 5), 0.35))
    motif.fill(shape.translated(size * 0.3, size * 0.36), "#88221c16")
    motif.fill(shape, colour, "#88352e28", 0.3)


@cache
def debris(variant: int) -> Motif:
    rng = Random(f"debris/{variant}")
    motif = Motif()
    for x, y in scatter(rng, 5, 20, 14):
        motif.glow(x, y, 14, "#3c342c", 0.4)
    for x, y in scatter(rng, 62, 29, 4):
        colour = rng.choice(("#cfc8bb", "#b4ada0", "#827b72", "#e0dacd", "#a5654c", "#5e5852"))
        stone(motif, rng, x, y, rng.uniform(1.1, 3), colour)
    for x, y in scatter(rng, 5, 21, 16):
        corners = [(-5, rng.uniform(0, 5)), (-5, -4), (5, -4), (5, rng.uniform(-3, 1))]
        wall = polyline(turned(corners, rng.randrange(4) * math.pi / 2 + rng.uniform(-0.2, 0.2), x, y))
        motif.stroke(wall.translated(0.9, 1.1), "#99201a14", 2, flat=True)
        motif.stroke(wall, "#403932", 2.1, flat=True)
        motif.stroke(wall, "#e6e0d2", 1.3, flat=True)
    return motif


@cache
def hatch() -> Motif:
    """For a terrain that has no art of its own."""
    motif = Motif()
    chords = ((offset, math.sqrt(29**2 - offset**2)) for offset in range(-24, 25, 6))
    lines = (turned([(offset, -half), (offset, half)], math.pi / 4) for offset, half in chords)
    motif.stroke(polyline(*lines), "#77777c", 1.2)
    return motif
