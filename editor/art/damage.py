"""Battle damage, drawn over the printed map."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from random import Random

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath

from ..hexes import Hex
from ..maps.hexmap import WATER
from . import nature
from .canvas import Canvas, Placed
from .linework import drawing
from .motif import BLACK, WHITE, Motif, oval, polar, polygon, polyline, rounded, scatter, seed
from .survey import APOTHEM, CORNERS, OUTWARD, QR, Survey, hexside
from .terrain import CRATER, symbol

_VARIANTS = 4


class Damages:
    def __init__(self, survey: Survey, ink_saving: bool = False) -> None:
        self._survey, self._ink_saving = survey, ink_saving
        damage = survey.map.damage
        hit = survey.visible(at for at in survey.hexes if at in damage) if damage else []
        self._hit = [(damage[Hex(q, r)], q, r, x, y) for q, r, x, y in hit]

    def sketch(self, canvas: Canvas) -> None:
        canvas.stamp(
            (symbol(kind) if kind in ("rubble", CRATER) else _spot(), x, y) for kind, _, _, x, y in self._hit
        )

    def scars(self) -> Iterator[Placed]:
        """What lies under the remains of roads."""
        for kind, q, r, x, y in self._hit:
            variant = seed(q, r, 21) % _VARIANTS
            if self._ink_saving:
                if kind in ("rubble", CRATER):
                    yield _blank(), x, y
                    yield drawing(kind, variant), x, y
            elif kind in ("rubble", CRATER):
                yield _ashes(variant), x, y
                ground = self._survey.ground((q, r))
                yield nature.crater(ground, variant) if kind == CRATER else nature.debris(variant), x, y
            elif kind == "damaged":
                yield _scorch(variant), x, y

    def marks(self, linked: list[QR]) -> Iterator[Placed]:
        """What lies over them. `linked` lists the hexes that have roads or rails."""
        survey, cross = self._survey, _cross(self._ink_saving)
        for kind, q, r, x, y in self._hit:
            variant = seed(q, r, 21) % _VARIANTS
            if kind == "damaged":
                yield (_fire_lines if self._ink_saving else _fires)(variant), x, y
            elif kind in ("cut", "bridge_out"):
                if not self._ink_saving:
                    yield (_wreckage if survey.terrain((q, r)) == WATER else _shell_holes)(variant), x, y
                yield cross, x, y
        for q, r, x, y in survey.visible(linked):
            for way, (dx, dy) in enumerate(OUTWARD):
                # A side between two hexes of the map is marked from one of them only.
                side = hexside(q, r, way)
                if survey.map.is_bridge_out(side) and (side.a == (q, r) or side.a not in survey.map):
                    yield cross, x + dx * APOTHEM, y + dy * APOTHEM


@cache
def _spot() -> Motif:
    motif = Motif()
    motif.fill(oval(0, 0, 24), "#3a2a20")
    motif.fill(oval(0, 0, 15), "#e4572a")
    return motif


@cache
def _cross(ink_saving: bool) -> Motif:
    motif, arm = Motif(), 5.5 if ink_saving else 3.4
    bars = polyline([(-arm, -arm), (arm, arm)], [(-arm, arm), (arm, -arm)])
    motif.stroke(bars, WHITE if ink_saving else "#fff6e6", arm + 0.4)
    motif.stroke(bars, BLACK if ink_saving else "#c8281e", 2.1)
    return motif


@cache
def _blank() -> Motif:
    motif = Motif()
    motif.fill(polygon(CORNERS), WHITE)
    return motif


@cache
def _fire_lines(variant: int) -> Motif:
    motif = Motif()
    for x, y in scatter(Random(f"fires/{variant}"), 3, 17, 20):
        motif.stroke(_flame(x, y + 9, 10), WHITE, 5)
        motif.fill(_flame(x, y + 9, 10), BLACK)
        motif.fill(_flame(x, y + 8, 5), WHITE)
    return motif


@cache
def _ashes(variant: int) -> Motif:
    rng = Random(f"ashes/{variant}")
    motif = Motif()
    motif.glow(0, 0, 50, "#2c2218", 0.9)
    rim = [(x * 0.92, y * 0.92) for x, y in CORNERS]
    points = [
        (
            ax + (bx - ax) * step / 6 + rng.uniform(-2.4, 2.4),
            ay + (by - ay) * step / 6 + rng.uniform(-2.4, 2.4),
        )
        for (ax, ay), (bx, by) in pairwise([*rim, rim[0]])
        for step in range(6)
    ]
    motif.fill(rounded(points), "#978d7e", "#60403428", 1.4)
    return motif


@cache
def _scorch(variant: int) -> Motif:
    motif = Motif()
    for x, y in scatter(Random(f"scorch/{variant}"), 6, 19, 12):
        motif.glow(x, y, 19, "#1e1612", 0.68)
    return motif


@cache
def _shell_holes(variant: int) -> Motif:
    rng = Random(f"holes/{variant}")
    motif = Motif()
    motif.glow(0, 0, 25, "#33200f", 0.75)
    start = rng.uniform(0, math.tau)
    for step, radius in enumerate((8.0, 6.5, 5.5)):
        nature.pit(motif, rng, *polar(9, start + step * math.tau / 3), radius, "#ab9268")
    for _ in range(10):
        nature.stone(motif, rng, *polar(rng.uniform(14, 21), rng.uniform(0, math.tau)), 1.3, "#d8ccb0")
    return motif


@cache
def _wreckage(variant: int) -> Motif:
    rng = Random(f"wreckage/{variant}")
    motif = Motif()
    for x, y in scatter(rng, 11, 17, 6.5):
        size = rng.uniform(1.6, 3.8)
        motif.stroke(oval(x + 0.4, y + 0.5, size + 1.6), "#90e8f6fa", 0.7)
        nature.stone(motif, rng, x, y, size, rng.choice(("#c9c2b4", "#8d867c", "#57504a")))
    return motif


def _flame(x: float, y: float, size: float) -> QPainterPath:
    def at(dx: float, dy: float) -> QPointF:
        return QPointF(x + dx * size, y + dy * size)

    path = QPainterPath(at(0, 0))
    path.cubicTo(at(-0.6, 0), at(-0.62, -0.55), at(-0.4, -0.95))
    path.quadTo(at(-0.34, -0.7), at(-0.2, -0.64))
    path.cubicTo(at(-0.28, -1.1), at(0.02, -1.25), at(0.1, -1.6))
    path.cubicTo(at(0.36, -1.25), at(0.2, -0.95), at(0.3, -0.72))
    path.quadTo(at(0.44, -0.8), at(0.48, -0.98))
    path.cubicTo(at(0.66, -0.5), at(0.55, 0), at(0, 0))
    return path


@cache
def _fires(variant: int) -> Motif:
    rng = Random(f"fires/{variant}")
    motif = Motif()
    places = [(x, y + 6) for x, y in scatter(rng, 4, 19, 16)]
    for x, y in places:
        for puff in range(3):
            motif.glow(x + 2 + puff * 3.4, y - 9 - puff * 4, 5 + puff * 1.5, "#4c4846", 0.75 - puff * 0.15)
    for x, y in places:
        size = rng.uniform(6.5, 9)
        motif.glow(x, y - 3, size * 1.4, "#ff8a20", 0.6)
        motif.fill(_flame(x, y, size), "#e4491c", "#6e1a0c", 0.4)
        motif.fill(_flame(x, y - 0.2, size * 0.68), "#fba22a")
        motif.fill(_flame(x, y - 0.4, size * 0.36), "#fff0a0")
    return motif
