"""The patterns that a scenario's own terrain may have, each in shades of any colour."""

from __future__ import annotations

import math
from collections.abc import Callable
from random import Random

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainterPath

from .ground import crack
from .motif import (
    XY,
    Motif,
    box,
    faded,
    mixed,
    oval,
    polar,
    polygon,
    polyline,
    ragged,
    rounded,
    scatter,
    turned,
)
from .nature import crown, wave

_SHADOW = "#50181410"


def lit(colour: str | QColor, share: float) -> QColor:
    return mixed(colour, "#fffbe8", share)


def shaded(colour: str | QColor, share: float) -> QColor:
    return mixed(colour, "#1a1612", share)


def ink(colour: str, share: float) -> QColor:
    """A shade that stands out against the colour."""
    return lit(colour, share) if QColor(colour).lightness() < 80 else shaded(colour, share)


def _back_to_front(places: list[XY]) -> list[XY]:
    return sorted(places, key=lambda place: place[1])


def _rings(rng: Random, *rings: tuple[int, float], shake: float = 2) -> list[XY]:
    start = rng.uniform(0, math.tau)
    places = [
        polar(out, start + out + math.tau * step / count) for count, out in rings for step in range(count)
    ]
    return _back_to_front(
        [(x + rng.uniform(-shake, shake), y + rng.uniform(-shake, shake)) for x, y in places]
    )


def _plain(motif: Motif, rng: Random, colour: str) -> None:
    for x, y in scatter(rng, 5, 19, 13):
        motif.glow(x, y, 14, rng.choice((lit(colour, 0.4), shaded(colour, 0.3))).name(), 0.3)
    for x, y in scatter(rng, 36, 29, 5):
        motif.fill(oval(x, y, rng.uniform(0.35, 0.7)), faded(ink(colour, 0.4), 0.6))


def _grass(motif: Motif, rng: Random, colour: str) -> None:
    for x, y in _back_to_front(scatter(rng, 24, 28, 9)):
        tuft = QPainterPath()
        for lean in (-2, -1, 0, 1, 2):
            height = rng.uniform(6, 8) - abs(lean) * 1.2
            tuft.moveTo(x + lean * 0.6, y + 3)
            tuft.quadTo(x + lean * 0.7, y + 3 - height * 0.6, x + lean * 1.9 + 1, y + 3 - height)
        motif.stroke(tuft.translated(-0.5, -0.3), lit(colour, 0.45), 0.7)
        motif.stroke(tuft, ink(colour, 0.45), 0.65)


def _fields(motif: Motif, rng: Random, colour: str) -> None:
    angle, (cx, cy) = rng.uniform(-0.3, 0.3), (rng.uniform(-7, 7), rng.uniform(-7, 7))
    limit = oval(0, 0, 31)
    for index, (across, down) in enumerate(((-1, -1), (1, -1), (1, 1), (-1, 1))):
        left, right = sorted((cx + across * 1.2, across * 27))
        top, bottom = sorted((cy + down * 1.2, down * 27))
        plot = polygon(turned([(left, top), (right, top), (right, bottom), (left, bottom)], angle))
        tone = (lit if index % 2 else shaded)(colour, rng.uniform(0.08, 0.26))
        motif.fill(plot.intersected(limit), tone, faded(ink(colour, 0.5), 0.7), 0.7)
        furrows = QPainterPath()
        for step in range(-27, 28, 3):
            strip = [(step, -40), (step + 0.8, -40), (step + 0.8, 40), (step, 40)]
            furrows.addPath(polygon(turned(strip, angle + index % 2 * math.pi / 2)))
        motif.fill(furrows.intersected(plot.intersected(limit)), faded(ink(colour, 0.5), 0.4))


def _trees(motif: Motif, rng: Random, colour: str, places: list[XY] | None = None) -> None:
    for x, y in places or _rings(rng, (1, 0), (6, 13), (12, 25)):
        radius, leaf = rng.uniform(6, 8.4), lit(colour, rng.uniform(0, 0.16))
        whole = crown(rng, x, y, radius)
        motif.fill(whole.translated(radius * 0.2, radius * 0.26), _SHADOW)
        motif.fill(whole, shaded(leaf, 0.3), faded(shaded(colour, 0.6), 0.7), 0.45)
        motif.fill(crown(rng, x - radius * 0.13, y - radius * 0.16, radius * 0.76), leaf)
        motif.fill(crown(rng, x - radius * 0.27, y - radius * 0.32, radius * 0.4), lit(leaf, 0.24))


