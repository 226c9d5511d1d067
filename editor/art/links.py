"""Roads, rails and their bridges."""

from __future__ import annotations

import math
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainterPath

from ..hexes import Hex
from ..maps.hexmap import STREAM, WATER
from .canvas import Canvas, Placed
from .motif import BLACK, WHITE, XY, Motif, polygon, polyline, turned
from .routes import RAIL, Crossroads, arms, gate
from .survey import OUTWARD, QR, Survey, beyond, hexside, middle

_ROAD_EDGE, _ROAD, _BALLAST, _STEEL = "#54483a", "#f6ecd0", "#b5ab98", "#2b2826"
_PARAPET, _DECK = "#38332f", "#c9c2b4"
# How many of an arm's points are left where its hex is damaged, and lost where its stream bridge is out.
_LEFT_OF_CUT, _LOST_WITH_BRIDGE = 5, 3


class _Layers(NamedTuple):
    """Each is drawn for every hex before the next, so that neighbours join without a mark."""

    shadow: Motif
    bridge: Motif
    bed: Motif
    surface: Motif


class Links:
    def __init__(self, survey: Survey, ink_saving: bool = False) -> None:
        self._survey, self._ink_saving = survey, ink_saving
        self._sides = survey.sides(survey.map.links)

    def crossroads(self) -> dict[QR, Crossroads]:
        found: dict[QR, list[tuple[str, ...]]] = defaultdict(lambda: [()] * 6)
        for (q, r, way), kinds in self._sides:
            found[q, r][way] = found[beyond(q, r, way)][(way + 3) % 6] = kinds
        return {at: tuple(found[at]) for at in sorted(found) if self._survey.terrain(at)}

    def sketch(self, canvas: Canvas) -> None:
        lines: dict[bool, list[QLineF]] = {False: [], True: []}
        for (q, r, way), kinds in self._sides:
            line = QLineF(*middle(q, r), *middle(*beyond(q, r, way)))
            for kind in kinds:
                lines[kind == RAIL].append(line)
        canvas.hairlines(lines[True], "#c0302c2a")
        canvas.hairlines(lines[False], "#8a5a34")

    def paint(self, canvas: Canvas, crossroads: dict[QR, Crossroads], damage: bool, terrain: bool) -> None:
        survey, hexmap = self._survey, self._survey.map
        bridges: list[Placed] = []
        broken: dict[QR, frozenset[int]] = defaultdict(frozenset)
        for (q, r, way), kinds in self._sides:
            side = hexside(q, r, way)
            out = damage and hexmap.is_bridge_out(side)
            if out:
                broken[q, r] |= {way}
                broken[beyond(q, r, way)] |= {(way + 3) % 6}
            if hexmap.feature(side) == STREAM:
                bridges.append((_stream_bridge(way, kinds, out, self._ink_saving), *middle(q, r)))
        placed = []
        for q, r, x, y in survey.visible(crossroads, 48):
            cut = damage and Hex(q, r) in hexmap.damage
            afloat = terrain and survey.terrain((q, r)) == WATER
            state = crossroads[q, r], afloat, cut, broken[q, r]
            placed.append(
                (_lines(*state) if self._ink_saving else _layers(*state, canvas.scale <= 0.4), x, y)
            )
        canvas.join((layers.shadow, x, y) for layers, x, y in placed if not layers.shadow.bounds.isNull())
        canvas.join((layers.bridge, x, y) for layers, x, y in placed if not layers.bridge.bounds.isNull())
        canvas.join(bridges)
        canvas.join((layers.bed, x, y) for layers, x, y in placed)
        canvas.join((layers.surface, x, y) for layers, x, y in placed)


def _standing(
    crossroads: Crossroads, cut: bool, broken: frozenset[int]
) -> tuple[list[list[XY]], list[list[XY]]]:
    """What is left of a hex's roads, and of its rails."""
    roads: list[list[XY]] = []
    rails: list[list[XY]] = []
    for kind, way, points in arms(crossroads):
        kept = points[_LOST_WITH_BRIDGE if way in broken else 0 : _LEFT_OF_CUT if cut else None]
        (rails if kind == RAIL else roads).append(kept)
    return roads, rails


@lru_cache(maxsize=2048)
def _lines(crossroads: Crossroads, afloat: bool, cut: bool, broken: frozenset[int]) -> _Layers:
    roads, rails = _standing(crossroads, cut, broken)
    layers = _Layers(Motif(), Motif(), Motif(), Motif())
    if afloat:
        layers.shadow.stroke(
            polyline(*(pier for span in roads + rails for pier in _across(span, 17, 8))), BLACK, 2
        )
        layers.shadow.band(_course(roads + rails, 0.4), BLACK, 13.4)
    layers.bridge.band(_course(roads + rails, 1), WHITE, 11)
    layers.bed.band(_course(roads, 0.4), BLACK, 7)
    layers.surface.band(_course(roads, 1), WHITE, 5)
    layers.surface.band(polyline(*(tie for arm in rails for tie in _across(arm, 6, 3.2))), BLACK, 0.9)
    layers.surface.band(_course(rails, 0.4), BLACK, 1.2)
    return layers


