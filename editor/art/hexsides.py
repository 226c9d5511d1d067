"""Ridges and streams."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from random import Random

from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainterPath

from ..hexes.geometry import RADIUS
from ..maps.hexmap import STREAM, WATER
from .canvas import Canvas, Placed
from .motif import BLACK, XY, Motif, mixed, polygon, polyline, ragged, seed, turned
from .survey import CORNERS, Side, Survey, beyond, hexside, middle
from .water import SHALLOWS, SHORE

RIDGE = "ridge"
_VARIANTS = 4


class Hexsides:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._sides: dict[str, list[Side]] = defaultdict(list)
        for side, feature in survey.sides(survey.map.feature):
            self._sides[feature].append(side)

    def sketch(self, canvas: Canvas) -> None:
        for feature, sides in sorted(self._sides.items()):
            lines = []
            for q, r, way in sides:
                (x, y), (ax, ay), (bx, by) = middle(q, r), CORNERS[way], CORNERS[way + 1]
                lines.append(QLineF(x + ax, y + ay, x + bx, y + by))
            canvas.hairlines(lines, "#3f8cbe" if feature == STREAM else "#2c2018")

    def streams(self) -> tuple[list[Placed], list[Placed]]:
        """Their banks and their water, apart so that they can flow into each other and into lakes."""
        banks: list[Placed] = []
        water: list[Placed] = []
        for q, r, way in self._sides.get(STREAM, ()):
            ends = self._bend(q, r, way, -1), self._bend(q, r, way, 1)
            bank, flow = _stream(way, *ends, seed(q, r, way) % 2)
            banks.append((bank, *middle(q, r)))
            water.append((flow, *middle(q, r)))
        return banks, water

    def barriers(self) -> list[Placed]:
        """Ridges, and a plain bar for any feature that has no art of its own."""
        return [
            (_ridge(way, seed(q, r, way) % _VARIANTS) if feature == RIDGE else _bar(way), *middle(q, r))
            for feature, sides in sorted(self._sides.items())
            if feature != STREAM
            for q, r, way in sides
        ]

    def lines(self) -> Iterator[Placed]:
        """The ink-saving style. A stream is one heavy line, as two would be a road."""
        for feature, sides in sorted(self._sides.items()):
            for q, r, way in sides:
                if feature == STREAM:
                    ends = self._bend(q, r, way, -1), self._bend(q, r, way, 1)
                    yield _stream_line(way, *ends, seed(q, r, way) % 2), *middle(q, r)
                else:
                    yield _ridge_line(way) if feature == RIDGE else _bar(way), *middle(q, r)

    def _bend(self, q: int, r: int, way: int, end: int) -> int | None:
        """At a side's end: 1 if the stream bends around this hex, -1 around the other, None at a mouth."""
        survey = self._survey
        if survey.terrain(beyond(q, r, way + end)) in (WATER, None):
            return None
        here = survey.map.feature(hexside(q, r, way + end)) == STREAM
        there = survey.map.feature(hexside(*beyond(q, r, way), way + 2 * end)) == STREAM
        return here - there


def _along(way: int, points: list[XY]) -> list[XY]:
    """From x along a side and y into its hex, to the hex's own coordinates."""
    return turned(points, way * math.pi / 3, *CORNERS[way])


def _course(way: int, start: int | None, end: int | None, variant: int) -> QPainterPath:
    # At a bend both sides move the corner inwards by the same amount, and meet at the same slope.
    first, last, cut, slope = start or 0, end or 0, 2.6, math.tan(math.pi / 6)
    left, right = abs(first) * cut / 2, RADIUS - abs(last) * cut / 2
    points = []
    for step in range(21):
        t = step / 20
        rise = (first * (1 - t) ** 2 * (1 + 2 * t) + last * t * t * (3 - 2 * t)) * cut * math.sqrt(3) / 2
        bow = -(first * (1 - t) + last * t) * t * (1 - t) * slope * (right - left)
        wave = math.sin(t * math.pi * 3.2 + variant * 2.6) * math.sin(t * math.pi) ** 2 * 2.5
        points.append((left + (right - left) * t, rise + bow * (1 - 0.6 * math.sin(t * math.pi)) + wave))
    if start is None:
        points.insert(0, (-11, 0))
    if end is None:
        points.append((RADIUS + 11, 0))
    return polyline(_along(way, points))


@cache
def _stream_line(way: int, start: int | None, end: int | None, variant: int) -> Motif:
    motif = Motif()
    motif.stroke(_course(way, start, end, variant), BLACK, 2.2)
    return motif


@cache
def _ridge_line(way: int) -> Motif:
    motif = Motif()
    teeth = [(RADIUS * step / 12, 0 if step in (0, 12) else 4.2 * (-1) ** step) for step in range(13)]
    motif.stroke(polyline(_along(way, teeth)), BLACK, 1.6)
    return motif


@cache
def _stream(way: int, start: int | None, end: int | None, variant: int) -> tuple[Motif, Motif]:
    course = _course(way, start, end, variant)
    bank, flow = Motif(), Motif()
    bank.stroke(course, SHORE, 6.2)
    flow.stroke(course, SHALLOWS, 4.1)
    return bank, flow


@cache
def _ridge(way: int, variant: int) -> Motif:
    """A spine of rock, in facets lit by the way that they face."""
    rng = Random(f"ridge/{way}/{variant}")
    stops = [RADIUS * step / 9 for step in range(10)]

    def edge(offset: float, rough: float) -> list[XY]:
        inner = [(x + rng.uniform(-1.6, 1.6), offset + rng.uniform(-rough, rough)) for x in stops[1:-1]]
        return _along(way, [(-0.5, offset * 0.7), *inner, (RADIUS + 0.5, offset * 0.7)])

    crest, near, far = edge(0, 2), edge(5, 2.3), edge(-5, 2.3)
    tips = _along(way, [(-3.2, 0), (RADIUS + 3.2, 0)])
    body = polygon([tips[0], *near, tips[1], *reversed(far)])
    motif = Motif()
    for sign in (1, -1):
        stations = (x + rng.uniform(-0.6, 0.6) for x in range(1, round(RADIUS), 2))
        scree = ([(x, 0), (x + rng.uniform(-1.5, 1.5), sign * rng.uniform(6.5, 10.5))] for x in stations)
        motif.stroke(polyline(*(_along(way, line) for line in scree)), "#58432c18", 0.7)
    motif.fill(body.translated(1.5, 2), "#55241408")
    motif.fill(body, "#33271f", "#211812", 0.9)
    # The flank inside the hex faces the light on its south and south-east sides.
    for flank, lit in ((near, way != 1), (far, way == 1)):
        for (a, b), (c, d) in zip(pairwise(crest), pairwise(flank), strict=True):
            for facet in ([a, b, c], [b, c, d]):
                light = rng.uniform(0.15, 0.72) if lit else rng.uniform(0, 0.2)
                motif.fill(polygon(facet), mixed("#33271f", "#bfa888", light))
    for _ in range(7):
        [(x, y)] = _along(way, [(rng.uniform(2, RADIUS - 2), rng.choice((-1, 1)) * rng.uniform(6.6, 8.6))])
        motif.fill(polygon(ragged(rng, x, y, rng.uniform(0.6, 1.3), 5, 0.3)), "#54412f")
    return motif


@cache
def _bar(way: int) -> Motif:
    motif = Motif()
    line = polyline([CORNERS[way], CORNERS[way + 1]])
    motif.stroke(line, "#45454a", 5)
    motif.stroke(line, "#c8c8cc", 2)
    return motif