def _pines(motif: Motif, rng: Random, colour: str, places: list[XY] | None = None) -> None:
    for x, y in places or _rings(rng, (1, 0), (6, 13), (11, 24.5)):
        size, start = rng.uniform(6.6, 8.6), rng.uniform(0, math.tau)

        def star(
            radius: float, shift: float, x: float = x, y: float = y, start: float = start
        ) -> QPainterPath:
            angles = (start + radius + math.tau * step / 18 for step in range(18))
            return polygon(
                polar(radius * (0.62 if n % 2 else 1), a, x + shift, y + shift) for n, a in enumerate(angles)
            )

        motif.fill(star(size, 1.7), _SHADOW)
        motif.fill(star(size, 0), shaded(colour, 0.42), faded(shaded(colour, 0.7), 0.7), 0.4)
        motif.fill(star(size * 0.68, -0.5), shaded(colour, 0.12))
        motif.fill(star(size * 0.36, -1), lit(colour, 0.26))


def _hills(motif: Motif, rng: Random, colour: str) -> None:
    for x, y in _rings(rng, (3, 15), shake=2.5):
        outline = ragged(rng, 0, 0, rng.uniform(14.5, 17), 9, 0.16, 0.88)
        for level, share in enumerate((1, 0.72, 0.45, 0.2)):
            contour = rounded(
                [(x - level * 0.7 + px * share, y - level * 0.8 + py * share) for px, py in outline]
            )
            motif.fill(contour.translated(1, 1.3), "#30181410")
            motif.fill(contour, lit(colour, 0.04 + level * 0.11), faded(ink(colour, 0.5), 0.7), 0.5)


def _peaks(motif: Motif, rng: Random, colour: str) -> None:
    for x, y, size in ((-2.0, -6.0, 17.0), (17, 7, 13), (-17, 10, 13), (2, 24, 14)):
        x, y, size = x + rng.uniform(-2, 2), y + rng.uniform(-2, 2), size + rng.uniform(-1.5, 1.5)
        top, left, right = (x + rng.uniform(-2, 2), y - size * 1.25), (x - size, y), (x + size, y)
        spine = [
            (x + rng.uniform(1, 3), y - size * 0.75),
            (x - rng.uniform(0, 2), y - size * 0.4),
            (x + 3, y + 2.5),
        ]
        motif.fill(oval(x + 2.5, y, size * 1.05, 3.4), "#30181410")
        motif.fill(polygon([left, top, *spine]), lit(colour, 0.34))
        motif.fill(polygon([right, top, *spine]), shaded(colour, 0.36))
        snow = [(top[0] + (px - top[0]) * 0.34, top[1] + (py - top[1]) * 0.34) for px, py in (left, right)]
        notches = [
            (top[0] + 1.6, snow[0][1] - 1.4),
            (top[0], snow[0][1] + 1.6),
            (top[0] - 1.8, snow[0][1] - 1.2),
        ]
        motif.fill(polygon([snow[0], top, snow[1], *notches]), lit(colour, 0.85))
        motif.stroke(polyline([left, top, right]), shaded(colour, 0.65), 0.7)


def _rocks(motif: Motif, rng: Random, colour: str) -> None:
    for x, y in scatter(rng, 26, 29, 5):
        motif.fill(polygon(ragged(rng, x, y, rng.uniform(0.7, 1.4), 5, 0.3)), ink(colour, 0.35))
    for x, y in _back_to_front(scatter(rng, 11, 25, 12)):
        size = rng.uniform(3.6, 7.2)
        points = ragged(rng, x, y, size, 7, 0.22, 0.86)
        motif.fill(polygon(points).translated(size * 0.26, size * 0.32), _SHADOW)
        motif.fill(polygon(points), shaded(colour, 0.22), shaded(colour, 0.62), 0.5)
        top = [(x - size * 0.16 + (px - x) * 0.66, y - size * 0.2 + (py - y) * 0.66) for px, py in points]
        motif.fill(polygon(top), lit(colour, rng.uniform(0.2, 0.42)))


def _dunes(motif: Motif, rng: Random, colour: str) -> None:
    for x, y in _rings(rng, (1, 0), (5, 20)):
        half = rng.uniform(9.5, 12.5)

        def crescent(bulge: float, x: float = x, y: float = y, half: float = half) -> QPainterPath:
            path = QPainterPath(QPointF(x - half, y + 3))
            path.cubicTo(x - half * 0.4, y - 7, x + half * 0.3, y + 1, x + half, y - 3)
            path.quadTo(x + bulge * 0.3, y + bulge, x - half, y + 3)
            return path

        motif.fill(crescent(-13), faded(lit(colour, 0.5), 0.85))
        motif.fill(crescent(7), faded(shaded(colour, 0.3), 0.8))
    for x, y in scatter(rng, 40, 30, 4):
        motif.fill(oval(x, y, rng.uniform(0.3, 0.55)), faded(ink(colour, 0.4), 0.7))