@lru_cache(maxsize=2048)
def _layers(crossroads: Crossroads, afloat: bool, cut: bool, broken: frozenset[int], bold: bool) -> _Layers:
    roads, rails = _standing(crossroads, cut, broken)
    layers = _Layers(Motif(), Motif(), Motif(), Motif())
    if afloat:
        _river_bridge(layers, roads + rails)
    road, rail = _course(roads, 0.4), _course(rails, 0.4)
    if bold:
        layers.bed.band(_course(roads, 2), _ROAD_EDGE, 11)
        layers.surface.band(_course(roads, 3), _ROAD, 5.6)
        layers.surface.band(_course(rails, 2), _STEEL, 4.6)
        return layers
    layers.bed.band(rail, _BALLAST, 7.6)
    layers.bed.band(road, _ROAD_EDGE, 7)
    layers.surface.band(polyline(*(tie for arm in rails for tie in _across(arm, 3.9, 3.4))), "#54402e", 1.25)
    layers.surface.band(_course(roads, 1), _ROAD, 5)
    dashes = (arm[step : step + 2] for arm in roads for step in range(1, len(arm) - 1, 3))
    layers.surface.band(polyline(*dashes), "#c2a468", 0.6)
    tracks = [_beside(arm, gauge) for arm in rails for gauge in (-1.6, 1.6)]
    layers.surface.band(_course(tracks, 0.4), _STEEL, 0.95)
    return layers


def _course(lines: list[list[XY]], overlap: float) -> QPainterPath:
    """Each line runs a little past its ends, so that no hairline shows where two meet."""

    def past(end: XY, before: XY) -> XY:
        share = overlap / math.dist(end, before)
        return end[0] + (end[0] - before[0]) * share, end[1] + (end[1] - before[1]) * share

    return polyline(*([past(line[0], line[1]), *line[1:-1], past(line[-1], line[-2])] for line in lines))


def _beside(line: list[XY], distance: float) -> list[XY]:
    shifted = []
    for index, (x, y) in enumerate(line):
        a, b = line[max(index - 1, 0)], line[min(index + 1, len(line) - 1)]
        share = distance / math.dist(a, b)
        shifted.append((x - (b[1] - a[1]) * share, y + (b[0] - a[0]) * share))
    return shifted


def _across(line: list[XY], spacing: float, half: float) -> list[list[XY]]:
    """Evenly spaced strokes at right angles to a line."""
    path = polyline(line)
    count = max(1, round(path.length() / spacing))
    strokes = []
    for step in range(count):
        share = (step + 0.5) / count
        point, angle = path.pointAtPercent(share), -math.radians(path.angleAtPercent(share))
        strokes.append(turned([(0, -half), (0, half)], angle, point.x(), point.y()))
    return strokes


def _river_bridge(layers: _Layers, spans: list[list[XY]]) -> None:
    deck = _course(spans, 0.4)
    layers.shadow.band(_course(spans, 0).translated(1.8, 2.8), "#50102c44", 13)
    piers = polyline(*(pier for span in spans for pier in _across(span, 17, 7.6)))
    layers.shadow.stroke(piers, _PARAPET, 4.4)
    layers.shadow.stroke(piers, _DECK, 3)
    layers.shadow.band(deck, _PARAPET, 13.4)
    layers.bridge.band(_course(spans, 1), _DECK, 10.8)


@lru_cache(maxsize=256)
def _stream_bridge(way: int, kinds: tuple[str, ...], out: bool, ink_saving: bool) -> Motif:
    gates = [gate(way, kind, kinds) for kind in kinds]
    x, y = (sum(axis) / len(gates) for axis in zip(*gates, strict=True))
    half = 6.2 + max(math.dist(point, (x, y)) for point in gates)
    angle = math.atan2(OUTWARD[way][1], OUTWARD[way][0])
    motif = Motif()
    stone, parapet = (WHITE, BLACK) if ink_saving else (_DECK, _PARAPET)
    if out:
        jagged = [(12, -half), (6, -half), (8, -2), (5.5, 1), (7.5, half), (12, half)]
        for end in (angle, angle + math.pi):
            motif.fill(polygon(turned(jagged, end, x, y)), stone, parapet, 1)
        return motif
    deck = polygon(turned([(-8, -half), (8, -half), (8, half), (-8, half)], angle, x, y))
    if not ink_saving:
        motif.fill(deck.translated(1.4, 2), "#60102030")
    motif.fill(deck, stone)
    wall = [(-10.5, half + 2.6), (-7.5, half), (7.5, half), (10.5, half + 2.6)]
    motif.stroke(polyline(turned(wall, angle, x, y), turned(wall, angle + math.pi, x, y)), parapet, 1.7)
    return motif
