"""Rivers, lakes and ponds."""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import islice
from random import Random

from ...hexes import Hex
from ..standard import GATES, SWAMP_GATES, WATER_GATES
from .land import AROUND, DEPTH, INLAND, PLACE, Field, distances, hex_of, noise, spread

_RIVER_FROM = 0.15
_MIDDLE = sum(PLACE.values()) / len(PLACE)
_FROM_DRY_GATES = distances(map(hex_of, (*(gate.cell for gate in GATES), *SWAMP_GATES)))
# Water keeps back from the other gates, so that each has room for its road.
_FLOODABLE = frozenset(at for at in INLAND if _FROM_DRY_GATES[at] > 2)


@dataclass(frozen=True)
class Waters:
    """`levels` holds every hex that can be water, and the slider's setting from which it is."""

    levels: Field
    rivers: frozenset[Hex]

    def at(self, level: float) -> set[Hex]:
        return {at for at, least in self.levels.items() if least <= level}


def plan_waters(rng: Random) -> Waters:
    """A river between two gates, a lake on it or apart, a tributary from a third gate, a pond at each."""
    shore = noise(rng, 2.5)
    levels: Field = {}

    def flood(hexes: list[Hex], first: float, last: float) -> None:
        for index, at in enumerate(hexes):
            levels[at] = min(levels.get(at, 1), first + (last - first) * index / len(hexes))

    def pool(heart: Hex, size: int) -> list[Hex]:
        # An oval, rougher as it is larger. Off-centre, so that a small one is a clump and not a ring.
        turn = cmath.rect(1, rng.uniform(0, math.pi))
        middle = PLACE[heart] + (_MIDDLE - PLACE[heart]) / (2 * abs(_MIDDLE - PLACE[heart]) + 1)
        roughness = min(1, size / 16)

        def cost(at: Hex) -> float:
            offset = (PLACE[at] - middle) * turn
            return math.hypot(offset.real * (1 - 0.35 * roughness), offset.imag) + 1.2 * roughness * shore[at]

        return list(islice(spread(heart, _FLOODABLE.__contains__, cost), size))

    gates = [hex_of(cell) for cell in rng.sample(WATER_GATES, 4)]
    source, mouth, side, unused = gates
    river = _course(rng, source, mouth, lambda at: at == mouth, shun=[side, unused])
    banks = {other for at in river for other in AROUND[at]}
    confluence = rng.choice([at for at in river if DEPTH[at] >= 4] or river)
    tributary = _course(rng, side, confluence, banks.__contains__, shun=[unused])
    flood(river, _RIVER_FROM, _RIVER_FROM)
    joins_from = rng.uniform(0.4, 0.9)
    flood(tributary, joins_from, joins_from)

    rivers = frozenset(river + tributary)
    from_rivers = distances(rivers)
    apart = [at for at in INLAND if from_rivers[at] >= 5 and DEPTH[at] >= 4]
    on_river = rng.choice([at for at in river if DEPTH[at] >= 3] or [confluence])
    flood(pool(on_river, rng.randint(16, 26)), _RIVER_FROM, 1)
    if apart:
        flood(pool(rng.choice(apart), rng.randint(4, 9)), start := rng.uniform(0.3, 0.8), start)
    for gate in gates:
        inlet = next(at for at in AROUND[gate] if DEPTH[at] and (at in rivers or gate == unused))
        flood([gate, *pool(inlet, 3 if gate in river else rng.randint(3, 6))], 0, 0)
    return Waters(levels, rivers)


def _course(rng: Random, start: Hex, end: Hex, arrived: Callable[[Hex], bool], shun: list[Hex]) -> list[Hex]:
    """The hexes that best follow a meandering line, which bows towards the middle of the board."""
    a, b = PLACE[start], PLACE[end]
    bow = _MIDDLE + complex(rng.uniform(-5, 5), rng.uniform(-5, 5))
    bow += ((a + b) / 2 - bow) * rng.uniform(0, 0.4)
    waves, phase, swing = abs(b - a) / rng.uniform(6, 10), rng.uniform(0, math.tau), rng.uniform(1.2, 2.2)
    across = (b - a) / abs(b - a) * 1j
    line = []
    for step in range(41):
        t = step / 40
        meander = swing * math.sin(t * waves * math.tau + phase) * min(1, 4 * t, 4 - 4 * t)
        line.append((1 - t) ** 2 * a + 2 * t * (1 - t) * bow + t * t * b + across * meander)

    came_from: dict[Hex, Hex] = {start: start}
    rim = [(0.0, start)]
    while not arrived((nearest := heappop(rim))[1]):
        so_far, at = nearest
        for other in AROUND[at]:
            open_ground = other in _FLOODABLE and all(other.distance(gate) > 3 for gate in shun)
            if other not in came_from and (open_ground or other == end):
                came_from[other] = at
                stray = min(abs(PLACE[other] - point) for point in line)
                heappush(rim, (so_far + 0.3 + stray * stray + 2 * (DEPTH[other] == 1), other))
    course = [nearest[1]]
    while course[-1] != start:
        course.append(came_from[course[-1]])
    return course[::-1]