def _waves(motif: Motif, rng: Random, colour: str) -> None:
    for x, y in scatter(rng, 10, 23, 12):
        crests = wave(x, y, rng.randint(2, 3), 6, 3.4)
        motif.stroke(crests.translated(0.3, 0.9), faded(shaded(colour, 0.4), 0.7), 1)
        motif.stroke(crests, lit(colour, 0.65), 0.9)


def _cracks(motif: Motif, rng: Random, colour: str) -> None:
    for x, y in scatter(rng, 4, 18, 14):
        motif.glow(x, y, 15, lit(colour, 0.5).name(), 0.45)
    for x, y in _rings(rng, (3, 14)):
        start = rng.uniform(0, math.tau)
        lines = [
            crack(rng, x, y, start + math.tau * (n + rng.random() / 2) / 4, rng.uniform(11, 17))
            for n in range(4)
        ]
        motif.stroke(polyline(*lines).translated(0.6, 0.7), lit(colour, 0.55), 0.9)
        motif.stroke(polyline(*lines), ink(colour, 0.62), 0.95)


def _blocks(motif: Motif, rng: Random, colour: str) -> None:
    lots = [(x * 16.0, y * 17.0) for y in (-1, 0, 1) for x in (-1, 0, 1)]
    for x, y in lots:
        width, depth = rng.uniform(9.5, 13), rng.uniform(9.5, 14)
        left, top, tone = x - width / 2, y - depth / 2, rng.uniform(0.1, 0.5)
        motif.fill(box(left + 1.4, top + 1.7, width, depth), _SHADOW)
        motif.fill(box(left, top, width, depth), shaded(colour, 0.5 - tone), shaded(colour, 0.68), 0.5)
        if rng.random() < 0.6:
            motif.fill(box(left + 0.3, top + 0.3, width - 0.6, depth / 2 - 0.3), lit(colour, tone))
        else:
            motif.fill(box(left + 1.2, top + 1.2, width - 2.4, depth - 2.4), lit(colour, tone))
            motif.fill(box(x - 0.5, y - 2, 3, 2.6), shaded(colour, 0.45))


def _wire(motif: Motif, rng: Random, colour: str) -> None:
    angle, steel = rng.uniform(-0.35, 0.35), ink(colour, 0.68)
    for offset, half in ((-17, 20), (0, 28), (17, 20)):
        turns = (step / 10 for step in range(int(2 * half / 4.4 * 10) + 1))
        coil = [
            (-half + t * 4.4 + 2.9 * math.sin(t * math.tau), offset + 3.6 * math.cos(t * math.tau))
            for t in turns
        ]
        path = polyline(turned(coil, angle))
        motif.stroke(path.translated(0.7, 0.9), "#30181410", 0.8)
        motif.stroke(path, steel, 0.6)
        for x, y in turned([(-half, offset), (0, offset), (half, offset)], angle):
            stake = polyline(
                [(x - 2.4, y - 4.4), (x + 2.4, y + 4.4)], [(x + 2.4, y - 4.4), (x - 2.4, y + 4.4)]
            )
            motif.stroke(stake, steel, 1.3)


def _hazard(motif: Motif, rng: Random, colour: str) -> None:
    _plain(motif, rng, colour)
    for x, y in _rings(rng, (3, 17), shake=1):
        sign = polygon([(x, y - 8), (x + 8.2, y + 6), (x - 8.2, y + 6)])
        motif.fill(sign.translated(1.3, 1.6), _SHADOW)
        motif.fill(sign, "#f7cf3c", "#2c2a28", 1.1)
        motif.stroke(polyline([(x, y - 2.8), (x, y + 1.1)]), "#2c2a28", 1.5)
        motif.fill(oval(x, y + 3.7, 0.9), "#2c2a28")


# These can also be drawn at given places, to close the gap between two hexes.
CANOPIES = {"trees": _trees, "pines": _pines}
PATTERNS: dict[str, Callable[[Motif, Random, str], None]] = {
    "plain": _plain,
    "grass": _grass,
    "fields": _fields,
    "trees": _trees,
    "pines": _pines,
    "hills": _hills,
    "peaks": _peaks,
    "rocks": _rocks,
    "dunes": _dunes,
    "waves": _waves,
    "cracks": _cracks,
    "blocks": _blocks,
    "wire": _wire,
    "hazard": _hazard,
}
