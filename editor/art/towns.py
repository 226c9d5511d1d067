"""Town blocks. Each hex has four, on a street plan that carries on into the next hex."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from random import Random

from .canvas import Placed
from .motif import BLACK, WHITE, Motif, box, mixed, polygon, polyline, seed
from .nature import tree
from .routes import Crossroads, arms
from .survey import Survey, beyond

TOWN = "town"
_LOT_WIDTH, _LOT_DEPTH, _HALF_STREET = 12.6, 10.0, 2.4
# The last lot of a block lies across the hexside, so it is built on only where the town goes on.
_LOTS = tuple(
    (_HALF_STREET + (column + 0.5) * _LOT_WIDTH, _HALF_STREET + (row + 0.5) * _LOT_DEPTH)
    for column, row in product(range(2), range(3))
)
# The direction that a block faces, and the signs of its x and y.
_BLOCKS = {5: (-1, -1), 1: (1, -1), 4: (-1, 1), 2: (1, 1)}
_ROOFS = ("#b9573c", "#c46c45", "#a84c38", "#b9573c", "#6d747e", "#858a90", "#cf8558")
_VARIANTS = 5


def blocks(
    survey: Survey,
    q: int,
    r: int,
    x: float,
    y: float,
    crossroads: Crossroads | None,
    ink_saving: bool = False,
) -> Iterator[Placed]:
    for way in _BLOCKS:
        lots = _free_lots(way, crossroads)
        if survey.terrain(beyond(q, r, way)) != TOWN:
            lots = lots - {len(_LOTS) - 1}
        yield (_plan if ink_saving else _block)(way, lots, seed(q, r, way) % _VARIANTS), x, y


@lru_cache(maxsize=4096)
def _free_lots(way: int, crossroads: Crossroads | None) -> frozenset[int]:
    across, down = _BLOCKS[way]
    taken = [point for _, _, points in arms(crossroads) for point in points[::2]] if crossroads else []
    return frozenset(
        index
        for index, (x, y) in enumerate(_LOTS)
        if all(math.dist((x * across, y * down), point) > 8.4 for point in taken)
    )


@cache
def _block(way: int, lots: frozenset[int], variant: int) -> Motif:
    across, down = _BLOCKS[way]
    places = sorted((_LOTS[index][1] * down, _LOTS[index][0] * across, index) for index in lots)
    motif = Motif()
    for y, x, _ in places:
        yard = box(
            x - _LOT_WIDTH / 2 - 0.3, y - _LOT_DEPTH / 2 - 0.3, _LOT_WIDTH + 0.6, _LOT_DEPTH + 0.6, 0.8
        )
        motif.fill(yard, "#aaa58f")
    for y, x, index in places:
        rng = Random(f"lot/{way}/{variant}/{index}")
        if rng.random() < 0.1:
            motif.fill(box(x - 5.6, y - 4.4, 11.2, 8.8, 1), "#93ad6c")
            tree(motif, rng, x + rng.uniform(-2, 2), y, 3.6)
        else:
            _building(motif, rng, x, y)
    return motif


@cache
def _plan(way: int, lots: frozenset[int], variant: int) -> Motif:
    """The outlines of a block's houses."""
    across, down = _BLOCKS[way]
    motif = Motif()
    for index in sorted(lots):
        rng = Random(f"plan/{way}/{variant}/{index}")
        x, y = _LOTS[index][0] * across, _LOTS[index][1] * down
        wide, deep = rng.uniform(3.2, 4.8), rng.uniform(2.6, 3.4)
        motif.fill(box(x - wide, y - deep, 2 * wide, 2 * deep), WHITE, BLACK, 0.8)
        if rng.random() < 0.6:
            motif.stroke(polyline([(x - wide, y), (x + wide, y)]), BLACK, 0.4)
    return motif


def _building(motif: Motif, rng: Random, x: float, y: float) -> None:
    flat = rng.random() < 0.28
    wide, deep = (rng.uniform(4.4, 5.3), rng.uniform(3.4, 4)) if flat else (rng.uniform(3.8, 5.4), 3.1)
    if not flat and rng.random() < 0.3:
        wide, deep = 3.1, 4.1
    x, y = x + rng.uniform(-1, 1) * (5.4 - wide) - 0.3, y + rng.uniform(-1, 1) * (4.1 - deep) - 0.3
    left, top, right, bottom = x - wide, y - deep, x + wide, y + deep
    cast = 2.2 if flat else 1.5
    shadow = [
        (right, top),
        (right + cast, top + cast),
        (right + cast, bottom + cast),
        (left + cast, bottom + cast),
    ]
    motif.fill(polygon([*shadow, (left, bottom)]), "#78201c1c")
    walls = box(left, top, 2 * wide, 2 * deep)
    if flat:
        motif.fill(walls, "#f3f0e6", "#433c38", 0.45)
        motif.fill(box(left + 1, top + 1, 2 * wide - 2, 2 * deep - 2), rng.choice(("#d5d2c8", "#bfc1bf")))
        motif.fill(box(x + rng.uniform(-2.6, 0.6), y - 1.2, 2, 1.7), "#7c7d7e")
        return
    roof = rng.choice(_ROOFS)
    hip = rng.choice((0, 2.4))
    a, b = ((left + hip, y), (right - hip, y)) if wide > deep else ((x, bottom - hip), (x, top + hip))
    motif.fill(walls, mixed(roof, "#ffe9c8", 0.24))
    motif.fill(polygon([(left, bottom), a, b, (right, top), (right, bottom)]), mixed(roof, "#301820", 0.2))
    motif.stroke(polyline([a, b]), mixed(roof, "#fff4e0", 0.5), 0.35)
    motif.stroke(walls, "#433029", 0.45)
