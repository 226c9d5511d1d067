"""Streams, which run downhill along hexsides from a spring to the water."""

from __future__ import annotations

import math
from collections import defaultdict
from heapq import heappop, heappush
from random import Random

from ...hexes import Hex, Hexside
from .land import AROUND, DEPTH, INLAND, noise
from .roads import Network

_FEWEST_SIDES, _MOST_SIDES = 16, 120
_SHORTEST, _LONGEST = 6, 18
_BRIDGE = 3.0
# The three hexes that meet at a corner, sorted.
_Corner = tuple[Hex, ...]


def _inland_corners() -> dict[_Corner, list[tuple[_Corner, Hexside]]]:
    joins = defaultdict(list)
    for at in INLAND:
        for other in AROUND[at]:
            if DEPTH[other] and at < other:
                a, b = (tuple(sorted((at, other, third))) for third in AROUND[at] if third in AROUND[other])
                joins[a].append((b, Hexside(at, other)))
                joins[b].append((a, Hexside(at, other)))
    return dict(joins)


_JOINS = _inland_corners()


def streams(rng: Random, amount: float, water: set[Hex], network: Network) -> list[Hexside]:
    downhill = _drainage(rng, water, network)
    springs = sorted(_JOINS)
    rng.shuffle(springs)
    wanted = _FEWEST_SIDES + amount * (_MOST_SIDES - _FEWEST_SIDES)
    sides: dict[Hexside, None] = {}
    # Springs rise away from the roads and from other water, so that streams spread over the board.
    barred = {*network.kinds, *_near(_near(water))}
    for spring in springs:
        if len(sides) >= wanted:
            break
        if any(at in barred or not DEPTH[at] for at in spring):
            continue
        course, corner = [], spring
        while corner in downhill and downhill[corner][1] not in sides:
            corner, side = downhill[corner]
            course.append(side)
        if _SHORTEST <= len(course) <= _LONGEST:
            sides |= dict.fromkeys(course)
            barred |= _near(_near({at for side in course for at in side}))
    return list(sides)


def _near(hexes: set[Hex]) -> set[Hex]:
    return hexes.union(*(AROUND[at] for at in hexes))


def _drainage(rng: Random, water: set[Hex], network: Network) -> dict[_Corner, tuple[_Corner, Hexside]]:
    """From each corner that is not on a shore, the next one on the easiest way down to the water."""
    hills = noise(rng, 1.8)
    rim = [(0.0, corner) for corner in sorted(_JOINS) if not water.isdisjoint(corner)]
    heights = {corner: height for height, corner in rim}
    downhill = {}
    while rim:
        height, corner = heappop(rim)
        for above, side in _JOINS[corner]:
            if heights.get(above, math.inf) <= height:
                continue
            roadside = (side.a in network.kinds) + (side.b in network.kinds)
            rise = 0.1 + (hills[side.a] + hills[side.b]) ** 3 + 0.7 * roadside
            rise += _BRIDGE * (side in network.links) + (DEPTH[side.a] + DEPTH[side.b] == 2)
            if height + rise < heights.get(above, math.inf):
                heights[above] = height + rise
                downhill[above] = corner, side
                heappush(rim, (height + rise, above))
    return downhill
